//! The layer file with every name looked up.

use crate::base::bitset::{FilterSet, LayerSet};
use crate::base::document::{At, Span};
use crate::base::engine::GroupRule;
use crate::base::id::{FilterId, GroupId, Id, IdVec, LayerId, QueryId, RuleId, SetId, TeamId};
use crate::base::prose::{abridged, quoted};
use crate::base::response::Response;
use crate::declare::Declared;
use crate::declare::settings::Settings;

pub struct Model {
    pub settings: Settings,
    pub default_layer: DefaultLayer,
    pub teams: IdVec<TeamId, Team>,
    pub layers: IdVec<LayerId, Layer>,
    pub sets: IdVec<SetId, Set>,
    pub rules: IdVec<RuleId, Rule>,
    pub states: Vec<State>,
    pub groups: IdVec<GroupId, Group>,
    pub queries: IdVec<QueryId, Query>,
    /// Whether the file has a syntax error, so that the model has only the parts that could be read.
    pub is_recovered: bool,
}

#[derive(Clone, Copy)]
pub enum DefaultLayer {
    Unsaid,
    /// Also used if the line `default_layer` has an error.
    EveryShapeHasAFilter,
    Named(At<LayerId>),
}

pub struct Team {
    pub name: At<String>,
    /// This team's copies of the per-team layers.
    pub layers: LayerSet,
}

pub struct Layer {
    pub declared: Declared,
    pub pin: Option<At<u32>>,
    pub own_list: Option<At<OwnList>>,
    /// Whether `[pairs.collide]` gives this layer an empty list.
    pub has_empty_row: bool,
    pub is_sensor: bool,
    /// Whether game code sets the sensor flag of each shape. Such a layer counts as solid.
    pub is_mixed: bool,
    /// Every copy of this layer's declaration. For a layer that is not per team, only the layer itself.
    pub family: LayerSet,
    /// The copies that belong to this layer's team, including this layer. Empty for a layer that is not per
    /// team.
    pub teammates: LayerSet,
}

/// A layer's `collides_with`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnList {
    Empty,
    Names,
}

pub struct Set {
    pub declared: Declared,
    pub layers: LayerSet,
    #[cfg_attr(
        not(feature = "_tools"),
        expect(dead_code, reason = "only an edit asks how a set is written")
    )]
    pub members: Vec<Reference>,
}

/// What one entry of a list refers to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// A layer that is not per team.
    Layer(LayerId),
    /// One team's copy.
    Copy(LayerId),
    /// Every copy of a per-team layer. The id is the first copy.
    Family(LayerId),
    Set(SetId),
    Team(TeamId),
    All,
}

#[derive(Clone, Copy)]
pub struct Reference {
    pub side: Side,
    pub layers: LayerSet,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub key: Reference,
    pub value: Reference,
    pub response: Response,
    pub origin: Origin,
}

/// Where a rule is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Pairs,
    SameTeam,
    /// In the `collides_with` or the `ignores` of the layer that is the rule's key.
    OwnList,
    /// As the `collides_with = []` of the layer that is the rule's key.
    EmptyList,
}

impl Origin {
    /// The path, under `pairs`, of the table that contains such rules.
    #[cfg(feature = "_tools")]
    pub fn table(self, response: Response) -> Vec<&'static str> {
        if self == Self::SameTeam { vec!["same_team", response.word()] } else { vec![response.word()] }
    }
}

pub struct State {
    pub declared: Declared,
    pub layer: LayerId,
    /// The layers that this state has not dropped.
    pub keeps: LayerSet,
    /// If the state has no `only`, the list is empty and has the span of the state's name.
    pub only: At<Vec<Reference>>,
    pub ignores: Vec<Reference>,
}

pub struct Group {
    pub declared: Declared,
    pub rule: GroupRule,
    /// Empty for a run-time group.
    pub members: LayerSet,
    pub member_list: Vec<Reference>,
    pub instances: Option<At<i64>>,
    pub pin: Option<At<i64>>,
}

pub struct Query {
    pub declared: Declared,
    /// The layers that the query hits. For a query with a mover, the layers that it may hit. `Matrix::hits`
    /// is exact in both cases.
    pub candidates: LayerSet,
    /// The layer or state that the key `moves` names.
    pub mover: Option<FilterId>,
    /// For a query with a mover, the list is empty and has the span of `moves`.
    pub hit_list: At<Vec<Reference>>,
    pub ignores: Vec<Reference>,
    /// The place of the key `team`.
    pub team_key: Option<Span>,
}

impl Side {
    pub fn score(self) -> u8 {
        match self {
            Self::Copy(_) => 3,
            Self::Layer(_) | Self::Family(_) => 2,
            Self::Set(_) | Self::Team(_) => 1,
            Self::All => 0,
        }
    }

    /// Whether this side names a layer, and not a set or `*`.
    pub fn is_by_name(self) -> bool {
        self.score() >= 2
    }
}

impl Rule {
    /// Whether this rule names one end of the pair less exactly than `other` does. `a` is in the key of
    /// `other`.
    pub fn is_vaguer_than(&self, other: &Self, a: LayerId, b: LayerId) -> bool {
        let is_as_close = |own: &Reference, layer, theirs: &Reference| {
            own.layers.contains(layer) && own.side.score() >= theirs.side.score()
        };
        let ways_round = [(&self.key, &self.value), (&self.value, &self.key)];
        !ways_round
            .iter()
            .any(|(for_a, for_b)| is_as_close(for_a, a, &other.key) && is_as_close(for_b, b, &other.value))
    }

