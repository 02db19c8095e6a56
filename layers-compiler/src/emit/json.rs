//! The JSON output. The doc comments become its schema's descriptions.

use serde::{Serialize, Serializer};

use crate::base::bitset::LayerSet;
use crate::base::engine::OneNumber;
use crate::verify::Compiled;
use crate::view::{CopyItem, FilterItem, GroupItem, QueryItem, View};

/// This number does not change while keys are only added. It does not depend on the version of the layer
/// file.
const OUTPUT_VERSION: u8 = 1;

/// Collision filters compiled by `layers`. Entries are in the order of the layer file. Later releases may add
/// keys.
#[derive(Serialize)]
#[cfg_attr(feature = "_tools", derive(schemars::JsonSchema), schemars(title = "Compiled layers"))]
pub(crate) struct Output<'c> {
    /// The version of this format.
    version: u8,
    /// The engine that the numbers are for.
    engine: &'static str,
    /// How many low bits the numbers may use.
    bits: u32,
    /// Whether layers share bits. If they do, test a category with `==`, never with `&`.
    packed: bool,
    /// The filter of each layer.
    layers: Table<'c, Filter<'c>>,
    /// The filter of each state. A state is a layer with fewer collisions, which game code can switch to.
    states: Table<'c, State<'c>>,
    /// Group indexes. For instance n, add n times `step` to `groupIndex`.
    groups: Table<'c, Group<'c>>,
    /// Filters for ray casts and overlap tests.
    queries: Table<'c, Query<'c>>,
    /// The layers of each set.
    sets: Table<'c, Vec<&'c str>>,
    /// The layers that each layer meets.
    collides: Table<'c, Vec<&'c str>>,
    /// For each layer, the layers in `collides` that it does not block.
    overlaps: Table<'c, Vec<&'c str>>,
    /// The teams' names.
    teams: Vec<&'c str>,
    /// The layer that a shape with no filter acts as, if the file names a default layer.
    #[serde(rename = "defaultLayer")]
    #[serde(skip_serializing_if = "Option::is_none")]
    default_layer: Option<&'c str>,
    /// Present, and true, if the file has `events = true`. Game code should then turn on the engine's event
    /// flags.
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Filter<'c> {
    category_bits: Bits,
    mask_bits: Bits,
    group_index: i32,
    /// The solver groups for Rapier, if the file has an overlap rule. A pair that meets also blocks if the
    /// solver groups of both shapes accept each other.
    #[serde(skip_serializing_if = "Option::is_none")]
    solver_category_bits: Option<Bits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solver_mask_bits: Option<Bits>,
    /// For "rapier-js": the category and the mask as one number. The solver groups are combined in the same
    /// way.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solver_groups: Option<u32>,
    /// For "jolt": the mask and the category as one number.
    #[serde(skip_serializing_if = "Option::is_none")]
    object_layer: Option<u32>,
    /// Present, and true, for a sensor and its states.
    #[serde(skip_serializing_if = "Option::is_none")]
    sensor: Option<bool>,
    /// Present, and true, if game code sets the sensor flag of each shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    mixed_sensor: Option<bool>,
    #[serde(flatten)]
    copy: Option<TeamCopy<'c>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doc: Option<&'c str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_tools", derive(schemars::JsonSchema))]
struct State<'c> {
    /// The layer that this state belongs to.
    layer: &'c str,
    #[serde(flatten)]
    filter: Filter<'c>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Group<'c> {
    rule: Rule,
    /// The index of instance 0. The index is 0 if the engine does not support the group.
    group_index: i32,
    step: Step,
    instances: Count,
    #[serde(skip_serializing_if = "Option::is_none")]
    doc: Option<&'c str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Query<'c> {
    category_bits: Bits,
    mask_bits: Bits,
    /// The layer or state that the query moves, if the query is for a character controller.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'c str>,
    /// For "rapier-js": the category and the mask as one number.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<u32>,
    /// For "jolt": the mask and the category as one number.
    #[serde(skip_serializing_if = "Option::is_none")]
    object_layer: Option<u32>,
    #[serde(flatten)]
    copy: Option<TeamCopy<'c>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doc: Option<&'c str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_tools", derive(schemars::JsonSchema))]
struct TeamCopy<'c> {
    /// The team that this copy belongs to.
    team: &'c str,
    /// The name in the layer file that this is a copy of.
    of: &'c str,
}

/// A number. For a 64-bit engine it is a hex string, because JavaScript and Lua would round a large number.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Bits {
    Number(u32),
    Hex(String),
}

