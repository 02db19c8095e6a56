//! Finds the rows that can be states. Such a row has the filter of another row, with fewer partners.

use std::cmp::Reverse;

use layers_compiler::internal::name::{why_invalid, words};
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter, limits};

use super::table::{RowRoles, Table};
use crate::game::free_name;

/// How hard to try for fewer layers when bits run out.
#[derive(Clone, Copy, PartialEq)]
pub enum StateRule {
    None,
    /// Join rows whose names or whole filters say that they are one thing.
    ByName,
    /// Join all rows that share a category and a group.
    ByNumbers,
}

/// A name with one of these words is a separate shape, and not a variant of another row.
const OWN_SHAPES: [&str; 10] =
    ["area", "feet", "foot", "hitbox", "hurtbox", "radius", "range", "sensor", "trigger", "zone"];

fn lower_case_words(name: &str) -> Vec<String> {
    words(name).iter().map(|word| word.to_lowercase()).collect()
}

/// Whether a row is named after another row, as `hero_ghost` and `dead_hero` are named after `hero`.
fn is_named_after(name: &str, layer: &str) -> bool {
    let own = lower_case_words(name);
    let wider = lower_case_words(layer);
    let mut added = own.iter().filter(|word| !wider.contains(word));
    wider.iter().all(|word| own.contains(word))
        && own.len() > wider.len()
        && !added.any(|word| OWN_SHAPES.contains(&word.as_str()))
}

/// Some rows may be named after a row whose mask does not include all of their masks. This adds a base layer,
/// of which all those rows are states. The game then keeps its numbers, and can be changed one place at a
/// time.
fn add_widest(table: &mut Table, default: BitSet, notes: &mut Vec<String>) {
    let mut open = table.rows() - default;
    while let Some(first) = open.first()
        && table.filters.len() < limits::DECLARATIONS
    {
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
                "no variant of {} meets everything that the other variants meet. So the import added a \
                 base layer that does, and the first variant is now its state {}.",
                quoted(&name),
                quoted(&table.names[first])
            ));
            table.push(name, Filter { mask, ..own }, table.sensors.contains(first));
        }
    }
}

/// For each row, the layer that it is a state of.
type StateOf = Vec<Option<usize>>;

/// Finds the rows whose names show that they are states.
fn states_by_name(table: &Table, roles: RowRoles) -> StateOf {
    let meets: Vec<BitSet> = table.filters.iter().map(|&filter| table.meets(filter)).collect();
    let added_default = roles.default.filter(|&row| !roles.input.contains(row));
    let mut state_of = vec![None; table.filters.len()];
    // Widest first, so that a row is known to be a layer before any row is put under it.
    let mut order: Vec<usize> = table.rows().iter().filter(|&row| Some(row) != roles.default).collect();
    order.sort_by_key(|&row| (Reverse(meets[row].len()), table.names[row].len()));
    for row in order {
        let wider_layers = table.rows().filter(|layer| {
            state_of[layer].is_none()
                && Some(layer) != added_default
                && (meets[row] - meets[layer]).is_empty()
        });
        let candidates = wider_layers.iter().filter(|&layer| is_a_form_of(table, row, layer));
        state_of[row] = candidates.min_by_key(|&layer| Reverse(table.names[layer].len()));
    }
    state_of
}

fn is_a_form_of(table: &Table, row: usize, layer: usize) -> bool {
    table.filters[row].category.is_power_of_two()
        && table.filters[row].mask != table.filters[layer].mask
        && table.are_kin(row, layer)
        && is_named_after(&table.names[row], &table.names[layer])
}

/// While there are more layers than bits, rows on one category become states of one layer. Unlike packing, that
/// keeps the game's numbers.
pub fn arrange(table: &mut Table, roles: RowRoles, rule: StateRule, notes: &mut Vec<String>) -> StateOf {
    // In a recording, names that start alike come from one constant or one label.
    if table.is_recorded {
        add_widest(table, roles.default.into_iter().collect(), notes);
    }
    let mut state_of = states_by_name(table, roles);
    // Rows with the same mask are joined first, since that loses the least.
    for needs_same_mask in [true, false] {
        for row in 0..table.filters.len() {
            let layers = table.rows().filter(|row| state_of[row].is_none());
            if layers.len() <= table.engine.bits as usize || rule == StateRule::None {
                return state_of;
            }
            let has_same_mask = |other: usize| table.filters[row].mask == table.filters[other].mask;
            let kin = layers
                .filter(|other| table.are_kin(row, other) && (has_same_mask(other) || !needs_same_mask));
            if kin.len() < 2 {
                continue;
            }
            let has_added_default =
                roles.default.is_some_and(|row| kin.contains(row) && !roles.input.contains(row));
            let whatever_the_names = needs_same_mask || rule == StateRule::ByNumbers || has_added_default;
            if let Some(layer) = layer_for(table, kin, roles, whatever_the_names) {
                notes.push(joined_note(table, kin, layer));
                state_of.resize(table.filters.len(), None);
                make_states(&mut state_of, kin - BitSet::one(layer), layer);
            }
        }
    }
    state_of
}

/// The row that all of `kin` can be states of. If no row accepts everything that the others accept, a new row
/// is added.
fn layer_for(table: &mut Table, kin: BitSet, roles: RowRoles, whatever_the_names: bool) -> Option<usize> {
    let mask = kin.iter().fold(0, |mask, row| mask | table.filters[row].mask);
    let widest = kin.filter(|row| table.filters[row].mask == mask);
    // The default row must stay a layer.
    if let Some(layer) = roles.default.filter(|&row| kin.contains(row)).or(widest.first()) {
        return if whatever_the_names && widest.contains(layer) { Some(layer) } else { None };
    }
    let shared_name = shared_start(table, kin);
    if table.filters.len() >= limits::DECLARATIONS || (shared_name.is_none() && !whatever_the_names) {
        return None;
    }
    let first = kin.first()?;
    let filter = Filter { mask, ..table.filters[first] };
    let name =
        shared_name.unwrap_or_else(|| free_name(&table.names, &format!("category_{:x}", filter.category)));
    table.push(name, filter, table.sensors.contains(first));
    Some(table.filters.len() - 1)
}

/// The states of those `rows` go along with them.
fn make_states(state_of: &mut StateOf, rows: BitSet, layer: usize) {
    for (row, its_layer) in state_of.iter_mut().enumerate() {
        if rows.contains(its_layer.unwrap_or(row)) {
            *its_layer = Some(layer);
        }
    }
}

fn joined_note(table: &Table, kin: BitSet, layer: usize) -> String {
    let states = kin - BitSet::one(layer);
    let names = list(states.iter().map(|row| quoted(&table.names[row])), "and");
    let new = if kin.contains(layer) { "" } else { "a new layer, " };
    let layer = quoted(&table.names[layer]);
    match states.len() {
        1 => format!(
            "made {names} a state of {new}{layer}, because they have the same category. This saves bits."
        ),
        _ => format!(
            "made {names} states of {new}{layer}, because they have the same category. This saves bits."
        ),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_has_its_layers_name_but_a_hitbox_is_a_shape_of_its_own() {
        assert!(is_named_after("hero_ghost", "hero") && is_named_after("DeadHero", "hero"));
        assert!(!is_named_after("hero_hitbox", "hero") && !is_named_after("heron", "hero"));
    }
}
