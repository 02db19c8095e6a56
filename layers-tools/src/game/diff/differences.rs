//! How the settings of one object differ between two recordings.

use crate::game::{BodyType, Game, Object};

/// Each difference is the rest of a sentence that starts with the name of the object. A setting that only one
/// recording has is not a difference.
pub(super) fn differences(game: &Game, old: &Object, new: &Object) -> Vec<String> {
    let mut found = filter_differences(game, old, new);
    let (before, after) = (&old.switches, &new.switches);
    let flags = [
        (Some(old.is_sensor), Some(new.is_sensor), "became a sensor", "is no longer a sensor"),
        (before.is_enabled, after.is_enabled, "was enabled", "was disabled"),
        (
            before.has_contact_events,
            after.has_contact_events,
            "had its events turned on",
            "had its events turned off",
        ),
        (
            before.has_sensor_events,
            after.has_sensor_events,
            "had its sensor events turned on",
            "had its sensor events turned off",
        ),
        (before.is_immovable, after.is_immovable, "became immovable", "is no longer immovable"),
        (before.has_solid_tiles, after.has_solid_tiles, "got solid tiles", "lost its solid tiles"),
        (before.responds, after.responds, "now responds to contacts", "no longer responds to contacts"),
        (
            before.meets_non_dynamic,
            after.meets_non_dynamic,
            "now meets bodies that are not dynamic",
            "no longer meets bodies that are not dynamic",
        ),
    ];
    for (before, after, turned_on, turned_off) in flags {
        found.extend(
            changed(&before, &after).map(|&is_on| if is_on { turned_on } else { turned_off }.to_owned()),
        );
    }
    found.extend(changed(&old.body, &new.body).map(|&body| format!("became {}", BodyType::word(body))));
    found.extend(changed(&before.shape, &after.shape).map(|shape| format!("now has the shape `{shape}`")));
    let others = [
        (changed(&before.collision_types, &after.collision_types).is_some(), "changed its collision types"),
        (changed(&before.solver_groups, &after.solver_groups).is_some(), "changed its solver groups"),
        (changed(&before.shape_filter, &after.shape_filter).is_some(), "changed the filter of its shape"),
        (changed(&before.skips, &after.skips).is_some(), "changed which shapes it skips"),
    ];
    found.extend(others.into_iter().filter(|(differs, _)| *differs).map(|(_, words)| words.to_owned()));
    found
}

/// A game that assigns group indexes at run time uses different indexes in each run.
pub(super) fn have_the_same_group(old: &Object, new: &Object) -> bool {
    let is_handed_out = old.has_many_groups || new.has_many_groups || i32::try_from(old.raw_group).is_err();
    old.raw_group == new.raw_group || (is_handed_out && old.raw_group.signum() == new.raw_group.signum())
}

fn filter_differences(game: &Game, old: &Object, new: &Object) -> Vec<String> {
    let (before, after) = (old.filter, new.filter);
    let mut found = Vec::new();
    if before.category != after.category {
        found.push(format!("changed its category from {:#X} to {:#X}", before.category, after.category));
    }
    for (verb, bits) in [("lost", before.mask & !after.mask), ("gained", after.mask & !before.mask)] {
        if bits != 0 {
            found.push(format!("{verb} {} in its mask", game.bits_in_words(bits)));
        }
    }
    if !have_the_same_group(old, new) {
        found.push(format!("changed its group index from {} to {}", old.raw_group, new.raw_group));
    }
    found
}

/// The new value, if both values are known and they differ.
fn changed<'v, T: PartialEq>(old: &Option<T>, new: &'v Option<T>) -> Option<&'v T> {
    new.as_ref().filter(|&new| old.as_ref().is_some_and(|old| old != new))
}
