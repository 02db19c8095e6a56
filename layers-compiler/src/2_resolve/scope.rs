//! Finds what a reference means.

use std::collections::{HashMap, HashSet};

use super::declare::LayerEntries;
use super::symbols::{Role, Symbol, Symbols};
use crate::base::bitset::{self, BitSet, LayerSet};
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::{At, Span};
use crate::base::engine::Engine;
use crate::base::id::{Id, IdVec, LayerId, SetId};
use crate::base::name::{self, lookup_key};
use crate::base::prose::{brief, quoted, string_literal};
use crate::read::file::File;
use crate::read::value::{Field, Names};
use crate::resolve::model::{Reference, Side};

pub(super) struct Scope<'f> {
    file: &'f File,
    layer_entries: &'f LayerEntries,
    layers: HashMap<String, LayerId>,
    sets: HashMap<String, SetId>,
    /// Names whose declaration has an error, so that a reference to one is no second mistake.
    excused: HashSet<String>,
    all_layers: LayerSet,
    /// Each set's layers, once they are worked out.
    pub set_layers: IdVec<SetId, LayerSet>,
    /// Sets that may lack layers because of an error.
    pub incomplete_sets: BitSet<SetId>,
    pub symbols: Symbols,
}

pub(super) struct List {
    pub references: Vec<Reference>,
    /// Whether an error may have cost it layers.
    pub incomplete: bool,
}

fn positions<I: Id, T>(entries: &[(At<String>, T)]) -> HashMap<String, I> {
    entries
        .iter()
        .enumerate()
        .rev()
        .map(|(position, (name, _))| (lookup_key(&name.value), I::at(position)))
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
        // A list under [groups] was meant as a set, and has been told so.
        let broken_groups = file.groups.entries().iter().filter(|(_, group)| group.is_none());
        let malformed = malformed.chain(broken_groups.map(|(name, _)| name.value.as_str()));
        Self {
            file,
            layer_entries,
            layers: positions(layer_entries),
            sets: positions(file.sets.entries()),
            excused: file.stray_names.iter().map(String::as_str).chain(malformed).map(lookup_key).collect(),
            all_layers: BitSet::below(layer_entries.len()),
            set_layers: vec![BitSet::EMPTY; file.sets.entries().len()].into(),
            incomplete_sets: BitSet::EMPTY,
            symbols: Symbols::default(),
        }
    }

    pub fn all_layers(&self) -> LayerSet {
        self.all_layers
    }

    pub fn layers_of(&self, side: Side) -> LayerSet {
        match side {
            Side::Layer(layer) => BitSet::one(layer),
            Side::Set(set) => self.set_layers[set],
            Side::All => self.all_layers,
        }
    }

    pub fn placed(&self, side: Side, span: Span) -> Reference {
        Reference { side, layers: self.layers_of(side), span }
    }

    pub fn reference(&mut self, text: &At<String>, report: &mut Report) -> Option<Reference> {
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
                Some(name) => self.unknown_set(name, &key, text.span),
                None => self.unknown_layer(typed, &key, text.span),
            });
        }
        match side? {
            Side::Layer(layer) => self.symbols.add(text.span, Symbol::Filter(layer.into()), Role::Refers),
            Side::Set(set) => self.symbols.add(text.span, Symbol::Set(set), Role::Refers),
            Side::All => {}
        }
        Some(self.placed(side?, text.span))
    }

    /// Without repeats, which are warned about.
    pub fn list(&mut self, names: &Names, report: &mut Report) -> List {
        let mut list = List {
            references: Vec::with_capacity(names.items.len().min(bitset::CAPACITY)),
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

    pub fn optional_list(&mut self, names: &Field<Names>, report: &mut Report) -> Vec<Reference> {
        names.value().map(|names| self.list(names, report).references).unwrap_or_default()
    }

    /// For a state's `layer`, where a set or `*` will not do.
    pub fn one_layer(&mut self, text: &At<String>, report: &mut Report) -> Option<LayerId> {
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

    fn unknown_set(&self, typed: &str, key: &str, span: Span) -> Finding {
        let sets = || names(self.file.sets.entries());
        let mut meant = None;
        let help = if self.layers.contains_key(key) {
            meant = Some(string_literal(typed));
            format!("{} is a layer. Leave out the `@`, which marks a set.", quoted(typed))
        } else if names(self.file.groups.entries()).any(|name| lookup_key(name) == key) {
            format!(
                "{} is a group, which a list cannot name. Give its layers a name under [sets].",
                quoted(typed)
            )
        } else if let Some(guess) = name::near_miss(typed, sets()) {
            meant = Some(string_literal(&format!("@{guess}")));
            format!("Did you mean `@{}`?", brief(guess))
        } else if let Some((nearest, _)) = name::closest(typed, sets()) {
            format!("The nearest set is `@{}`. If this is a new one, add it under [sets].", brief(nearest))
        } else {
            "Add it under [sets], like: foes = [\"enemy\", \"boss\"]".to_owned()
        };
        Finding::new(format!("there is no set called `@{}`", brief(typed)), "unknown set", help)
            .respell(span, meant)
    }

    fn unknown_layer(&self, typed: &str, key: &str, span: Span) -> Finding {
        let shown = quoted(typed);
        let is_meant = |name: &str| lookup_key(name) == key;
        let other_kind = |kind: &str, help: &str| {
            Finding::new(format!("{shown} is a {kind}, not a layer"), "a layer is needed here", help)
        };
        if self.sets.contains_key(key) {
            return other_kind("set", &format!("Write a set with its `@`: \"@{}\".", brief(typed)))
                .respell(span, Some(string_literal(&format!("@{typed}"))));
        }
        if names(self.file.states.entries()).any(is_meant) {
            return other_kind(
                "state",
                "Name the state's layer here. To change what the state collides with, edit its own `only` \
                 or `ignores`.",
            );
        }
        if names(self.file.groups.entries()).any(is_meant) {
            return other_kind("group", "Name its layers here, or give them a name under [sets].");
        }
        let layers = || names(self.layer_entries);
        let negated =
            typed.strip_prefix(['!', '-', '~']).filter(|rest| self.layers.contains_key(&lookup_key(rest)));
        let mut meant = None;
        let help = if let Some(rest) = negated {
            format!(
                "Did you mean {}? To leave a layer out, name it in `ignores` or under [pairs.ignore].",
                quoted(rest)
            )
        } else if matches!(key, "all" | "any" | "everything" | "everyone" | "anything" | "all_layers") {
            meant = Some(string_literal("*"));
            "For every layer, write \"*\".".to_owned()
        } else if matches!(key, "none" | "nothing" | "nobody" | "") {
            "For no layer, write an empty list: []".to_owned()
        } else if let Some(guess) = name::near_miss(typed, layers()) {
            meant = Some(string_literal(guess));
            format!("Did you mean {}?", quoted(guess))
        } else if typed.contains(',') {
            "Give each name its own quotes, like [\"enemy\", \"coin\"].".to_owned()
        } else if key == "engine" || Engine::named(key).is_some() {
            "If this line is meant to choose the engine, move it to the top of the file, before the first \
             [section]."
                .to_owned()
        } else {
            let nearest = name::closest(typed, layers()).map_or("", |(nearest, _)| nearest);
            format!("The nearest layer is {}. If this is a new one, add it to `layers`.", quoted(nearest))
        };
        Finding::new(format!("there is no layer called {shown}"), "unknown layer", help).respell(span, meant)
    }
}
