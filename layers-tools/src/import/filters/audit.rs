//! What may be wrong with a game's own numbers.

use layers_compiler::internal::BitSet;
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{DEFAULT_ENGINE, Filter, low_bits};

use super::table::Table;
use crate::number::bit_list;

pub fn findings(table: &Table) -> Vec<String> {
    let owned = table.filters.iter().fold(0, |all, filter| all | filter.category);
    let audit = Audit { table, owned };
    let each = |check: fn(&Audit<'_>, usize) -> Option<String>| {
        (0..table.filters.len()).filter_map(|row| check(&audit, row)).collect::<Vec<_>>()
    };
    [each(one_sided), each(odd_category), each(idle_mask_bits), each(overriding_group)].concat()
}

struct Audit<'t> {
    table: &'t Table,
    /// The bits that some category has.
    owned: u64,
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

    /// Such a mask is an engine's default, and asks for nobody in particular.
    fn is_all_ones(&self, mask: u64) -> bool {
        [16, 32, 64].map(low_bits).contains(&mask) && self.owned & !mask == 0
    }
}

fn one_sided(audit: &Audit<'_>, row: usize) -> Option<String> {
    let (name, asker) = audit.row(row);
    let refuses = |_, other: Filter| {
        asker.accepts(other) && !other.accepts(asker) && DEFAULT_ENGINE.group_override(asker, other).is_none()
    };
    let refusers = audit.rows_where(refuses).filter(|_| !audit.is_all_ones(asker.mask))?;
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

fn idle_mask_bits(audit: &Audit<'_>, row: usize) -> Option<String> {
    let (name, Filter { mask, .. }) = audit.row(row);
    let idle = mask & !audit.owned;
    (idle != 0 && !audit.is_all_ones(mask)).then(|| {
        format!(
            "unused mask bits: the mask of {name} has {} ({idle:#X}), which no category has.",
            bit_list(idle)
        )
    })
}

fn overriding_group(audit: &Audit<'_>, row: usize) -> Option<String> {
    let (name, filter) = audit.row(row);
    let is_overridden = |position, other| {
        position >= row && DEFAULT_ENGINE.collides(filter, other) != filter.masks_agree(other)
    };
    let others = audit.rows_where(is_overridden)?;
    let effect = if filter.group > 0 { "makes it collide with" } else { "keeps it from" };
    Some(format!(
        "group overrides masks: the group {} of {name} {effect} {others}, against the masks.",
        filter.group
    ))
}
