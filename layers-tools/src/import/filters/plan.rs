//! Decides what each row becomes: a layer or a state, pinned or not, in which group.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{BitSet, Filter, limits};

use super::groups::groups;
use super::pins::Pins;
use super::sets::sets;
use super::states::{self, Thrift};
use super::table::Table;
use crate::error::{Error, Result};
use crate::import::game::{Game, Query, Row};
use crate::seen::{Origin, free_name, is_all_but_some, is_every_bit};

pub fn game(mut table: Table) -> Result<Game> {
    let mut input_rows = 0..table.filters.len();
    let (mut default_row, mut notes) = (None, Vec::new());
    if let Some(unfiltered) = table.unfiltered {
        let stand_ins = input_rows.clone().filter(|&row| acts_as(&table, row, unfiltered));
        default_row = stand_ins.min_by_key(|&row| table.filters[row] != unfiltered);
        if default_row.is_none() {
            notes.push(add_default_row(&mut table, unfiltered)?);
            (default_row, input_rows) = (Some(0), 1..input_rows.end + 1);
        }
    }
    let input_rows: BitSet = input_rows.collect();
    let arranged = |thrift| arranged(table.clone(), default_row, input_rows, thrift, notes.clone());
    let (mut plain, frugal) = (arranged(Thrift::ByName), arranged(Thrift::ByNumbers));
    // Rows are joined only to escape packing.
    if plain.layers().len() > table.engine.bits as usize {
        plain = arranged(Thrift::None);
    }
    Ok(Game { frugal: (frugal.layers() != plain.layers()).then(|| Box::new(frugal)), ..plain })
}

/// Whether shapes with no filter keep all their pairs if this row stands in for them.
fn acts_as(table: &Table, row: usize, unfiltered: Filter) -> bool {
    let (own, rule) = (table.filters[row], table.rule);
    let is_alike = |&other: &Filter| {
        (rule.collides(own, other) && unfiltered.accepts(other)) == rule.collides(unfiltered, other)
    };
    let is_like_one = !table.sensors.contains(row) && table.finders(own) == table.finders(unfiltered);
    (own.category == 1 || !table.engine.default_is_bit_0())
        && is_like_one
        && table.filters.iter().all(is_alike)
}

/// Puts the row first, and says so.
fn add_default_row(table: &mut Table, unfiltered: Filter) -> Result<String> {
    const OPT_OUT: &str = "If the game gives every shape a filter, add --no-default-layer.";
    if table.filters.len() == limits::DECLARATIONS {
        return Err(Error::new("the table leaves no room for a layer that stands for shapes with no filter")
            .help(OPT_OUT));
    }
    let name = free_name(&table.names, "default");
    let note = format!(
        "added the layer {}, since no row acts as a shape with no filter does. {OPT_OUT}",
        quoted(&name)
    );
    table.names.insert(0, name);
    table.filters.insert(0, unfiltered);
    table.sensors = table.sensors.iter().map(|row| row + 1).collect();
    Ok(note)
}

fn arranged(
    mut table: Table,
    default_row: Option<usize>,
    input_rows: BitSet,
    thrift: Thrift,
    mut notes: Vec<String>,
) -> Game {
    let state_of = states::arrange(&mut table, default_row, input_rows, thrift, &mut notes);
    let (all, table) = (table.rows(), &table);
    let layers = all.filter(|row| state_of[row].is_none());
    let owned = table
        .filters
        .iter()
        .map(|it| it.category)
        .filter(|&it| !is_every_bit(it))
        .fold(0, |all, it| all | it);
    let pins = Pins { table, layers, input_rows, default_row };
    let bits = pins.all();
    let row = |row: usize| Row {
        name: table.names[row].clone(),
        meets: table.meets(table.filters[row]),
        is_sensor: table.sensors.contains(row),
        wants_all: Some(is_all_but_some(table.filters[row].mask, owned)),
        pin: bits[row],
        state_of: state_of[row],
        is_added: !input_rows.contains(row),
    };
    let rows: Vec<Row> = all.iter().map(row).collect();
    let query = |(name, filter): &(String, Filter)| Query {
        name: name.clone(),
        hits: all.filter(|row| table.query_rule.finds(*filter, table.filters[row])),
    };
    notes.extend(pins.notes());
    Game {
        origin: if table.origin == Origin::Recording { "a recording" } else { "a table of filters" }
            .to_owned(),
        engine: table.engine,
        sets: sets(&rows, layers),
        rows,
        groups: groups(table, layers, &mut notes),
        queries: table.queries.iter().map(query).collect(),
        default_row,
        unfiltered: table.unfiltered.map(|filter| table.meets(filter)),
        notes,
        frugal: None,
    }
}
