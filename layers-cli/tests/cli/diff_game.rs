//! `layers diff` between two recordings.

use serde_json::{Value, json};

use crate::Folder;
use crate::audit::seen;
use crate::explain_game::{ZONE, circle};

fn between(old: &[String], new: &[String]) -> Folder {
    let folder = Folder::new();
    folder.write("old.log", old.concat()).write("new.log", new.concat());
    folder
}

fn changes(old: &[String], new: &[String]) -> Value {
    between(old, new).run("diff old.log new.log --format json").json()
}

fn at(label: &str, category: u64, mask: u64, line: u32) -> String {
    circle(label, category, mask, json!({ "at": [format!("game.js:{line}")] }))
}

#[test]
fn pairs_are_grouped_by_their_cause() {
    let coin = |body| circle("Coin 3", 8, 2, json!({ "sensor": true, "body": body }));
    let old = [
        at("Hero", 2, 0xD, 1),
        at("Bat", 4, 3, 2),
        at("Wall", 1, 6, 3),
        at("Rat", 4, 3, 4),
        coin("static"),
        at("Boss", 4, 2, 5),
    ];
    let new = [
        at("Hero", 2, 0x9, 11),
        at("Bat", 4, 3, 12),
        at("Wall", 1, 6, 13),
        at("Rat", 4, 7, 14),
        coin("kinematic"),
        at("Gem", 16, 2, 15),
    ];
    let folder = between(&old, &new);
    let shown = ["human", "markdown"]
        .map(|format| folder.run(&format!("diff old.log new.log --format {format}")).ok());
    insta::assert_snapshot!(shown.join("\n"));
    let changes = changes(&old, &new);
    assert_eq!(changes["stopped"], json!([["Hero", "Rat"], ["Hero", "Bat"]]));
    assert_eq!(changes["started"], json!([["Rat", "Rat"]]));
    assert_eq!((&changes["added"][0]["name"], &changes["added"][0]["meets"]), (&json!("Gem"), &json!([])));
    assert_eq!(changes["removed"][0]["name"], "Boss");
    assert_eq!(folder.run("diff old.log new.log --fail-on behaviour").status, 1);
    assert_eq!(folder.run("diff old.log new.log --fail-on moved").status, 1);
    folder.run("diff old.log new.log --fail-on moved --allow-unseen").ok();
}

#[test]
fn other_play_passes_only_if_it_is_allowed() {
    let limb = |group: i32| circle("limb", 4, 6, json!({ "group": group }));
    let old = [at("Hero", 2, 7, 1), at("Hero", 2, 1, 1), at("Coin 1", 1, 2, 2), limb(-1), limb(-2)];
    let new = [at("Hero", 2, 7, 8), at("Coin 9", 1, 2, 9), limb(-4), limb(-5), limb(-6), at("Bat", 4, 2, 3)];
    for folder in [between(&old, &new), between(&new, &old)] {
        assert_eq!(folder.run("diff old.log new.log --fail-on behaviour").status, 1);
        folder.run("diff old.log new.log --fail-on numbers --allow-unseen").ok();
    }
    // The hero both lost a variant and gained one, which play does not explain.
    let swapped = between(&old[..3], &[at("Hero", 2, 7, 1), at("Hero", 2, 0, 1), at("Coin 1", 1, 2, 2)]);
    assert_eq!(swapped.run("diff old.log new.log --fail-on behaviour --allow-unseen").status, 1);
    assert_ne!(changes(&old, &new)["added"], json!([]));
}

#[test]
fn a_setting_that_is_no_number_changes_behaviour() {
    let fixed =
        ZONE.replace(r#""events":true,"sensor_events":false"#, r#""events":false,"sensor_events":true"#);
    let changes = changes(&[ZONE.to_owned()], &[fixed]);
    assert_eq!([&changes["behaviourChanged"], &changes["numbersChanged"]], [true, false]);
    assert_eq!(changes["started"], json!([["Hero", "Zone"]]));
    let with_the_wall =
        changes["causes"][0]["pairs"].as_array().unwrap().iter().find(|pair| pair["b"] == "Wall").unwrap();
    assert_eq!(with_the_wall["new"], json!({ "verdict": "collide", "reported": false }));
}

#[test]
fn a_newer_probe_is_no_change_but_a_mask_still_is() {
    let old = |mask| [seen("planck", 2, mask, json!({ "label": "Hero", "body": "dynamic" }))];
    assert_eq!(changes(&old(2), &[at("Hero", 2, 2, 1)])["behaviourChanged"], false);
    assert_eq!(changes(&old(2), &old(1))["stopped"], json!([["Hero", "Hero"]]));
    assert_eq!(changes(&old(1), &old(2))["started"], json!([["Hero", "Hero"]]));
}

#[test]
fn objects_with_no_label_are_matched_by_file_and_category() {
    let made = |line: u32, category, mask| {
        seen("matter", category, mask, json!({ "body": "dynamic", "at": [format!("main.js:{line}")] }))
    };
    let changes = changes(&[made(1, 2, 4), made(2, 4, 2)], &[made(2, 2, 4), made(3, 4, 0), made(4, 8, 8)]);
    assert_eq!(
        [&changes["stopped"], &changes["added"], &changes["removed"]].map(|it| it.as_array().unwrap().len()),
        [1, 1, 0]
    );
}

#[test]
fn two_engines_are_refused() {
    between(&[ZONE.to_owned()], &[at("Hero", 1, 1, 1)])
        .run("diff old.log new.log")
        .fails(1, &["box2d-3", "planck"]);
}
