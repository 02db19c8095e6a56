//! Group indexes that undo what the masks say.

use super::finding::{Code, Finding, grouped, names, places};
use crate::seen::{Kind, Origin, Seen, is_all_but_some};

/// What the probes for matter-js and planck give for a filter that has no `group`. The engine takes all those as one group.
const MISSING: i32 = i32::MIN;

pub fn overriding(seen: &Seen) -> Vec<Finding> {
    let (rule, owned) = (seen.rule(), seen.owned_bits());
    let finding = |(index, members): (i32, Vec<&Kind>)| {
        let differs =
            |a: &Kind, b: &Kind| rule.collides(a.filter, b.filter) != a.filter.masks_agree(b.filter);
        let affected: Vec<&Kind> =
            members.iter().copied().filter(|a| members.iter().any(|b| differs(a, b))).collect();
        let first = affected.first()?;
        let (does, said) = if rule.collides(first.filter, first.filter) {
            ("collide with", "not")
        } else {
            ("pass through", "meet")
        };
        let effect = format!(
            "shapes of {} {does} each other, although their masks say that they should {said}",
            names(&affected)
        );
        let (message, help) = match index {
            MISSING => (
                format!("their filters have no group, which counts as one shared group, so {effect}"),
                "Give each filter a group of 0: `group` in matter-js, and `groupIndex` in planck.",
            ),
            _ => (
                format!("in the group {}, {effect}", first.sightings[0].group),
                "A shared group overrides the masks. If that is meant, make the masks agree with it. If not, use the group 0.",
            ),
        };
        // With masks that were left open, the group is simply how the game says it.
        let is_plainly_meant = affected.iter().all(|shape| is_all_but_some(shape.filter.mask, owned));
        let finding = Finding::new(Code::GROUP_OVERRIDES_MASKS, places(&affected), message, help);
        Some(finding.only_a_note_if(is_plainly_meant && index != MISSING && seen.origin == Origin::Recording))
    };
    let groups = grouped(seen.shapes().filter(|shape| shape.filter.group != 0), |shape| shape.filter.group);
    groups.into_iter().filter_map(finding).collect()
}
