//! Queries for character controllers.

use layers_testkit::{TARGETS, random};

use crate::{found, json, said};

#[test]
fn a_mover_finds_what_blocks_it_in_random_games() {
    let mut packed = 0;
    for target in TARGETS {
        for case in (0..60).map(|seed| random::game(seed, target).with_movers(target)) {
            // Each mask takes bits too.
            if case.toml.contains("pack = true")
                && found(&case.toml).iter().any(|it| it.ends_with("categories"))
            {
                continue;
            }
            let output = json(&case.toml);
            case.assert_holds_in(&output);
            packed += usize::from(output["packed"] == true);
        }
    }
    assert!(packed > 40, "{packed}");
}

const GAME: &str = "engine = 'rapier'\ndefault_layer = false\nteams = ['red', 'blue']\n\
    layers = { wall = {}, crate = {}, unit.per_team = true }\npairs.collide.unit = '*'\n\
    pairs.same_team.ignore.unit = 'unit'\nstates.dash = { layer = 'unit', ignores = 'unit' }\n";

#[test]
fn each_team_gets_a_copy_and_ignores_takes_layers_out() {
    let output = json(format!(
        "{GAME}queries.walk = {{ moves = 'unit', ignores = 'crate' }}\nqueries.run.moves = 'dash'"
    ));
    let numbers = |name: &str| ["categoryBits", "maskBits"].map(|key| output["queries"][name][key].clone());
    assert_eq!(["red_walk", "blue_walk", "blue_run"].map(numbers), [[4, 0b1001], [8, 0b101], [8, 0b11]]);
}

#[test]
fn a_wrong_mover_is_told_why() {
    for (query, saying) in [
        ("{ moves = 'wall', hits = 'unit' }", "cannot have both"),
        ("{ moves = 'dahs' }", "Did you mean `dash`?"),
        ("{ moves = '*' }", "one layer or state"),
        ("{ moves = ['wall', 'crate'] }", "`moves`"),
    ] {
        let said = said(format!("{GAME}queries.walk = {query}"));
        assert!(said.contains(saying), "{said}");
    }
}
