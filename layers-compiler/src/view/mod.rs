//! The result in the form that every output and tool reads: each item with its name, numbers and docs.

mod items;

use self::items::families;
pub use self::items::{CopyItem, Family, FilterItem, GroupItem, Indexes, QueryItem, SetItem};
use crate::base::assignment::{Assignment, step};
use crate::base::bitset::LayerSet;
use crate::base::document::Document;
use crate::base::engine::{Engine, Filter};
use crate::base::id::{FilterId, GroupId, LayerId, QueryId};
use crate::base::prose::list;
use crate::base::response::Response;
use crate::declare::Declared;
use crate::matrix::Analysis;
use crate::resolve::model::{DefaultLayer, Model};
use crate::verify::Compiled;

/// A compiled file. Its numbers are verified.
#[derive(Clone, Copy)]
pub struct View<'a, N = &'a Assignment> {
    pub(crate) analysis: &'a Analysis,
    numbers: N,
}

/// A file whose pairs are known, but that may have no numbers: every number is an `Option`.
pub type Draft<'a> = View<'a, Option<&'a Assignment>>;

/// Lets the same code serve a [`View`] and a [`Draft`].
pub trait Numbers: Copy {
    type Of<T>;
    fn known(&self) -> Option<&Assignment>;
    fn pick<T>(self, pick: impl FnOnce(&Assignment) -> T) -> Self::Of<T>;
}

impl Numbers for &Assignment {
    type Of<T> = T;
    fn known(&self) -> Option<&Assignment> {
        Some(self)
    }
    fn pick<T>(self, pick: impl FnOnce(&Assignment) -> T) -> T {
        pick(self)
    }
}

impl Numbers for Option<&Assignment> {
    type Of<T> = Option<T>;
    fn known(&self) -> Option<&Assignment> {
        *self
    }
    fn pick<T>(self, pick: impl FnOnce(&Assignment) -> T) -> Option<T> {
        self.map(pick)
    }
}

impl<'a> View<'a> {
    pub fn of(compiled: &'a Compiled) -> Self {
        Self { analysis: compiled.analysis(), numbers: compiled.numbers() }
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

    /// What two shapes do. The answer comes from their numbers, if there are numbers.
    pub fn response(
        self,
        f: &FilterItem<'_, Option<Filter>>,
        g: &FilterItem<'_, Option<Filter>>,
    ) -> Response {
        let by_numbers = f.numbers.zip(g.numbers).map(|(a, b)| self.engine().collides(a, b));
        Response::of(by_numbers.unwrap_or(f.meets.contains(g.id)), f.passes.contains(g.layer))
    }

    pub fn numbered(self) -> Option<View<'a>> {
        Some(View { analysis: self.analysis, numbers: self.numbers? })
    }
}

