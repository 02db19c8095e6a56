//! What may be wrong with a game's own numbers.

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{BitSet, Filter, low_bits};

use super::states;
use super::table::Table;
use crate::number::bit_list;

pub fn findings(table: &Table) -> Vec<String> {
    let owned = table.filters.iter().fold(0, |all, filter| all | filter.category);
    let audit = Audit { table, owned, state_of: states::find(table, BitSet::EMPTY, BitSet::EMPTY) };
    let each = |check: fn(&Audit<'_>, usize) -> Option<String>| {
        (0..table.filters.len()).filter_map(|row| check(&audit, row)).collect::<Vec<_>>()
    };
    [each(one_sided), each(odd_category), each(idle_mask_bits), each(overriding_group)].concat()
}

struct Audit<'t> {
    table: &'t Table,
    /// The bits that some category has.
    owned: u64,
    state_of: Vec<Option<usize>>,
}

impl Audit<'_> {
    fn row(&self, row: usize) -> (String, Filter) {
        (quoted(&self.table.names[row]), self.table.filters[row])
    }

    /// The rows that pass `test`, in words; `None` if there is none.
    fn rows_where(&self, test: impl Fn(usize, Filter) -> bool) -> Option<String> {
        let rows: BitSet =
            (0..self.table.filters.len()).filter(|&row| test(row, self.table.filters[row])).collect();
        (!rows.is_empty()).then(|| list(rows.iter().map(|row| self.row(row).0), "and"))
    }

    /// Such a mask is written as what it leaves out, and asks for nobody in particular.
    fn is_all_but_some(&self, mask: u64) -> bool {
        let fills = |all: u64| {
            let left_out = (all & !mask).count_ones();
            let has_every_unowned_bit = mask & !self.owned != 0 && mask | self.owned == all;
            (mask | self.owned) <= all
                && (left_out <= 2 || (has_every_unowned_bit && left_out < mask.count_ones()))
        };
        [16, 32, 64].map(low_bits).into_iter().any(fills)
    }

    /// The bits of a mask that accept nothing, not even a shape with no filter.
    fn idle_bits(&self, mask: u64) -> u64 {
        let default = u64::from(self.table.unfiltered.is_some_and(|filter| filter.category == 1));
        if self.is_all_but_some(mask) { 0 } else { mask & !(self.owned | default) }
    }
}

fn one_sided(audit: &Audit<'_>, row: usize) -> Option<String> {
    let (name, asker) = audit.row(row);
    let refuses = |position: usize, other: Filter| {
        // An empty mask is meant to refuse, and so is a state that drops what its layer accepts.
        let layer = audit.state_of[position].map(|layer| audit.table.filters[layer]);
        let is_meant = other.mask == 0 || layer.is_some_and(|layer| layer.accepts(asker));
        let is_up_to_masks = audit.table.rule().group_override(asker, other).is_none();
        asker.accepts(other) && !other.accepts(asker) && is_up_to_masks && !is_meant
    };
    let refusers = audit.rows_where(refuses).filter(|_| !audit.is_all_but_some(asker.mask))?;
    Some(format!("one-sided: {name} asks for {refusers}, and is refused, so they do not collide."))
}

fn odd_category(audit: &Audit<'_>, row: usize) -> Option<String> {
    let (name, Filter { category, .. }) = audit.row(row);
    match category.count_ones() {
        0 => Some(format!("no category: {name} has the category 0, so no mask can accept it.")),
        1 => None,
        _ => {
            let others =
                audit.rows_where(|_, other| other.category & category != 0 && other.category != category);
            let overlap =
                others.map(|others| format!(", which overlaps the category of {others}")).unwrap_or_default();
            Some(format!(
                "several bits: {name} has the category {category:#X} ({}){overlap}.",
                bit_list(category)
            ))
        }
    }
}

/// Said once, at the first of the rows that have the same idle bits.
fn idle_mask_bits(audit: &Audit<'_>, row: usize) -> Option<String> {
    let idle = audit.idle_bits(audit.table.filters[row].mask);
    let is_alike = |filter: &Filter| audit.idle_bits(filter.mask) == idle;
    if idle == 0 || audit.table.filters[..row].iter().any(is_alike) {
        return None;
    }
    let names = audit.rows_where(|_, filter| is_alike(&filter))?;
    Some(format!(
        "unused mask bits: no category has {} ({idle:#X}), which is in the mask of {names}.",
        bit_list(idle)
    ))
}

fn overriding_group(audit: &Audit<'_>, row: usize) -> Option<String> {
    let (name, filter) = audit.row(row);
    let is_overridden = |position, other| {
        position >= row && audit.table.rule().collides(filter, other) != filter.masks_agree(other)
    };
    let others = audit.rows_where(is_overridden)?;
    let effect =
        if audit.table.rule().collides(filter, filter) { "makes it collide with" } else { "keeps it from" };
    Some(format!(
        "group overrides masks: the group {} of {name} {effect} {others}, against the masks.",
        filter.group
    ))
}
