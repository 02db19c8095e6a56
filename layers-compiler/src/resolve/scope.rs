//! Finds what a reference means.

use std::collections::{HashMap, HashSet};

use super::declare::LayerEntries;
use crate::bitset::BitSet;
use crate::diagnostic::{Code, Finding, Report};
use crate::engine::Engine;
use crate::model::{Reference, Side};
use crate::name::{self, lookup_key};
use crate::prose::{brief, quoted};
use crate::read::file::File;
use crate::read::value::{Field, Names};
use crate::source::At;

pub(super) struct Scope<'f> {
    file: &'f File,
    layer_entries: &'f LayerEntries,
    layers: HashMap<String, usize>,
    sets: HashMap<String, usize>,
    /// Names whose declaration has an error, so that a reference to one is no second mistake.
    excused: HashSet<String>,
    all_layers: BitSet,
    /// Each set's layers, once they are worked out.
    pub set_layers: Vec<BitSet>,
    /// Sets that may lack layers because of an error.
    pub incomplete_sets: BitSet,
}

pub(super) struct List {
    pub references: Vec<Reference>,
    /// Whether an error may have cost it layers.
    pub incomplete: bool,
}

fn positions<T>(entries: &[(At<String>, T)]) -> HashMap<String, usize> {
    entries
        .iter()
        .enumerate()
        .rev()
        .map(|(position, (name, _))| (lookup_key(&name.value), position))
        .collect()
}

fn names<T>(entries: &[(At<String>, T)]) -> impl Iterator<Item = &str> {
    entries.iter().map(|(name, _)| name.value.as_str())
}

impl<'f> Scope<'f> {
    pub fn new(file: &'f File, layer_entries: &'f LayerEntries) -> Self {
        let declared = names(layer_entries).chain(names(file.sets.entries()));
        let malformed = declared.filter(|name| name::flaw(name).is_some());
        let malformed = malformed.map(|name| name.trim_start_matches(|c: char| !c.is_alphanumeric()));
        Self {
            file,
            layer_entries,
            layers: positions(layer_entries),
            sets: positions(file.sets.entries()),
            excused: file.stray_names.iter().map(String::as_str).chain(malformed).map(lookup_key).collect(),
            all_layers: BitSet::below(layer_entries.len()),
            set_layers: vec![BitSet::EMPTY; file.sets.entries().len()],
            incomplete_sets: BitSet::EMPTY,
        }
    }

    pub fn all_layers(&self) -> BitSet {
        self.all_layers
    }

    pub fn layers_of(&self, side: Side) -> BitSet {
        match side {
            Side::Layer(layer) => BitSet::one(layer),
            Side::Set(set) => self.set_layers[set],
            Side::All => self.all_layers,
        }
    }

    pub fn reference(&self, text: &At<String>, report: &mut Report) -> Option<Reference> {
        let typed = text.value.trim();
        let set_name = typed.strip_prefix('@');
        let key = lookup_key(set_name.unwrap_or(typed));
        let side = match set_name {
            _ if typed == "*" => Some(Side::All),
            Some(_) => self.sets.get(&key).copied().map(Side::Set),
            None => self.layers.get(&key).copied().map(Side::Layer),
        };
        let excused = || self.excused.contains(&key) || (set_name.is_some() && self.file.sets.is_broken());
        if side.is_none() && !excused() {
            report.add(Code::UnknownName, text.span, || match set_name {
                Some(name) => self.unknown_set(name, &key),
                None => self.unknown_layer(typed, &key),
            });
        }
        side.map(|side| Reference { side, layers: self.layers_of(side), span: text.span })
    }

