//! A signal is connected, and nothing of that kind is on a layer that the area scans.

use layers_compiler::internal::prose::quoted;

use super::context::{Context, Fault, unless_changed};
use super::signals::Signals;
use crate::game::Space;
use crate::game::audit::{Code, Finding};
use crate::game::godot::{PhysicsNode, Property, Role};

/// The layers of one space on which an area can find something.
struct Findable {
    bodies: u32,
    areas: u32,
}

pub fn find(context: &Context<'_>) -> Vec<Finding> {
    let findable = Space::ALL.map(|space| Findable::of(context, space));
    let faults = context.faults(|node| {
        let findable = &findable[node.space as usize];
        let dead = findable.dead_signals(node);
        // A mask of 0 is not reported here. `switched_off` reports it.
        let is_dead = node.role == Role::Area && node.mask() != 0 && dead.any();
        if !is_dead {
            return None;
        }
        Some(Fault { node, cause: &node.configured_at, changed_by: findable.doubt(context, node, dead) })
    });
    let describe = |fault: &Fault<'_>| {
        let dead = findable[fault.node.space as usize].dead_signals(fault.node);
        unless_changed(describe(context, fault, dead), fault.changed_by.as_deref())
    };
    faults.iter().map(describe).collect()
}

impl Findable {
    fn of(context: &Context<'_>, space: Space) -> Self {
        let mut areas = context.layers_of_scripts(space, Some(true));
        for node in context.project.audited_nodes().filter(|node| node.space == space) {
            if matches!(node.role, Role::Area | Role::Unknown) && node.may_be_on(Property::Monitorable) {
                areas |= node.layer();
            }
        }
        Self {
            bodies: context.layers_of(space, Role::is_body) | context.layers_of_scripts(space, Some(false)),
            areas,
        }
    }

    fn dead_signals(&self, area: &PhysicsNode) -> Signals {
        let connected = Signals::of(area);
        Signals {
            bodies: connected.bodies && area.mask() & self.bodies == 0,
            areas: connected.areas && area.mask() & self.areas == 0,
        }
    }

    /// A line or a file that may add something that triggers the signal.
    fn doubt(&self, context: &Context<'_>, area: &PhysicsNode, dead: Signals) -> Option<String> {
        let useful = if dead.bodies { self.bodies } else { 0 } | if dead.areas { self.areas } else { 0 };
        let of_the_mask = area
            .changes_to(Property::Mask, useful)
            .next()
            .map(|change| context.project.in_words(change.cause));
        let kind = (dead.bodies != dead.areas).then_some(dead.areas);
        of_the_mask.or_else(|| context.may_use(area.space, kind, area.mask()))
    }
}

fn describe(context: &Context<'_>, fault: &Fault<'_>, dead: Signals) -> Finding {
    let area = fault.node;
    let missing = match dead {
        Signals { areas: false, .. } => "body",
        Signals { bodies: false, .. } => "monitorable area",
        _ => "body or monitorable area",
    };
    let message = format!(
        "{} has a signal for {} that is never emitted: the node scans {}, where there is no {missing}",
        quoted(&area.location.name),
        dead.in_words(),
        context.layers_in_words(area.space, area.mask())
    );
    let help = "In the mask of the node, tick the layer of the objects that it should detect. Or \
        disconnect the signal.";
    let locations = [fault.cause, &area.location].map(|location| context.project.locate(location));
    let its_other_signal_works = dead != Signals::of(area);
    Finding::new(Code::DeadSignal, locations, message, help)
        .naming([dead.in_words()])
        .only_a_note_if(its_other_signal_works)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, node, said};

    fn found(mask: u32) -> Vec<String> {
        let scene = node("Hero", "CharacterBody2D", "")
            + &node("Trap", "Area2D", &format!("collision_mask = {mask}"))
            + "[connection signal=\"body_entered\" from=\"Trap\" to=\".\" method=\"hurt\"]";
        said(find(&Context::new(&godot(&scene))))
    }

    #[test]
    fn a_signal_is_dead_if_no_body_is_on_a_layer_of_the_mask() {
        assert!(found(1).is_empty());
        assert_eq!(
            found(4),
            ["warning: `Trap` has a signal for bodies that is never emitted: the node scans layer 3 \
                (`enemies`), where there is no body"]
        );
    }
}
