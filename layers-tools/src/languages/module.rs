//! The data that every template gets. Names are spelled as declared, and bits are padded hex such as
//! `0x00FF`.

use layers_compiler::internal::{
    Describer, EventRule, Family, FilterItem, GENERATED, GroupItem, GroupRule, LayerSet, OneNumber, Overlaps,
    SetItem, View, low_bits,
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Module<'a> {
    generated: &'static str,
    engine: Engine,
    shapes_can_refuse_queries: bool,
    has_apply_shape: bool,
    has_apply_function: bool,
    sets_event_flags: bool,
    budget: u32,
    /// The width of the narrowest signed type that holds every group index of this file.
    index_bits: u32,
    overview: Vec<String>,
    query_category_doc: &'static str,
    layers: Vec<Filter<'a>>,
    states: Vec<Filter<'a>>,
    groups: Vec<Group<'a>>,
    queries: Vec<Query<'a>>,
    sets: Vec<Set<'a>>,
    teams: Vec<Set<'a>>,
    per_team_layers: Vec<PerTeam<'a>>,
    per_team_states: Vec<PerTeam<'a>>,
    per_team_queries: Vec<PerTeam<'a>>,
    class_name: &'a str,
    namespace: Option<&'a str>,
}

#[derive(Serialize)]
struct PerTeam<'a> {
    /// The declared name.
    name: &'a str,
    docs: Vec<String>,
    /// In the order of the teams.
    copies: Vec<&'a str>,
}

#[derive(Serialize)]
struct Engine {
    bits: u32,
    group_bits: u32,
    has_never_groups: bool,
    has_always_groups: bool,
    has_solver_groups: bool,
    /// Its key.
    one_number: Option<&'static str>,
    /// Every bit.
    all: String,
    index_doc: &'static str,
    js_fields: [&'static str; 2],
    js_query_fields: [&'static str; 2],
    js_group_field: Option<&'static str>,
    c_fields: Option<[&'static str; 2]>,
    js_aliases: Option<[&'static str; 3]>,
}

#[derive(Serialize)]
struct Filter<'a> {
    name: &'a str,
    docs: Vec<String>,
    category: String,
    mask: String,
    group: i32,
    is_sensor: bool,
    is_mixed: bool,
    team: Option<&'a str>,
    /// The layers that this filter passes through because of an overlap rule. Pairs with a sensor are not
    /// included.
    passes: Vec<&'a str>,
    passes_words: [String; 2],
    /// The solver category and mask, if they differ from the engine's default.
    solver: Option<[String; 2]>,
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
    /// Two 64-bit words. Bit n of the whole stands for the layer at position n.
    words: [String; 2],
}

/// Whether C gets `LAYERS_APPLY_SHAPE`, which is for Box2D 3.
pub fn has_apply_shape(view: View<'_>) -> bool {
    view.engine().conditions.sensors.events == EventRule::BothSensorFlags
}

/// Whether JavaScript gets `apply`, which is for Rapier.
pub fn has_apply_function(view: View<'_>) -> bool {
    view.engine().one_number == Some(OneNumber::Groups)
}

impl<'a> Module<'a> {
    pub fn new(describe: &Describer<'a>, class_name: &'a str, namespace: Option<&'a str>) -> Self {
        let (view, engine) = (describe.view, describe.view.engine());
        let words = |layers: LayerSet| [0, 64].map(|shift| format!("{:#X}", (layers.bits() >> shift) as u64));
        let filter = |item: FilterItem<'a>| Filter {
            name: item.name,
            docs: describe.filter(&item),
            category: engine.hex(item.numbers.category),
            mask: engine.hex(item.numbers.mask),
            group: item.numbers.group,
            is_sensor: item.is_sensor,
            is_mixed: item.is_mixed,
            team: item.copy.map(|copy| copy.team_name),
            passes_words: words(item.passes),
            passes: view
                .names(item.passes.filter(|layer| !item.is_sensor && !view.filter(layer).is_sensor))
                .collect(),
            solver: item.solver.map(|solver| [solver.category, solver.mask].map(|bits| engine.hex(bits))),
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
        let set = |item: SetItem<'a>| Set {
            name: item.name,
            docs: describe.set(&item),
            layers: view.names(item.layers).collect(),
            words: words(item.layers),
        };
        let per_team = |family: Family<'a>| PerTeam {
            name: family.name,
            docs: describe.per_team(&family),
            copies: family.copies,
        };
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
                one_number: engine.one_number.map(OneNumber::key),
                has_solver_groups: engine.overlaps == Overlaps::SolverGroups,
                all: engine.hex(low_bits(engine.bits)),
                index_doc: describe.group_index(),
                js_fields: engine.js_fields,
                js_query_fields: engine.js_query_fields,
                js_group_field: engine.js_group_field,
                c_fields: engine.c_fields,
                js_aliases: engine.js_aliases,
            },
            shapes_can_refuse_queries: engine.mutual_queries,
            has_apply_shape: has_apply_shape(view),
            has_apply_function: has_apply_function(view),
            sets_event_flags: view.sets_event_flags(),
            budget: view.budget(),
            index_bits: if view.groups().iter().all(fits_a_short) { 16 } else { 32 },
            overview: describe.overview(),
            query_category_doc: describe.query_category(),
            layers: view.layers().into_iter().map(filter).collect(),
            states: view.states().into_iter().map(filter).collect(),
            groups: groups.collect(),
            queries: queries.collect(),
            sets: view.sets().into_iter().map(set).collect(),
            teams: view.teams().into_iter().map(set).collect(),
            per_team_layers: view.per_team_layers().into_iter().map(per_team).collect(),
            per_team_states: view.per_team_states().into_iter().map(per_team).collect(),
            per_team_queries: view.per_team_queries().into_iter().map(per_team).collect(),
            class_name,
            namespace,
        }
    }
}
