//! In Godot Physics, an area that is not monitorable misses static bodies and tiles.

use layers_compiler::internal::prose::quoted;

use super::context::{Context, Fault, unless_changed};
use crate::game::audit::{Code, Finding};
use crate::game::godot::layers::is_nearly_all;
use crate::game::godot::{PhysicsNode, Property, Role};

pub fn find(context: &Context<'_>) -> Vec<Finding> {
    context.faults(|node| fault_of(context, node)).iter().map(|fault| describe(context, fault)).collect()
}

fn fault_of<'p>(context: &Context<'p>, area: &'p PhysicsNode) -> Option<Fault<'p>> {
    let project = context.project;
    if area.is_on(Property::Monitorable) {
        return None;
    }
    let cause = area.set_at(Property::Monitorable)?;
    let has_a_chosen_mask = area.set_at(Property::Mask).is_some() && !is_nearly_all(area.mask());
    let waits_for_scenery =
        area.is_on(Property::BodySignal) && has_a_chosen_mask && scanned_for_scenery(context, area) != 0;
    if !waits_for_scenery || !project.settings.has_godot_physics(area.space) {
        return None;
    }
    let changed_by =
        project.changed_by(area, Property::Monitorable).or(project.changed_by(area, Property::Mask));
    Some(Fault { node: area, cause, changed_by })
}

/// The layers in the area's mask that have only level geometry on them.
fn scanned_for_scenery(context: &Context<'_>, area: &PhysicsNode) -> u32 {
    let scenery = context.layers_of(area.space, |role| role == Role::Scenery);
    let others = context.layers_of(area.space, |role| role != Role::Scenery);
    area.mask()
        & scenery
        & !others
        & !context.layers_of_animatable_bodies(area.space)
        & !context.layers_of_scripts(area.space, None)
}

fn describe(context: &Context<'_>, fault: &Fault<'_>) -> Finding {
    let area = fault.node;
    let message = format!(
        "{} scans {}, but misses the static bodies and tiles there, because Monitorable is off",
        quoted(&area.location.name),
        context.layers_in_words(area.space, scanned_for_scenery(context, area))
    );
    let help = "Tick Monitorable. To hide this area from other areas, clear its layer instead.";
    let finding = Finding::new(Code::Unmonitorable, [context.project.locate(fault.cause)], message, help);
    unless_changed(finding, fault.changed_by.as_deref())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, node};

    #[test]
    fn only_a_layer_with_nothing_but_scenery_counts() {
        let count = |class| {
            let scene = node("Target", class, "collision_layer = 2")
                + &node("Bullet", "Area2D", "collision_mask = 2\nmonitorable = false")
                + "[connection signal=\"body_entered\" from=\"Bullet\" to=\".\" method=\"burst\"]";
            find(&Context::new(&godot(&scene))).len()
        };
        assert_eq!([count("StaticBody2D"), count("CharacterBody2D")], [1, 0]);
    }
}