/// "never" or "always".
#[derive(Serialize)]
pub(crate) struct Rule(&'static str);

/// 1 or -1.
#[derive(Serialize)]
pub(crate) struct Step(i32);

/// 1 or more.
#[derive(Serialize)]
pub(crate) struct Count(i64);

/// A JSON object whose keys stay in the order of the layer file.
pub(crate) struct Table<'c, T>(Vec<(&'c str, T)>);

impl<T: Serialize> Serialize for Table<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Compiled {
    /// The filters as JSON. The entries of every table are in the order of the layer file.
    pub fn to_json(&self) -> String {
        crate::base::prose::json(&Output::new(View::of(self)))
    }
}

impl<'c> Output<'c> {
    fn new(view: View<'c>) -> Self {
        let engine = view.engine();
        let bits = |bits: u64| match u32::try_from(bits) {
            Ok(number) if engine.bits <= 32 => Bits::Number(number),
            _ => Bits::Hex(engine.hex(bits)),
        };
        let names = |layers: LayerSet| view.names(layers).collect();
        let copy = |copy: Option<CopyItem<'c>>| copy.map(|it| TeamCopy { team: it.team_name, of: it.of });
        let filter = |item: &FilterItem<'c>| Filter {
            category_bits: bits(item.numbers.category),
            mask_bits: bits(item.numbers.mask),
            group_index: item.numbers.group,
            solver_category_bits: item.solver.map(|solver| bits(solver.category)),
            solver_mask_bits: item.solver.map(|solver| bits(solver.mask)),
            groups: engine.number(OneNumber::Groups, item.numbers),
            object_layer: engine.number(OneNumber::ObjectLayer, item.numbers),
            solver_groups: item.solver.and_then(|solver| engine.number(OneNumber::Groups, solver)),
            sensor: item.is_sensor.then_some(true),
            mixed_sensor: item.is_mixed.then_some(true),
            copy: copy(item.copy),
            doc: item.doc,
        };
        let state =
            |item: &FilterItem<'c>| (item.name, State { layer: view.name(item.layer), filter: filter(item) });
        let group = |&GroupItem { name, doc, rule, instances, numbers, .. }: &GroupItem<'c>| {
            let (rule, step, instances) =
                (Rule(rule.word()), Step(numbers.step), Count(instances.unwrap_or(1)));
            (name, Group { rule, group_index: numbers.first, step, instances, doc })
        };
        let query = |&QueryItem { name, doc, numbers, mover, copy: of, .. }: &QueryItem<'c>| {
            (
                name,
                Query {
                    category_bits: bits(numbers.category),
                    mask_bits: bits(numbers.mask),
                    moves: mover.map(|mover| view.name(mover)),
                    groups: engine.number(OneNumber::Groups, numbers),
                    object_layer: engine.number(OneNumber::ObjectLayer, numbers),
                    copy: copy(of),
                    doc,
                },
            )
        };
        let layers = view.layers();
        Self {
            version: OUTPUT_VERSION,
            engine: engine.name,
            bits: view.budget(),
            packed: view.packed(),
            layers: Table(layers.iter().map(|layer| (layer.name, filter(layer))).collect()),
            states: Table(view.states().iter().map(state).collect()),
            groups: Table(view.groups().iter().map(group).collect()),
            queries: Table(view.queries().iter().map(query).collect()),
            sets: Table(view.sets().iter().map(|set| (set.name, names(set.layers))).collect()),
            collides: Table(layers.iter().map(|layer| (layer.name, names(layer.partners))).collect()),
            overlaps: Table(layers.iter().map(|layer| (layer.name, names(layer.overlaps()))).collect()),
            teams: view.teams().iter().map(|team| team.name).collect(),
            default_layer: view.default_layer().map(|layer| view.name(layer)),
            events: view.asks_for_events().then_some(true),
        }
    }
}
