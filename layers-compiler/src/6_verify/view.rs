//! The result as every output and tool reads it: each item with its name, numbers and docs.

use super::Compiled;
use crate::base::assignment::{Assignment, step};
use crate::base::bitset::{FilterSet, LayerSet};
use crate::base::document::Document;
use crate::base::engine::{Engine, Filter, GroupRule, low_bits};
use crate::base::id::{FilterId, GroupId, LayerId, QueryId};
use crate::matrix::{Analysis, Cause, Rival};
use crate::resolve::model::Model;

/// A compiled file. Its numbers are verified.
#[derive(Clone, Copy)]
pub struct View<'a, N = &'a Assignment> {
    analysis: &'a Analysis,
    numbers: N,
}

/// A file whose pairs are known, but that may have no numbers: every number is an `Option`.
pub type Draft<'a> = View<'a, Option<&'a Assignment>>;

/// Lets one view serve for both.
pub trait Numbers: Copy {
    type Of<T>;
    fn pick<T>(self, pick: impl FnOnce(&Assignment) -> T) -> Self::Of<T>;
}

impl Numbers for &Assignment {
    type Of<T> = T;
    fn pick<T>(self, pick: impl FnOnce(&Assignment) -> T) -> T {
        pick(self)
    }
}

impl Numbers for Option<&Assignment> {
    type Of<T> = Option<T>;
    fn pick<T>(self, pick: impl FnOnce(&Assignment) -> T) -> Option<T> {
        self.map(pick)
    }
}

/// A layer or a state.
#[derive(Clone, Copy)]
pub struct FilterItem<'a, N = Filter> {
    pub id: FilterId,
    pub name: &'a str,
    pub doc: Option<&'a str>,
    /// Itself, or the layer that it is a state of.
    pub layer: LayerId,
    /// The fixed group that it is in.
    pub group: Option<&'a str>,
    /// The layers that it collides with.
    pub partners: LayerSet,
    /// The layers and states that it collides with.
    pub meets: FilterSet,
    pub numbers: N,
}

impl<N> FilterItem<'_, N> {
    pub fn is_state(&self) -> bool {
        self.id != self.layer.into()
    }
}

#[derive(Clone, Copy)]
pub struct GroupItem<'a, N = Indexes> {
    pub name: &'a str,
    pub doc: Option<&'a str>,
    pub rule: GroupRule,
    /// Empty for a run-time group.
    pub members: LayerSet,
    /// `None` for a group that is not a range.
    pub instances: Option<i64>,
    pub numbers: N,
}

/// Instance n has the index `first + n * step`.
#[derive(Clone, Copy)]
pub struct Indexes {
    pub first: i32,
    pub step: i32,
}

#[derive(Clone, Copy)]
pub struct QueryItem<'a, N = Filter> {
    pub id: QueryId,
    pub name: &'a str,
    pub doc: Option<&'a str>,
    pub hits: LayerSet,
    pub numbers: N,
}

#[derive(Clone, Copy)]
pub struct SetItem<'a> {
    pub name: &'a str,
    pub layers: LayerSet,
}

impl<'a> View<'a> {
    pub fn of(compiled: &'a Compiled) -> Self {
        Self { analysis: &compiled.analysis, numbers: &compiled.numbers }
    }
}

impl<'a> From<View<'a>> for Draft<'a> {
    fn from(view: View<'a>) -> Self {
        Self { analysis: view.analysis, numbers: Some(view.numbers) }
    }
}

impl<'a> Draft<'a> {
    pub fn unnumbered(analysis: &'a Analysis) -> Self {
        Self { analysis, numbers: None }
    }

    pub fn numbered(self) -> Option<View<'a>> {
        Some(View { analysis: self.analysis, numbers: self.numbers? })
    }
}

