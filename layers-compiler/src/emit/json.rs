//! The JSON output. `tooling::output` describes each key.
//!
//! It uses no derive macro, because that would add `syn` to the build of every game with a build script.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::base::bitset::LayerSet;
use crate::base::engine::{Engine, Filter, OneNumber};
use crate::verify::Compiled;
use crate::view::{CopyItem, FilterItem, GroupItem, QueryItem, View};

/// This number does not change while keys are only added.
const OUTPUT_VERSION: u8 = 1;

/// Unlike in a `Value`, the keys of an object stay in their order.
enum Json<'c> {
    Value(Value),
    Object(Vec<(&'c str, Json<'c>)>),
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value) => value.serialize(serializer),
            Self::Object(entries) => {
                // An optional key with no value is left out.
                let present = entries.iter().filter(|(_, value)| !matches!(value, Self::Value(Value::Null)));
                serializer.collect_map(present.map(|(key, value)| (key, value)))
            }
        }
    }
}

fn plain<'c>(value: impl Into<Value>) -> Json<'c> {
    Json::Value(value.into())
}

fn table<'c, T>(items: &[T], entry: impl Fn(&T) -> (&'c str, Json<'c>)) -> Json<'c> {
    Json::Object(items.iter().map(entry).collect())
}

/// For a 64-bit engine this is a hex string, because JavaScript and Lua would round a large number.
fn bits(engine: &Engine, bits: u64) -> Value {
    if engine.bits <= 32 { bits.into() } else { engine.hex(bits).into() }
}

impl Compiled {
    /// The filters as JSON. The entries of every table are in the order of the layer file.
    pub fn to_json(&self) -> String {
        crate::base::prose::json(&output(View::of(self)))
    }
}

fn output(view: View<'_>) -> Json<'_> {
    let names = |layers: LayerSet| plain(Value::from_iter(view.names(layers)));
    let layers = view.layers();
    Json::Object(vec![
        ("version", plain(OUTPUT_VERSION)),
        ("engine", plain(view.engine().name)),
        ("bits", plain(view.budget())),
        ("packed", plain(view.packed())),
        ("layers", table(&layers, |layer| (layer.name, filter(view, layer)))),
        ("states", table(&view.states(), |state| (state.name, filter(view, state)))),
        ("groups", table(&view.groups(), |it| (it.name, group(it)))),
        ("queries", table(&view.queries(), |it| (it.name, query(view, it)))),
        ("sets", table(&view.sets(), |set| (set.name, names(set.layers)))),
        ("collides", table(&layers, |layer| (layer.name, names(layer.partners)))),
        ("overlaps", table(&layers, |layer| (layer.name, names(layer.overlaps())))),
        ("teams", plain(Value::from_iter(view.teams().iter().map(|team| team.name)))),
        ("defaultLayer", plain(view.default_layer().map(|layer| view.name(layer)))),
        ("events", plain(view.asks_for_events().then_some(true))),
    ])
}

fn filter<'c>(view: View<'c>, item: &FilterItem<'c>) -> Json<'c> {
    let (engine, Filter { category, mask, group }) = (view.engine(), item.numbers);
    let entries = vec![
        ("layer", plain(item.is_state().then(|| view.name(item.layer)))),
        ("categoryBits", plain(bits(engine, category))),
        ("maskBits", plain(bits(engine, mask))),
        ("groupIndex", plain(group)),
        ("solverCategoryBits", plain(item.solver.map(|solver| bits(engine, solver.category)))),
        ("solverMaskBits", plain(item.solver.map(|solver| bits(engine, solver.mask)))),
        ("groups", plain(engine.number(OneNumber::Groups, item.numbers))),
        ("solverGroups", plain(item.solver.and_then(|solver| engine.number(OneNumber::Groups, solver)))),
        ("objectLayer", plain(engine.number(OneNumber::ObjectLayer, item.numbers))),
        ("sensor", plain(item.is_sensor.then_some(true))),
        ("mixedSensor", plain(item.is_mixed.then_some(true))),
    ];
    with_origin(entries, item.copy, item.doc)
}

fn group<'c>(item: &GroupItem<'c>) -> Json<'c> {
    Json::Object(vec![
        ("rule", plain(item.rule.word())),
        ("groupIndex", plain(item.numbers.first)),
        ("step", plain(item.numbers.step)),
        ("instances", plain(item.instances.unwrap_or(1))),
        ("doc", plain(item.doc)),
    ])
}

fn query<'c>(view: View<'c>, item: &QueryItem<'c>) -> Json<'c> {
    let engine = view.engine();
    let entries = vec![
        ("categoryBits", plain(bits(engine, item.numbers.category))),
        ("maskBits", plain(bits(engine, item.numbers.mask))),
        ("moves", plain(item.mover.map(|mover| view.name(mover)))),
        ("groups", plain(engine.number(OneNumber::Groups, item.numbers))),
        ("objectLayer", plain(engine.number(OneNumber::ObjectLayer, item.numbers))),
    ];
    with_origin(entries, item.copy, item.doc)
}

/// Adds the keys that come last: the team of a copy, and the description.
fn with_origin<'c>(
    mut entries: Vec<(&'c str, Json<'c>)>,
    copy: Option<CopyItem<'c>>,
    doc: Option<&str>,
) -> Json<'c> {
    entries.push(("team", plain(copy.map(|it| it.team_name))));
    entries.push(("of", plain(copy.map(|it| it.of))));
    entries.push(("doc", plain(doc)));
    Json::Object(entries)
}
