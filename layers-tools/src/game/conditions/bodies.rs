//! The check of the body types.

use layers_compiler::internal::{BodyRule, Engine};

use super::{Reason, Sides, all, any};
use crate::game::{BodyType, Object};

/// Rapier's default: a dynamic body with any body.
pub const DEFAULT_COLLISION_TYPES: u16 = 0b1111;

/// One constant of Rapier's `ActiveCollisionTypes`.
pub(super) struct CollisionType {
    pub name: &'static str,
    bits: u16,
}

impl CollisionType {
    pub(super) fn between(a: BodyType, b: BodyType) -> Self {
        use BodyType::{Dynamic, Kinematic, Static};
        let (name, bits) = match (a, b) {
            (Dynamic, Dynamic) => ("DYNAMIC_DYNAMIC", 0x0001),
            (Dynamic, Static) | (Static, Dynamic) => ("DYNAMIC_FIXED", 0x0002),
            (Dynamic, Kinematic) | (Kinematic, Dynamic) => ("DYNAMIC_KINEMATIC", 0x000C),
            (Static, Static) => ("FIXED_FIXED", 0x0020),
            (Kinematic, Static) | (Static, Kinematic) => ("KINEMATIC_FIXED", 0x2200),
            (Kinematic, Kinematic) => ("KINEMATIC_KINEMATIC", 0xCC00),
        };
        Self { name, bits }
    }
}

pub(super) fn check(rule: BodyRule, a: &Object, b: &Object) -> Reason {
    if has_no_body(a) && has_no_body(b) {
        return Reason::NoBodies;
    }
    let has_the_flag = any([a.switches.meets_non_dynamic, b.switches.meets_non_dynamic]);
    let are_both_static = all([is(a, BodyType::Static), is(b, BodyType::Static)]);
    let are_not_both_static = are_both_static.map(|both| !both);
    let is_tested = match rule {
        BodyRule::Any => Some(true),
        // Only Avian sets this flag here. It marks a collider that has no body.
        BodyRule::NotBothStatic => any([are_not_both_static, Some(has_the_flag == Some(true))]),
        BodyRule::OneDynamic => is_one_dynamic(a, b),
        BodyRule::OneActive => any([is_one_dynamic(a, b), has_the_flag]),
        BodyRule::OneDynamicOrKinematicWithSensor => any([
            is_one_dynamic(a, b),
            all([is(a, BodyType::Kinematic), Some(b.is_sensor)]),
            all([is(b, BodyType::Kinematic), Some(a.is_sensor)]),
            all([are_not_both_static, has_the_flag]),
        ]),
        BodyRule::CollisionTypes => have_the_collision_type(a, b),
    };
    Reason::unless(is_tested, Reason::BodyTypes(rule))
}

pub(super) fn is_one_dynamic(a: &Object, b: &Object) -> Option<bool> {
    any([is(a, BodyType::Dynamic), is(b, BodyType::Dynamic)])
}

pub(super) fn is_one_pushed(a: &Object, b: &Object) -> Option<bool> {
    any([a, b].map(|shape| all([is(shape, BodyType::Dynamic), Some(!shape.switches.is_massless)])))
}

/// For two solid shapes that touch and do not block.
pub(super) fn why_none_is_pushed(a: &Object, b: &Object, reported: Option<bool>) -> Option<Reason> {
    let massless = Sides::that(a, b, |shape| shape.switches.is_massless).map(Reason::Massless);
    let bodiless = if reported == Some(false) { Sides::that(a, b, has_no_body) } else { None };
    massless.or(bodiless.map(Reason::NoBody))
}

/// Only the probe for Avian prints both of these keys.
fn has_no_body(shape: &Object) -> bool {
    shape.switches.responds == Some(false) && shape.switches.meets_non_dynamic == Some(true)
}

pub(super) fn have_the_static_default_filter(engine: &Engine, a: &Object, b: &Object) -> bool {
    let has_it = |shape: &Object| engine.unfiltered_static == Some(shape.filter);
    has_it(a) && has_it(b) && is_one_dynamic(a, b) == Some(false)
}

fn is(shape: &Object, body: BodyType) -> Option<bool> {
    shape.body.map(|own| own == body)
}

fn have_the_collision_type(a: &Object, b: &Object) -> Option<bool> {
    let needed = CollisionType::between(a.body?, b.body?).bits;
    any([a, b].map(|shape| shape.switches.collision_types.map(|types| types & needed != 0)))
}
