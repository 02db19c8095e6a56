//! Some level geometry is still on the default layer 1, although layer 1 is named after an actor and the
//! other level geometry is on another layer.

use std::collections::BTreeMap;

use layers_compiler::internal::prose::{abridged, quoted};

use super::context::{Context, Fault, unless_changed};
use super::words::words;
use crate::game::Space;
use crate::game::audit::shared::agreeing;
use crate::game::audit::{Code, Finding};
use crate::game::godot::layers::{has_layer, layer_bit, layer_numbers};
use crate::game::godot::{PhysicsNode, Property, Role};

const ACTOR_WORDS: [&str; 12] = [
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
const SCENERY_WORDS: [&str; 9] =
    ["world", "wall", "ground", "terrain", "level", "environment", "floor", "solid", "obstacle"];

/// One finding for each scene.
pub fn find(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for space in Space::ALL {
        let Some(layer_name) = context.project.settings.name(space, 1).filter(|name| names_an_actor(name))
        else {
            continue;
        };
        if actor_treats_layer_1_as_scenery(context, space, layer_name) {
            continue;
        }
        let Some(usual_layer) = usual_layer_of_scenery(context, space) else { continue };
        let mut by_scene: BTreeMap<_, Vec<Fault<'_>>> = BTreeMap::new();
        for fault in faults_in(context, space, layer_name) {
            let is_sure = fault.changed_by.is_none();
            by_scene.entry((context.project.file_of(fault.cause), is_sure)).or_default().push(fault);
        }
        findings.extend(by_scene.values().map(|faults| describe(context, faults, layer_name, usual_layer)));
    }
    findings
}

fn names_an_actor(layer_name: &str) -> bool {
    let words = words(layer_name);
    let has_one_of = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    has_one_of(&ACTOR_WORDS) && !has_one_of(&SCENERY_WORDS)
}

/// Whether the actor scans layer 1 and is not on it. The name of the layer is then out of date, or means
/// "what the actor hits".
fn actor_treats_layer_1_as_scenery(context: &Context<'_>, space: Space, layer_name: &str) -> bool {
    let layer_words = words(layer_name);
    let bodies = context.in_play(space).filter(|node| matches!(node.role, Role::Character | Role::Rigid));
    let (named, others): (Vec<&PhysicsNode>, Vec<&PhysicsNode>) =
        bodies.partition(|node| words(&node.location.name).iter().any(|word| layer_words.contains(word)));
    let actors = if named.is_empty() { others } else { named };
    actors.iter().any(|actor| has_layer(actor.mask(), 1))
        && !actors.iter().any(|actor| has_layer(actor.layer(), 1))
}

fn is_solid_scenery(node: &PhysicsNode) -> bool {
    node.role == Role::Scenery && node.has_shape()
}

/// The number of the layer, other than layer 1, that has the most level geometry.
fn usual_layer_of_scenery(context: &Context<'_>, space: Space) -> Option<u32> {
    let scenery = context.in_play(space).filter(|node| is_solid_scenery(node) && node.is_configured_here());
    let bitmasks: Vec<u32> = scenery.map(|node| node.layer()).filter(|&layer| !has_layer(layer, 1)).collect();
    let in_use = bitmasks.iter().fold(0, |all, bitmask| all | bitmask);
    layer_numbers(in_use)
        .max_by_key(|&number| bitmasks.iter().filter(|&&bitmask| has_layer(bitmask, number)).count())
}

fn faults_in<'p>(context: &Context<'p>, space: Space, layer_name: &str) -> Vec<Fault<'p>> {
    let layer_words = words(layer_name);
    context.faults(|node| {
        if node.space != space
            || !is_solid_scenery(node)
            || node.set_at(Property::Layer).is_some()
            || node.layer() != 1
        {
            return None;
        }
        // A static body may well be an actor, such as a shopkeeper.
        if words(&node.created_at.name).iter().any(|word| layer_words.contains(word)) {
            return None;
        }
        Some(Fault {
            node,
            cause: &node.created_at,
            changed_by: context.project.changed_by(node, Property::Layer),
        })
    })
}

fn describe(context: &Context<'_>, faults: &[Fault<'_>], layer_name: &str, usual_layer: u32) -> Finding {
    let space = faults[0].node.space;
    let usual = context.layers_in_words(space, layer_bit(usual_layer));
    let mut names: Vec<String> = faults.iter().map(|fault| quoted(&fault.cause.name)).collect();
    names.dedup();
    let was = agreeing(&names, "was", "were");
    let it = agreeing(&names, "it", "them");
    let message = format!(
        "{} {was} left on {}. So a node that scans for {} finds {it}, and a node that scans only {usual} does not",
        abridged(names),
        context.layers_in_words(space, layer_bit(1)),
        quoted(layer_name)
    );
    let help = format!("Under Collision, move {it} to {usual}, where most of the other level geometry is.");
    let finding = Finding::new(Code::LeftOnLayer1, context.causes(faults), message, help);
    unless_changed(finding, faults[0].changed_by.as_deref())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, node};

    #[test]
    fn a_door_is_reported_but_not_a_static_body_that_is_named_for_the_layer() {
        let count = |name| {
            let scene = node("Wall", "StaticBody2D", "collision_layer = 2") + &node(name, "StaticBody2D", "");
            find(&Context::new(&godot(&scene))).len()
        };
        assert_eq!([count("Door"), count("PlayerStatue")], [1, 0]);
    }
}
