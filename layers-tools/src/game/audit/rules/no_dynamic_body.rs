//! The filters let two shapes meet, but the engine does not test their body types against each other.

use indexmap::IndexMap;
use layers_compiler::internal::prose::{abridged, quoted};

use crate::answer::Check;
use crate::game::audit::{Code, Finding};
use crate::game::conditions::{Pair, Reason};
use crate::game::{BodyType, Game, Object, ObjectKind, is_all_but_some};

/// The objects of one kind that have the same body type and flags.
struct Variant<'g> {
    kind: &'g ObjectKind,
    objects: Vec<&'g Object>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    AllShapes,
    /// Only pairs with a sensor. With a layer file, `inactive-pair` reports the solid pairs.
    Sensors,
}

pub fn find(game: &Game, scope: Scope) -> Vec<Finding> {
    // In Arcade, the game's own colliders say which pairs are meant.
    if game.engine.conditions.needs_a_collider {
        return Vec::new();
    }
    let variants = variants(game);
    let owned_bits = game.owned_bits();
    let mut findings = Vec::new();
    for (position, own) in
        variants.iter().enumerate().filter(|(_, own)| own.kind.is_sensor || scope == Scope::AllShapes)
    {
        // Each pair is reported once: under its sensor, or else under its kinematic body.
        let others = variants
            .iter()
            .enumerate()
            .filter(|&(later, other)| (other.rank(), later) > (own.rank(), position));
        let missed: Vec<&Variant<'_>> =
            others.map(|(_, other)| other).filter(|other| is_missed(game, own, other, owned_bits)).collect();
        if !missed.is_empty() {
            findings.push(describe(game, own, &missed));
        }
    }
    findings
}

fn variants(game: &Game) -> Vec<Variant<'_>> {
    let mut variants: IndexMap<_, Variant<'_>> = IndexMap::new();
    for kind in game.shapes() {
        for object in
            kind.objects.iter().filter(|object| object.body.is_some_and(|body| body != BodyType::Dynamic))
        {
            let key =
                (&kind.name, object.body, object.switches.collision_types, object.switches.meets_non_dynamic);
            variants.entry(key).or_insert(Variant { kind, objects: Vec::new() }).objects.push(object);
        }
    }
    variants.into_values().collect()
}

impl Variant<'_> {
    fn is_kinematic(&self) -> bool {
        self.objects[0].body == Some(BodyType::Kinematic)
    }

    fn rank(&self) -> (bool, bool) {
        (!self.kind.is_sensor, !self.is_kinematic())
    }

    /// For shapes with no filter, the labels are more useful than the kind's name `default`.
    fn names(&self, game: &Game) -> Vec<String> {
        if game.is_unfiltered(self.kind) {
            self.objects.iter().map(|object| quoted(object.title())).collect()
        } else {
            vec![quoted(self.kind.title())]
        }
    }
}

/// In every game, the filters let static walls meet each other. So two static bodies count only if each mask
/// lists the category of the other body.
fn is_missed(game: &Game, own: &Variant<'_>, other: &Variant<'_>, owned_bits: u64) -> bool {
    let asks_by_name = |variant: &Variant<'_>| !is_all_but_some(variant.kind.filter.mask, owned_bits);
    let is_asked_for =
        asks_by_name(own) && asks_by_name(other) && own.kind.filter.category != other.kind.filter.category;
    if !own.is_kinematic() && !other.is_kinematic() && !is_asked_for {
        return false;
    }
    let judgement = pair(game, own, other).judge();
    judgement.fails(Check::Bodies) && !judgement.fails(Check::Filters)
}

fn pair<'g>(game: &'g Game, own: &Variant<'g>, other: &Variant<'g>) -> Pair<'g> {
    Pair { game, a: own.objects[0], b: other.objects[0] }
}

fn describe(game: &Game, own: &Variant<'_>, missed: &[&Variant<'_>]) -> Finding {
    let first = pair(game, own, missed[0]);
    let fault = first.judge().faults().find(|fault| fault.check() == Check::Bodies);
    let help = first.describe(fault.unwrap_or(Reason::Unknown(Check::Bodies))).help.unwrap_or_default();
    let distinct = |mut names: Vec<String>| {
        names.sort();
        names.dedup();
        abridged(names)
    };
    let message = format!(
        "the filters let the {} {}{} meet {}, but {} does not report such a pair, because neither body is dynamic",
        own.objects[0].body.map_or("", BodyType::word),
        if own.kind.is_sensor { "sensor " } else { "" },
        distinct(own.names(game)),
        distinct(missed.iter().flat_map(|other| other.names(game)).collect()),
        game.engine.name
    );
    let variants = || std::iter::once(own).chain(missed.iter().copied());
    let locations = variants().flat_map(|variant| &variant.objects).map(|object| object.location.clone());
    Finding::new(
        Code::NoDynamicBody,
        locations,
        message,
        format!("If the two do not need to meet, nothing is wrong. {help}"),
    )
    .about(&variants().map(|variant| variant.kind).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::game::examples::recording;

    fn is_found(engine: &str, masks: [u64; 2], a: Value, b: Value) -> bool {
        find(&recording(engine, &[(2, masks[0], a), (4, masks[1], b)]), Scope::AllShapes).len() == 1
    }

    const BY_NAME: [u64; 2] = [4, 2];
    const OPEN: [u64; 2] = [0xFFFF; 2];

    #[test]
    fn the_right_collision_type_or_a_dynamic_body_is_enough() {
        let with = |hero| is_found("rapier", BY_NAME, json!({ "body": "static", "sensor": true }), hero);
        assert!(with(json!({ "body": "kinematic" })));
        assert!(with(json!({ "body": "kinematic", "active_types": 0xCC0F })));
        assert!(!with(json!({ "body": "kinematic", "active_types": 0x220F })));
        assert!(!with(json!({ "body": "kinematic", "collision_types": true })));
        assert!(!with(json!({ "body": "dynamic" })));
    }

    #[test]
    fn each_engine_has_its_own_rule_and_static_bodies_must_ask_by_name() {
        let sensor = |body| json!({ "body": body, "sensor": true, "meets_non_dynamic": false });
        let solid = |body| json!({ "body": body, "meets_non_dynamic": false });
        assert!(is_found("planck", OPEN, sensor("kinematic"), sensor("kinematic")));
        assert!(is_found("planck", OPEN, solid("kinematic"), solid("static")));
        for (engine, is_missed) in [("cannon", true), ("bullet", true), ("chipmunk", false), ("jolt", false)]
        {
            assert_eq!(is_found(engine, OPEN, sensor("static"), solid("kinematic")), is_missed, "{engine}");
        }
        assert!(is_found("matter", BY_NAME, sensor("static"), solid("static")));
        assert!(!is_found("matter", OPEN, sensor("static"), solid("static")));
    }
}
