//! The JSON output. The doc comments become its schema's descriptions.

use serde::{Serialize, Serializer};

use crate::assignment::step;
use crate::bitset::BitSet;
use crate::read::FORMAT_VERSION;
use crate::verify::Compiled;

/// Collision filters compiled by `layers`. Tables are in the order declared. Later releases may add keys.
#[derive(Serialize)]
#[cfg_attr(feature = "_schema", derive(schemars::JsonSchema), schemars(title = "Compiled layers"))]
pub(super) struct Output<'c> {
    /// The version of this format.
    version: u8,
    /// The engine that the numbers are for.
    engine: &'static str,
    /// How many low bits the numbers may use.
    bits: u32,
    /// Whether layers share bits. If so, test a category with `==`, never with `&`.
    packed: bool,
    /// The filter of each layer.
    layers: Table<'c, Filter<'c>>,
    /// Narrower filters, to swap in at run time.
    states: Table<'c, State<'c>>,
    /// Group indexes. For instance n, add n times `step` to `groupIndex`.
    groups: Table<'c, Group<'c>>,
    /// Filters for ray casts and overlap tests.
    queries: Table<'c, Query<'c>>,
    /// The layers of each set.
    sets: Table<'c, Vec<&'c str>>,
    /// The layers that each layer collides with.
    collides: Table<'c, Vec<&'c str>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Filter<'c> {
    category_bits: Bits,
    mask_bits: Bits,
    group_index: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_schema", schemars(with = "String"))]
    doc: Option<&'c str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_schema", derive(schemars::JsonSchema))]
struct State<'c> {
    /// The layer that this is a state of.
    layer: &'c str,
    #[serde(flatten)]
    filter: Filter<'c>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Group<'c> {
    #[cfg_attr(feature = "_schema", schemars(extend("enum" = ["never", "always"])))]
    rule: &'static str,
    /// The index of instance 0. It is 0 where the engine lacks the group.
    group_index: i32,
    #[cfg_attr(feature = "_schema", schemars(extend("enum" = [-1, 1])))]
    step: i32,
    #[cfg_attr(feature = "_schema", schemars(range(min = 1)))]
    instances: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_schema", schemars(with = "String"))]
    doc: Option<&'c str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "_schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Query<'c> {
    category_bits: Bits,
    mask_bits: Bits,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_schema", schemars(with = "String"))]
    doc: Option<&'c str>,
}

/// A number, or for a 64-bit engine a hex string, which JavaScript and Lua cannot round.
#[derive(Serialize)]
#[cfg_attr(feature = "_schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Bits {
    Number(u32),
    Hex(#[cfg_attr(feature = "_schema", schemars(pattern("^0x[0-9A-F]{16}$")))] String),
}

/// An object that keeps the order declared.
#[cfg_attr(
    feature = "_schema",
    derive(schemars::JsonSchema),
    schemars(transparent, inline, description = "")
)]
struct Table<'c, T>(
    #[cfg_attr(feature = "_schema", schemars(with = "std::collections::BTreeMap<String, T>"))]
    Vec<(&'c str, T)>,
);

impl<T: Serialize> Serialize for Table<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Compiled {
    /// The filters as JSON, with every table in the order declared.
    pub fn to_json(&self) -> String {
        let (model, numbers) = (self.model(), self.numbers());
        let engine = model.settings.engine;
        let bits = |bits: u64| match u32::try_from(bits) {
            Ok(number) if engine.bits <= 32 => Bits::Number(number),
            _ => Bits::Hex(engine.hex(bits)),
        };
        let names = |layers: BitSet| model.names(layers).collect();
        let filter = |filter: usize| Filter {
            category_bits: bits(numbers.filters[filter].category),
            mask_bits: bits(numbers.filters[filter].mask),
            group_index: numbers.filters[filter].group,
            doc: model.declared(filter).doc.as_deref(),
        };
        let layers = 0..model.layers.len();
        let states = (layers.end..model.filter_count()).map(|state| {
            (model.name(state), State { layer: model.name(model.layer_of(state)), filter: filter(state) })
        });
        let groups = model.groups.iter().zip(&numbers.group_indexes).map(|(group, &group_index)| {
            let (rule, instances, doc) =
                (group.rule_word(), group.instance_count(), group.declared.doc.as_deref());
            (
                group.declared.name.as_str(),
                Group { rule, group_index, step: step(group_index), instances, doc },
            )
        });
        let queries = model.queries.iter().zip(&numbers.query_masks).map(|(query, &mask)| {
            let doc = query.declared.doc.as_deref();
            (
                query.declared.name.as_str(),
                Query { category_bits: bits(self.query_category()), mask_bits: bits(mask), doc },
            )
        });
        let output = Output {
            version: FORMAT_VERSION,
            engine: engine.name,
            bits: model.settings.budget,
            packed: numbers.packed,
            layers: Table(layers.clone().map(|layer| (model.name(layer), filter(layer))).collect()),
            states: Table(states.collect()),
            groups: Table(groups.collect()),
            queries: Table(queries.collect()),
            sets: Table(
                model.sets.iter().map(|set| (set.declared.name.as_str(), names(set.layers))).collect(),
            ),
            collides: Table(
                layers.map(|layer| (model.name(layer), names(self.matrix().partners(layer)))).collect(),
            ),
        };
        crate::prose::json(&output)
    }
}
