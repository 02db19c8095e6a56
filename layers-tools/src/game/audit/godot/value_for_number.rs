//! A node has the bitmask 4, which is layer 3, and its name is the name of layer 4.

use super::context::{Context, Fault, unless_changed};
use super::words::words;
use crate::game::Space;
use crate::game::audit::{Code, Finding};
use crate::game::godot::layers::{layer_bit, layer_numbers};
use crate::game::godot::{PhysicsNode, Property, Role};

/// A node with one of these words in its name is named for what it looks for.
const DETECTOR_WORDS: [&str; 8] =
    ["detector", "detection", "detect", "sensor", "finder", "check", "checker", "scanner"];

pub fn find(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for property in [Property::Layer, Property::Mask] {
        for fault in context.faults(|node| fault_of(context, node, property)) {
            findings.push(describe(context, &fault, property));
        }
    }
    findings
}

fn bitmask(node: &PhysicsNode, property: Property) -> u32 {
    node.values.get(property)
}

fn fault_of<'p>(context: &Context<'p>, node: &'p PhysicsNode, property: Property) -> Option<Fault<'p>> {
    if node.start_write(property).is_some() {
        return None;
    }
    let cause = node.set_at(property)?;
    let name = [words(&node.location.name), words(&node.created_at.name)].concat();
    let is_a_detector =
        node.role == Role::Cast || name.iter().any(|word| DETECTOR_WORDS.contains(&word.as_str()));
    let named_for = if is_a_detector { Property::Mask } else { Property::Layer };
    if property != named_for || !suggests_a_number(context, node.space, &name, bitmask(node, property)) {
        return None;
    }
    Some(Fault { node, cause, changed_by: context.project.changed_by(node, property) })
}

/// Whether `name` has all the words of the layer with the number `bitmask`, and no other word of the layers
/// in `bitmask`.
///
/// For example, `EnemyHitbox` suggests the layer `enemy hitbox`, even if the node is on `enemy` or on `player
/// hitbox`.
fn suggests_a_number(context: &Context<'_>, space: Space, name: &[String], bitmask: u32) -> bool {
    let words_of_layer = |number| context.project.settings.name(space, number).map(words).unwrap_or_default();
    let meant = words_of_layer(bitmask);
    let has_meant_words = !meant.is_empty() && meant.iter().all(|word| name.contains(word));
    let is_exact = name.iter().all(|word| meant.contains(word))
        && layer_numbers(bitmask).all(|number| words_of_layer(number) != meant);
    has_meant_words
        && (is_exact || !layer_numbers(bitmask).flat_map(words_of_layer).any(|word| name.contains(&word)))
}

fn describe(context: &Context<'_>, fault: &Fault<'_>, property: Property) -> Finding {
    let number = bitmask(fault.node, property);
    let message = format!(
        "`{}` has the value {number}, which is {}, and the node's name suggests {}",
        property.spellings()[0],
        context.layers_in_words(fault.node.space, number),
        context.layers_in_words(fault.node.space, layer_bit(number))
    );
    let help = format!(
        "Tick layer {number} in the Inspector. Scenes store layers as a bitmask, so this layer is written as {}.",
        layer_bit(number)
    );
    let finding = Finding::new(Code::ValueForNumber, [context.project.locate(fault.cause)], message, help)
        .naming([property.spellings()[0]]);
    unless_changed(finding, fault.changed_by.as_deref())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, node};

    #[test]
    fn a_detector_is_judged_by_its_mask_and_any_other_node_by_its_layer() {
        let count = |name, property| find(&Context::new(&godot(&node(name, "Area2D", property)))).len();
        assert_eq!(count("Coin", "collision_layer = 4"), 1);
        assert_eq!(count("Coin", "collision_layer = 8\ncollision_mask = 4"), 0);
        assert_eq!(count("CoinDetector", "collision_mask = 4"), 1);
        assert_eq!(count("CoinDetector", "collision_layer = 4"), 0);
    }
}
