//! One header for C99 and C++11.
//!
//! A name is `LAYERS_`, its kind, and then the user's word. No kind starts another, so no two
//! names can meet.

use layers_compiler::Compiled;
use layers_compiler::internal::describe::{Describer, GENERATED};
use layers_compiler::internal::engine::Groups;
use layers_compiler::internal::model::Declared;
use layers_compiler::internal::name::portable;
use layers_compiler::internal::prose::{quoted, visible};
use layers_compiler::internal::{BitSet, step};

use super::comment::doc_comment;

pub fn c(compiled: &Compiled) -> String {
    let model = compiled.model();
    let engine = model.settings.engine;
    let describe = Describer { compiled, name: quoted, text: visible };
    let layers = || model.all_layers().iter();
    let each_layer = |line: &dyn Fn(usize, String) -> String| -> String {
        layers().map(|layer| line(layer, word(model.declared(layer)))).collect()
    };
    let named = (0..model.filter_count()).map(|filter| {
        let (name, word) = (string(model.name(filter)), word(model.declared(filter)));
        format!("    if (strcmp(name, {name}) == 0) {{ *filter = LAYERS_FILTER_{word}; return true; }}\n")
    });
    let shared_group =
        |answer| format!("    if (a.group_index != 0 && a.group_index == b.group_index) return {answer};\n");
    let body = format!(
        include_str!("header.h.in"),
        bits = engine.bits,
        index_bits = engine.group_bits,
        budget = model.settings.budget,
        count = model.layers.len(),
        index_doc = describe.group_index(),
        overview = doc_comment("", &[vec!["A collision layer.".to_owned()], describe.overview()].concat()),
        variants = layers()
            .map(|layer| format!("    LAYERS_LAYER_{}", word(model.declared(layer))))
            .collect::<Vec<_>>()
            .join(",\n"),
        constants = constants(compiled, &describe),
        group_rule = match engine.groups {
            Groups::Signed => shared_group("a.group_index > 0"),
            Groups::NeverOnly => shared_group("false"),
            Groups::None => String::new(),
        },
        filter_cases =
            each_layer(&|_, word| format!("    case LAYERS_LAYER_{word}: return LAYERS_FILTER_{word};\n")),
        name_cases = each_layer(&|layer, word| format!(
            "    case LAYERS_LAYER_{word}: return {};\n",
            string(model.name(layer))
        )),
        category_cases = each_layer(&|_, word| format!(
            "    case LAYERS_CATEGORY_{word}: *layer = LAYERS_LAYER_{word}; return true;\n"
        )),
        named = named.collect::<String>(),
    );
    // With one fixed guard, a second, different header would be skipped in silence.
    let guard = format!("LAYERS_GUARD_{:08X}", fnv1a(&body));
    format!("/* {GENERATED} */\n\n#ifndef {guard}\n#define {guard}\n\n{body}\n#endif\n")
}

fn constants(compiled: &Compiled, describe: &Describer<'_>) -> String {
    let (model, numbers) = (compiled.model(), compiled.numbers());
    let engine = model.settings.engine;
    let bits = |bits: u64| format!("UINT{}_C({})", engine.bits, engine.hex(bits));
    let mut text = String::new();
    let mut define = |docs: Vec<String>, declared: &Declared, macros: &[(&str, String)]| {
        text += "\n";
        text += &doc_comment("", &docs);
        text.extend(
            macros.iter().map(|(kind, value)| format!("#define LAYERS_{kind}_{} {value}\n", word(declared))),
        );
    };
    for (position, filter) in numbers.filters.iter().enumerate() {
        let declared = model.declared(position);
        let whole = format!(
            "layers_make_filter(LAYERS_CATEGORY_{0}, LAYERS_MASK_{0}, LAYERS_INDEX_{0})",
            word(declared)
        );
        let macros = [
            ("FILTER", whole),
            ("CATEGORY", bits(filter.category)),
            ("MASK", bits(filter.mask)),
            ("INDEX", index(filter.group)),
        ];
        define(describe.filter(position), declared, &macros);
    }
    for (group, &first) in model.groups.iter().zip(&numbers.group_indexes) {
        let macros = match group.instances.map(|count| count.value) {
            Some(count) => vec![
                ("RANGE", format!("layers_make_range({}, {}, {count}u)", index(first), step(first))),
                ("INSTANCES", format!("{count}u")),
            ],
            None => vec![("GROUP", index(first))],
        };
        define(describe.group(group), &group.declared, &macros);
    }
    for (query, &mask) in model.queries.iter().zip(&numbers.query_masks) {
        let whole = format!(
            "layers_make_query({}, LAYERS_HITS_{})",
            bits(compiled.query_category()),
            word(&query.declared)
        );
        define(describe.query(query), &query.declared, &[("QUERY", whole), ("HITS", bits(mask))]);
    }
    for set in &model.sets {
        let [low, high] = [0, 1].map(|half| half_of(set.layers, half));
        define(
            describe.set(set),
            &set.declared,
            &[("SET", format!("layers_make_set(UINT64_C({low:#X}), UINT64_C({high:#X}))"))],
        );
    }
    text
}

fn half_of(layers: BitSet, half: usize) -> u64 {
    layers.iter().filter(|layer| layer / 64 == half).fold(0, |bits, layer| bits | 1 << (layer % 64))
}

/// Without its leading `_`, since C++ reserves names that hold two in a row.
fn word(declared: &Declared) -> String {
    portable(&declared.name).trim_start_matches('_').to_owned()
}

fn index(index: i32) -> String {
    match index {
        // C reads -2147483648 as the negation of a number that no `int` holds.
        _ if index == i32::MIN => "(-2147483647 - 1)".to_owned(),
        ..0 => format!("({index})"),
        _ => index.to_string(),
    }
}

/// UTF-8 bytes, whatever character set the compiler assumes.
fn string(text: &str) -> String {
    let byte = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(byte).collect::<String>())
}

fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