    /// Without repeats, which are warned about.
    pub fn list(&self, names: &Names, report: &mut Report) -> List {
        let mut list = List {
            references: Vec::with_capacity(names.items.len().min(BitSet::CAPACITY)),
            incomplete: names.incomplete,
        };
        for text in &names.items {
            let Some(reference) = self.reference(text, report) else {
                list.incomplete = true;
                continue;
            };
            list.incomplete |= matches!(reference.side, Side::Set(set) if self.incomplete_sets.contains(set));
            match list.references.iter().find(|earlier| earlier.side == reference.side) {
                None => list.references.push(reference),
                Some(first) => report.add(Code::DuplicateEntry, text.span, || {
                    let message = format!("{} is in this list twice", quoted(&text.value));
                    Finding::new(
                        message,
                        "again here",
                        "Delete one, or correct it if you meant another name.",
                    )
                    .also(first.span, "first here")
                }),
            }
        }
        list
    }

    pub fn optional_list(&self, names: &Field<Names>, report: &mut Report) -> Vec<Reference> {
        names.value().map(|names| self.list(names, report).references).unwrap_or_default()
    }

    /// For a state's `layer`, where a set or `*` will not do.
    pub fn one_layer(&self, text: &At<String>, report: &mut Report) -> Option<usize> {
        if let Side::Layer(layer) = self.reference(text, report)?.side {
            return Some(layer);
        }
        report.add(Code::InvalidValue, text.span, || {
            let message = format!("a state belongs to one layer, not to {}", quoted(&text.value));
            Finding::new(
                message,
                "not a single layer",
                "Name one layer here, and give each other layer a state of its own.",
            )
        });
        None
    }

    fn unknown_set(&self, typed: &str, key: &str) -> Finding {
        let sets = || names(self.file.sets.entries());
        let help = if self.layers.contains_key(key) {
            format!("{} is a layer. Leave out the `@`, which marks a set.", quoted(typed))
        } else if let Some(guess) = name::near_miss(typed, sets()) {
            format!("Did you mean `@{}`?", brief(guess))
        } else if let Some((nearest, _)) = name::closest(typed, sets()) {
            format!("The nearest set is `@{}`. If this is a new one, add it under [sets].", brief(nearest))
        } else {
            "Add it under [sets], like: foes = [\"enemy\", \"boss\"]".to_owned()
        };
        Finding::new(format!("there is no set called `@{}`", brief(typed)), "unknown set", help)
    }

    fn unknown_layer(&self, typed: &str, key: &str) -> Finding {
        let shown = quoted(typed);
        let is_meant = |name: &str| lookup_key(name) == key;
        let other_kind = |kind: &str, help: &str| {
            Finding::new(format!("{shown} is a {kind}, not a layer"), "a layer is needed here", help)
        };
        if self.sets.contains_key(key) {
            return other_kind("set", &format!("Write a set with its `@`: \"@{}\".", brief(typed)));
        }
        if names(self.file.states.entries()).any(is_meant) {
            return other_kind(
                "state",
                "Name the state's layer here. To change what the state collides with, edit its own `only` or `ignores`.",
            );
        }
        if names(self.file.groups.entries()).any(is_meant) {
            return other_kind("group", "Name its layers here, or give them a name under [sets].");
        }
        let layers = || names(self.layer_entries);
        let negated =
            typed.strip_prefix(['!', '-', '~']).filter(|rest| self.layers.contains_key(&lookup_key(rest)));
        let help = if let Some(rest) = negated {
            format!(
                "Did you mean {}? To leave a layer out, name it in `ignores` or under [pairs.ignore].",
                quoted(rest)
            )
        } else if let Some(guess) = name::near_miss(typed, layers()) {
            format!("Did you mean {}?", quoted(guess))
        } else if typed.contains(',') {
            "Give each name its own quotes, like [\"enemy\", \"coin\"].".to_owned()
        } else if matches!(key, "all" | "any" | "everything") {
            "For every layer, write \"*\".".to_owned()
        } else if key == "engine" || Engine::named(key).is_some() {
            "If this line is meant to choose the engine, move it to the top of the file, before the first [section].".to_owned()
        } else {
            let nearest = name::closest(typed, layers()).map_or("", |(nearest, _)| nearest);
            format!("The nearest layer is {}. If this is a new one, add it to `layers`.", quoted(nearest))
        };
        Finding::new(format!("there is no layer called {shown}"), "unknown layer", help)
    }
}
