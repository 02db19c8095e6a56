//! One mask accepts a pair and the other mask refuses it, so the two shapes pass through each other.

use std::collections::{BTreeSet, HashMap};

use crate::game::audit::shared::{
    agreeing, categories, group_by, locations, names, pair_key, side_effects, titles,
};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind, is_all_but_some, is_every_bit, single_bits};

use layers_compiler::internal::Filter;

/// Which filters refuse which. An asker is a filter whose mask accepts, and a refuser is a filter whose mask
/// does not. Each number is an index into the list of distinct filters.
struct Refusals {
    refusers_of: Vec<BTreeSet<usize>>,
    askers_of: Vec<BTreeSet<usize>>,
}

/// The refusals that one mask explains.
struct Cause {
    askers: BTreeSet<usize>,
    refusers: BTreeSet<usize>,
    is_the_askers_mask: bool,
}

pub fn find(game: &Game) -> Vec<Finding> {
    // Kinds that differ only in their sensor flag have one mask, and so one cause.
    let kinds_by_filter = group_by(game.shapes(), |shape| shape.filter);
    let kinds_of = |filters: &BTreeSet<usize>| -> Vec<&ObjectKind> {
        filters.iter().flat_map(|&filter| &kinds_by_filter[filter]).copied().collect()
    };
    let filters: Vec<Filter> = kinds_by_filter.keys().copied().collect();
    let mut refusals = Refusals::among(game, &filters);
    let mut findings = Vec::new();
    while let Some(cause) = refusals.take_likeliest_cause() {
        findings.push(describe(
            game,
            &kinds_of(&cause.askers),
            &kinds_of(&cause.refusers),
            cause.is_the_askers_mask,
        ));
    }
    findings
}

impl Refusals {
    fn among(game: &Game, filters: &[Filter]) -> Self {
        let owned = game.owned_bits();
        let accepted = accepted_by_each_bit(filters);
        let mut refusers_of = vec![BTreeSet::new(); filters.len()];
        let mut askers_of = vec![BTreeSet::new(); filters.len()];
        for (asker, &asking) in filters.iter().enumerate() {
            if asking.category == 0 || is_all_but_some(asking.mask, owned) {
                continue;
            }
            for (refuser, &refusing) in filters.iter().enumerate() {
                let is_one_sided = asking.accepts(refusing) && !refusing.accepts(asking);
                let masks_decide = game.rule().group_override(asking, refusing).is_none();
                if is_one_sided && masks_decide && !is_meant(asking, refusing, &accepted) {
                    refusers_of[asker].insert(refuser);
                    askers_of[refuser].insert(asker);
                }
            }
        }
        Self { refusers_of, askers_of }
    }

    /// Removes and returns the refusals of the mask that is involved in the most refusals. That mask is their
    /// most likely cause.
    fn take_likeliest_cause(&mut self) -> Option<Cause> {
        let asker = first_longest(&self.refusers_of)?;
        let refuser = first_longest(&self.askers_of)?;
        let cause = if self.refusers_of[asker].len() >= self.askers_of[refuser].len() {
            Cause {
                askers: [asker].into(),
                refusers: self.refusers_of[asker].clone(),
                is_the_askers_mask: true,
            }
        } else {
            Cause {
                askers: self.askers_of[refuser].clone(),
                refusers: [refuser].into(),
                is_the_askers_mask: false,
            }
        };
        for &asker in &cause.askers {
            for &refuser in &cause.refusers {
                self.refusers_of[asker].remove(&refuser);
                self.askers_of[refuser].remove(&asker);
            }
        }
        Some(cause)
    }
}

/// The index of the first largest set. `None` if all sets are empty.
fn first_longest(sets: &[BTreeSet<usize>]) -> Option<usize> {
    (0..sets.len())
        .rev()
        .filter(|&position| !sets[position].is_empty())
        .max_by_key(|&position| sets[position].len())
}

/// For each bit, the union of the masks of all shapes that have this bit in their category.
fn accepted_by_each_bit(filters: &[Filter]) -> HashMap<u64, u64> {
    let mut accepted = HashMap::new();
    for filter in filters.iter().filter(|filter| !is_every_bit(filter.category)) {
        for bit in single_bits(filter.category) {
            *accepted.entry(bit).or_default() |= filter.mask;
        }
    }
    accepted
}

fn is_meant(asking: Filter, refusing: Filter, accepted: &HashMap<u64, u64>) -> bool {
    let refuses_everything = refusing.mask == 0;
    let is_asked_for_by_every_mask = is_every_bit(refusing.category);
    if refuses_everything || is_asked_for_by_every_mask {
        return true;
    }
    // If another shape with the same bit accepts the pair, then the mask is meant for that shape.
    single_bits(asking.mask & refusing.category).all(|bit| accepted[&bit] & asking.category != 0)
}

fn describe(
    game: &Game,
    askers: &[&ObjectKind],
    refusers: &[&ObjectKind],
    is_the_askers_mask: bool,
) -> Finding {
    let message = format!(
        "{askers} {} {refusers}, but {refusers} {} {askers}, so they pass through each other",
        agreeing(&titles(askers), "accepts", "accept"),
        agreeing(&titles(refusers), "refuses", "refuse"),
        askers = names(askers),
        refusers = names(refusers),
    );
    let mut help = format!(
        "Both masks must agree. If the shapes should meet, add {} to the mask of {}.{} If they should not, remove {} \
         from the mask of {}.{}",
        game.bits_in_words(categories(askers)),
        names(refusers),
        side_effects(
            game,
            refusers,
            |old| Filter { mask: old.mask | categories(askers), ..old },
            [askers, refusers]
        ),
        game.bits_in_words(categories(refusers)),
        names(askers),
        side_effects(
            game,
            askers,
            |old| Filter { mask: old.mask & !categories(refusers), ..old },
            [askers, refusers]
        ),
    );
    if game.is_recorded() {
        help += " If the mask is meant for another shape of that category, play until that shape appears.";
    }
    let suspect_first = if is_the_askers_mask { [askers, refusers] } else { [refusers, askers] };
    Finding::new(Code::OneSided, locations(&suspect_first.concat()), message, help)
        .about(askers)
        .about(refusers)
        .with_pairs(askers.iter().flat_map(|a| refusers.iter().map(|b| pair_key(a, "misses", b))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{said, table};

    #[test]
    fn one_mask_that_refuses_two_shapes_is_one_finding() {
        let found = find(&table("box2d-2", "wall,1,2 coin,2,1 hero,4,2 ghost,8,2"));
        assert_eq!(found[0].locations[0].line, 3);
        assert_eq!(
            said(found),
            ["warning: `hero` and `ghost` accept `coin`, but `coin` refuses `hero` and `ghost`, so they \
                pass through each other"]
        );
    }

    #[test]
    fn some_refusals_are_meant() {
        for (why, rows) in [
            ("an open mask", "hero,2,0xFFFF coin,4,1"),
            ("an empty mask", "hero,2,4 coin,4,0"),
            ("another shape of that category accepts", "hero,2,4 coin,4,2 spent_coin,4,1"),
            ("a group decides", "hero,2,4,1 coin,4,1,1"),
        ] {
            assert!(find(&table("box2d-2", rows)).is_empty(), "{why}");
        }
    }
}