impl<'a, N: Numbers> View<'a, N> {
    fn model(self) -> &'a Model {
        &self.analysis.model
    }

    pub fn document(self) -> &'a Document {
        &self.analysis.document
    }

    pub fn engine(self) -> &'static Engine {
        self.model().settings.engine
    }

    /// How many low bits may be used.
    pub fn budget(self) -> u32 {
        self.model().settings.budget
    }

    /// Whether layers share bits.
    pub fn packed(self) -> N::Of<bool> {
        self.numbers.pick(|numbers| numbers.packed)
    }

    pub fn spare_bit(self) -> N::Of<Option<u32>> {
        self.numbers.pick(|numbers| numbers.spare_bit)
    }

    pub fn all_layers(self) -> LayerSet {
        self.model().all_layers()
    }

    pub fn name(self, filter: impl Into<FilterId>) -> &'a str {
        self.model().name(filter)
    }

    pub fn names(self, layers: LayerSet) -> impl Iterator<Item = &'a str> {
        self.model().names(layers)
    }

    /// Those of every layer, state, group, query and set.
    pub(crate) fn all_names(self) -> Vec<&'a str> {
        let mut names: Vec<&str> = self.filters().iter().map(|filter| filter.name).collect();
        names.extend(self.groups().iter().map(|group| group.name));
        names.extend(self.queries().iter().map(|query| query.name));
        names.extend(self.sets().iter().map(|set| set.name));
        names
    }

    pub fn filter(self, id: impl Into<FilterId>) -> FilterItem<'a, N::Of<Filter>> {
        let (id, Analysis { model, matrix, .. }) = (id.into(), self.analysis);
        let declared = model.declared(id);
        FilterItem {
            id,
            name: &declared.name,
            doc: declared.doc.as_deref(),
            layer: model.layer_of(id),
            group: model.group_carried_by(id).map(|group| model.groups[group].declared.name.as_str()),
            partners: matrix.partners(id),
            meets: matrix.meets(id),
            numbers: self.numbers.pick(|numbers| numbers.filters[id]),
        }
    }

    /// The layers, then the states.
    pub fn filters(self) -> Vec<FilterItem<'a, N::Of<Filter>>> {
        self.model().all_filters().iter().map(|id| self.filter(id)).collect()
    }

    pub fn layers(self) -> Vec<FilterItem<'a, N::Of<Filter>>> {
        let mut filters = self.filters();
        filters.truncate(self.model().layers.len());
        filters
    }

    pub fn states(self) -> Vec<FilterItem<'a, N::Of<Filter>>> {
        self.filters().split_off(self.model().layers.len())
    }

    pub fn groups(self) -> Vec<GroupItem<'a, N::Of<Indexes>>> {
        let item = |id: GroupId| {
            let group = &self.model().groups[id];
            let indexes = |first| Indexes { first, step: step(first) };
            GroupItem {
                name: &group.declared.name,
                doc: group.declared.doc.as_deref(),
                rule: group.rule,
                members: group.members,
                instances: group.instances.map(|count| count.value),
                numbers: self.numbers.pick(|numbers| indexes(numbers.group_indexes[id])),
            }
        };
        self.model().groups.ids().map(item).collect()
    }

    pub fn queries(self) -> Vec<QueryItem<'a, N::Of<Filter>>> {
        // Every usable bit, for engines in which the shape must accept the query too.
        let category = low_bits(self.budget());
        let item = |id| {
            let query = &self.model().queries[id];
            QueryItem {
                id,
                name: &query.declared.name,
                doc: query.declared.doc.as_deref(),
                hits: query.hits,
                numbers: self.numbers.pick(|numbers| Filter {
                    category,
                    mask: numbers.query_masks[id],
                    group: 0,
                }),
            }
        };
        self.model().queries.ids().map(item).collect()
    }

    pub fn sets(self) -> Vec<SetItem<'a>> {
        self.model().sets.iter().map(|set| SetItem { name: &set.declared.name, layers: set.layers }).collect()
    }

    /// What decided the pair of two layers.
    pub fn cause(self, a: LayerId, b: LayerId) -> Cause<'a> {
        self.analysis.cause(a, b)
    }

    /// Why `filter` has dropped `layer`, if it is a state and its own layer would have met it.
    pub fn dropped(self, filter: FilterId, layer: LayerId) -> Option<Cause<'a>> {
        self.analysis.dropped(filter, layer)
    }

    /// Why a query hits a layer or not.
    pub fn query_cause(self, query: QueryId, layer: LayerId) -> Cause<'a> {
        self.analysis.query_cause(query, layer)
    }

    /// The rules that cover a pair and did not decide it: those that lost, then those that agree.
    pub fn rivals(self, a: LayerId, b: LayerId) -> Vec<Rival> {
        self.analysis.rivals(a, b)
    }
}
