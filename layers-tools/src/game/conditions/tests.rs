//! The expected results are what each engine did. The conformance tests check the same with random pairs.

use serde_json::{Value, json};

use super::*;
use crate::game::examples::{recording, table};

/// The verdict, and then each check that fails. Both objects have the keys of `common`, and then their own
/// keys.
fn said(engine: &str, common: Value, a: Value, b: Value) -> String {
    let object = |label: &str, own: Value| {
        let mut keys = json!({ "label": label, "body": "dynamic" });
        for source in [&common, &own] {
            keys.as_object_mut().unwrap().extend(source.as_object().unwrap().clone());
        }
        (1, 0xFFFF, keys)
    };
    let game = recording(engine, &[object("a", a), object("b", b)]);
    let objects: Vec<&Object> = game.objects().collect();
    let judgement = judge(&game, objects[0], objects[1]);
    assert_eq!(judgement.verdict(), judge(&game, objects[1], objects[0]).verdict());
    let faults = judgement.faults().map(|fault| fault.check().word());
    std::iter::once(judgement.verdict().word()).chain(faults).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_failing_check_is_given() {
    let common = json!({ "shape": "edge", "enabled": true, "body": "static", "group": -1 });
    assert_eq!(said("planck", common, json!({}), json!({})), "none shapes bodies filters");
}

#[test]
fn a_sensor_of_box2d_3_needs_both_flags_and_a_contact_needs_one() {
    let common = || json!({ "shape": "circle", "enabled": true, "events": false, "sensor_events": false });
    let zone = || json!({ "sensor": true, "sensor_events": true, "body": "static" });
    assert_eq!(said("box2d-3", common(), zone(), json!({})), "none events");
    assert_eq!(
        said("box2d-3", common(), zone(), json!({ "sensor_events": true, "body": "static" })),
        "overlap"
    );
    assert_eq!(said("box2d-3", common(), json!({}), json!({})), "collide events");
    assert_eq!(said("box2d-3", common(), json!({ "events": true }), json!({})), "collide");
}

#[test]
fn solver_groups_are_a_fault_only_if_nothing_happens() {
    let common = || json!({ "shape": "ball", "enabled": true, "events": false, "solver": ["0x1", "0x2"] });
    assert_eq!(said("rapier", common(), json!({ "events": true }), json!({})), "overlap");
    assert_eq!(said("rapier", common(), json!({}), json!({})), "none filters events");
}

#[test]
fn what_an_older_probe_left_out_is_never_assumed() {
    let old = |engine, a| said(engine, json!({}), a, json!({}));
    for engine in ["box2d-2", "box2d-3", "rapier", "avian", "bullet", "jolt", "cannon", "arcade"] {
        assert_eq!(old(engine, json!({})), "unknown", "{engine}");
    }
    assert_eq!(old("matter", json!({})), "collide");
    assert_eq!(said("planck", json!({ "body": "static" }), json!({}), json!({})), "none bodies");
}

#[test]
fn a_table_can_only_rule_a_pair_out() {
    let game = table("chipmunk", "a,1,2 b,2,1");
    let objects: Vec<&Object> = game.objects().collect();
    assert_eq!(judge(&game, objects[0], objects[1]).verdict(), Verdict::Unknown);
    assert_eq!(judge(&game, objects[0], objects[0]).verdict(), Verdict::None);
}

#[test]
fn objects_with_a_group_each_are_judged_by_their_masks() {
    let limb = |group: i32| (2, 2, json!({ "label": "limb", "body": "dynamic", "group": group }));
    let game = recording("matter", &[limb(-1), limb(-2), limb(-3)]);
    let limb = game.objects().next().unwrap();
    let answer = Pair { game: &game, a: limb, b: limb }.answer();
    assert_eq!(answer.verdict, Verdict::Collide);
    assert!(answer.checks[2].message.ends_with("two objects with the same group index never collide"));
}
