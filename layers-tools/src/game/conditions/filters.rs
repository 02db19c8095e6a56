//! The check of the masks and the groups of two shapes.

use layers_compiler::internal::{EventRule, Filter, GroupRule, PairRules};

use super::{Reason, Sides};
use crate::answer::Check;
use crate::game::{Game, Object};

pub(super) fn check(game: &Game, rules: &PairRules, a: &Object, b: &Object) -> Reason {
    let refusing = refusing_sides(a.filter, b.filter);
    // If each object has its own group index, most pairs of these objects do not share a group.
    let group = if may_share_a_group(a, b) { None } else { game.rule().group_override(a.filter, b.filter) };
    match (group, refusing) {
        (Some(GroupRule::Never), _) => Reason::GroupNever,
        (Some(GroupRule::Always), _) => {
            blind_sensors(rules, a, b).map_or(Reason::GroupAlways, Reason::SensorMaskRefuses)
        }
        (None, Some(sides)) => Reason::MasksRefuse(sides),
        (None, None) if game.engine.conditions.has_shape_filters => check_shape_filters(a, b),
        (None, None) => Reason::Pass(Check::Filters),
    }
}

/// Whether some pairs of the recorded objects may share a group index, while other pairs do not.
pub(super) fn may_share_a_group(a: &Object, b: &Object) -> bool {
    (a.has_many_groups || b.has_many_groups) && a.filter.group.signum() == b.filter.group.signum()
}

/// The sides whose mask does not accept the other side.
pub(super) fn refusing_sides(a: Filter, b: Filter) -> Option<Sides> {
    Sides::of(!a.accepts(b), !b.accepts(a))
}

/// In Box2D 3, a sensor searches for shapes with its mask before the engine tests the group. Returns the
/// sensors whose mask refuses the other shape.
fn blind_sensors(rules: &PairRules, a: &Object, b: &Object) -> Option<Sides> {
    let sees = |sensor: &Object, other: &Object| sensor.is_sensor && sensor.filter.accepts(other.filter);
    let is_missed = rules.events == EventRule::BothSensorFlags && !sees(a, b) && !sees(b, a);
    if is_missed { Sides::of(a.is_sensor, b.is_sensor) } else { None }
}

fn check_shape_filters(a: &Object, b: &Object) -> Reason {
    match a.switches.shape_filter.zip(b.switches.shape_filter) {
        Some((a, b)) => refusing_sides(a, b).map_or(Reason::Pass(Check::Filters), Reason::ShapeFiltersRefuse),
        None => Reason::Unknown(Check::Filters),
    }
}