    /// Whether the rule is in a layer's own list.
    pub fn is_own(&self) -> bool {
        matches!(self.origin, Origin::OwnList | Origin::EmptyList)
    }

    /// The two sides, in an order that does not depend on how they were written.
    pub fn sides(&self) -> (Side, Side) {
        (self.key.side.min(self.value.side), self.key.side.max(self.value.side))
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

    /// The entry of `members` that includes `layer`.
    pub fn place_of(&self, layer: LayerId) -> Span {
        let entry = self.member_list.iter().find(|entry| entry.layers.contains(layer));
        entry.map_or(self.declared.span, |entry| entry.span)
    }
}

impl Query {
    /// The layers that the query finds in every state. A query with a mover finds only the shapes that meet
    /// the mover.
    pub fn always_finds(&self) -> LayerSet {
        if self.mover.is_some() { LayerSet::EMPTY } else { self.candidates }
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

    /// The layers as a designer would name them. If all copies of a layer are present, the declared name is
    /// used. If `viewer` is a team, the declared name is also used for that team's copy, and for the copies
    /// of all other teams together.
    pub fn in_words(
        &self,
        layers: LayerSet,
        viewer: Option<TeamId>,
        show: impl Fn(&str) -> String,
    ) -> Vec<String> {
        let own = viewer.map_or(LayerSet::EMPTY, |team| self.teams[team].layers);
        let (mut words, mut rest) = (Vec::new(), layers);
        while let Some(layer) = rest.first() {
            let Layer { declared, family, .. } = &self.layers[layer];
            let (present, name) = (layers & *family, show(declared.written()));
            rest = rest - *family;
            if present == *family {
                words.push(name);
            } else if present == *family & own {
                words.push(format!("its own team's {name}"));
            } else if present == *family - own {
                words.push(format!("other teams' {name}"));
            } else {
                words.extend(self.names(present).map(&show));
            }
        }
        words
    }

    /// The layers in a sentence of a diagnostic.
    pub fn listed(&self, layers: LayerSet) -> String {
        abridged(self.in_words(layers, None, quoted))
    }

    /// The layers that `rule` pairs `layer` with.
    pub fn reach(&self, rule: &Rule, layer: LayerId) -> LayerSet {
        let across = |near: &Reference, far: &Reference| {
            if near.layers.contains(layer) { far.layers } else { LayerSet::EMPTY }
        };
        let reach = across(&rule.key, &rule.value) | across(&rule.value, &rule.key);
        if rule.origin == Origin::SameTeam { reach & self.layers[layer].teammates } else { reach }
    }

    pub fn covers(&self, rule: RuleId, a: LayerId, b: LayerId) -> bool {
        self.reach(&self.rules[rule], a).contains(b)
    }

    pub fn sensors(&self) -> LayerSet {
        self.all_layers().filter(|layer| self.layers[layer].is_sensor)
    }

    /// The copies of each declared layer.
    pub fn families(&self) -> Vec<LayerSet> {
        let mut families: Vec<LayerSet> = self.layers.iter().map(|layer| layer.family).collect();
        families.dedup();
        families
    }

    /// A side as it would be written in the file.
    pub fn side_name(&self, side: Side) -> String {
        match side {
            Side::Layer(layer) | Side::Copy(layer) => self.name(layer).to_owned(),
            Side::Family(first) => self.declared(first).written().to_owned(),
            Side::Team(team) => format!("@{}", self.teams[team].name.value),
            Side::Set(set) => format!("@{}", self.sets[set].declared.name),
            Side::All => "*".to_owned(),
        }
    }

    /// The two sides of a rule, in a sentence.
    pub fn quoted_sides(&self, rule: &Rule) -> String {
        format!("{} and {}", quoted(&self.side_name(rule.key.side)), quoted(&self.side_name(rule.value.side)))
    }

    pub fn fixed_group_of(&self, layer: LayerId) -> Option<GroupId> {
        self.groups.iter().position(|group| group.members.contains(layer)).map(GroupId::at)
    }

    /// The fixed group that a shape with this filter is in.
    pub fn group_carried_by(&self, filter: FilterId) -> Option<GroupId> {
        let id = self.fixed_group_of(self.layer_of(filter))?;
        let group = &self.groups[id];
        // The index of an `always` group would restore the contact that the state drops.
        (group.rule == GroupRule::Never || (group.members - self.kept_by(filter)).is_empty()).then_some(id)
    }

    /// Every entry that may name a set, except the entries of the sets themselves.
    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        let keys = self.rules.iter().filter(|rule| !rule.is_own()).map(|rule| &rule.key);
        keys.chain(self.rules.iter().map(|rule| &rule.value))
            .chain(self.states.iter().flat_map(|state| state.only.value.iter().chain(&state.ignores)))
            .chain(self.groups.iter().flat_map(|group| &group.member_list))
            .chain(self.queries.iter().flat_map(|query| query.hit_list.value.iter().chain(&query.ignores)))
    }

    /// The layers that some query must find, even in a state that meets nothing.
    pub fn queried(&self) -> LayerSet {
        self.queries.iter().fold(LayerSet::EMPTY, |all, query| all | query.always_finds())
    }
}

/// The layers that the entries of a list stand for, together.
pub fn union(references: &[Reference]) -> LayerSet {
    references.iter().fold(LayerSet::EMPTY, |all, reference| all | reference.layers)
}
