//! Something is on a layer with no name, in a project that names its layers.

use layers_compiler::internal::prose::quoted;

use super::context::{Context, Fault, unless_changed};
use crate::game::Space;
use crate::game::audit::{Code, Finding};
use crate::game::godot::Property;
use crate::game::godot::layers::{has_layer, is_nearly_all, layer_id, layer_numbers, picks_layer};

pub fn find(context: &Context<'_>) -> Vec<Finding> {
    let settings = &context.project.settings;
    let mut findings = Vec::new();
    for space in Space::ALL {
        if !settings.names.keys().any(|(named, _)| *named == space) {
            continue;
        }
        let chosen = context.in_play(space).map(|node| node.layer()).filter(|&layer| !is_nearly_all(layer));
        let in_use = chosen.fold(0, |all, layer| all | layer);
        for number in layer_numbers(in_use).filter(|&number| settings.name(space, number).is_none()) {
            let faults = faults_on(context, space, number);
            if !faults.is_empty() {
                findings.push(describe(context, &faults, number));
            }
        }
    }
    findings
}

/// Nodes whose layers no script changes come first.
fn faults_on<'p>(context: &Context<'p>, space: Space, number: u32) -> Vec<Fault<'p>> {
    let mut faults = context.faults(|node| {
        if node.space != space || !picks_layer(node.layer(), number) {
            return None;
        }
        let cause = node.set_at(Property::Layer)?;
        Some(Fault { node, cause, changed_by: context.project.changed_by(node, Property::Layer) })
    });
    faults.sort_by_key(|fault| fault.changed_by.is_some());
    faults
}

fn describe(context: &Context<'_>, faults: &[Fault<'_>], number: u32) -> Finding {
    let first = faults[0].node;
    let mut message = format!("{} is on layer {number}, which has no name", quoted(&first.location.name));
    if !context.in_play(first.space).any(|node| node.role.scans() && has_layer(node.mask(), number)) {
        message += ", and which no scene scans";
    }
    let help = format!(
        "Move the node to the right layer, or give this layer a name in Project Settings, under Layer \
         Names, {} Physics.",
        first.space.word()
    );
    let finding = Finding::new(Code::UnnamedLayer, context.causes(faults), message, help)
        .naming([layer_id(first.space, number)]);
    unless_changed(finding, faults[0].changed_by.as_deref())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, node};

    #[test]
    fn a_node_on_nearly_every_layer_has_not_chosen_the_unnamed_ones() {
        let count = |layer| find(&Context::new(&godot(&node("Bat", "Area2D", layer)))).len();
        assert_eq!([count("collision_layer = 16"), count("collision_layer = 4294967295")], [1, 0]);
    }
}
