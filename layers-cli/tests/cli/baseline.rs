//! `layers audit` with `--baseline`, `--update-baseline` and `--deny`.

use serde_json::json;

use crate::Folder;
use crate::audit::{GAME, audit, findings, seen};

const BASELINE: &str = " --baseline accepted.json --deny-warnings";

fn accepting(log: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.log", log).run(&format!("audit game.log --update-baseline{BASELINE}")).ok();
    folder
}

fn sensor_at(frame: &str) -> String {
    seen("box2d-2", 1, 0xFFFF, json!({ "sensor": true, "label": "Exit", "at": [frame] }))
}

#[test]
fn accepted_findings_are_counted_and_outlive_moved_lines() {
    let folder = accepting(GAME);
    insta::assert_snapshot!(folder.read("accepted.json"));
    let moved = GAME.replace(".lua:", ".lua:10");
    let found = audit(&folder, &moved, BASELINE);
    assert_eq!((findings(&found).len(), &found["baseline"]), (0, &json!({ "accepted": 2, "stale": [] })));
    assert!(
        folder
            .run(&format!("audit game.log{BASELINE}"))
            .ok()
            .ends_with("; 2 findings accepted in the baseline\n")
    );
}

#[test]
fn a_name_that_has_a_line_in_it_or_a_line_of_the_log_may_move_too() {
    let shape = |category, mask, at: &[&str]| seen("planck", category, mask, json!({ "at": at }));
    let log = [shape(2, 8, &["game.js:1"]), shape(4, 8, &["game.js:2"]), shape(8, 1, &[])].concat();
    let folder = accepting(&log);
    folder.write("other.log", format!("Loading\n{}", log.replace(".js:", ".js:5")));
    folder.run(&format!("audit other.log{BASELINE}")).ok();
}

#[test]
fn a_new_place_or_a_new_name_is_new() {
    let folder = accepting(GAME);
    let in_another_file = audit(&folder, GAME.to_owned() + &sensor_at("cave.lua:3"), BASELINE);
    assert_eq!(findings(&in_another_file), ["error unfiltered"]);
    assert_eq!(
        in_another_file["findings"][0]["places"],
        json!([{ "file": "cave.lua", "line": 3, "label": "Exit" }])
    );
    assert_eq!(
        findings(&audit(&folder, GAME.to_owned() + &sensor_at("level.lua:70"), BASELINE)),
        ["error unfiltered"]
    );
    let bat_refuses_too = GAME.replace(r#""mask":"0x3""#, r#""mask":"0x1""#);
    assert_eq!(findings(&audit(&folder, bat_refuses_too, BASELINE)), ["error one-sided"]);
}

#[test]
fn entries_that_no_longer_occur_are_named() {
    let folder = accepting(GAME);
    folder.write("game.log", GAME.replace(r#""mask":"0x1""#, r#""mask":"0x3""#));
    let ran = folder.run(&format!("audit game.log{BASELINE}"));
    assert!(
        ran.stderr.contains("no longer occurs: one-sided in coin.lua (Coin), about `coin` and `player`."),
        "{}",
        ran.stderr
    );
    ran.ok();
    assert_eq!(folder.run(&format!("audit game.log --allow one-sided{BASELINE}")).stderr, "");
}

#[test]
fn a_broken_scene_is_never_accepted_and_the_project_may_be_named_from_anywhere() {
    let folder = Folder::new();
    folder.write("game/project.godot", "config_version=5\n");
    folder
        .write("game/coin.tscn", "[gd_scene]\n[node name=\"Coin\" type=\"Area2D\"]\ncollision_layer = 0x8\n");
    folder.write("game/merged.tscn", "[gd_scene]\n<<<<<<< HEAD\n");
    let updated = folder.run(&format!("audit game --update-baseline{BASELINE}"));
    assert!(updated.status == 0 && updated.stderr.contains("cannot be accepted"), "{}", updated.stderr);
    let mut inside = folder.command(&["audit", ".", "--baseline", "../accepted.json", "--format", "short"]);
    let ran = crate::Ran::from(inside.current_dir(folder.path("game")).output().unwrap());
    assert!(
        ran.status == 1 && ran.stdout.lines().count() == 1 && ran.stdout.contains("merge conflict"),
        "{}",
        ran.stdout
    );
}

#[test]
fn only_a_baseline_is_read_as_one_or_replaced() {
    let folder = accepting(GAME);
    folder.run("audit game.log --baseline game.log --update-baseline").fails(2, &["is not a baseline"]);
    assert_eq!(folder.read("game.log"), GAME);
    folder.run("audit game.log --baseline game.log").fails(1, &["not a baseline"]);
    folder.run("audit game.log --baseline gone.json").fails(2, &["--update-baseline"]);
    folder.run("audit game.log --update-baseline").fails(2, &["--baseline"]);
    let text = folder.read("accepted.json");
    folder.write("accepted.json", format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
    folder.run(&format!("audit game.log{BASELINE}")).ok();
    folder.write("accepted.json", text.replacen("    {", "<<<<<<< HEAD\n    {", 1));
    folder
        .run("audit game.log --baseline accepted.json")
        .fails(1, &["accepted.json:4: it has a merge conflict"]);
}

#[test]
fn deny_makes_one_code_an_error() {
    let folder = Folder::new();
    let beam = seen("box2d-2", 0, 0, json!({}));
    let found = audit(&folder, GAME.to_owned() + &beam, " --deny no-category --deny one-sided");
    assert_eq!(findings(&found), ["warning unfiltered", "error one-sided", "error no-category"]);
    assert_eq!(folder.run("audit game.log --deny no-category").status, 1);
    folder.run("audit game.log --deny one-sided --allow one-sided").fails(2, &["both --allow and --deny"]);
}

#[test]
fn a_finding_whose_level_rose_or_whose_pairs_differ_is_new() {
    let with_a_wall = |category, mask| {
        let keys = |label: &str| serde_json::json!({ "label": label, "body": "dynamic", "at": [format!("{label}.lua:3")] });
        crate::audit::seen("box2d-2", 1, 6, keys("wall"))
            + &crate::audit::seen("box2d-2", category, mask, keys("bat"))
    };
    let file = "default_layer = false\nlayers = ['wall', 'bat']\npairs.collide.wall = 'bat'";
    for (before, after, options) in [((0, 0), (0, 1), ""), ((6, 1), (16, 1), " --against layers.toml")] {
        let folder = Folder::with(file);
        let audit = format!("audit game.log --baseline accepted.json{options}");
        folder
            .write("game.log", with_a_wall(before.0, before.1))
            .run(&format!("{audit} --update-baseline"))
            .ok();
        folder.run(&format!("{audit} --deny-warnings")).ok();
        folder.write("game.log", with_a_wall(after.0, after.1));
        assert_eq!(folder.run(&format!("{audit} --deny-warnings")).status, 1, "{audit}");
    }
}

#[test]
fn a_file_that_only_looks_like_a_baseline_is_not_replaced() {
    let folder = accepting(&sensor_at("a.lua:1"));
    for other in [r#"{"version":1,"accepted":[],"declined":["Ann"]}"#, r#"{"version":1,"accepted":["Ann"]}"#]
    {
        let ran =
            folder.write("guests.json", other).run("audit game.log --baseline guests.json --update-baseline");
        assert_eq!((ran.status, folder.read("guests.json").as_str()), (2, other));
    }
}
