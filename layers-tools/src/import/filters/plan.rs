//! Decides what each row becomes: a layer or a state, pinned or not, in which group.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{BitSet, Filter, limits};

use super::groups::groups;
use super::pins::Pins;
use super::sets::sets;
use super::states::{self, StateRule};
use super::table::{NamedQuery, RowRoles, Table};
use crate::error::{Error, Result};
use crate::game::{free_name, is_all_but_some};
use crate::import::setup::{Query, Row, Setup};

pub fn setup(mut table: Table) -> Result<Setup> {
    let mut notes = Vec::new();
    let mut roles = RowRoles { input: table.seen_rows(), default: None };
    if let Some(unfiltered) = table.unfiltered {
        let stand_ins = table.seen_rows().filter(|row| acts_as(&table, row, unfiltered));
        roles.default = stand_ins.iter().min_by_key(|&row| table.filters[row] != unfiltered);
        if roles.default.is_none() {
            notes.push(add_default_row(&mut table, unfiltered)?);
            roles = RowRoles { input: table.seen_rows() - BitSet::one(0), default: Some(0) };
        }
    }
    let arranged = |rule| arranged(table.clone(), roles, rule, notes.clone());
    let mut plain = arranged(StateRule::ByName);
    // Rows are joined only if that avoids packing.
    if plain.layers().len() > table.engine.bits as usize {
        plain = arranged(StateRule::None);
    }
    let with_more_states = arranged(StateRule::ByNumbers);
    Ok(Setup {
        with_more_states: (with_more_states.layers() != plain.layers()).then(|| Box::new(with_more_states)),
        ..plain
    })
}

/// Whether shapes with no filter keep all their pairs if this row stands in for them.
fn acts_as(table: &Table, row: usize, unfiltered: Filter) -> bool {
    let own = table.filters[row];
    let rule = table.rule;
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
        return Err(
            Error::new("the table leaves no room for the layer for shapes with no filter").help(OPT_OUT)
        );
    }
    let name = free_name(&table.names, "default");
    let note = format!(
        "added the layer {}, because no row acts like a shape with no filter. {OPT_OUT}",
        quoted(&name)
    );
    table.names.insert(0, name);
    table.filters.insert(0, unfiltered);
    table.sensors = table.sensors.iter().map(|row| row + 1).collect();
    table.unseen = table.unseen.iter().map(|row| row + 1).collect();
    Ok(note)
}

fn arranged(mut table: Table, roles: RowRoles, rule: StateRule, mut notes: Vec<String>) -> Setup {
    let state_of = states::arrange(&mut table, roles, rule, &mut notes);
    let table = &table;
    let layers = table.rows().filter(|row| state_of[row].is_none());
    let pins = Pins { table, layers, roles };
    let owned = table.owned_bits();
    let mut rows = Vec::new();
    for (row, pin) in pins.all().into_iter().enumerate() {
        rows.push(Row {
            name: table.names[row].clone(),
            meets: table.meets(table.filters[row]),
            is_sensor: table.sensors.contains(row),
            wants_all: Some(is_all_but_some(table.filters[row].mask, owned) && !table.unseen.contains(row)),
            pin,
            state_of: state_of[row],
            is_added: !roles.input.contains(row),
            is_unseen: table.unseen.contains(row),
        });
    }
    notes.extend(pins.notes());
    Setup {
        origin: if table.is_recorded { "a recording" } else { "a table of filters" }.to_owned(),
        is_partial: table.is_recorded,
        engine: table.engine,
        sets: sets(&rows, layers),
        rows,
        groups: groups(table, layers, &mut notes),
        queries: table.queries.iter().map(|named| query(table, named)).collect(),
        default_row: roles.default,
        unfiltered: table.unfiltered.map(|filter| table.meets(filter)),
        notes,
        with_more_states: None,
    }
}

fn query(table: &Table, query: &NamedQuery) -> Query {
    let hits = table.rows().filter(|row| table.query_rule.finds(query.filter, table.filters[row]));
    Query { name: query.name.clone(), hits }
}
