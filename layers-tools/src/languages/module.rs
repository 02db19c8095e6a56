//! What every template is given. Names are as declared, and bits are padded hex such as `0x00FF`.

use layers_compiler::internal::{Describer, FilterItem, GENERATED, GroupItem, GroupRule};
use serde::Serialize;

#[derive(Serialize)]
pub struct Module<'a> {
    generated: &'static str,
    engine: Engine,
    budget: u32,
    /// The width of the narrowest signed type that holds every group index of this file.
    index_bits: u32,
    overview: Vec<String>,
    layers: Vec<Filter<'a>>,
    states: Vec<Filter<'a>>,
    groups: Vec<Group<'a>>,
    queries: Vec<Query<'a>>,
    sets: Vec<Set<'a>>,
}

#[derive(Serialize)]
struct Engine {
    bits: u32,
    group_bits: u32,
    has_never_groups: bool,
    has_always_groups: bool,
    index_doc: &'static str,
    js_fields: [&'static str; 3],
    js_aliases: Option<[&'static str; 3]>,
}

#[derive(Serialize)]
struct Filter<'a> {
    name: &'a str,
    docs: Vec<String>,
    category: String,
    mask: String,
    group: i32,
}

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    docs: Vec<String>,
    first: i32,
    step: i32,
    instances: Option<i64>,
}

#[derive(Serialize)]
struct Query<'a> {
    name: &'a str,
    docs: Vec<String>,
    category: String,
    mask: String,
}

#[derive(Serialize)]
struct Set<'a> {
    name: &'a str,
    docs: Vec<String>,
    layers: Vec<&'a str>,
    /// Bit n of the two stands for the layer at position n.
    words: [String; 2],
}

impl<'a> Module<'a> {
    pub fn new(describe: &Describer<'a>) -> Self {
        let (view, engine) = (describe.view, describe.view.engine());
        let filter = |item: FilterItem<'a>| Filter {
            name: item.name,
            docs: describe.filter(&item),
            category: engine.hex(item.numbers.category),
            mask: engine.hex(item.numbers.mask),
            group: item.numbers.group,
        };
        let groups = view.groups().into_iter().map(|item| Group {
            name: item.name,
            docs: describe.group(&item),
            first: item.numbers.first,
            step: item.numbers.step,
            instances: item.instances,
        });
        let queries = view.queries().into_iter().map(|item| Query {
            name: item.name,
            docs: describe.query(&item),
            category: engine.hex(item.numbers.category),
            mask: engine.hex(item.numbers.mask),
        });
        let sets = view.sets().into_iter().map(|item| Set {
            name: item.name,
            docs: describe.set(&item),
            layers: view.names(item.layers).collect(),
            words: [0, 64].map(|shift| format!("{:#X}", (item.layers.bits() >> shift) as u64)),
        });
        let fits_a_short = |group: &GroupItem<'_>| {
            let last = i64::from(group.numbers.first)
                + i64::from(group.numbers.step) * (group.instances.unwrap_or(1) - 1);
            i16::try_from(last).is_ok()
        };
        Self {
            generated: GENERATED,
            engine: Engine {
                bits: engine.bits,
                group_bits: engine.group_bits,
                has_never_groups: engine.has_group(GroupRule::Never),
                has_always_groups: engine.has_group(GroupRule::Always),
                index_doc: describe.group_index(),
                js_fields: engine.js_fields,
                js_aliases: engine.js_aliases,
            },
            budget: view.budget(),
            index_bits: if view.groups().iter().all(fits_a_short) { 16 } else { 32 },
            overview: describe.overview(),
            layers: view.layers().into_iter().map(filter).collect(),
            states: view.states().into_iter().map(filter).collect(),
            groups: groups.collect(),
            queries: queries.collect(),
            sets: sets.collect(),
        }
    }
}
