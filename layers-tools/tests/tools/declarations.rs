//! The edits that make and change states, queries, sets, groups, teams and settings.

use layers_compiler::internal::{Document, ENGINES, Response, Warnings, run};
use layers_tools::edit::{self, Field, NameKind, New, Setting, Teams};

use crate::edits::after;

const TOP: &str = "version = 2\ndefault_layer = false\n";
const LAYERS: &str = "\n[layers]\nwall = {}\nhero = {}\nbat = {}\n";
const PAIRS: &str = "\n[pairs.collide]\nhero = [\"wall\", \"bat\"]\n";

fn game(rest: &str) -> String {
    format!("{TOP}{LAYERS}{PAIRS}{rest}")
}

#[test]
fn each_kind_of_thing_is_declared_in_a_section_of_its_own() {
    let hero = || "hero".to_owned();
    for (new, wanted) in [
        (New::State { layer: hero() }, "\n[states.x]\nlayer = \"hero\"\n"),
        (New::Query { moves: Some(hero()) }, "\n[queries.x]\nmoves = \"hero\"\n"),
        (New::Query { moves: None }, "\n[queries.x]\nhits = []\n"),
        (New::Group { member: Some(hero()) }, "\n[groups.x]\nrule = \"never\"\nmembers = [\"hero\"]\n"),
        (New::Group { member: None }, "\n[groups.x]\nrule = \"never\"\ninstances = 100\n"),
    ] {
        assert_eq!(after(&game(""), |file| edit::declare(file, "x", &new)), game(wanted));
    }
    assert!(
        after(&game(""), |file| edit::declare(file, "Bat", &New::State { layer: hero() }))
            .contains("already used")
    );
}

#[test]
fn a_query_finds_and_misses() {
    let query = |lines: &str| game(&format!("\n[queries.eye]\n{lines}\n"));
    for (before, layer, finds, wanted) in [
        ("hits = [\"wall\"]", "bat", true, "hits = [\"wall\", \"bat\"]"),
        ("hits = [\"wall\", \"bat\"]", "bat", false, "hits = [\"wall\"]"),
        ("hits = \"*\"", "bat", false, "hits = \"*\"\nignores = \"bat\""),
        ("hits = \"*\"\nignores = [\"bat\"]", "bat", true, "hits = \"*\""),
        ("moves = \"hero\"", "bat", false, "moves = \"hero\"\nignores = [\"bat\"]"),
    ] {
        assert_eq!(after(&query(before), |file| edit::query_hit(file, "eye", layer, finds)), query(wanted));
    }
}

#[test]
fn a_setting_is_changed_in_place_or_joins_the_others() {
    for (setting, wanted) in [
        (Setting::Engine("avian".to_owned()), format!("{TOP}engine = \"avian\"\nevents = true\n")),
        (Setting::MaxBits(Some(8)), format!("{TOP}max_bits = 8\n")),
        (Setting::Pack(true), format!("{TOP}pack = true\n")),
        (Setting::DefaultLayer(Some("wall".to_owned())), TOP.replace("false", "\"wall\"")),
    ] {
        assert_eq!(
            after(&game(""), |file| edit::change_setting(file, &setting)),
            format!("{wanted}{LAYERS}{PAIRS}")
        );
    }
}

#[test]
fn a_layer_that_should_touch_nothing_says_so() {
    let wanted = game("\n[pairs.ignore]\nbat = [\"*\"]\n").replace(", \"bat\"]", "]");
    assert_eq!(after(&game(""), |file| edit::all_or_none(file, "bat", NameKind::Layer, false)), wanted);
    assert!(run(&Document::new("", wanted.as_bytes()), Warnings::Pass).problems.kept.is_empty());
}

#[test]
fn a_merged_layer_hands_its_partners_on() {
    let wanted = game("").replace("bat = {}\n", "").replace(", \"bat\"]", "]");
    assert_eq!(after(&game(""), |file| edit::merge(file, "bat", "wall")), wanted);
}

#[test]
fn a_group_changes_its_rule_and_the_sign_of_its_index() {
    let group = |rule, index| game(&format!("\n[groups.g]\nrule = \"{rule}\"\nindex = {index}\n"));
    assert_eq!(
        after(&group("never", -3), |file| edit::set_field(file, "g", &Field::Always(true))),
        group("always", 3)
    );
}

#[test]
fn a_rule_that_is_taken_out_takes_its_comment_along() {
    for rule in ["bat = \"bat\" # no friendly fire\n", "# no friendly fire\nbat = \"bat\"\n"] {
        let ignored =
            after(&game(rule), |file| edit::set(file, ["bat", "bat"], Response::Ignore, Teams::Any));
        assert_eq!(ignored, game(""));
    }
}

#[test]
fn the_starter_is_clean_on_every_engine() {
    for engine in &ENGINES {
        for text in [edit::starter(engine), edit::bare_starter(engine)] {
            let run = run(&Document::new("", text.as_bytes()), Warnings::Pass);
            assert_eq!(run.problems.with_notes().count(), 0, "{text}");
            assert_eq!(run.draft().unwrap().engine().name, engine.name);
        }
    }
}
