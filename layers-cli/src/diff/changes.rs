//! Compares two compiled files, by name.

use layers_compiler::Compiled;
use layers_compiler::internal::BitSet;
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
    /// Each with whether a change to it is one of behaviour by itself.
    facts: Vec<(&'static str, Vec<String>, bool)>,
    numbers: Vec<(&'static str, i128, String)>,
}

impl Changes {
    pub fn between(old: &Compiled, new: &Compiled) -> Self {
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

    fn compare_pairs(&mut self, old: &Compiled, new: &Compiled) {
        let common: Vec<(usize, usize)> = (0..new.model().filter_count())
            .filter_map(|filter| Some((old.model().filter_named(new.model().name(filter))?, filter)))
            .collect();
        for (position, &(old_f, f)) in common.iter().enumerate() {
            for &(old_g, g) in &common[position..] {
                let now = new.matrix().meets(f).contains(g);
                if now != old.matrix().meets(old_f).contains(old_g) {
                    let pairs = if now { &mut self.started } else { &mut self.stopped };
                    pairs.push([f, g].map(|filter| new.model().name(filter).to_owned()));
                }
            }
        }
    }

    fn compare(&mut self, old: &Entry, new: &Entry) {
        let (kind, name) = (new.item.kind, &new.item.name);
        for ((field, before, _), (_, after, is_behaviour)) in old.facts.iter().zip(&new.facts) {
            if before.len() != after.len() || before.iter().any(|value| !after.contains(value)) {
                self.behaviour_changed |= is_behaviour;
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

fn entries(compiled: &Compiled) -> Vec<Entry> {
    let (model, numbers) = (compiled.model(), compiled.numbers());
    let names = |layers: BitSet| model.names(layers).map(String::from).collect::<Vec<_>>();
    let item = |kind, name: &str, layers| Item { kind, name: name.to_owned(), layers: names(layers) };
    let bits = |field, bits: u64| (field, i128::from(bits), model.settings.engine.hex(bits));
    let whole = |field, value: i64| (field, i128::from(value), value.to_string());

    let mut entries = vec![Entry {
        item: item(Kind::File, "", BitSet::EMPTY),
        facts: vec![
            ("engine", vec![model.settings.engine.name.to_owned()], false),
            ("packed", vec![numbers.packed.to_string()], false),
        ],
        numbers: vec![whole("bits", model.settings.budget.into())],
    }];
    entries.extend(numbers.filters.iter().enumerate().map(|(position, filter)| {
        let layer = model.state(position).map(|state| ("layer", names(BitSet::one(state.layer)), false));
        Entry {
            item: item(
                if layer.is_some() { Kind::State } else { Kind::Layer },
                model.name(position),
                compiled.matrix().partners(position),
            ),
            facts: layer.into_iter().collect(),
            numbers: vec![
                bits("categoryBits", filter.category),
                bits("maskBits", filter.mask),
                whole("groupIndex", filter.group.into()),
            ],
        }
    }));
    entries.extend(model.groups.iter().zip(&numbers.group_indexes).map(|(group, &index)| Entry {
        item: item(Kind::Group, &group.declared.name, group.members),
        facts: vec![
            ("rule", vec![group.rule_word().to_owned()], true),
            ("members", names(group.members), false),
        ],
        numbers: vec![whole("groupIndex", index.into()), whole("instances", group.instance_count())],
    }));
    entries.extend(model.queries.iter().zip(&numbers.query_masks).map(|(query, &mask)| Entry {
        item: item(Kind::Query, &query.declared.name, query.hits),
        facts: vec![("hits", names(query.hits), true)],
        numbers: vec![bits("categoryBits", compiled.query_category()), bits("maskBits", mask)],
    }));
    entries.extend(model.sets.iter().map(|set| Entry {
        item: item(Kind::Set, &set.declared.name, set.layers),
        facts: vec![("layers", names(set.layers), false)],
        numbers: Vec::new(),
    }));
    entries
}
