//! Finds the rows that are states: another row's filter with some partners dropped.

use layers_compiler::internal::name::{why_invalid, words};
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter, limits};

use super::table::Table;
use crate::seen::{Origin, free_name};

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

/// As `hero_ghost` and `dead_hero` are after `hero`.
fn is_named_after(name: &str, layer: &str) -> bool {
    let [own, wider] =
        [name, layer].map(|name| Vec::from_iter(words(name).iter().map(|word| word.to_lowercase())));
    let mut added = own.iter().filter(|word| !wider.contains(word));
    wider.iter().all(|word| own.contains(word))
        && own.len() > wider.len()
        && !added.any(|word| OWN_SHAPES.contains(&word.as_str()))
}

/// Where rows are named after one whose mask does not hold all of theirs, adds the layer that they are
/// all states of. The game then keeps its numbers, and can move over one place at a time.
fn add_widest(table: &mut Table, default: BitSet, notes: &mut Vec<String>) {
    let mut open = table.rows() - default;
    while let Some(first) = open.first().filter(|_| table.filters.len() < limits::DECLARATIONS) {
        let own = table.filters[first];
        let forms = open.filter(|row| {
            table.are_kin(row, first) && is_named_after(&table.names[row], &table.names[first])
        });
        open = open - forms - BitSet::one(first);
        let mask = forms.iter().fold(own.mask, |mask, row| mask | table.filters[row].mask);
        if table.meets(Filter { mask, ..own }) != table.meets(own) && own.category.is_power_of_two() {
            let name = table.names[first].clone();
            table.names[first] = free_name(&table.names, &format!("{name}_usual"));
            notes.push(format!(
                "no form of {} meets all that the others do, so the layer meets all of that, and the first form is its state {}.",
                quoted(&name),
                quoted(&table.names[first])
            ));
            table.push(name, Filter { mask, ..own }, table.sensors.contains(first));
        }
    }
}

/// For each row, the row that its name says it is a state of. `layers` must stay layers, and `added` have none.
fn find(table: &Table, layers: BitSet, added: BitSet) -> Vec<Option<usize>> {
    let rows = 0..table.filters.len();
    let meets: Vec<BitSet> = table.filters.iter().map(|&filter| table.meets(filter)).collect();
    let is_state_of = |row: usize, layer: usize| {
        let (own, wider) = (table.filters[row], table.filters[layer]);
        let is_allowed = !layers.contains(row) && !added.contains(layer) && own.category.is_power_of_two();
        is_allowed
            && own.mask != wider.mask
            && (meets[row] - meets[layer]).is_empty()
            && table.are_kin(row, layer)
            && is_named_after(&table.names[row], &table.names[layer])
    };
    let mut state_of = vec![None; rows.len()];
    // Widest first, so that a row is known to be a layer before any row is put under it.
    let mut order: Vec<usize> = rows.clone().collect();
    order.sort_by_key(|&row| (std::cmp::Reverse(meets[row].len()), table.names[row].len()));
    for row in order {
        let layers = rows.clone().rev().filter(|&layer| state_of[layer].is_none() && is_state_of(row, layer));
        state_of[row] = layers.max_by_key(|&layer| table.names[layer].len());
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
    // In a recording, names that start alike come from one constant or one label.
    if table.origin == Origin::Recording {
        add_widest(table, default, notes);
    }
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
            let layer = match ((kin & default).first().or(widest.first()), shared_start(table, kin)) {
                (Some(layer), _) if is_wanted && widest.contains(layer) => layer,
                (None, name)
                    if table.filters.len() < limits::DECLARATIONS && (is_wanted || name.is_some()) =>
                {
                    let name = name
                        .unwrap_or_else(|| free_name(&table.names, &format!("category_{:x}", own.category)));
                    table.push(name, Filter { mask, ..own }, table.sensors.contains(row));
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
