//! What was seen, as rows that the import can add to.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{BitSet, Engine, Filter, GroupRule, limits};

use super::Options;
use crate::error::{Error, Result};
use crate::remark::Remark;
use crate::seen::{Origin, Seen};

#[derive(Clone)]
pub struct Table {
    pub origin: Origin,
    pub names: Vec<String>,
    pub filters: Vec<Filter>,
    pub sensors: BitSet,
    pub queries: Vec<(String, Filter)>,
    /// Each with the name of a row whose objects get its instances.
    pub run_time_groups: Vec<(GroupRule, String)>,
    /// The engine that the layer file is for.
    pub engine: &'static Engine,
    /// The engine whose rule the numbers follow, for pairs and for queries.
    pub rule: &'static Engine,
    pub query_rule: &'static Engine,
    /// What a shape with no filter has, if the game may have one.
    pub unfiltered: Option<Filter>,
}

impl Table {
    pub fn of(seen: &Seen, options: Options, remarks: &mut Vec<Remark>) -> Result<Self> {
        let [shapes, queries] = [seen.shapes().count(), seen.queries().count()];
        if shapes.max(queries) > limits::DECLARATIONS {
            let message = format!(
                "there are {shapes} kinds of shape and {queries} of query, and a layer file holds {} of each",
                limits::DECLARATIONS
            );
            return Err(Error::new(message)
                .help("`layers audit` lists them. Give kinds that do one job the same numbers."));
        }
        if shapes == 0 {
            return Err(Error::new("there are only queries, and no shape")
                .help("A layer file needs at least one layer."));
        }
        let engine = options.engine.unwrap_or(seen.engine);
        let has_unfiltered = seen.shapes().any(|shape| seen.is_unfiltered(shape) && !shape.is_sensor);
        let has_none = seen.origin == Origin::Recording && (!has_unfiltered || engine != seen.engine);
        if has_none && !options.every_shape_has_a_filter {
            let cause = if has_unfiltered {
                "the engine changes"
            } else {
                "no solid shape was seen without a filter"
            };
            remarks.push(Remark::Note(format!(
                "{cause}, so the file says that every shape has a filter: `default_layer = false`."
            )));
        }
        let mut run_time_groups = Vec::new();
        for rule in GroupRule::ALL {
            let Some(first) = seen.shapes().find(|shape| shape.run_time_group == Some(rule)) else {
                continue;
            };
            if engine.has_group(rule) {
                run_time_groups.push((rule, first.name.clone()));
            } else {
                let (name, engine) = (quoted(&first.name), engine.name);
                remarks.push(Remark::Warning(format!(
                    "each {name} has a group of its own, which {engine} cannot do. That is lost."
                )));
            }
        }
        let may_have_some = !has_none && !options.every_shape_has_a_filter;
        if let Some(since) = engine.no_default_layer_since.filter(|_| may_have_some) {
            remarks.push(Remark::Warning(format!(
                "in {}, a shape with no filter cannot meet others as one layer does: it {since}. So the file says `default_layer = false`. Give every shape a filter.",
                engine.name
            )));
        }
        Ok(Self {
            origin: seen.origin,
            names: seen.shapes().map(|shape| shape.name.clone()).collect(),
            filters: seen.shapes().map(|shape| shape.filter).collect(),
            sensors: seen
                .shapes()
                .enumerate()
                .filter(|(_, shape)| shape.is_sensor)
                .map(|(row, _)| row)
                .collect(),
            queries: seen.queries().map(|query| (query.name.clone(), query.filter)).collect(),
            run_time_groups,
            engine,
            rule: seen.rule(),
            query_rule: seen.engine,
            unfiltered: (may_have_some && engine.no_default_layer_since.is_none()).then_some(seen.unfiltered),
        })
    }

    pub fn push(&mut self, name: String, filter: Filter, is_sensor: bool) {
        if is_sensor {
            self.sensors.insert(self.filters.len());
        }
        self.names.push(name);
        self.filters.push(filter);
    }

    pub fn rows(&self) -> BitSet {
        BitSet::below(self.filters.len())
    }

    /// The rows that a shape with this filter meets.
    pub fn meets(&self, shape: Filter) -> BitSet {
        self.rows().filter(|row| self.rule.collides(shape, self.filters[row]))
    }

    /// The queries that find a shape with this filter.
    pub fn finders(&self, shape: Filter) -> BitSet {
        BitSet::below(self.queries.len())
            .filter(|query: usize| self.query_rule.finds(self.queries[query].1, shape))
    }

    /// Whether only their masks' pairs tell two rows apart, so that they can be one layer.
    pub fn are_kin(&self, a: usize, b: usize) -> bool {
        let facts = |row: usize| {
            let filter = self.filters[row];
            (filter.category, filter.group, self.sensors.contains(row), self.finders(filter))
        };
        self.filters[a].category == self.filters[b].category && facts(a) == facts(b)
    }
}
