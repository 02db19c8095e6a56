//! Describes the JSON output for its schema, whose descriptions are these doc comments. A test checks that the output
//! has exactly these keys.

// No value of these types is ever made.
#![allow(dead_code)]

use schemars::JsonSchema;

/// Collision filters compiled by `layers`. Entries are in the order of the layer file. Later releases may add
/// keys.
#[derive(JsonSchema)]
#[schemars(title = "Compiled layers")]
pub(super) struct Output<'c> {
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

#[derive(JsonSchema)]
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

#[derive(JsonSchema)]
struct State<'c> {
    /// The layer that this state belongs to.
    layer: &'c str,
    #[serde(flatten)]
    filter: Filter<'c>,
}

#[derive(JsonSchema)]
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

#[derive(JsonSchema)]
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

#[derive(JsonSchema)]
struct TeamCopy<'c> {
    /// The team that this copy belongs to.
    team: &'c str,
    /// The name in the layer file that this is a copy of.
    of: &'c str,
}

/// A number. For a 64-bit engine it is a hex string, because JavaScript and Lua would round a large number.
pub(super) enum Bits {
    Number(u32),
    Hex(String),
}

/// "never" or "always".
pub(super) struct Rule(&'static str);

/// 1 or -1.
pub(super) struct Step(i32);

/// 1 or more.
pub(super) struct Count(i64);

/// A JSON object whose keys stay in the order of the layer file.
pub(super) struct Table<'c, T>(Vec<(&'c str, T)>);
