//! Decides what each row becomes: a layer or a state, pinned or not, in which group.

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter, GroupRule, limits};

use super::states::{self, Thrift};
use super::table::{Table, holds_index};
use crate::error::{Error, Result};
use crate::import::game::{Game, Group, Row};

pub fn game(mut table: Table) -> Result<Game> {
    let mut input_rows = 0..table.filters.len();
    let (mut default_row, mut notes) = (None, Vec::new());
    if let Some(unfiltered) = table.unfiltered {
        default_row = input_rows.clone().find(|&row| acts_as(&table, row, unfiltered));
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
    let (own, rule) = (table.filters[row], table.rule());
    let is_alike = |&other: &Filter| {
        (rule.collides(own, other) && unfiltered.accepts(other)) == rule.collides(unfiltered, other)
    };
    (own.category == 1 || !table.engine.default_is_bit_0()) && table.filters.iter().all(is_alike)
}

/// Puts the row first, and says so.
fn add_default_row(table: &mut Table, unfiltered: Filter) -> Result<String> {
    const OPT_OUT: &str = "If the game gives every shape a filter, add --no-default-layer.";
    if table.filters.len() == limits::DECLARATIONS {
        return Err(Error::new("the table leaves no room for a layer that stands for shapes with no filter")
            .help(OPT_OUT));
    }
    let name = states::free_name(table, "default");
    let note = format!(
        "added the layer {}, since no row acts as a shape with no filter does. {OPT_OUT}",
        quoted(&name)
    );
    table.names.insert(0, name);
    table.filters.insert(0, unfiltered);
    Ok(note)
}

fn arranged(
    mut table: Table,
    default_row: Option<usize>,
    input_rows: BitSet,
    thrift: Thrift,
    mut notes: Vec<String>,
) -> Game {
    let engine = table.engine;
    let state_of = states::arrange(&mut table, default_row, input_rows, thrift, &mut notes);
    let all: BitSet = BitSet::below(table.filters.len());
    let layers = all.filter(|row| state_of[row].is_none());
    let meets = |filter: Filter| all.filter(|other| table.rule().collides(filter, table.filters[other]));
    let on_bit_0 = default_row.filter(|_| engine.default_is_bit_0());
    let pin = |row: usize| {
        let category = table.filters[row].category;
        // The every-bit category of a default row is not kept, so it takes nothing from another.
        let rivals = layers - default_row.filter(|&row| !input_rows.contains(row)).into_iter().collect();
        let sharers = rivals.filter(|other| other != row && table.filters[other].category & category != 0);
        // While no bit is scarce, the first of several layers on one bit can keep it too.
        let is_shared = if layers.len() > engine.bits as usize {
            !sharers.is_empty()
        } else {
            sharers.iter().any(|other| other < row && table.filters[other].category == category)
        };
        let keeps_it = match on_bit_0 {
            Some(holder) if category == 1 => holder == row,
            _ => category.is_power_of_two() && !is_shared && category.trailing_zeros() < engine.bits,
        };
        keeps_it.then_some(category.trailing_zeros())
    };
    let row = |row: usize| Row {
        name: table.names[row].clone(),
        meets: meets(table.filters[row]),
        pin: pin(row),
        state_of: state_of[row],
        is_added: !input_rows.contains(row),
    };
    let rows: Vec<Row> = all.iter().map(row).collect();
    let unpinned = (layers & input_rows).filter(|layer| rows[layer].pin.is_none());
    if !unpinned.is_empty() {
        notes.push(format!(
            "no bit was kept for {}: the category is shared, is not one bit, or does not fit the engine. \
             Game code must take the new numbers from the generated constants.",
            list(unpinned.iter().map(|layer| quoted(&rows[layer].name)), "and")
        ));
    }
    Game {
        origin: "a table of filters".to_owned(),
        engine,
        rows,
        groups: groups(&table, layers, &mut notes),
        default_row,
        unfiltered: table.unfiltered.map(meets),
        notes,
        frugal: None,
    }
}

fn groups(table: &Table, layers: BitSet, notes: &mut Vec<String>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for layer in layers.iter() {
        let filter = table.filters[layer];
        let Some(rule) = table.rule().group_override(filter, filter) else { continue };
        if groups.iter().any(|group| group.members.contains(layer)) {
            continue;
        }
        let distance = i64::from(filter.group).abs();
        let index = if rule == GroupRule::Never { -distance } else { distance };
        let mut name = format!("{}_{distance}", rule.word());
        // Where any index means never, 1 and -1 are two groups.
        let is_taken = groups.iter().any(|group| group.name == name);
        if is_taken {
            name += "_other";
        }
        let keeps_index = !is_taken && holds_index(table.engine, rule, filter.group);
        if !keeps_index && table.engine == table.rule() {
            let engine = table.engine.name;
            notes.push(format!(
                "{engine} cannot hold the group index {}. Its pairs stay the same.",
                filter.group
            ));
        }
        let members = layers.filter(|other| table.filters[other].group == filter.group);
        groups.push(Group { name, rule, index: keeps_index.then_some(index), members });
    }
    groups
}
