//! A mask has a bit that is not in the category of any shape.

use crate::game::audit::shared::{agreeing, group_by, locations, names, titles};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind, is_all_but_some, is_every_bit, single_bits};

/// Bits with the same cause are one finding.
#[derive(PartialEq, Eq, Hash)]
struct Cause {
    /// Positions in `Game::kinds`.
    askers: Vec<usize>,
    /// Whether the source code has a constant for the bit. Such a bit belongs to some shape, which may simply
    /// not have appeared during play.
    is_named: bool,
}

pub fn find(game: &Game) -> Vec<Finding> {
    let owned = game.owned_bits();
    let mask_of = |kind: usize| game.kinds[kind].filter.mask;
    let exact_masks: Vec<usize> =
        (0..game.kinds.len()).filter(|&kind| !is_all_but_some(mask_of(kind), owned)).collect();
    let cause_of = |bit: &u64| Cause {
        askers: exact_masks.iter().copied().filter(|&kind| mask_of(kind) & bit != 0).collect(),
        is_named: game.is_recorded() && game.category_names.contains_key(bit),
    };
    let mut findings = Vec::new();
    for (cause, bits) in group_by(single_bits(!bits_in_use(game)), cause_of) {
        let askers: Vec<&ObjectKind> = cause.askers.iter().map(|&kind| &game.kinds[kind]).collect();
        if !askers.is_empty() {
            findings.push(describe(game, &askers, bits.iter().sum()).only_a_note_if(cause.is_named));
        }
    }
    findings
}

/// The categories of shapes, of shapes with no filter, and of queries that a mask must accept.
fn bits_in_use(game: &Game) -> u64 {
    let mut in_use = game.owned_bits();
    for default in game.default_filters().filter(|default| default.category.is_power_of_two()) {
        in_use |= default.category;
    }
    if game.engine.mutual_queries {
        for query in game.queries().filter(|query| !is_every_bit(query.filter.category)) {
            in_use |= query.filter.category;
        }
    }
    in_use
}

fn describe(game: &Game, askers: &[&ObjectKind], bits: u64) -> Finding {
    let message = format!(
        "{} {} {}, which no shape {}",
        names(askers),
        agreeing(&titles(askers), "accepts", "accept"),
        game.bits_in_words(bits),
        if game.is_recorded() { "in the recording has" } else { "has" }
    );
    let first_step = if game.is_recorded() {
        "If such a shape appears later in the game, record until it appears. If not, the shape"
    } else {
        "If a row is missing from the table, add the row. If not, the shape"
    };
    let help = format!("{first_step} may never get its category, or the mask may be out of date.");
    let values = single_bits(bits).map(|bit| format!("{bit:#X}"));
    Finding::new(Code::UnusedMaskBits, locations(askers), message, help).about(askers).naming(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::table;

    #[test]
    fn bits_that_one_mask_has_are_one_finding() {
        let found = find(&table("box2d-2", "wall,2,0xFFFF hero,4,0x32"));
        assert_eq!(found.len(), 1);
        assert!(found[0].message.starts_with("`hero` accepts") && found[0].message.contains("0x30"));
    }

    #[test]
    fn the_bit_of_the_default_filter_or_of_a_query_is_in_use() {
        assert!(find(&table("box2d-3", "hero,2,9 ray,8,2,0,no,query")).is_empty());
    }
}
