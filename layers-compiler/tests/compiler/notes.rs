//! A check that has to guess gives a note, and a check that is certain gives a warning.

use layers_compiler::internal::{Document, Warnings, run};

use crate::found;

const LAYERS: &str = "layers = { wall = {}, player = {}, coin = {} }\nsets.loot = 'coin'\n";
const TEAMS: &str = "teams = 2\nlayers = { wall = {}, unit.per_team = true, shot.per_team = true }\n";

fn notes(toml: &str) -> Vec<&'static str> {
    let run = run(&Document::new("", toml.as_bytes()), Warnings::Deny);
    assert!(run.compiled.is_some(), "{:?}\n{toml}", found(toml));
    run.problems.notes.iter().map(|note| note.code.as_str()).collect()
}

#[test]
fn each_has_the_level_of_its_certainty_and_lints_can_change_it() {
    let per_team = "layers.unit.per_team = true\npairs.collide.unit = 'unit'";
    for (code, body) in [
        ("suspicious-team", format!("teams = '4'\n{per_team}")),
        ("suspicious-team", format!("teams = 'red, blue'\n{per_team}")),
        ("lost-overlap", format!("{LAYERS}pairs.collide.player = '*'\npairs.overlap.'@loot' = '*'")),
        (
            "lost-overlap",
            format!(
                "{TEAMS}pairs.collide.wall = '*'\npairs.overlap.shot = 'unit'\npairs.same_team.collide.'*' = '*'"
            ),
        ),
        ("redundant-entry", format!("{TEAMS}pairs.collide.wall = '*'\npairs.same_team.ignore.shot = 'unit'")),
        ("redundant-entry", format!("{TEAMS}pairs.collide.'*' = '*'\npairs.same_team.collide.shot = 'unit'")),
        (
            "redundant-entry",
            format!("{LAYERS}pairs.collide.'*' = '*'\nqueries.q = {{ hits = 'wall', ignores = 'coin' }}"),
        ),
        (
            "solid-default-layer",
            "default_layer = 'a'\nlayers = { a.sensor = true, b = {} }\npairs.collide.a = 'b'".to_owned(),
        ),
        (
            "solid-default-layer",
            format!(
                "engine = 'rapier'\ndefault_layer = 'wall'\n{LAYERS}pairs.collide.wall = '*'\npairs.overlap.wall = 'coin'"
            ),
        ),
        (
            "ambiguous-name",
            format!("{LAYERS}sets.coin = ['@loot', 'wall']\npairs.collide.player = ['coin', 'wall']"),
        ),
    ] {
        let default = if body.contains("default_layer") { "" } else { "default_layer = false\n" };
        let toml = format!("{default}{body}\n");
        if ["lost-overlap", "solid-default-layer"].contains(&code) {
            assert!(matches!(&found(&toml)[..], [one] if one.ends_with(code)), "{toml}");
        } else {
            assert_eq!(notes(&toml), [code], "{toml}");
        }
        assert_eq!(notes(&format!("{toml}lints.{code} = 'allow'")), [""; 0]);
        let raised = found(format!("{toml}lints.{code} = 'warn'"));
        assert!(matches!(&raised[..], [one] if one.ends_with(code)), "{raised:?}");
    }
}

#[test]
fn what_is_plainly_meant_is_let_be() {
    let head = format!("default_layer = false\n{LAYERS}");
    assert_eq!(notes(&format!("{head}pairs.collide.'*' = '*'\npairs.ignore.coin = '*'")), [""; 0]);
    assert_eq!(notes(&format!("{head}pairs.collide.player = '*'\npairs.overlap.coin = 'player'")), [""; 0]);
    let misspelt = "engine = 'box2d3'\nlayers = { a.bit = 40, b.bit = 41 }\npairs.collide.a = 'b'";
    assert_eq!(found(misspelt), ["1:10 invalid-value"]);
}