impl<'a, N: Numbers> View<'a, N> {
    pub(crate) fn model(self) -> &'a Model {
        &self.analysis.model
    }

    pub fn document(self) -> &'a Document {
        &self.analysis.document
    }

    pub fn engine(self) -> &'static Engine {
        self.model().settings.engine
    }

    pub fn default_layer(self) -> Option<LayerId> {
        match self.model().default_layer {
            DefaultLayer::Named(layer) => Some(layer.value),
            _ => None,
        }
    }

    /// Whether the file says `default_layer = false`.
    pub fn filters_every_shape(self) -> bool {
        matches!(self.model().default_layer, DefaultLayer::EveryShapeHasAFilter)
    }

    /// Each team's name and copies.
    pub fn teams(self) -> Vec<SetItem<'a>> {
        self.model()
            .teams
            .iter()
            .map(|team| SetItem { name: &team.name.value, layers: team.layers })
            .collect()
    }

    pub fn per_team_layers(self) -> Vec<Family<'a>> {
        families(self.model().layers.iter().map(|layer| &layer.declared))
    }

    pub fn per_team_states(self) -> Vec<Family<'a>> {
        families(self.model().states.iter().map(|state| &state.declared))
    }

    pub fn per_team_queries(self) -> Vec<Family<'a>> {
        families(self.model().queries.iter().map(|query| &query.declared))
    }

    pub fn asks_for_events(self) -> bool {
        self.model().settings.events
    }

    /// Whether applying a filter also turns on the engine's events.
    pub fn sets_event_flags(self) -> bool {
        self.asks_for_events() && self.engine().has_event_flags()
    }

    /// Whether the file says that layers may share bits, even if none do yet.
    pub fn may_pack(self) -> bool {
        self.model().settings.pack
    }

    fn copy(self, declared: &'a Declared) -> Option<CopyItem<'a>> {
        let copy = declared.copy.as_ref()?;
        Some(CopyItem { team: copy.team, team_name: &self.model().teams[copy.team].name.value, of: &copy.of })
    }

    /// `layers` as a designer would name them, from the point of view of the team `viewer`.
    pub fn in_words(
        self,
        layers: LayerSet,
        viewer: Option<CopyItem<'_>>,
        show: impl Fn(&str) -> String,
    ) -> String {
        list(self.model().in_words(layers, viewer.map(|copy| copy.team), show), "and")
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

    /// The bit that the file pins a layer to, either with `bit` or by making it the default layer.
    pub fn pin(self, layer: LayerId) -> Option<u32> {
        self.model().layers[layer].pin.map(|pin| pin.value)
    }

    /// The line that declares a layer, counted from 1.
    pub fn line_of(self, layer: LayerId) -> usize {
        self.document().line_at(self.model().layers[layer].declared.span.start).number
    }

    pub fn sensors(self) -> LayerSet {
        self.model().sensors()
    }

    /// The layers with `sensor = "mixed"`.
    pub fn mixed(self) -> LayerSet {
        self.model().all_layers().filter(|layer| self.model().layers[layer].is_mixed)
    }

    /// The layers that some query hits.
    pub fn queried(self) -> LayerSet {
        self.model().queried()
    }

    pub fn name(self, filter: impl Into<FilterId>) -> &'a str {
        self.model().name(filter)
    }

    pub fn names(self, layers: LayerSet) -> impl Iterator<Item = &'a str> {
        self.model().names(layers)
    }

    /// The names of every layer, state, group, query and set.
    pub(crate) fn all_names(self) -> Vec<&'a str> {
        let filters = self.filters().into_iter().map(|filter| filter.name);
        filters
            .chain(self.groups().iter().map(|group| group.name))
            .chain(self.queries().iter().map(|query| query.name))
            .chain(self.sets().iter().chain(&self.teams()).map(|set| set.name))
            .collect()
    }

    pub fn filter(self, id: impl Into<FilterId>) -> FilterItem<'a, N::Of<Filter>> {
        let (id, Analysis { model, matrix, .. }) = (id.into(), self.analysis);
        let (declared, layer) = (model.declared(id), model.layer_of(id));
        FilterItem {
            id,
            name: &declared.name,
            doc: declared.doc.as_deref(),
            layer,
            group: model.group_carried_by(id).map(|group| model.groups[group].declared.name.as_str()),
            partners: matrix.partners(id),
            meets: matrix.meets(id),
            passes: matrix.passes(layer),
            is_sensor: model.layers[layer].is_sensor,
            is_mixed: model.layers[layer].is_mixed,
            copy: self.copy(declared),
            solver: self.numbers.known().and_then(|numbers| Some(numbers.solver.as_ref()?[layer])),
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
        let item = |id| {
            let query = &self.model().queries[id];
            QueryItem {
                id,
                copy: self.copy(&query.declared),
                name: &query.declared.name,
                doc: query.declared.doc.as_deref(),
                mover: query.mover,
                hits: self.analysis.matrix.hits(self.model(), query),
                numbers: self.numbers.pick(|numbers| numbers.queries[id]),
            }
        };
        self.model().queries.ids().map(item).collect()
    }

    /// Whether a query finds a shape, as the file declares it.
    pub fn finds(self, query: QueryId, shape: FilterId) -> bool {
        self.analysis.matrix.finds(self.model(), &self.model().queries[query], shape)
    }

    pub fn sets(self) -> Vec<SetItem<'a>> {
        self.model().sets.iter().map(|set| SetItem { name: &set.declared.name, layers: set.layers }).collect()
    }
}
