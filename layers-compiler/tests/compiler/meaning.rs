//! What a file means, and the numbers that are promised for it.

use layers_compiler::{Source, compile};
use layers_testkit::{TARGETS, known, random};
use serde_json::json as value;

use crate::{EVERY_KEY_OF_VERSION_1, found, json};

#[test]
fn random_files_give_their_matrix_in_every_engine() {
    for target in TARGETS {
        let cases = (0..120)
            .map(|seed| random::rules(seed, target))
            .chain([known::platformer(target), known::team_game(target)]);
        cases.for_each(|case| case.assert_holds_in(&json(&case.toml)));
    }
}

/// Version 1 as released. These numbers must never change.
#[test]
fn every_key_of_version_1() {
    let file = EVERY_KEY_OF_VERSION_1;
    assert_eq!(found(file), [""; 0]);
    let filter =
        |category, mask, group| value!({ "categoryBits": category, "maskBits": mask, "groupIndex": group });
    let expected = value!({
        "version": 1, "engine": "box2d-2", "bits": 12, "packed": false,
        "layers": {
            "hull": filter(2, 0b1101, 0),
            "rock": { "categoryBits": 1, "maskBits": 0b101110, "groupIndex": 0, "doc": "Asteroids" },
            "drone": filter(4, 0b11, -2),
            "mine": filter(8, 0b11, -2),
            "beacon": filter(16, 0, 0),
            "debris": filter(32, 0b100001, 0),
        },
        "states": { "hull_cloaked": { "layer": "hull", "categoryBits": 2, "maskBits": 0b1001, "groupIndex": 0 } },
        "groups": {
            "wreck": { "rule": "never", "groupIndex": -3, "step": -1, "instances": 40 },
            "swarm": { "rule": "never", "groupIndex": -2, "step": -1, "instances": 1 },
            "tow": { "rule": "never", "groupIndex": -1, "step": -1, "instances": 1 },
            "dock": { "rule": "always", "groupIndex": 1, "step": 1, "instances": 1 },
        },
        "queries": { "radar": { "categoryBits": 4095, "maskBits": 0b10101 } },
        "sets": { "hostile": ["drone", "mine"], "solid": ["rock", "drone", "mine"] },
        "collides": {
            "hull": ["rock", "drone", "mine"], "rock": ["hull", "drone", "mine", "debris"], "drone": ["hull", "rock"],
            "mine": ["hull", "rock"], "beacon": [], "debris": ["rock", "debris"], },
        "overlaps": { "hull": [], "rock": [], "drone": [], "mine": [], "beacon": [], "debris":  [] },
        "teams": [],
    });
    assert_eq!(json(file), expected);
}

#[test]
fn json_keeps_the_order_declared() {
    let outcome = compile(&Source::new("", "[layers.zebra]\n[layers.ant]\n[layers.moth]\n"));
    let text = outcome.compiled().unwrap().to_json();
    let names: Vec<&str> = text.split('"').filter(|word| ["zebra", "ant", "moth"].contains(word)).collect();
    // Under `layers`, `collides` and `overlaps`.
    assert_eq!(names, ["zebra", "ant", "moth"].repeat(3));
}

#[test]
fn references_find_their_names() {
    let file = r#"
        layers = ["Ignore Raycast", "café"]
        sets.Big-Ones = " IGNORE_raycast "
        pairs.collide."@big ones" = "CAFE\u0301"
    "#;
    assert_eq!(json(file)["collides"], value!({ "Ignore Raycast": ["café"], "café": ["Ignore Raycast"] }));
}

#[test]
fn a_state_leaves_an_always_group_only_to_drop_a_member() {
    let output = json(
        r#"
        layers = ["a", "b", "c"]
        pairs.collide.c = "a"
        groups.both = { rule = "always", members = ["a", "b"] }
        states.without_b = { layer = "a", ignores = "b" }
        states.without_c = { layer = "a", ignores = "c" }
        "#,
    );
    assert_eq!(
        [&output["states"]["without_b"]["groupIndex"], &output["states"]["without_c"]["groupIndex"]],
        [0, 1]
    );
}

#[test]
fn the_spare_bit_is_the_highest_free_one_and_never_bit_0() {
    let file = |engine: &str, max_bits: u32| {
        format!(
            "engine = \"{engine}\"\nmax_bits = {max_bits}\nlayers.a.bit = 1\nlayers.b.bit = \
             {}\nqueries.q.hits = \"*\"",
            max_bits - 1
        )
    };
    assert_eq!(json(file("rapier", 8))["layers"]["a"]["maskBits"], 0x40);
    assert_eq!(json(file("box2d-3", 64))["layers"]["a"]["maskBits"], "0x4000000000000000");
    assert_eq!(json(file("avian", 8))["layers"]["a"]["maskBits"], 0);
    assert_eq!(found(file("chipmunk", 3)), ["5:9 too-many-categories"]);
}

#[test]
fn engines_that_lack_a_group_keep_it_in_the_masks() {
    let file = |engine: &str| {
        format!(
            "engine = \"{engine}\"\nlayers = [\"a\", \"b\"]\npairs.collide.a = \"*\"\ngroups.x = {{ rule = \
             \"never\", members = \"a\", index = -7 }}\ngroups.y = {{ rule = \"always\", members = \"b\" }}"
        )
    };
    for (engine, indexes) in [("planck", [-7, 1]), ("chipmunk", [7, 0]), ("rapier", [0, 0])] {
        let output = json(file(engine));
        assert_eq!([&output["layers"]["a"]["groupIndex"], &output["layers"]["b"]["groupIndex"]], indexes);
        assert_eq!([&output["layers"]["a"]["maskBits"], &output["layers"]["b"]["maskBits"]], [2, 3]);
    }
}

#[test]
fn group_ranges_reach_the_end_of_the_engines_type_and_no_further() {
    for (engine, rule, most) in [
        ("box2d-2", "never", 32768_i64),
        ("box2d-2", "always", 32767),
        ("planck", "never", 1 << 31),
        ("chipmunk", "never", (1 << 31) - 1),
    ] {
        let file = |instances| {
            format!(
                "engine = \"{engine}\"\nlayers.a.collides_with = []\n[groups.g]\nrule = \
                 \"{rule}\"\ninstances = {instances}"
            )
        };
        assert_eq!(json(file(most))["groups"]["g"]["instances"], most);
        assert_eq!(found(file(most + 1)), ["5:13 group-conflict"]);
        assert_eq!(found(file(i64::MAX)), ["5:13 group-conflict"]);
    }
}

#[test]
fn a_states_doc_names_the_group_that_it_carries() {
    let file = r#"
        layers = ["a", "b", "c"]
        pairs.collide.c = "a"
        groups.both = { rule = "always", members = ["a", "b"] }
        states.without_b = { layer = "a", ignores = "b" }
        states.without_c = { layer = "a", ignores = "c" }
    "#;
    let rust = compile(&Source::new("", file)).compiled().unwrap().to_rust();
    let names_the_group = |state: &str| {
        let from_its_doc = rust.split_once(&format!("`{state}`, a state")).unwrap().1;
        from_its_doc.split_once("pub const").unwrap().0.contains("It is a member of the group `both`.")
    };
    assert_eq!(["without_b", "without_c"].map(names_the_group), [false, true]);
}
