//! Scenery that was left where Godot puts every new node.

use std::collections::BTreeMap;

use layers_compiler::internal::prose::{abridged, quoted};

use super::survey::{Survey, numbers, unless_changed, value, words};
use crate::audit::finding::agreeing;
use crate::audit::{Code, Finding};
use crate::godot::{Object, Property, Role, Space};

const ACTORS: [&str; 12] = [
    "player",
    "hero",
    "character",
    "actor",
    "entity",
    "unit",
    "enemy",
    "npc",
    "mob",
    "monster",
    "creature",
    "ally",
];
const SCENERY: [&str; 9] =
    ["world", "wall", "ground", "terrain", "level", "environment", "floor", "solid", "obstacle"];

/// One finding for each scene.
pub fn left_on_layer_1(survey: &Survey<'_>) -> Vec<Finding> {
    Space::ALL.into_iter().flat_map(|space| in_space(survey, space).unwrap_or_default()).collect()
}

fn in_space(survey: &Survey<'_>, space: Space) -> Option<Vec<Finding>> {
    let name = survey.project.settings.name(space, 1)?;
    let name_words = words(name);
    let has_any = |list: &[&str]| name_words.iter().any(|word| list.contains(&word.as_str()));
    if !has_any(&ACTORS) || has_any(&SCENERY) {
        return None;
    }
    let is_scenery =
        |object: &Object| object.space == space && object.role == Role::Scenery && object.has_shape;
    let elsewhere = survey.in_play(space).filter(|it| is_scenery(it) && it.is_a_place() && it.layer & 1 == 0);
    let count_on = |number| elsewhere.clone().filter(|it| it.layer & value(number) != 0).count();
    let usual = numbers(elsewhere.clone().fold(0, |all, it| all | it.layer))
        .max_by_key(|&number| count_on(number))?;

    // A static body may well be an actor, such as a shopkeeper.
    let is_an_actor =
        |object: &Object| words(&object.made_at.name).iter().any(|word| name_words.contains(word));
    let is_sure = |object: &Object| !object.may_change(Property::Layer);
    let was_left =
        |object: &Object| is_scenery(object) && object.layer_set_at.is_none() && !is_an_actor(object);
    let mut by_scene = BTreeMap::<_, Vec<_>>::new();
    for (spot, object) in survey.blamed(|object| was_left(object).then_some(&object.made_at), is_sure) {
        by_scene.entry((survey.project.file_of(spot), is_sure(object))).or_default().push((spot, object));
    }
    let [first, usual] = [1, value(usual)].map(|bits| survey.layers_in_words(space, bits));
    let findings = by_scene.into_values().map(|left| {
        let mut names = Vec::from_iter(left.iter().map(|(spot, _)| quoted(&spot.name)));
names.dedup();
        let (was, it) = (agreeing(&names, "was", "were"), agreeing(&names, "it", "them"));
let names = abridged(names);
        let message = format!(
            "{names} {was} left on {first}, so what looks for {} finds {it}, and what scans only {usual} does not",
            quoted(name)
        );
        let help = format!("Under Collision, move {it} to {usual}, where most other scenery is.");
        let finding = Finding::new(Code::LEFT_ON_LAYER_1, left.iter().map(|(spot, _)| survey.place(spot)), message, help);
        unless_changed(finding, survey.project.changed_by(left[0].1, Property::Layer))
    });
    Some(findings.collect())
}
