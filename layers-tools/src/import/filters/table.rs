//! The filters that were seen in the game, as rows. The import can add more rows.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{BitSet, Engine, Filter, GroupRule, limits};

use super::Options;
use crate::error::{Error, Result};
use crate::game::{Game, is_every_bit};
use crate::remark::Remark;

#[derive(Clone)]
pub struct Table {
    pub is_recorded: bool,
    pub names: Vec<String>,
    pub filters: Vec<Filter>,
    pub sensors: BitSet,
    /// The rows for categories that no recorded shape has.
    pub unseen: BitSet,
    pub queries: Vec<NamedQuery>,
    pub run_time_groups: Vec<RunTimeGroup>,
    /// The engine that the layer file is for.
    pub engine: &'static Engine,
    /// The engine whose rule the numbers follow, for pairs and for queries.
    pub rule: &'static Engine,
    pub query_rule: &'static Engine,
    /// The engine's default filter, if the game may have shapes with no filter.
    pub unfiltered: Option<Filter>,
}

/// The rows that have a special role in an import.
#[derive(Clone, Copy)]
pub struct RowRoles {
    /// The rows that the game has. The import has added the others.
    pub input: BitSet,
    /// The row that stands for shapes with no filter.
    pub default: Option<usize>,
}

#[derive(Clone)]
pub struct NamedQuery {
    pub name: String,
    pub filter: Filter,
}

#[derive(Clone)]
pub struct RunTimeGroup {
    pub rule: GroupRule,
    /// A row whose objects get the instances of this group.
    pub owner: String,
}

impl Table {
    pub fn of(game: &Game, options: Options, remarks: &mut Vec<Remark>) -> Result<Self> {
        check_counts(game)?;
        let engine = options.engine.unwrap_or(game.engine);
        let may_lack_a_filter = !options.every_shape_has_a_filter && may_lack_a_filter(game, engine, remarks);
        let mut table = Self {
            is_recorded: game.is_recorded(),
            names: Vec::new(),
            filters: Vec::new(),
            sensors: BitSet::EMPTY,
            unseen: BitSet::EMPTY,
            queries: game
                .queries()
                .map(|query| NamedQuery { name: query.name.clone(), filter: query.filter })
                .collect(),
            run_time_groups: run_time_groups(game, engine, remarks),
            engine,
            rule: game.rule(),
            query_rule: game.engine,
            unfiltered: (may_lack_a_filter && has_a_default_layer(engine, remarks))
                .then_some(game.unfiltered),
        };
        for shape in game.shapes() {
            table.push(shape.name.clone(), shape.filter, shape.is_sensor);
        }
        Ok(table)
    }

    /// The bits that are in the category of some row. A category with every bit does not count.
    pub fn owned_bits(&self) -> u64 {
        let categories = self.filters.iter().map(|filter| filter.category);
        categories.filter(|&category| !is_every_bit(category)).fold(0, |all, category| all | category)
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

    /// The rows that the game was seen to have.
    pub fn seen_rows(&self) -> BitSet {
        self.rows() - self.unseen
    }

    /// The queries that find a shape with this filter.
    pub fn finders(&self, shape: Filter) -> BitSet {
        BitSet::below(self.queries.len())
            .filter(|query: usize| self.query_rule.finds(self.queries[query].filter, shape))
    }

    /// Whether two rows differ only in their masks, so that they can be states of one layer.
    pub fn are_kin(&self, a: usize, b: usize) -> bool {
        let [first, second] = [self.filters[a], self.filters[b]];
        first.category == second.category
            && first.group == second.group
            && self.sensors.contains(a) == self.sensors.contains(b)
            && self.finders(first) == self.finders(second)
    }
}

fn check_counts(game: &Game) -> Result {
    let shapes = game.shapes().count();
    let queries = game.queries().count();
    if shapes.max(queries) > limits::DECLARATIONS {
        let message = format!(
            "there are {shapes} kinds of shape and {queries} kinds of query, and the limit of a layer file \
             is {} of each",
            limits::DECLARATIONS
        );
        return Err(Error::new(message)
            .help("`layers audit` lists the kinds. In the game, give the same numbers to kinds that do the same job."));
    }
    if shapes == 0 {
        return Err(
            Error::new("there are only queries, and no shape").help("A layer file needs at least one layer.")
        );
    }
    Ok(())
}

/// Whether the game may have shapes with no filter when it runs on `engine`. A table does not show this.
fn may_lack_a_filter(game: &Game, engine: &Engine, remarks: &mut Vec<Remark>) -> bool {
    let has_unfiltered = game.shapes().any(|shape| game.is_unfiltered(shape) && !shape.is_sensor);
    if !game.is_recorded() || (has_unfiltered && engine == game.engine) {
        return true;
    }
    let cause = if has_unfiltered {
        "the engine changes"
    } else {
        "the recording has no solid shape without a filter"
    };
    remarks.push(Remark::Note(format!(
        "{cause}, so the file says that every shape has a filter: `default_layer = false`."
    )));
    false
}

fn has_a_default_layer(engine: &Engine, remarks: &mut Vec<Remark>) -> bool {
    let Some(cause) = engine.no_default_layer_since else { return true };
    remarks.push(Remark::Warning(format!(
        "in {}, no layer can act like a shape with no filter, because such a shape {cause}. So the file \
         says `default_layer = false`. Give every shape a filter.",
        engine.name
    )));
    false
}

fn run_time_groups(game: &Game, engine: &Engine, remarks: &mut Vec<Remark>) -> Vec<RunTimeGroup> {
    let mut groups = Vec::new();
    for rule in GroupRule::ALL {
        let Some(first) = game.shapes().find(|shape| shape.run_time_group == Some(rule)) else { continue };
        if engine.has_group(rule) {
            groups.push(RunTimeGroup { rule, owner: first.name.clone() });
        } else {
            remarks.push(Remark::Warning(format!(
                "each {} has its own group, which {} does not support. These groups were not imported.",
                quoted(&first.name),
                engine.name
            )));
        }
    }
    groups
}
