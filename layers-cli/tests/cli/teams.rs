//! Teams, overlaps and notes, as the commands show them.

use serde_json::json;

use crate::Folder;
use crate::generated_rust::ARENA;

#[test]
fn explain_says_once_what_holds_for_every_team() {
    let folder = Folder::with(&ARENA.replace("\"blue\"]", "\"blue\", \"gold\"]"));
    let asked =
        ["shot unit", "loot red_unit", "water unit", "red_shot red_unit", "dashing shot", "aim unit", "unit"];
    let answer = |words| format!("$ explain {words}\n{}", folder.run(&format!("explain {words}")).ok());
    insta::assert_snapshot!(asked.map(answer).join("\n"));
}

#[test]
fn grids_mark_an_overlap_apart_from_a_collision() {
    let folder = Folder::with(ARENA);
    insta::assert_snapshot!(
        ["text", "markdown"].map(|format| folder.run(&format!("matrix --format {format}")).ok()).join("\n")
    );
}

#[test]
fn diff_folds_teams_and_counts_an_overlap_that_starts_to_block() {
    let folder = Folder::with(
        &ARENA
            .replace("[pairs.overlap]\nloot = \"unit\"", "loot = \"unit\"")
            .replace("[pairs.same_team.ignore]\nshot = \"unit\"", ""),
    );
    let changes = folder.pipe(ARENA, "diff - layers.toml --format json").json();
    assert_eq!(changes["startedBlocking"][0], json!(["loot", "red_unit"]));
    assert_eq!(changes["started"], json!([["red_unit", "red_shot"], ["blue_unit", "blue_shot"]]));
    let ran = folder.pipe(ARENA, "diff - layers.toml --fail-on behaviour");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.stdout);
}

#[test]
fn a_note_is_for_people_only_and_fails_nothing() {
    let toml = "default_layer = false\nevents = true\nlayers = ['wall', 'hero']\npairs.collide.hero = 'wall'";
    let folder = Folder::with(toml);
    assert!(folder.run("check --deny-warnings").ok().contains("note[no-event-flags]"));
    assert_eq!(folder.run("check --format json").json(), json!([]));
    for format in ["short", "github"] {
        assert_eq!(folder.run(&format!("check --format {format}")).ok(), "");
    }
    assert_eq!(folder.run("build --deny-warnings").stderr, "");
}

#[test]
fn rapier_js_has_one_number_which_decode_and_explain_read() {
    let folder = Folder::with(&ARENA.replace("\"rapier\"", "\"rapier-js\""));
    let output = folder.run("build").json();
    assert_eq!(output["layers"]["loot"]["groups"], 0x0004_0019);
    assert_eq!(output["queries"]["red_aim"]["groups"], 0xFFFF_0011_u32);
    let decoded = folder.run("decode 0x00040019").ok();
    assert!(["loot", "wall", "red_unit"].iter().all(|name| decoded.contains(name)), "{decoded}");
    assert!(folder.run("explain 0x00040019 wall").ok().starts_with("collide"));
    assert!(folder.run("explain 0x00040019 0x00020018").ok().starts_with("no collision"));
}

#[test]
fn a_language_refuses_what_it_cannot_hold_or_name() {
    let folder = Folder::with("engine = 'box2d-3'\nlayers = 'a'\npairs.collide.a = 'a'");
    folder.run("build -o layers.lua").fails(1, &["max_bits = 32"]);
    folder.run("build -o my-layers.java").fails(2, &["named after the file"]);
    folder.run("build -o Layers.cs --namespace my.class").fails(2, &["namespace"]);
}

#[test]
fn a_misspelt_engine_is_not_also_told_that_it_lacks_overlaps() {
    let ran = Folder::with(&ARENA.replace("\"rapier\"", "\"rapeir\"")).run("check --format short");
    assert_eq!((ran.status, ran.stdout.lines().count()), (1, 1), "{}", ran.stdout);
}
