//! A shared group index gives the opposite of what the masks say.

use crate::game::audit::shared::{group_by, locations, names};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind, is_all_but_some};

/// The index that the probes for matter-js and planck print for a filter that has no `group`. The engine
/// treats all such filters as one group.
const MISSING: i32 = i32::MIN;

pub fn find(game: &Game) -> Vec<Finding> {
    let shapes = game.shapes().filter(|shape| shape.filter.group != 0);
    let mut findings = Vec::new();
    for members in group_by(shapes, |shape| shape.filter.group).values() {
        let affected: Vec<&ObjectKind> =
            members.iter().copied().filter(|a| members.iter().any(|b| is_overridden(game, a, b))).collect();
        if !affected.is_empty() {
            findings.push(describe(game, &affected));
        }
    }
    findings
}

fn is_overridden(game: &Game, a: &ObjectKind, b: &ObjectKind) -> bool {
    game.rule().collides(a.filter, b.filter) != a.filter.masks_agree(b.filter)
}

fn describe(game: &Game, affected: &[&ObjectKind]) -> Finding {
    let first = affected[0];
    let outcome = if game.rule().collides(first.filter, first.filter) {
        "collide with each other, although their masks say that they should not"
    } else {
        "pass through each other, although their masks say that they should meet"
    };
    let effect = format!("shapes of {} {outcome}", names(affected));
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
            ["warning: in the group 2, shapes of `link` collide with each other, although their masks say \
                that they should not"]
        );
    }
}
