//! Two shapes: whether they are pushed apart, and whether the game is told.

use layers_compiler::internal::{Engine, EventRule, Overlaps, PairRules};

use super::{Judgement, Reason, Sides, all, any, arcade, bodies, filters};
use crate::answer::Check;
use crate::game::{Game, Object};

pub(super) fn judge(game: &Game, a: &Object, b: &Object) -> Judgement {
    let engine = game.engine;
    let rules = rules_for(engine, a, b);
    let shapes = check_shapes(engine, rules, a, b);
    let filters = filters::check(game, rules, a, b);
    if engine.conditions.needs_a_collider {
        return arcade::judge(a, b, shapes, filters);
    }
    let (mut bodies, mut filters) = if bodies::have_the_static_default_filter(engine, a, b) {
        (Reason::DefaultFilters, Reason::LeftToBodies)
    } else {
        (bodies::check(rules.bodies, a, b), filters)
    };
    let events = check_events(rules.events, a, b);

    let touches = all([shapes.passes(), bodies.passes(), filters.passes()]);
    let is_solid = !passes_through(a) && !passes_through(b);
    let blocks = all([touches, Some(is_solid), bodies::is_one_pushed(a, b), are_solved(engine, a, b)]);
    let reported = all([touches, events.passes()]);
    if let Some(sides) = refusing_solver_groups(a, b)
        && is_solid
        && filters.passes() == Some(true)
    {
        filters = Reason::SolverGroupsRefuse { sides, is_fault: reported == Some(false) };
    }
    if touches == Some(true) && !a.is_sensor && !b.is_sensor && blocks == Some(false) {
        bodies = bodies::why_none_is_pushed(a, b, reported).unwrap_or(bodies);
    }
    Judgement { reasons: [shapes, bodies, filters, events].map(Some), is_query: false, blocks, reported }
}

pub(super) fn rules_for<'e>(engine: &'e Engine, a: &Object, b: &Object) -> &'e PairRules {
    if a.is_sensor || b.is_sensor { &engine.conditions.sensors } else { &engine.conditions.contacts }
}

pub(super) fn passes_through(shape: &Object) -> bool {
    shape.is_sensor || shape.switches.responds == Some(false)
}

pub(super) fn has_no_shape(object: &Object) -> bool {
    object.switches.shape.as_deref() == Some("none")
}

fn check_shapes(engine: &Engine, rules: &PairRules, a: &Object, b: &Object) -> Reason {
    if let Some(sides) = Sides::that(a, b, |shape| shape.switches.is_enabled == Some(false)) {
        return Reason::Disabled(sides);
    }
    if let Some(sides) = Sides::that(a, b, has_no_shape) {
        return Reason::NoShape(sides);
    }
    let has_a_test = match (&a.switches.shape, &b.switches.shape) {
        (Some(a), Some(b)) => Some(!rules.missing_tests.iter().any(|missing| missing.covers(a, b))),
        _ => rules.missing_tests.is_empty().then_some(true),
    };
    let are_enabled = if engine.conditions.can_be_disabled {
        all([a.switches.is_enabled, b.switches.is_enabled])
    } else {
        Some(true)
    };
    Reason::unless(all([has_a_test, are_enabled]), Reason::NoTest)
}

fn check_events(rule: EventRule, a: &Object, b: &Object) -> Reason {
    match rule {
        EventRule::Always => Reason::Pass(Check::Events),
        EventRule::EitherFlag => Reason::unless(
            any([a.switches.has_contact_events, b.switches.has_contact_events]),
            Reason::EventsOff,
        ),
        EventRule::BothSensorFlags => {
            let lacking = Sides::that(a, b, |shape| shape.switches.has_sensor_events == Some(false));
            let have_flags = all([a.switches.has_sensor_events, b.switches.has_sensor_events]);
            Reason::unless(have_flags, Reason::SensorEventsOff(lacking.unwrap_or(Sides::Both)))
        }
    }
}

fn are_solved(engine: &Engine, a: &Object, b: &Object) -> Option<bool> {
    if engine.overlaps != Overlaps::SolverGroups {
        return Some(true);
    }
    Some(a.switches.solver_groups?.masks_agree(b.switches.solver_groups?))
}

fn refusing_solver_groups(a: &Object, b: &Object) -> Option<Sides> {
    filters::refusing_sides(a.switches.solver_groups?, b.switches.solver_groups?)
}
