//! Each declaration of a file, in a form that can be compared with another file's.

use layers_compiler::internal::{Draft, Filter, LayerSet};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemType {
    File,
    Layer,
    State,
    Group,
    Query,
    Set,
}

#[derive(Clone, Serialize)]
pub struct Item {
    pub kind: ItemType,
    pub name: String,
    /// The layers that a layer or state collides with, that a query hits, or that a group or set contains.
    pub layers: Vec<String>,
    /// The members of `layers` that it only overlaps.
    #[serde(skip)]
    pub overlaps: Vec<String>,
}

pub struct Entry<'a> {
    pub item: Item,
    pub doc: Option<&'a str>,
    pub facts: Vec<Fact>,
    /// Each field with its value and its text. Empty if the file has no numbers.
    pub numbers: Vec<(&'static str, i128, String)>,
}

pub struct Fact {
    pub field: &'static str,
    pub values: Vec<String>,
    pub of: Values,
    pub weight: Weight,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Words,
    Layers,
    /// Layers or states.
    Filters,
    /// Only the states that both files have are compared.
    States,
}

/// How much a change to a fact matters by itself, without the pairs that change with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Behaviour,
    Information,
}

/// The key of the fact that says which layer has the same category as a shape with no filter.
pub const UNFILTERED: &str = "unfiltered";

pub fn entries<'a>(view: Draft<'a>) -> Vec<Entry<'a>> {
    use Weight::{Behaviour, Information};
    let names = |layers: LayerSet| view.names(layers).map(String::from).collect::<Vec<_>>();
    let entry = |kind, name: &str, layers, doc: Option<&'a str>, facts, numbers: Option<Vec<_>>| Entry {
        item: Item { kind, name: name.to_owned(), layers: names(layers), overlaps: Vec::new() },
        doc,
        facts,
        numbers: numbers.unwrap_or_default(),
    };
    let word =
        |field, word: &str, weight| Fact { field, values: vec![word.to_owned()], of: Values::Words, weight };
    let layers = |field, layers, weight| Fact { field, values: names(layers), of: Values::Layers, weight };
    let bits = |field, bits: u64| (field, i128::from(bits), view.engine().hex(bits));
    let whole = |field, value: i64| (field, i128::from(value), value.to_string());
    let both = |numbers: Filter| vec![bits("categoryBits", numbers.category), bits("maskBits", numbers.mask)];

    let mut facts = vec![word("engine", view.engine().name, Information)];
    let events_weight = if view.engine().has_event_flags() { Behaviour } else { Information };
    facts.push(word("events", &view.asks_for_events().to_string(), events_weight));
    if let Some(view) = view.numbered() {
        let holds_bit_0 =
            |layer| view.filter(layer).numbers.category == 1 && view.engine().default_is_bit_0();
        // If a file names its default layer, game code takes such a shape for that layer.
        let weight = if view.default_layer().is_some() { Behaviour } else { Information };
        facts.push(word("packed", &view.packed().to_string(), Information));
        facts.push(layers(UNFILTERED, view.all_layers().filter(holds_bit_0), weight));
    }
    let budget = Some(vec![whole("bits", view.budget().into())]);
    let mut entries = vec![entry(ItemType::File, "", LayerSet::EMPTY, None, facts, budget)];
    for filter in view.filters() {
        let solver = filter
            .solver
            .map(|it| vec![bits("solverCategoryBits", it.category), bits("solverMaskBits", it.mask)]);
        let numbers = filter.numbers.map(|it| {
            [both(it), vec![whole("groupIndex", it.group.into())], solver.unwrap_or_default()].concat()
        });
        let (kind, facts) = match filter.is_state() {
            true => (ItemType::State, vec![layers("layer", LayerSet::one(filter.layer), Information)]),
            false => (
                ItemType::Layer,
                vec![word(
                    "sensor",
                    if filter.is_mixed {
                        "mixed"
                    } else if filter.is_sensor {
                        "true"
                    } else {
                        "false"
                    },
                    Behaviour,
                )],
            ),
        };
        let mut entry = entry(kind, filter.name, filter.partners, filter.doc, facts, numbers);
        entry.item.overlaps = names(filter.overlaps());
        entries.push(entry);
    }
    for group in view.groups() {
        let facts =
            vec![word("rule", group.rule.word(), Behaviour), layers("members", group.members, Information)];
        let instances = whole("instances", group.instances.unwrap_or(1));
        let numbers = group.numbers.map(|it| vec![whole("groupIndex", it.first.into()), instances]);
        entries.push(entry(ItemType::Group, group.name, group.members, group.doc, facts, numbers));
    }
    for query in view.queries() {
        let states = view.states().into_iter().filter(|state| query.hits.contains(state.layer));
        let values = states.map(|state| state.name.to_owned()).collect();
        let facts = vec![
            layers("hits", query.hits, Behaviour),
            Fact {
                field: "moves",
                values: query.mover.map(|mover| view.name(mover).to_owned()).into_iter().collect::<Vec<_>>(),
                of: Values::Filters,
                weight: Behaviour,
            },
            Fact { field: "states", values, of: Values::States, weight: Behaviour },
        ];
        entries.push(entry(
            ItemType::Query,
            query.name,
            query.hits,
            query.doc,
            facts,
            query.numbers.map(both),
        ));
    }
    for set in view.sets() {
        entries.push(entry(
            ItemType::Set,
            set.name,
            set.layers,
            None,
            vec![layers("layers", set.layers, Information)],
            None,
        ));
    }
    entries
}
