//! `layers explain` on a recording or a table. Conformance compares its verdicts with the real engines.

use serde_json::{Value, json};

use crate::audit::{GAME, seen};
use crate::{Folder, PLATFORMER};

pub const ZONE: &str = include_str!("../../../examples/zone.log");

/// A dynamic circle of planck, unless `keys` say otherwise.
pub fn circle(label: &str, category: u64, mask: u64, keys: Value) -> String {
    let mut all =
        json!({ "label": label, "body": "dynamic", "shape": "circle", "enabled": true, "probe": "planck" });
    all.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    seen("planck", category, mask, all)
}

pub fn with_log(log: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("game.log", log);
    folder
}

fn level() -> Folder {
    with_log(
        [
            circle("Wall", 1, 0xFFFF, json!({ "body": "static", "at": ["src/level.js:3"] })),
            circle("Crate", 1, 0xFFFF, json!({ "at": ["src/level.js:4"] })),
            circle("Hero", 2, 0x5, json!({ "at": ["src/hero.js:7"], "set_at": ["src/hero.js:30"] })),
            circle("Coin 1", 8, 0x2, json!({ "body": "static", "sensor": true, "at": ["src/level.js:9"] })),
            circle("Coin 2", 8, 0x2, json!({ "body": "static", "sensor": true, "at": ["src/level.js:10"] })),
            circle("Shot", 6, 0x2, json!({ "at": ["src/shot.js:2"] })),
            circle("Lift", 4, 0x3, json!({ "body": "kinematic", "at": ["src/level.js:12"] })),
        ]
        .concat(),
    )
}

/// Each pair as `a b verdict`.
fn verdicts(folder: &Folder, names: &str) -> Vec<String> {
    let answer = folder.run(&format!("explain {names} --format json")).json();
    let said = |it: &Value| {
        [&it["a"]["name"], &it["b"]["name"], &it["verdict"]].map(|it| it.as_str().unwrap()).join(" ")
    };
    answer["pairs"].as_array().unwrap().iter().map(said).collect()
}

#[test]
fn answers_for_people() {
    let folder = level();
    folder.write("old.log", GAME).write("zone.log", ZONE);
    let questions = [
        "Hero Zone zone.log",
        "Hero Coin game.log",
        "Shot Shot game.log",
        "Lift game.log",
        "Player Bat old.log",
    ];
    insta::assert_snapshot!(
        questions.map(|it| format!("$ {it}\n{}", folder.run(&format!("explain {it}")).ok())).join("\n")
    );
}

