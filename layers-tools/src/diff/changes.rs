//! Compares two compiled files, by name.

use layers_compiler::internal::{LayerSet, View};
use serde::Serialize;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    pub behaviour_changed: bool,
    pub numbers_changed: bool,
    /// Pairs of layers and states that both files have.
    pub started: Vec<[String; 2]>,
    pub stopped: Vec<[String; 2]>,
    pub added: Vec<Item>,
    pub removed: Vec<Item>,
    pub changed: Vec<Change<Vec<String>>>,
    pub numbers: Vec<Change<String>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Layer,
    State,
    Group,
    Query,
    Set,
}

#[derive(Clone, Serialize)]
pub struct Item {
    pub kind: Kind,
    pub name: String,
    /// What a layer or state collides with, a query hits, or a group or set holds.
    pub layers: Vec<String>,
}

#[derive(Serialize)]
pub struct Change<T> {
    pub kind: Kind,
    pub name: String,
    pub field: &'static str,
    pub old: T,
    pub new: T,
}

/// One declaration, in a form that can be compared with its namesake.
struct Entry {
    item: Item,
    facts: Vec<(&'static str, Vec<String>, Weight)>,
    numbers: Vec<(&'static str, i128, String)>,
}

/// What a change to a fact means by itself, apart from the pairs that change with it.
#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Behaviour,
    Information,
}

impl Changes {
    pub fn between(old: View<'_>, new: View<'_>) -> Self {
        let mut changes = Self::default();
        changes.compare_pairs(old, new);
        let (old, new) = (entries(old), entries(new));
        let namesake = |entry: &Entry, among: &[Entry]| {
            among
                .iter()
                .position(|other| other.item.kind == entry.item.kind && other.item.name == entry.item.name)
        };
        for entry in &new {
            match namesake(entry, &old) {
                Some(before) => changes.compare(&old[before], entry),
                None => changes.added.push(entry.item.clone()),
            }
        }
        changes.removed.extend(
            old.iter().filter(|entry| namesake(entry, &new).is_none()).map(|entry| entry.item.clone()),
        );
        changes.behaviour_changed |= !changes.started.is_empty()
            || !changes.stopped.is_empty()
            || changes.added.iter().chain(&changes.removed).any(|item| item.kind != Kind::Set);
        changes.numbers_changed = !changes.numbers.is_empty();
        changes
    }

    fn compare_pairs(&mut self, old: View<'_>, new: View<'_>) {
        let (old, new) = (old.filters(), new.filters());
        let common: Vec<_> = new
            .iter()
            .filter_map(|now| Some((old.iter().find(|before| before.name == now.name)?, now)))
            .collect();
        for (position, (old_f, f)) in common.iter().enumerate() {
            for (old_g, g) in &common[position..] {
                let now = f.meets.contains(g.id);
                if now != old_f.meets.contains(old_g.id) {
                    let pairs = if now { &mut self.started } else { &mut self.stopped };
                    pairs.push([f.name, g.name].map(String::from));
                }
            }
        }
    }

    fn compare(&mut self, old: &Entry, new: &Entry) {
        let (kind, name) = (new.item.kind, &new.item.name);
        for ((field, before, _), (_, after, weight)) in old.facts.iter().zip(&new.facts) {
            if before.len() != after.len() || before.iter().any(|value| !after.contains(value)) {
                self.behaviour_changed |= *weight == Weight::Behaviour;
                self.changed.push(Change {
                    kind,
                    name: name.clone(),
                    field,
                    old: before.clone(),
                    new: after.clone(),
                });
            }
        }
        for ((field, before, old), (_, after, new)) in old.numbers.iter().zip(&new.numbers) {
            if before != after {
                self.numbers.push(Change {
                    kind,
                    name: name.clone(),
                    field,
                    old: old.clone(),
                    new: new.clone(),
                });
            }
        }
    }
}

fn entries(view: View<'_>) -> Vec<Entry> {
    let names = |layers: LayerSet| view.names(layers).map(String::from).collect::<Vec<_>>();
    let item = |kind, name: &str, layers| Item { kind, name: name.to_owned(), layers: names(layers) };
    let bits = |field, bits: u64| (field, i128::from(bits), view.engine().hex(bits));
    let whole = |field, value: i64| (field, i128::from(value), value.to_string());

    let mut entries = vec![Entry {
        item: item(Kind::File, "", LayerSet::EMPTY),
        facts: vec![
            ("engine", vec![view.engine().name.to_owned()], Weight::Information),
            ("packed", vec![view.packed().to_string()], Weight::Information),
        ],
        numbers: vec![whole("bits", view.budget().into())],
    }];
    entries.extend(view.filters().iter().map(|filter| {
        let layer = ("layer", names(LayerSet::one(filter.layer)), Weight::Information);
        let (kind, facts) =
            if filter.is_state() { (Kind::State, vec![layer]) } else { (Kind::Layer, vec![]) };
        Entry {
            item: item(kind, filter.name, filter.partners),
            facts,
            numbers: vec![
                bits("categoryBits", filter.numbers.category),
                bits("maskBits", filter.numbers.mask),
                whole("groupIndex", filter.numbers.group.into()),
            ],
        }
    }));
    entries.extend(view.groups().iter().map(|group| Entry {
        item: item(Kind::Group, group.name, group.members),
        facts: vec![
            ("rule", vec![group.rule.word().to_owned()], Weight::Behaviour),
            ("members", names(group.members), Weight::Information),
        ],
        numbers: vec![
            whole("groupIndex", group.numbers.first.into()),
            whole("instances", group.instances.unwrap_or(1)),
        ],
    }));
    entries.extend(view.queries().iter().map(|query| Entry {
        item: item(Kind::Query, query.name, query.hits),
        facts: vec![("hits", names(query.hits), Weight::Behaviour)],
        numbers: vec![bits("categoryBits", query.numbers.category), bits("maskBits", query.numbers.mask)],
    }));
    entries.extend(view.sets().iter().map(|set| Entry {
        item: item(Kind::Set, set.name, set.layers),
        facts: vec![("layers", names(set.layers), Weight::Information)],
        numbers: Vec::new(),
    }));
    entries
}
