//! What an edit did to one node, in words.

use super::matching::{Match, Version};
use crate::diff::Phrase;
use crate::game::Space;
use crate::game::godot::layers::layer_numbers;
use crate::game::godot::{Property, Settings, Shapes, Traits};

/// Each difference is the rest of a sentence that starts with the name of the node, such as "left layer 2".
pub fn differences(old: &Version<'_>, new: &Version<'_>, ids: Match) -> Vec<Phrase> {
    let (old_node, new_node) = (old.node(ids.old), new.node(ids.new));
    let mut found = Vec::new();
    if old.traits[ids.old] == new.traits[ids.new] && Traits::of(old_node) == Traits::of(new_node) {
        return found;
    }
    let has_both_classes = !old_node.class.is_empty() && !new_node.class.is_empty();
    if old_node.is_concave() != new_node.is_concave() && has_both_classes {
        found.push(
            if new_node.is_concave() {
                "now has only concave shapes"
            } else {
                "now has a shape that is not concave"
            }
            .into(),
        );
    }
    if old_node.handler.is_some() != new_node.handler.is_some()
        && !Traits::of(new_node).listens()
        && !Traits::of(old_node).listens()
    {
        found.push(
            format!(
                "{} a handler that no signal calls",
                if new_node.handler.is_some() { "got" } else { "lost" }
            )
            .into(),
        );
    }
    if old_node.class != new_node.class && has_both_classes {
        found.push(Phrase::from("changed from ").name(&*old_node.class).words(" to ").name(&*new_node.class));
    }
    for (property, lost_verb, gained_verb) in
        [(Property::Layer, "left", "joined"), (Property::Mask, "stopped scanning", "started scanning")]
    {
        let (before, after) = (old_node.values.get(property), new_node.values.get(property));
        if before & !after != 0 {
            found.push(layers(lost_verb, &old.project.settings, old_node.space, before & !after));
        }
        if after & !before != 0 {
            found.push(layers(gained_verb, &new.project.settings, new_node.space, after & !before));
        }
    }
    let at_the_start = switches(&Traits::of(old_node), &Traits::of(new_node));
    let in_play = switches(&old.traits[ids.old], &new.traits[ids.new]);
    found.extend(
        in_play
            .iter()
            .filter(|it| !at_the_start.contains(it))
            .map(|it| format!("{it} (by a script or an animation)").into()),
    );
    found.extend(at_the_start.into_iter().map(Phrase::from));
    found
}

fn layers(verb: &str, settings: &Settings, space: Space, bitmask: u32) -> Phrase {
    let layer = |number| match settings.name(space, number) {
        Some(name) => Phrase::from(format!("layer {number} (")).name(name).words(")"),
        None => format!("layer {number}").into(),
    };
    Phrase::from(verb).words(" ").abridged(layer_numbers(bitmask).map(layer).collect())
}

fn switches(old: &Traits, new: &Traits) -> Vec<String> {
    let flags =
        Property::ALL.into_iter().filter(|property| !property.is_a_bitmask() && *property != Property::Shape);
    let changed = flags.filter(|&flag| old.is_on(flag) != new.is_on(flag));
    let mut found: Vec<String> = changed.map(|flag| switch_in_words(flag, new.is_on(flag))).collect();
    if old.shapes != new.shapes {
        let words = match (old.shapes, new.shapes) {
            (Shapes::Disabled, Shapes::Active) => "enabled its shape",
            (_, Shapes::Active) => "got a shape",
            (_, Shapes::Disabled) => "disabled its shape",
            (_, Shapes::Empty) => "has an empty shape node",
            (_, Shapes::Missing) => "lost its shape",
        };
        found.push(words.to_owned());
    }
    found
}

fn switch_in_words(switch: Property, is_on: bool) -> String {
    let started = if is_on { "started" } else { "stopped" };
    match switch {
        Property::BodySignal => format!("{started} listening for bodies"),
        Property::AreaSignal => format!("{started} listening for areas"),
        Property::ReportsContacts => {
            format!("set `max_contacts_reported` {}", if is_on { "above 0" } else { "to 0" })
        }
        Property::MovesItself => format!("{started} moving with `move_and_collide`"),
        Property::Processes => {
            format!("{} `process_mode` Disabled", if is_on { "no longer has" } else { "now has" })
        }
        Property::DisableMode | Property::FreezeMode => format!("changed its `{}`", switch.spellings()[0]),
        _ => format!("turned `{}` {}", switch.spellings()[0], if is_on { "on" } else { "off" }),
    }
}