#[test]
fn json_has_every_check() {
    let answer = with_log(ZONE).run("explain hero ZONE game.log --format json").json();
    let pair = &answer["pairs"][0];
    assert_eq!(pair["a"], json!({ "name": "Hero", "file": "game.c", "line": 16 }));
    assert_eq!(
        [&pair["verdict"], &pair["blocks"], &pair["reported"]],
        [&json!("none"), &json!(false), &json!(false)]
    );
    let checks = pair["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["code"], it["result"]).replace('"', ""));
    assert_eq!(checks.collect::<Vec<_>>(), ["shapes pass", "bodies pass", "filters pass", "events fail"]);
    assert!(pair["checks"][3]["help"].as_str().unwrap().contains("enableSensorEvents"));
}

#[test]
fn an_object_has_many_names() {
    let folder = level();
    for name in
        ["hero", "HERO", "hero.js:7", "src/hero.js:7", "src\\hero.js:7", "hero.js:30", "h*o", "src/hero*"]
    {
        assert_eq!(verdicts(&folder, &format!("{name} Crate game.log")), ["Hero Crate collide"], "{name}");
    }
    // The audit folds these two into `default`.
    assert_eq!(verdicts(&folder, "Wall Crate game.log"), ["Wall Crate collide"]);
    assert_eq!(
        verdicts(&folder, "default default game.log"),
        ["Wall Wall none", "Wall Crate collide", "Crate Crate collide"]
    );
    assert_eq!(verdicts(&folder, "coin Hero game.log"), ["Coin 1 Hero none", "Coin 2 Hero none"]);
    assert_eq!(verdicts(&folder, "Lift game.log"), ["Lift Crate collide", "Lift Hero collide"]);
    folder.write("bits.js", "const WALL_BIT = 1, HERO_BIT = 2, LIFT_BIT = 4, COIN_BIT = 8;");
    assert_eq!(verdicts(&folder, "HERO_BIT Crate game.log --constants bits.js"), ["Hero Crate collide"]);
    folder.run("explain Heor Wall game.log").fails(1, &["`Heor`", "Did you mean `Hero`?"]);
    folder.run("explain spaceship Wall game.log").fails(1, &["The most similar names are"]);
}

#[test]
fn expect_needs_every_pair_to_have_the_verdict() {
    let folder = level();
    folder.run("explain Hero Crate game.log --expect collide").ok();
    folder.run("explain Coin* Hero game.log --expect none --format json").ok();
    let failed = folder.run("explain Hero * game.log --expect collide");
    assert!(
        failed.status == 1 && failed.stdout.starts_with("no collision") && !failed.stdout.contains("Crate"),
        "{}",
        failed.stdout
    );
    assert!(failed.stderr.contains("3 of 7 pairs"), "{}", failed.stderr);
    folder.run("explain Hero Crate game.log --expect colide").fails(2, &["collide"]);
}

#[test]
fn json_and_expect_work_for_a_layer_file() {
    let folder = Folder::with(PLATFORMER);
    assert_eq!(verdicts(&folder, "player enemy"), ["player enemy collide"]);
    assert_eq!(verdicts(&folder, "line_of_sight crate"), ["line_of_sight crate hit"]);
    assert_eq!(verdicts(&folder, "0x1,0x2 0x2,0x2"), ["0x1,0x2 0x2,0x2 none"]);
    folder.run("explain player enemy --expect collide").ok();
    assert_eq!(folder.run("explain player * --expect collide").status, 1);
}

#[test]
fn a_query_is_asked_about_in_either_order() {
    let cast = |label, skips| {
        seen(
            "rapier-js",
            0xFFFF,
            0xFFFF,
            json!({ "what": "query", "label": label, "skips": skips, "filtered": false }),
        )
    };
    let zone = seen("rapier-js", 2, 0, json!({ "label": "Zone", "sensor": true, "enabled": true }));
    let folder = with_log([cast("walk", json!([])), cast("aim", json!(["sensors"])), zone].concat());
    assert_eq!(verdicts(&folder, "Zone * game.log")[1..], ["Zone walk hit", "Zone aim none"]);
    assert!(folder.run("explain aim Zone game.log").ok().starts_with("no hit: "));
    folder.run("explain aim walk game.log").fails(1, &["never another query"]);
}

#[test]
fn a_table_says_what_it_cannot_know() {
    let folder = Folder::new();
    folder.write("filters.csv", "name,category,mask\nhero,1,2\nwall,2,1\n");
    assert_eq!(verdicts(&folder, "hero * filters.csv"), ["hero hero none", "hero wall unknown"]);
    assert!(folder.run("explain hero wall filters.csv").ok().contains("A table has only the filters"));
}

#[test]
fn a_thousand_kinds_get_a_list_or_a_refusal() {
    let folder =
        with_log((1..=1000).map(|n| circle(&format!("k{n}x"), n, 0xFFFF, json!({}))).collect::<String>());
    assert!(folder.run("explain k7x * game.log").ok().lines().count() < 10);
    for format in ["human", "json"] {
        folder
            .run(&format!("explain * * game.log --format {format}"))
            .fails(2, &["too many pairs", "more specific name"]);
    }
}

#[test]
fn a_label_stays_text() {
    let label = "x\x1B[2J\n::error::`</script>|\u{202E}";
    let folder = with_log(circle(label, 1, 1, json!({ "at": [format!("{label}:3")], "shape": label })));
    folder.write("new.log", circle(label, 1, 2, json!({})));
    for command in
        ["explain x* x* game.log", "explain x* game.log", "matrix game.log", "diff game.log new.log"]
    {
        let shown = folder.run(command).ok();
        assert!(!shown.contains(['\x1B', '\u{202E}']) && !shown.contains("\n::"), "{shown}");
    }
    for command in [
        "matrix game.log --format html",
        "matrix game.log --format markdown",
        "diff game.log new.log --format markdown",
    ] {
        assert!(!folder.run(command).ok().contains("</script>|"), "{command}");
    }
}
