//! The layer file with every name looked up.

use crate::base::bitset::{FilterSet, LayerSet};
use crate::base::document::{At, Span};
use crate::base::engine::{Engine, GroupRule};
use crate::base::id::{FilterId, GroupId, Id, IdVec, LayerId, QueryId, RuleId, SetId};

#[derive(Debug)]
pub struct Model {
    pub settings: Settings,
    pub layers: IdVec<LayerId, Layer>,
    pub sets: IdVec<SetId, Set>,
    pub rules: IdVec<RuleId, Rule>,
    pub states: Vec<State>,
    pub groups: IdVec<GroupId, Group>,
    pub queries: IdVec<QueryId, Query>,
    /// Whether this is only what could be saved of a file that is not TOML.
    pub is_salvaged: bool,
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
    pub own_list: Option<At<OwnList>>,
}

/// A layer's `collides_with`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnList {
    Empty,
    Names,
}

#[derive(Debug)]
pub struct Set {
    pub declared: Declared,
    pub layers: LayerSet,
}

/// What one entry of a list refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Layer(LayerId),
    Set(SetId),
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub side: Side,
    pub layers: LayerSet,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub key: Reference,
    pub value: Reference,
    pub response: Response,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Ignore,
    Collide,
}

/// Where a rule is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Pairs,
    /// In the layer's `collides_with` or `ignores`.
    OwnList(LayerId),
    /// As the layer's `collides_with = []`.
    EmptyList(LayerId),
}

#[derive(Debug)]
pub struct State {
    pub declared: Declared,
    pub layer: LayerId,
    /// The layers that it has not dropped.
    pub keeps: LayerSet,
    pub only: Vec<Reference>,
    pub ignores: Vec<Reference>,
}

#[derive(Debug)]
pub struct Group {
    pub declared: Declared,
    pub rule: GroupRule,
    /// Empty for a run-time group.
    pub members: LayerSet,
    pub member_list: Vec<Reference>,
    pub instances: Option<At<i64>>,
    pub pin: Option<At<i64>>,
}

#[derive(Debug)]
pub struct Query {
    pub declared: Declared,
    pub hits: LayerSet,
    pub hit_list: At<Vec<Reference>>,
    pub ignores: Vec<Reference>,
}

impl Response {
    pub fn meets(self) -> bool {
        self != Self::Ignore
    }
}

impl Rule {
    /// The layer whose own list says it.
    pub fn owner(&self) -> Option<LayerId> {
        match self.origin {
            Origin::Pairs => None,
            Origin::OwnList(layer) | Origin::EmptyList(layer) => Some(layer),
        }
    }

    /// The two sides, whichever way round they were written.
    pub fn sides(&self) -> (Side, Side) {
        (self.key.side.min(self.value.side), self.key.side.max(self.value.side))
    }

    /// The layers that this rule pairs `layer` with.
    pub fn partners_of(&self, layer: LayerId) -> LayerSet {
        let across = |near: &Reference, far: &Reference| {
            if near.layers.contains(layer) { far.layers } else { LayerSet::EMPTY }
        };
        across(&self.key, &self.value) | across(&self.value, &self.key)
    }

    pub fn covers(&self, a: LayerId, b: LayerId) -> bool {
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

    pub fn response(&self) -> Response {
        match self.rule {
            GroupRule::Never => Response::Ignore,
            GroupRule::Always => Response::Collide,
        }
    }

    /// The entry of `members` that brings `layer` in.
    pub fn place_of(&self, layer: LayerId) -> Span {
        let entry = self.member_list.iter().find(|entry| entry.layers.contains(layer));
        entry.map_or(self.declared.span, |entry| entry.span)
    }
}

impl Model {
    pub fn all_layers(&self) -> LayerSet {
        LayerSet::below(self.layers.len())
    }

    pub fn all_filters(&self) -> FilterSet {
        FilterSet::below(self.layers.len() + self.states.len())
    }

    /// `None` if the filter is a layer.
    pub fn state(&self, filter: FilterId) -> Option<&State> {
        self.states.get(filter.position().checked_sub(self.layers.len())?)
    }

    pub fn layer_of(&self, filter: FilterId) -> LayerId {
        self.state(filter).map_or(LayerId::at(filter.position()), |state| state.layer)
    }

    /// The layers that `filter` has not dropped.
    pub fn kept_by(&self, filter: FilterId) -> LayerSet {
        self.state(filter).map_or(self.all_layers(), |state| state.keeps)
    }

    pub fn declared(&self, filter: impl Into<FilterId>) -> &Declared {
        let filter = filter.into();
        match self.state(filter) {
            Some(state) => &state.declared,
            None => &self.layers[self.layer_of(filter)].declared,
        }
    }

    pub fn name(&self, filter: impl Into<FilterId>) -> &str {
        &self.declared(filter).name
    }

    pub fn names(&self, layers: LayerSet) -> impl Iterator<Item = &str> {
        layers.iter().map(|layer| self.name(layer))
    }

    /// A side as the file would spell it.
    pub fn side_name(&self, side: Side) -> String {
        match side {
            Side::Layer(layer) => self.name(layer).to_owned(),
            Side::Set(set) => format!("@{}", self.sets[set].declared.name),
            Side::All => "*".to_owned(),
        }
    }

    pub fn fixed_group_of(&self, layer: LayerId) -> Option<GroupId> {
        self.groups.iter().position(|group| group.members.contains(layer)).map(GroupId::at)
    }

    /// The fixed group that a shape with this filter is in.
    pub fn group_carried_by(&self, filter: FilterId) -> Option<GroupId> {
        let id = self.fixed_group_of(self.layer_of(filter))?;
        let group = &self.groups[id];
        // An `always` index would bring back the very contact that a state drops.
        (group.rule == GroupRule::Never || (group.members - self.kept_by(filter)).is_empty()).then_some(id)
    }

    /// The layers that some query hits.
    pub fn queried(&self) -> LayerSet {
        self.queries.iter().fold(LayerSet::EMPTY, |all, query| all | query.hits)
    }
}

/// The layers that any entry of a list comes to.
pub fn union(references: &[Reference]) -> LayerSet {
    references.iter().fold(LayerSet::EMPTY, |all, reference| all | reference.layers)
}
