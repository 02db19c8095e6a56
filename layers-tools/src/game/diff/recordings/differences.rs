//! How the settings of one object differ between two recordings.

use crate::diff::Phrase;
use crate::game::{Game, Object};

/// A setting that only one recording has is not a difference.
pub fn are_the_same(old: &Object, new: &Object) -> bool {
    (old.filter.category, old.filter.mask) == (new.filter.category, new.filter.mask)
        && have_the_same_group(old, new)
        && other_differences(old, new).is_empty()
}

/// How little two variants have in common, as a key to sort by.
pub fn distance(a: &Object, b: &Object) -> impl Ord + use<> {
    (
        a.filter.category != b.filter.category,
        a.title() != b.title(),
        other_differences(a, b).len() + usize::from(!have_the_same_group(a, b)),
        (a.filter.mask ^ b.filter.mask).count_ones(),
    )
}

/// A game that assigns group indexes at run time uses different indexes in each run.
pub fn have_the_same_group(old: &Object, new: &Object) -> bool {
    let is_an_address = |object: &Object| i32::try_from(object.raw_group).is_err();
    let is_handed_out =
        old.has_many_groups || new.has_many_groups || (is_an_address(old) && is_an_address(new));
    old.raw_group == new.raw_group || (is_handed_out && old.raw_group.signum() == new.raw_group.signum())
}

/// Each difference is the rest of a sentence that starts with the name of the object.
pub fn differences(game: &Game, old: &Object, new: &Object) -> Vec<Phrase> {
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
    found.into_iter().map(Phrase::from).chain(other_differences(old, new)).collect()
}

fn other_differences(old: &Object, new: &Object) -> Vec<Phrase> {
    let (before, after) = (&old.switches, &new.switches);
    let mut found: Vec<Phrase> = Vec::new();
    let flags = [
        (Some(old.is_sensor), Some(new.is_sensor), "became a sensor", "stopped being a sensor"),
        (before.is_enabled, after.is_enabled, "became enabled", "became disabled"),
        (before.has_contact_events, after.has_contact_events, "turned events on", "turned events off"),
        (
            before.has_sensor_events,
            after.has_sensor_events,
            "turned sensor events on",
            "turned sensor events off",
        ),
        (before.is_immovable, after.is_immovable, "became immovable", "stopped being immovable"),
        (before.has_solid_tiles, after.has_solid_tiles, "got solid tiles", "lost its solid tiles"),
        (before.responds, after.responds, "started to respond to contacts", "stopped responding to contacts"),
        (Some(before.tests_no_masks), Some(after.tests_no_masks), "lost its filter", "got a filter"),
        (
            before.meets_non_dynamic,
            after.meets_non_dynamic,
            "started to meet bodies that are not dynamic",
            "stopped meeting bodies that are not dynamic",
        ),
    ];
    for (before, after, turned_on, turned_off) in flags {
        found
            .extend(changed(&before, &after).map(|&is_on| if is_on { turned_on } else { turned_off }.into()));
    }
    found.extend(changed(&old.body, &new.body).map(|body| format!("became {}", body.word()).into()));
    found
        .extend(changed(&before.shape, &after.shape).map(|shape| Phrase::from("got the shape ").name(shape)));
    let others = [
        (changed(&before.collision_types, &after.collision_types).is_some(), "changed its collision types"),
        (changed(&before.solver_groups, &after.solver_groups).is_some(), "changed its solver groups"),
        (changed(&before.shape_filter, &after.shape_filter).is_some(), "changed the filter of its shape"),
        (changed(&before.skips, &after.skips).is_some(), "changed which shapes it skips"),
    ];
    found.extend(others.into_iter().filter(|(differs, _)| *differs).map(|(_, words)| words.into()));
    found
}

/// The new value, if both values are known and they differ.
fn changed<'v, T: PartialEq>(old: &Option<T>, new: &'v Option<T>) -> Option<&'v T> {
    new.as_ref().filter(|&new| old.as_ref().is_some_and(|old| old != new))
}

/// Forgets each setting that only one of the two has, because it cannot be compared. Returns whether there was one.
pub fn keep_shared_settings(old: &mut Object, new: &mut Object) -> bool {
    fn share<T>(old: &mut Option<T>, new: &mut Option<T>) -> bool {
        let is_one_sided = old.is_some() != new.is_some();
        if is_one_sided {
            (*old, *new) = (None, None);
        }
        is_one_sided
    }
    let (before, after) = (&mut old.switches, &mut new.switches);
    [
        share(&mut old.body, &mut new.body),
        share(&mut old.colliders, &mut new.colliders),
        share(&mut before.shape, &mut after.shape),
        share(&mut before.is_enabled, &mut after.is_enabled),
        share(&mut before.has_contact_events, &mut after.has_contact_events),
        share(&mut before.has_sensor_events, &mut after.has_sensor_events),
        share(&mut before.collision_types, &mut after.collision_types),
        share(&mut before.solver_groups, &mut after.solver_groups),
        share(&mut before.meets_non_dynamic, &mut after.meets_non_dynamic),
        share(&mut before.responds, &mut after.responds),
        share(&mut before.shape_filter, &mut after.shape_filter),
        share(&mut before.is_immovable, &mut after.is_immovable),
        share(&mut before.skips, &mut after.skips),
    ]
    .contains(&true)
}
