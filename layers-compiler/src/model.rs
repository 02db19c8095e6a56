//! The layer file with every name looked up. Layers, sets and groups are known by position.

use crate::bitset::BitSet;
use crate::engine::Engine;
use crate::source::{At, Span};

#[derive(Debug)]
pub struct Model {
    pub settings: Settings,
    pub layers: Vec<Layer>,
    pub sets: Vec<Set>,
    /// In file order.
    pub rules: Vec<Rule>,
    pub states: Vec<State>,
    pub groups: Vec<Group>,
    pub queries: Vec<Query>,
}

#[derive(Debug)]
pub struct Settings {
    pub engine: &'static Engine,
    /// How many low bits may be used.
    pub budget: u32,
    pub pack: bool,
    /// A setting has an error, so what fits cannot be judged.
    pub in_doubt: bool,
}

/// What every declaration has.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: String,
    pub span: Span,
    pub doc: Option<String>,
}

#[derive(Debug)]
pub struct Layer {
    pub declared: Declared,
    pub pin: Option<At<u32>>,
    /// Its `collides_with`, and whether that is empty.
    pub own_list: Option<At<bool>>,
}

#[derive(Debug)]
pub struct Set {
    pub declared: Declared,
    pub layers: BitSet,
}

/// What one entry of a list refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Layer(usize),
    Set(usize),
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub side: Side,
    pub layers: BitSet,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub key: Reference,
    pub value: Reference,
    pub collide: bool,
    /// The layer whose own list says it; `None` under `[pairs]`.
    pub owner: Option<usize>,
}

#[derive(Debug)]
pub struct State {
    pub declared: Declared,
    pub layer: usize,
    /// The layers that it has not dropped.
    pub keeps: BitSet,
    pub only: Vec<Reference>,
    pub ignores: Vec<Reference>,
}

#[derive(Debug)]
pub struct Group {
    pub declared: Declared,
    /// `always` rather than `never`.
    pub collide: bool,
    /// Empty for a run-time group.
    pub members: BitSet,
    pub member_list: Vec<Reference>,
    pub instances: Option<At<i64>>,
    pub pin: Option<At<i64>>,
}

#[derive(Debug)]
pub struct Query {
    pub declared: Declared,
    pub hits: BitSet,
}

impl Rule {
    /// The two sides, whichever way round they were written.
    pub fn sides(&self) -> (Side, Side) {
        (self.key.side.min(self.value.side), self.key.side.max(self.value.side))
    }

    /// The layers that this rule pairs `layer` with.
    pub fn partners_of(&self, layer: usize) -> BitSet {
        let across = |near: &Reference, far: &Reference| {
            if near.layers.contains(layer) { far.layers } else { BitSet::EMPTY }
        };
        across(&self.key, &self.value) | across(&self.value, &self.key)
    }

    pub fn covers(&self, a: usize, b: usize) -> bool {
        self.partners_of(a).contains(b)
    }

    pub fn specificity(&self) -> u8 {
        let weight = |side| match side {
            Side::Layer(_) => 2,
            Side::Set(_) => 1,
            Side::All => 0,
        };
        weight(self.key.side) + weight(self.value.side)
    }
}

impl Group {
    pub fn is_fixed(&self) -> bool {
        !self.members.is_empty()
    }

    pub fn instance_count(&self) -> i64 {
        self.instances.map_or(1, |instances| instances.value)
    }

    pub fn rule_word(&self) -> &'static str {
        if self.collide { "always" } else { "never" }
    }

    /// The entry of `members` that brings `layer` in.
    pub fn place_of(&self, layer: usize) -> Span {
        let entry = self.member_list.iter().find(|entry| entry.layers.contains(layer));
        entry.map_or(self.declared.span, |entry| entry.span)
    }
}

/// A *filter* is a layer or a state. Filters are numbered layers first, then states.
impl Model {
    pub fn all_layers(&self) -> BitSet {
        BitSet::below(self.layers.len())
    }

    pub fn filter_count(&self) -> usize {
        self.layers.len() + self.states.len()
    }

    /// `None` if the filter is a layer.
    pub fn state(&self, filter: usize) -> Option<&State> {
        self.states.get(filter.checked_sub(self.layers.len())?)
    }

    pub fn layer_of(&self, filter: usize) -> usize {
        self.state(filter).map_or(filter, |state| state.layer)
    }

    /// Whether `filter` has not dropped `layer`.
    pub fn keeps(&self, filter: usize, layer: usize) -> bool {
        self.state(filter).is_none_or(|state| state.keeps.contains(layer))
    }

    pub fn declared(&self, filter: usize) -> &Declared {
        self.state(filter).map_or_else(|| &self.layers[filter].declared, |state| &state.declared)
    }

    pub fn name(&self, filter: usize) -> &str {
        &self.declared(filter).name
    }

    /// The filter that is declared with exactly this name.
    pub fn filter_named(&self, name: &str) -> Option<usize> {
        (0..self.filter_count()).find(|&filter| self.name(filter) == name)
    }

    pub fn names(&self, filters: BitSet) -> impl Iterator<Item = &str> {
        filters.iter().map(|filter| self.name(filter))
    }

    /// A side as the file would spell it.
    pub fn side_name(&self, side: Side) -> String {
        match side {
            Side::Layer(layer) => self.name(layer).to_owned(),
            Side::Set(set) => format!("@{}", self.sets[set].declared.name),
            Side::All => "*".to_owned(),
        }
    }

    pub fn fixed_group_of(&self, layer: usize) -> Option<usize> {
        self.groups.iter().position(|group| group.members.contains(layer))
    }

    /// The layers that some query hits.
    pub fn queried(&self) -> BitSet {
        self.queries.iter().fold(BitSet::EMPTY, |all, query| all | query.hits)
    }
}

/// The layers that any entry of a list comes to.
pub fn union(references: &[Reference]) -> BitSet {
    references.iter().fold(BitSet::EMPTY, |all, reference| all | reference.layers)
}
