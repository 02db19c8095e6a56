//! Finds the rows that are states: another row's filter with some partners dropped.

use layers_compiler::internal::name::{why_invalid, words};
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter, limits};

use super::table::Table;
use crate::seen::free_name;

/// How hard to try for fewer layers when bits run out.
#[derive(Clone, Copy, PartialEq)]
pub enum Thrift {
    None,
    /// Join rows whose names or whole filters say that they are one thing.
    ByName,
    /// Join all rows that share a category and a group.
    ByNumbers,
}

/// In a name, these say that it is a shape of its own, and no form of another.
const OWN_SHAPES: [&str; 10] =
    ["area", "feet", "foot", "hitbox", "hurtbox", "radius", "range", "sensor", "trigger", "zone"];

/// For each row, the row that its name says it is a state of. `layers` must stay layers, and `added` have none.
fn find(table: &Table, layers: BitSet, added: BitSet) -> Vec<Option<usize>> {
    let rows = 0..table.filters.len();
    let lower_words = |name: &String| Vec::from_iter(words(name).iter().map(|word| word.to_lowercase()));
    let words: Vec<Vec<String>> = table.names.iter().map(lower_words).collect();
    // As `hero_ghost` and `dead_hero` are after `hero`.
    let is_named_after = |row: usize, layer: usize| {
        let mut added = words[row].iter().filter(|word| !words[layer].contains(word));
        words[layer].iter().all(|word| words[row].contains(word))
            && words[row].len() > words[layer].len()
            && !added.any(|word| OWN_SHAPES.contains(&word.as_str()))
    };
    let is_state_of = |row: usize, layer: usize| {
        let (own, wider) = (table.filters[row], table.filters[layer]);
        let is_allowed = !layers.contains(row) && !added.contains(layer) && own.category.is_power_of_two();
        is_allowed
            && own.mask != wider.mask
            && own.mask & !wider.mask == 0
            && is_named_after(row, layer)
            && table.are_kin(row, layer)
    };
    let mut state_of = vec![None; rows.len()];
    // Widest first, so that a row is known to be a layer before any row is put under it.
    let mut order: Vec<usize> = rows.clone().collect();
    order.sort_by_key(|&row| table.filters[row].mask.count_zeros());
    for row in order {
        let layers = rows.clone().rev().filter(|&layer| state_of[layer].is_none() && is_state_of(row, layer));
        state_of[row] = layers.max_by_key(|&layer| words[layer].len());
    }
    state_of
}

/// For each row, the row that it is a state of.
///
/// While there are more layers than bits, rows on one category become states of one layer, which is
/// added if none of them accepts all that the others do. Unlike packing, that keeps the game's numbers.
pub fn arrange(
    table: &mut Table,
    default_row: Option<usize>,
    input_rows: BitSet,
    thrift: Thrift,
    notes: &mut Vec<String>,
) -> Vec<Option<usize>> {
    let default: BitSet = default_row.into_iter().collect();
    let mut state_of = find(table, default, default - input_rows);
    for is_by_twins in [true, false] {
        for row in 0..table.filters.len() {
            let layers = BitSet::below(state_of.len()).filter(|row: usize| state_of[row].is_none());
            if layers.len() <= table.engine.bits as usize || thrift == Thrift::None {
                return state_of;
            }
            let own = table.filters[row];
            let kin = layers.filter(|other| {
                table.are_kin(row, other) && (own.mask == table.filters[other].mask || !is_by_twins)
            });
            if kin.len() < 2 {
                continue;
            }
            let mask = kin.iter().fold(0, |mask, row| mask | table.filters[row].mask);
            let widest = kin.filter(|row| table.filters[row].mask == mask);
            let is_wanted =
                is_by_twins || thrift == Thrift::ByNumbers || !(kin & (default - input_rows)).is_empty();
            let layer =
                match ((kin & default).first().or(widest.first()), shared_start(table, kin)) {
                    (Some(layer), _) if is_wanted && widest.contains(layer) => layer,
                    (None, name)
                        if table.filters.len() < limits::DECLARATIONS && (is_wanted || name.is_some()) =>
                    {
                        table.names.push(name.unwrap_or_else(|| {
                            free_name(&table.names, &format!("category_{:x}", own.category))
                        }));
                        table.filters.push(Filter { mask, ..own });
                        table.sensors |=
                            table.sensors.contains(row).then_some(state_of.len()).into_iter().collect();
                        state_of.push(None);
                        state_of.len() - 1
                    }
                    _ => continue,
                };
            let states = kin - BitSet::one(layer);
            notes.push(format!(
                "made {} of {}{}, with which {} a category, to save bits.",
                list(states.iter().map(|row| quoted(&table.names[row])), "and")
                    + if states.len() == 1 { " a state" } else { " states" },
                if kin.contains(layer) { "" } else { "a new layer, " },
                quoted(&table.names[layer]),
                if states.len() == 1 { "it shares" } else { "they share" },
            ));
            for (row, of) in state_of.iter_mut().enumerate() {
                if states.contains(of.unwrap_or(row)) {
                    *of = Some(layer);
                }
            }
        }
    }
    state_of
}

/// The words that the rows' names all start with, if that is a name that no row has.
fn shared_start(table: &Table, rows: BitSet) -> Option<String> {
    let mut names = rows.iter().map(|row| words(&table.names[row]));
    let first = names.next()?;
    let shared = names.map(|other| first.iter().zip(other).take_while(|(a, b)| *a == b).count()).min()?;
    let name = first[..shared].join("_");
    (why_invalid(&name).is_none()
        && name.chars().count() <= limits::NAME_CHARS
        && free_name(&table.names, &name) == name)
        .then_some(name)
}
