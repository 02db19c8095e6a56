//! Finds the layers that a reference stands for.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Reference, Side};
use super::symbols::{Role, Symbol, Symbols};
use crate::base::bitset::{self, BitSet, LayerSet};
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::{At, Span};
use crate::base::id::{Id, IdVec, LayerId, SetId, TeamId};
use crate::base::name::{self, lookup_key};
use crate::base::prose::quoted;
use crate::declare::{LayerEntries, names};
use crate::read::file::File;
use crate::read::value::{Field, Names};
use crate::teams::Roster;

pub(super) struct Scope<'f> {
    pub file: &'f File,
    pub roster: &'f Roster,
    pub layers: Sides,
    pub sets: Sides,
    /// Names whose declaration has an error. A reference to such a name is not reported as a second mistake.
    excused: BTreeSet<String>,
    all_layers: LayerSet,
    /// What the name of each declared layer stands for.
    pub declared_sides: Vec<Side>,
    pub team_layers: IdVec<TeamId, LayerSet>,
    /// The layers of each set, after they are computed.
    pub set_layers: IdVec<SetId, LayerSet>,
    /// Sets that may lack layers because of an error.
    pub incomplete_sets: BitSet<SetId>,
    pub symbols: Symbols,
}

/// What each name stands for, by its lookup key.
#[derive(Default)]
pub(super) struct Sides(BTreeMap<String, Side>);

impl Sides {
    /// If two names clash, references find the first name.
    fn add(&mut self, name: &str, side: Side) {
        self.0.entry(lookup_key(name)).or_insert(side);
    }

    pub fn get(&self, key: &str) -> Option<Side> {
        self.0.get(key).copied()
    }

    /// Most references are already spelled like their lookup key.
    fn find(&self, typed: &str) -> Option<Side> {
        match self.get(typed) {
            Some(side) if typed.is_ascii() => Some(side),
            _ => self.get(&lookup_key(typed)),
        }
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }
}

pub(super) struct List {
    pub references: Vec<Reference>,
    /// Whether the list may lack layers because of an error.
    pub incomplete: bool,
}

fn excused(file: &File, layer_entries: &LayerEntries) -> BTreeSet<String> {
    let declared = names::of(layer_entries).into_iter().chain(names::of(file.sets.entries()));
    let invalid = declared
        .filter(|name| name::why_invalid(&name.value).is_some())
        .map(|name| name.value.trim_start_matches(|c: char| !c.is_alphanumeric()));
    // A list under `[groups]` was meant as a set, and already has an error that says so.
    let broken_groups = file.groups.entries().iter().filter(|(_, group)| group.is_none());
    invalid
        .chain(broken_groups.map(|(name, _)| name.value.as_str()))
        .chain(file.stray_names.iter().map(String::as_str))
        .map(lookup_key)
        .collect()
}

impl<'f> Scope<'f> {
    pub fn new(file: &'f File, layer_entries: &LayerEntries, roster: &'f Roster) -> Self {
        let (mut layers, mut sets, mut declared_sides) = (Sides::default(), Sides::default(), Vec::new());
        let mut team_layers: IdVec<TeamId, _> = vec![LayerSet::EMPTY; roster.teams.len()].into();
        let mut count = 0;
        for copies in &roster.layers {
            let side = if copies[0].copy.is_some() { Side::Family } else { Side::Layer }(LayerId::at(count));
            layers.add(copies[0].written(), side);
            declared_sides.push(side);
            for copy in copies {
                if let Some(team) = copy.team() {
                    team_layers[team].insert(LayerId::at(count));
                    layers.add(&copy.name, Side::Copy(LayerId::at(count)));
                }
                count += 1;
            }
        }
        for (position, (name, _)) in file.sets.entries().iter().enumerate() {
            sets.add(&name.value, Side::Set(SetId::at(position)));
        }
        for team in roster.teams.ids() {
            sets.add(&roster.teams[team].value, Side::Team(team));
        }
        Self {
            file,
            roster,
            layers,
            sets,
            excused: excused(file, layer_entries),
            all_layers: LayerSet::below(count),
            declared_sides,
            team_layers,
            set_layers: vec![LayerSet::EMPTY; file.sets.entries().len()].into(),
            incomplete_sets: BitSet::EMPTY,
            symbols: Symbols::default(),
        }
    }

    pub fn all_layers(&self) -> LayerSet {
        self.all_layers
    }

    pub fn all_copies(&self) -> LayerSet {
        self.team_layers.iter().fold(LayerSet::EMPTY, |all, &team| all | team)
    }

    pub fn layers_of(&self, side: Side) -> LayerSet {
        match side {
            Side::Layer(layer) | Side::Copy(layer) => LayerSet::one(layer),
            Side::Family(first) => {
                LayerSet::below(first.position() + self.roster.teams.len())
                    - LayerSet::below(first.position())
            }
            Side::Set(set) => self.set_layers[set],
            Side::Team(team) => self.team_layers[team],
            Side::All => self.all_layers,
        }
    }

    pub fn placed(&self, side: Side, span: Span) -> Reference {
        Reference { side, layers: self.layers_of(side), span }
    }

    pub fn reference(&mut self, text: &At<String>, report: &mut Report) -> Option<Reference> {
        let typed = text.value.trim();
        let set_name = typed.strip_prefix('@');
        let side = match set_name {
            _ if typed == "*" => Some(Side::All),
            Some(name) => self.sets.find(name),
            None => self.layers.find(typed),
        };
        let Some(side) = side else {
            let key = lookup_key(set_name.unwrap_or(typed));
            if !self.is_excused(&key, set_name.is_some()) {
                report.add(Code::UnknownName, text.span, || match set_name {
                    Some(name) => self.unknown_set(name, &key, text.span),
                    None => self.unknown_layer(typed, &key, text.span),
                });
            }
            return None;
        };
        let symbol = match side {
            Side::Layer(layer) | Side::Copy(layer) => Some(Symbol::Filter(layer.into())),
            Side::Family(first) => Some(Symbol::PerTeam(first.into())),
            Side::Set(set) => Some(Symbol::Set(set)),
            Side::Team(team) => Some(Symbol::Team(team)),
            Side::All => None,
        };
        if let Some(symbol) = symbol {
            self.symbols.add(text.span, symbol, Role::Refers);
        }
        Some(self.placed(side, text.span))
    }

    fn is_excused(&self, key: &str, is_set: bool) -> bool {
        let may_be_a_copy =
            || key.match_indices('_').take(8).any(|(at, _)| self.layers.contains_key(&key[at + 1..]));
        self.excused.contains(key)
            || (is_set && self.file.sets.is_broken())
            || (self.roster.is_in_doubt && (is_set || may_be_a_copy()))
    }

    /// Leaves out repeated entries, with a warning for each.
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
                Some(first) => report.add_removable(Code::DuplicateEntry, text.span, || {
                    let message = format!("{} is in this list twice", quoted(&text.value));
                    Finding::new(
                        message,
                        "again here",
                        "Delete one of the two, or correct the name if you meant another name.",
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

    /// For a key that does not accept a set or `*`. A per-team layer gives its copies. For any other value,
    /// the error message starts with `complaint`.
    pub fn one_layer(
        &mut self,
        text: &At<String>,
        complaint: &str,
        help: &str,
        report: &mut Report,
    ) -> Option<LayerSet> {
        let reference = self.reference(text, report)?;
        if reference.side.is_by_name() {
            return Some(reference.layers);
        }
        report.add(Code::InvalidValue, text.span, || {
            Finding::new(format!("{complaint} {}", quoted(&text.value)), "not a single layer", help)
        });
        None
    }
}
