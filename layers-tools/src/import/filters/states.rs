//! Finds the rows that are states: another row's filter with some partners dropped.

use layers_compiler::internal::Filter;
use layers_compiler::internal::limits;
use layers_compiler::internal::name::{Forms, flaw, words};
use layers_compiler::internal::prose::{list, quoted};

use super::table::Table;
use crate::import::game::Remark;

/// Whether the game cannot tell two filters apart except by their masks.
fn same_kind(a: Filter, b: Filter) -> bool {
    a.category.is_power_of_two() && (a.category, a.group) == (b.category, b.group)
}

/// For each row, the row that it is plainly a state of.
fn find(table: &Table) -> Vec<Option<usize>> {
    let rows = 0..table.filters.len();
    let words: Vec<_> = table.names.iter().map(|name| words(name)).collect();
    let is_same = |a: &String, b: &String| a.to_lowercase() == b.to_lowercase();
    let shared_words = |a: usize, b: usize| {
        words[a].iter().filter(|word| words[b].iter().any(|other| is_same(word, other))).count()
    };
    let is_named_after = |row: usize, other: usize| row != other && words[row].starts_with(&words[other]);
    let is_state_of = |row: usize, layer: usize| {
        let (a, b) = (table.filters[row], table.filters[layer]);
        // The names must not speak against it: `enemy` is no state of `enemy_crawling`, and
        // `hero_dead` on the default category is no state of `ground`.
        let reads_well = match shared_words(row, layer) {
            0 => layer < row && !rows.clone().any(|other| is_named_after(row, other)),
            _ => !is_named_after(layer, row),
        };
        same_kind(a, b) && a.mask != b.mask && a.mask & !b.mask == 0 && reads_well
    };
    let mut state_of = vec![None; rows.len()];
    // Widest first, so that a row is known to be a layer before any row is put under it.
    let mut order: Vec<usize> = rows.clone().collect();
    order.sort_by_key(|&row| table.filters[row].mask.count_zeros());
    for row in order {
        let layers = rows.clone().rev().filter(|&layer| state_of[layer].is_none() && is_state_of(row, layer));
        state_of[row] = layers.max_by_key(|&layer| shared_words(row, layer));
    }
    state_of
}

/// For each row, the row that it is a state of.
///
/// While there are more layers than `bits`, this adds a row `ship` for `ship_red`, `ship_blue` and so
/// on to be states of. Unlike packing, that keeps the game's numbers.
pub fn arrange(table: &mut Table, bits: usize, remarks: &mut Vec<Remark>) -> Vec<Option<usize>> {
    let mut state_of = find(table);
    for row in 0..table.filters.len() {
        let layers: Vec<usize> = (0..state_of.len()).filter(|&row| state_of[row].is_none()).collect();
        if layers.len() <= bits || table.filters.len() == limits::DECLARATIONS {
            break;
        }
        let kin: Vec<usize> =
            layers.into_iter().filter(|&other| same_kind(table.filters[row], table.filters[other])).collect();
        let mask = kin.iter().fold(0, |mask, &row| mask | table.filters[row].mask);
        let is_narrower = |&row: &usize| table.filters[row].mask != mask;
        let Some(name) = shared_start(table, &kin).filter(|_| kin.iter().all(is_narrower)) else { continue };
        remarks.push(Remark::Note(format!(
            "added the layer {}, so that {}, which share a category, can be its states and cost no bits.",
            quoted(&name),
            list(kin.iter().map(|&row| quoted(&table.names[row])), "and")
        )));
        table.names.push(name);
        table.filters.push(Filter { mask, ..table.filters[row] });
        state_of = find(table);
    }
    state_of
}

/// The words that the rows' names all start with, if that is a name that no row has.
fn shared_start(table: &Table, rows: &[usize]) -> Option<String> {
    let mut names = rows.iter().map(|&row| words(&table.names[row]));
    let first = names.next()?;
    let shared = names.map(|other| first.iter().zip(other).take_while(|(a, b)| *a == b).count()).min()?;
    let name = first[..shared].join("_");
    let forms = Forms::of(&name);
    let is_free = table.names.iter().all(|other| forms.clash(&Forms::of(other)).is_none());
    (flaw(&name).is_none() && name.chars().count() <= limits::NAME_CHARS && is_free).then_some(name)
}
