//! A typed module whose filters have the field names that the engine reads.

use layers_compiler::Compiled;
use layers_compiler::internal::describe::{Describer, GENERATED};
use layers_compiler::internal::engine::{Engine, Groups};
use layers_compiler::internal::model::Declared;
use layers_compiler::internal::name::portable;
use layers_compiler::internal::prose::{markdown, markdown_name, string_literal};
use layers_compiler::internal::{BitSet, step};

use super::comment::doc_comment;

const PLANCK_FIELDS: [&str; 3] = ["filterCategoryBits", "filterMaskBits", "filterGroupIndex"];

pub fn typescript(compiled: &Compiled) -> String {
    let model = compiled.model();
    let engine = model.settings.engine;
    // JSDoc would read a user's `@deprecated` as a tag.
    let describe =
        Describer { compiled, name: markdown_name, text: |text| markdown(text).replace('@', "&#64;") };
    let is_wide = engine.bits > 32;
    let bits_type = if is_wide { "bigint" } else { "number" };
    let fields = if engine.name == "matter" {
        ["category", "mask", "group"]
    } else {
        ["categoryBits", "maskBits", "groupIndex"]
    };
    let [category, mask, group] = fields;
    // Numbers for Box2D 2 suit planck too, and it ignores a wrong field name in silence.
    let planck_fields = if matches!(engine.name, "planck" | "box2d-2") { &PLANCK_FIELDS[..] } else { &[] };
    let shared_group =
        |answer: &str| format!("  if (a.{group} !== 0 && a.{group} === b.{group}) return {answer};\n");
    let filters = 0..model.filter_count();
    let layers = model.all_layers();
    let constant = |filter: usize| {
        format!(
            "{}{}",
            if model.state(filter).is_some() { "state." } else { "" },
            portable(model.name(filter))
        )
    };
    let name = |filter: usize| string_literal(model.name(filter));
    let body = format!(
        include_str!("module.ts.in"),
        bits = bits_type,
        zero = if is_wide { "0n" } else { "0" },
        unsigned = if is_wide { "categoryBits" } else { "categoryBits >>> 0" },
        category = category,
        mask = mask,
        group = group,
        index_doc = describe.group_index(),
        planck_types = planck_fields
            .iter()
            .map(|field| format!(
                "  /** The name that planck's `createFixture` reads. */\n  readonly {field}: number;\n"
            ))
            .collect::<String>(),
        planck_values = planck_fields
            .iter()
            .zip(fields)
            .map(|(field, value)| format!("    {field}: {value},\n"))
            .collect::<String>(),
        overview = doc_comment(
            "",
            &[vec!["A collision layer, by its declared name.".to_owned()], describe.overview()].concat()
        ),
        layer_union = layers.iter().map(|layer| format!("\n  | {}", name(layer))).collect::<String>(),
        state_union = if model.states.is_empty() {
            " never".to_owned()
        } else {
            (layers.len()..filters.end).map(|state| format!("\n  | {}", name(state))).collect()
        },
        all_layers = name_list(compiled, layers),
        constants = constants(compiled, &describe),
        group_rule = match engine.groups {
            Groups::Signed => shared_group(&format!("a.{group} > 0")),
            Groups::NeverOnly => shared_group("false"),
            Groups::None => String::new(),
        },
        name_cases = filters
            .clone()
            .map(|filter| format!("    case {}: return {};\n", name(filter), constant(filter)))
            .collect::<String>(),
        category_cases = layers
            .iter()
            .map(|layer| format!(
                "    case {}: return {};\n",
                bits(engine, compiled.numbers().filters[layer].category),
                name(layer)
            ))
            .collect::<String>(),
    );
    format!("// {GENERATED}\n\n{body}")
}

fn bits(engine: &Engine, bits: u64) -> String {
    engine.hex(bits) + if engine.bits > 32 { "n" } else { "" }
}

fn name_list(compiled: &Compiled, layers: BitSet) -> String {
    format!("[{}]", compiled.model().names(layers).map(string_literal).collect::<Vec<_>>().join(", "))
}

fn constants(compiled: &Compiled, describe: &Describer<'_>) -> String {
    let (model, numbers) = (compiled.model(), compiled.numbers());
    let bits = |value| bits(model.settings.engine, value);
    let filter = |position: usize| {
        let filter = numbers.filters[position];
        format!("makeFilter({}, {}, {})", bits(filter.category), bits(filter.mask), filter.group)
    };
    let mut text = String::new();
    for layer in model.all_layers().iter() {
        let docs = doc_comment("", &describe.filter(layer));
        text +=
            &format!("\n{docs}export const {}: Filter = {};\n", portable(model.name(layer)), filter(layer));
    }
    let member = |docs: Vec<String>, declared: &Declared, value: String| {
        format!("{}  {}: {value},\n", doc_comment("  ", &docs), portable(&declared.name))
    };
    let states = (model.layers.len()..model.filter_count())
        .map(|state| member(describe.filter(state), model.declared(state), filter(state)));
    let groups = model.groups.iter().zip(&numbers.group_indexes).map(|(group, &first)| {
        let value = match group.instances {
            Some(count) => format!(
                "{{ first: {first}, step: {}, instances: {} }} as GroupRange",
                step(first),
                count.value
            ),
            None => format!("{{ index: {first} }} as Group"),
        };
        member(describe.group(group), &group.declared, value)
    });
    let queries = model.queries.iter().zip(&numbers.query_masks).map(|(query, &mask)| {
        let value = format!(
            "{{ categoryBits: {}, maskBits: {} }} as QueryFilter",
            bits(compiled.query_category()),
            bits(mask)
        );
        member(describe.query(query), &query.declared, value)
    });
    let sets = model.sets.iter().map(|set| {
        member(
            describe.set(set),
            &set.declared,
            format!("{} as readonly Layer[]", name_list(compiled, set.layers)),
        )
    });
    for (name, doc, members) in [
        ("state", "Narrower filters, to swap in while the game runs.", states.collect::<String>()),
        ("group", "Group indexes, for `withGroup`.", groups.collect()),
        ("query", "Filters for ray casts and overlap tests.", queries.collect()),
        ("set", "Named lists of layers.", sets.collect()),
    ] {
        text += &format!("\n/** {doc} */\nexport const {name} = {{\n{members}}} as const;\n");
    }
    text
}
