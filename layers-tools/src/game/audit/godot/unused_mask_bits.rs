//! A layer is scanned, and no scene puts anything on it.

use super::context::{Context, Fault, unless_changed};
use crate::game::Space;
use crate::game::audit::{Code, Finding};
use crate::game::godot::Property;
use crate::game::godot::layers::{layer_bit, layer_id, layer_numbers, picks_layer};

pub fn find(context: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for space in Space::ALL {
        let in_use = context.layers_of(space, |_| true) | context.layers_of_scripts(space, None);
        for number in layer_numbers(!in_use) {
            let finding = scanned_in_vain(context, space, number);
            let unknown_layers = context.may_use(space, None, layer_bit(number));
            findings.extend(finding.map(|finding| unless_changed(finding, unknown_layers.as_deref())));
        }
    }
    findings
}

fn scanned_in_vain(context: &Context<'_>, space: Space, number: u32) -> Option<Finding> {
    let faults = context.faults(|node| {
        let scans_it = node.space == space && node.role.scans() && picks_layer(node.mask(), number);
        if !scans_it {
            return None;
        }
        Some(Fault { node, cause: node.set_at(Property::Mask)?, changed_by: None })
    });
    if faults.is_empty() {
        return None;
    }
    let layer = context.layers_in_words(space, layer_bit(number));
    let message = format!("this node scans {layer}, but no scene puts anything on that layer");
    let help = "Put the objects that this node should find on that layer, or untick the layer in the mask.";
    Some(
        Finding::new(Code::UnusedMaskBits, context.causes(&faults), message, help)
            .naming([layer_id(space, number)])
            .only_a_note_if(true),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, node, said};

    #[test]
    fn an_empty_layer_is_reported_at_its_scanner() {
        let project = godot(&node("Eye", "Area2D", "collision_layer = 3\ncollision_mask = 4"));
        assert_eq!(
            said(find(&Context::new(&project))),
            ["note: this node scans layer 3 (`enemies`), but no scene puts anything on that layer"]
        );
    }
}
