//! A shared group index gives the opposite of what the masks say.

use layers_compiler::internal::prose::abridged;

use crate::game::audit::shared::{group_by, locations, names, pair_key};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind, is_all_but_some};

/// The index that the probes for matter-js and planck print for a filter that has no `group`. The engine
/// treats all such filters as one group.
const MISSING: i32 = i32::MIN;

pub fn find(game: &Game) -> Vec<Finding> {
    let shapes = game.shapes().filter(|shape| shape.filter.group != 0);
    let mut findings = Vec::new();
    for members in group_by(shapes, |shape| shape.filter.group).values() {
        let mut pairs: Vec<[&ObjectKind; 2]> = Vec::new();
        for &a in members {
            pairs.extend(members.iter().filter(|b| is_overridden(game, a, b)).map(|&b| [a, b]));
        }
        if !pairs.is_empty() {
            let verb =
                if game.rule().collides(members[0].filter, members[0].filter) { "meets" } else { "misses" };
            findings.push(describe(game, &pairs).with_pairs(pairs.iter().map(|[a, b]| pair_key(a, verb, b))));
        }
    }
    findings
}

fn is_overridden(game: &Game, a: &ObjectKind, b: &ObjectKind) -> bool {
    game.rule().collides(a.filter, b.filter) != a.filter.masks_agree(b.filter)
}

/// `pairs` has each pair in both orders.
fn describe(game: &Game, pairs: &[[&ObjectKind; 2]]) -> Finding {
    let mut affected: Vec<&ObjectKind> = pairs.iter().map(|[a, _]| *a).collect();
    affected.dedup_by_key(|kind| &kind.name);
    let affected = &affected[..];
    let first = affected[0];
    let outcome = if game.rule().collides(first.filter, first.filter) {
        "collide, although their masks say that they should not"
    } else {
        "pass through each other, although their masks say that they should meet"
    };
    let unordered = pairs.iter().filter(|[a, b]| std::ptr::from_ref(*a) <= std::ptr::from_ref(*b));
    let listed = abridged(unordered.map(|[a, b]| format!("{} with {}", names(&[a]), names(&[b]))).collect());
    let effect = format!("these pairs {outcome}: {listed}");
    if first.filter.group == MISSING {
        let message = format!(
            "their filters have no group field, and the engine treats that as one shared group, so {effect}"
        );
        let help = "Give each filter a group of 0: `group` in matter-js, and `groupIndex` in planck.";
        return Finding::new(Code::GroupOverridesMasks, locations(affected), message, help).about(affected);
    }
    let message = format!("in the group {}, {effect}", first.objects[0].raw_group);
    let help = "A shared group overrides the masks. If you want this result, change the masks to give the \
        same result. If not, use the group index 0.";
    // If the masks accept everything, the game simply uses the group to decide the pair.
    let owned = game.owned_bits();
    let is_plainly_meant =
        game.is_recorded() && affected.iter().all(|shape| is_all_but_some(shape.filter.mask, owned));
    Finding::new(Code::GroupOverridesMasks, locations(affected), message, help)
        .about(affected)
        .only_a_note_if(is_plainly_meant)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{said, table};

    #[test]
    fn only_a_group_that_disagrees_with_the_masks_is_reported() {
        assert!(find(&table("box2d-2", "enemy,2,1,-1 link,4,4,2")).is_empty());
        assert_eq!(
            said(find(&table("box2d-2", "link,4,1,2"))),
            ["warning: in the group 2, these pairs collide, although their masks say that they should not: \
                `link` with `link`"]
        );
    }
}
