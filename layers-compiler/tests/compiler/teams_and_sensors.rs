//! Sensors, overlaps, teams and the default layer.

use std::collections::BTreeSet;

use layers_testkit::{TARGETS, Target, known, random, repository};
use serde_json::{Value, json as value};

use crate::{found, json, said};

#[test]
fn random_games_give_what_the_kits_model_does() {
    let mut seen = [0; 5];
    for target in TARGETS {
        for case in (0..160).map(|seed| random::game(seed, target)) {
            let output = json(&case.toml);
            case.assert_holds_in(&output);
            let has_solver_groups = output["layers"][&case.names[0]].get("solverMaskBits").is_some();
            let facts = [
                output["packed"] == true,
                !case.overlap_rules.is_empty(),
                case.default_layer.is_some() && target.unfiltered.0 != 1,
                has_solver_groups && output["packed"] == true,
                case.names.len() > case.layer_count && !case.queries.is_empty(),
            ];
            seen.iter_mut().zip(facts).for_each(|(count, holds)| *count += usize::from(holds));
        }
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}

/// Each layer with each of its partners, and each query with its mask's layers.
fn pairs(output: &Value) -> BTreeSet<String> {
    let rows = ["collides", "overlaps"]
        .into_iter()
        .flat_map(|key| output[key].as_object().into_iter().flatten().map(move |row| (key, row)));
    rows.flat_map(|(key, (name, row))| {
        row.as_array().unwrap().iter().map(move |other| format!("{name} {key} {other}"))
    })
    .collect()
}

#[test]
fn the_teams_example_gives_the_pairs_of_its_hand_written_twin() {
    let twin =
        std::fs::read_to_string(repository().join("testing/released/version-1/files/teams.toml")).unwrap();
    let case = known::team_game(Target::BOX2D);
    assert_eq!(pairs(&json(&case.toml)), pairs(&json(&twin)));
    case.assert_holds_in(&json(twin.replace("version = 1", "version = 2")));
}

const ARENA: &str = r#"version = 2
default_layer = "rock"
teams = ["Red", "blue"]
layers.tank = { per_team = true, doc = "Driven" }
layers.rock = {}
layers.flag = { per_team = true, sensor = true }
pairs.collide.tank = "*"
pairs.same_team.ignore.tank = "flag"
pairs.same_team.overlap.tank = "tank"
states.cloaked = { layer = "tank", ignores = "@blue" }
queries.allies = { hits = ["tank", "rock"], team = "own" }
"#;

#[test]
fn copies_have_the_numbers_of_their_hand_written_twin() {
    let twin = r#"version = 2
        default_layer = "rock"
        layers = { Red_tank.doc = "Driven", blue_tank.doc = "Driven", rock = {}, Red_flag.sensor = true, blue_flag.sensor = true }
        pairs.collide = { Red_tank = ["blue_tank", "rock", "blue_flag"], blue_tank = ["rock", "Red_flag"] }
        pairs.overlap = { Red_tank = "Red_tank", blue_tank = "blue_tank" }
        states.Red_cloaked = { layer = "Red_tank", ignores = ["blue_tank", "blue_flag"] }
        states.blue_cloaked = { layer = "blue_tank", ignores = "blue_tank" }
        queries = { Red_allies.hits = ["Red_tank", "rock"], blue_allies.hits = ["blue_tank", "rock"] }
    "#;
    let (mut output, mut expected) = (json(ARENA), json(twin));
    assert_eq!(output["teams"].take(), value!(["Red", "blue"]));
    expected["teams"].take();
    for (table, of) in [("layers", "tank"), ("layers", "flag"), ("states", "cloaked"), ("queries", "allies")]
    {
        for team in ["Red", "blue"] {
            let entry = output[table][format!("{team}_{of}")].as_object_mut().unwrap();
            assert_eq!([entry.remove("team"), entry.remove("of")], [Some(team.into()), Some(of.into())]);
        }
    }
    assert_eq!(output, expected);
    assert_eq!(
        [&output["layers"]["rock"]["categoryBits"], &output["layers"]["blue_tank"]["categoryBits"]],
        [1, 4]
    );
    assert_eq!(found(ARENA), [""; 0]);
}

#[test]
fn a_mistake_is_one_placed_error_however_many_teams_there_are() {
    for (from, to, expected, help) in [
        ("[\"Red\", \"blue\"]", "1000000000", "3:9 limit", "fewer teams"),
        ("[\"Red\", \"blue\"]", "43", "3:9 limit", "130 layers and states"),
        ("[\"Red\", \"blue\"]", "0", "3:9 invalid-value", "at least one"),
        ("[\"Red\", \"blue\"]", "true", "3:9 invalid-value", "teams = 2"),
        ("\"Red\", ", "\"Blue\", ", "3:18 name-clash", "same name"),
        ("teams = [\"Red\", \"blue\"]", "", "4:28 invalid-value", "needs teams"),
        ("layers.rock = {}", "layers.rock = {}\nlayers.red-flag = {}", "7:8 name-clash", "`Red_flag`"),
        (
            "layers.rock = {}",
            "layers.rock = {}\nlayers.blue_cloaked = {}",
            "11:8 name-clash",
            "`blue_cloaked`",
        ),
        (
            "layers.rock = {}",
            "layers.rock = {}\nqueries.blue_allies.hits = \"*\"",
            "12:9 name-clash",
            "`blue_allies`",
        ),
        ("layers.rock = {}", "layers.rock = {}\nsets.red = \"rock\"", "6:6 name-clash", "name of a team"),
        ("doc = \"Driven\"", "bit = 3", "4:40 invalid-value", "Delete `bit`"),
        ("doc = \"Driven\"", "ignores = \"rok\"", "4:44 unknown-name", "`rock`?"),
        ("per_team = true, doc", "per_teem = true, doc", "4:17 unknown-key", "`per_team`?"),
        ("ignores = \"@blue\"", "ignores = \"blue\"", "10:46 unknown-name", "is a team"),
        ("ignores = \"@blue\"", "ignores = \"blu_flag\"", "10:46 unknown-name", "`blue_flag`?"),
        (
            "\"tank\", ignores = \"@blue\"",
            "\"flag\", only = \"rock\"",
            "10:43 state-widens",
            "its layer `flag`",
        ),
        ("\"own\"", "\"mine\"", "11:52 invalid-value", "\"others\""),
        ("overlap.tank = \"tank\"", "overlap.flag = \"tank\"", "9:32 contradiction", "makes them overlap"),
        ("default_layer = \"rock\"", "default_layer = \"tank\"", "2:17 invalid-value", "not per-team"),
        ("default_layer = \"rock\"", "default_layer = true", "2:17 invalid-value", "write false"),
        ("layers.rock = {}", "layers.rock.bit = 2", "5:19 bit-conflict", "needs bit 0"),
        (
            "layers.rock = {}",
            "layers.rock = {}\nlayers.mud.bit = 0",
            "6:18 bit-conflict",
            "`mud` has `bit = 0`",
        ),
        ("version = 2", "version = 2\nengine = \"avian\"", "10:32 unsupported", "second shape"),
        (
            "version = 2",
            "version = 2\nengine = \"rapier\"",
            "3:17 unsupported",
            "also meet `rock` and `flag`",
        ),
    ] {
        assert!(ARENA.contains(from), "{from}");
        let toml = ARENA.replace(from, to);
        assert_eq!(found(&toml), [expected], "{to}\n{}", said(&toml));
        assert!(said(&toml).contains(help), "{to}\n{}", said(&toml));
    }
}

#[test]
fn a_setting_at_the_end_of_the_file_is_sent_to_the_top() {
    for line in ["teams = [\"red\"]", "teams = 2", "default_layer = \"a\""] {
        for section in ["[pairs.collide]\na = \"a\"", "[queries.q]\nhits = \"a\""] {
            let toml = format!("version = 2\nlayers.a.bit = 0\n{section}\n{line}");
            assert!(
                found(&toml).len() == 1 && said(&toml).contains("top of the file"),
                "{toml}\n{}",
                said(&toml)
            );
        }
    }
}

#[test]
fn plancks_default_mask_must_reach_the_default_layers_partners() {
    let file = |settings: &str, layers| {
        format!(
            "version = 2\nengine = \"planck\"\ndefault_layer = \"l0\"\n{settings}\n{}pairs.collide.l0 = \
             \"*\"",
            crate::numbered_layers(layers)
        )
    };
    assert_eq!(found(file("", 16)), [""; 0]);
    assert!(said(file("", 18)).contains("such a shape would miss `l16` and `l17`"));
    let packed = json(file("pack = true", 40));
    assert!(
        packed["layers"]
            .as_object()
            .unwrap()
            .values()
            .all(|layer| layer["categoryBits"].as_u64().unwrap() & 0xFFFF != 0)
    );
}

#[test]
fn an_always_group_makes_a_pair_meet_and_a_rule_may_still_make_it_overlap() {
    let output = json(
        "version = 2\nlayers = [\"a\", \"b\"]\npairs.overlap.a = \"b\"\ngroups.g = { rule = \"always\", \
         members = \"*\" }",
    );
    assert_eq!([&output["collides"]["a"], &output["overlaps"]["a"]], [&value!(["a", "b"]), &value!(["b"])]);
}
