//! Each probe in its engine, on the scene of `scenes/README.md`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use layers_testkit::{Target, bits, repository};
use serde_json::Value;

use crate::scenes::Scene;
use crate::tools::{here, layers, run};

/// What differs from engine to engine.
pub struct Sees {
    pub engine: &'static str,
    /// The file that the hero was made in, where the probe can tell.
    pub file: Option<&'static str>,
    pub casts: bool,
    /// What comes through of the shot's label.
    pub label: Option<&'static str>,
    pub hero: Option<&'static str>,
}

pub const SHAPES: Sees =
    Sees { engine: "", file: None, casts: false, label: Some("sh\"ot\n\\ 탄"), hero: Some("Hero") };

pub fn assert_sees_all(target: &'static str, variant: &'static str, sees: Sees) -> Scene {
    let (scene, engine) = (Scene::build(target, variant), Target::named(sees.engine));
    let ([probed, log], [plain, silence]) = (scene.play("probe", "scene"), scene.play("plain", "scene"));
    assert!(probed == plain && plain.len() > 50 && !silence.contains("layers-seen"), "{silence}");
    assert!(log.lines().count() < 30, "{} lines", log.lines().count());
    fs::write(scene.folder.join("game.log"), &log).unwrap();
    let audit = run(layers().args(["audit", "game.log", "--format", "json"]).current_dir(&scene.folder));
    let audit: Value = serde_json::from_str(&audit).unwrap();
    let seen = audit["seen"].as_array().unwrap();

    let mut expected = BTreeSet::from(
        [(0x2, 0xFFFF), (0x4, 0xA), (0x4, 0x2), (0x8, 0x2), (0x10, 0), (0x20, 0x22)]
            .map(|(category, mask)| ("shape", category, mask, false)),
    );
    // In matter-js a part has its parent's filter. Box2D 3 cannot make a shape a sensor later, and Arcade has none.
    let feet = if sees.engine == "matter" {
        vec![(0x4, 0xA), (0x4, 0x2)]
    } else {
        vec![(engine.unfiltered.0, engine.unfiltered.1)]
    };
    let sensors = feet.into_iter().chain((sees.engine != "box2d-3").then_some((0x8, 0x2)));
    expected.extend(sensors.map(|(category, mask)| ("shape", category, mask, sees.engine != "arcade")));
    expected.extend(sees.casts.then_some((
        "query",
        if engine.mutual_queries { 0x40 } else { 0xFFFF_FFFF },
        0x8,
        false,
    )));
    let found = seen.iter().map(|it| {
        (it["what"].as_str().unwrap(), bits(&it["category"]), bits(&it["mask"]), it["sensor"] == true)
    });
    assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{log}");

    let of = |category: &str| seen.iter().find(|it| it["category"] == category).unwrap();
    assert_eq!(
        (&of("0x2")["body"], &of("0x4")["body"], of("0x4")["label"].as_str()),
        (&"static".into(), &"dynamic".into(), sees.hero)
    );
    assert_eq!(of("0x8")["label"].as_str(), sees.label);
    assert!(of("0x4")["file"].as_str().unwrap().ends_with(sees.file.unwrap_or("game.log")), "{log}");

    let codes: Vec<_> =
        audit["findings"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap()).collect();
    let planted = [
        ("unfiltered", sees.engine != "matter"),
        ("one-sided", true),
        ("blind-query", sees.casts && engine.mutual_queries),
    ];
    assert_eq!(codes, planted.into_iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>(), "{audit:#}");
    let imported = run(layers().args(["import", "recording", "game.log"]).current_dir(&scene.folder));
    assert_eq!(imported.contains("instances = "), engine.never_groups, "{imported}");
    assert_loses_nothing_in_silence(&scene, sees.hero.is_some());
    scene
}

fn assert_loses_nothing_in_silence(scene: &Scene, has_labels: bool) {
    let [_, log] = scene.play("probe", "many");
    let lines: Vec<&str> = log.lines().filter(|line| line.starts_with("layers-seen ")).collect();
    let entries =
        lines.iter().map(|line| serde_json::from_str::<Value>(&line["layers-seen ".len()..]).unwrap());
    let labels: BTreeSet<String> =
        entries.filter_map(|entry| Some(entry["label"].as_str()?.to_owned())).collect();
    let crates = labels.iter().filter(|label| label.starts_with("Crate")).count();
    let others = labels.iter().filter(|label| label.len() == 2).count();
    assert_eq!([crates, others], if has_labels { [8, 100] } else { [0, 0] });
    assert_eq!(lines.len(), 10_001);

    fs::write(scene.folder.join("many.log"), [lines[0], lines[10_000]].join("\n")).unwrap();
    let gate =
        layers().args(["audit", "many.log", "--deny-warnings"]).current_dir(&scene.folder).output().unwrap();
    let said = String::from_utf8([gate.stdout, gate.stderr].concat()).unwrap();
    assert!(gate.status.code() == Some(1) && said.contains("Raise MAX_LINES"), "{said}");
}

pub fn check(scene: &Scene, program: impl AsRef<std::ffi::OsStr>, arguments: &str) {
    run(Command::new(program).args(arguments.split(' ')).current_dir(&scene.folder));
}

#[test]
fn pymunk() {
    let sees = || Sees { engine: "chipmunk", file: Some("scene.py"), casts: true, label: None, ..SHAPES };
    assert_sees_all("pymunk", "6", sees());
    let scene = assert_sees_all("pymunk", "7", sees());
    check(&scene, here(".venv/bin/ruff"), "check --isolated --select E4,E7,E9,F,W,B,UP layers_probe.py");
    check(&scene, here(".venv/bin/ruff"), "format --check --line-length 100 layers_probe.py");
    check(&scene, here(".venv/bin/mypy"), "--strict layers_probe.py");
}

#[test]
fn love() {
    let scene = assert_sees_all("love", "", Sees { engine: "box2d-2", file: Some("main.lua"), ..SHAPES });
    check(&scene, "luacheck", "--std luajit+love layers_probe.lua");
}

#[test]
fn box2d_2() {
    let scene = assert_sees_all("box2d-2", "", Sees { engine: "box2d-2", ..SHAPES });
    assert!(fs::read_to_string(scene.folder.join("game.log")).unwrap().contains("a circle at 0, 0"));
    check(
        &scene,
        "cppcheck",
        "--quiet --error-exitcode=1 --enable=warning,portability --language=c++ layers_probe.h",
    );
}

fn assert_header_sees_all(target: &'static str, engine: &'static str) {
    let scene = assert_sees_all(target, "", Sees { engine, casts: true, ..SHAPES });
    check(
        &scene,
        "cppcheck",
        "--quiet --error-exitcode=1 --enable=warning,portability --language=c++ layers_probe.h",
    );
}

#[test]
fn bullet() {
    assert_header_sees_all("bullet", "bullet");
}

#[test]
#[ignore = "needs Jolt for C++"]
fn jolt_for_cpp() {
    assert_header_sees_all("jolt-cpp", "jolt");
}

#[test]
fn libgdx_against_a_stand_in() {
    assert_sees_all("libgdx", "", Sees { engine: "box2d-2", ..SHAPES });
}

#[test]
fn javascript() {
    let matter = || Sees { engine: "matter", file: Some("in-matter.mjs"), ..SHAPES };
    let scenes = [
        assert_sees_all("matter", "matter-js-0.14", matter()),
        assert_sees_all("matter", "phaser", matter()),
        assert_sees_all("matter", "matter-js", matter()),
        assert_sees_all("planck", "planck", Sees { engine: "planck", file: Some("main.mjs"), ..SHAPES }),
        assert_sees_all(
            "rapier-js",
            "@dimforge/rapier2d-compat",
            Sees { engine: "rapier-js", file: Some("main.mjs"), casts: true, ..SHAPES },
        ),
        assert_sees_all(
            "cannon",
            "cannon-es",
            Sees { engine: "cannon", file: Some("main.mjs"), casts: true, ..SHAPES },
        ),
        assert_sees_all(
            "jolt",
            "jolt-physics",
            Sees { engine: "jolt", file: Some("main.mjs"), casts: true, label: None, hero: None },
        ),
        assert_sees_all("arcade", "arcade", Sees { engine: "arcade", file: Some("in-arcade.mjs"), ..SHAPES }),
    ];
    for scene in &scenes[2..] {
        let options = "--ignoreConfig --noEmit --strict --allowJs --checkJs --target es2020 layers_probe.js";
        check(scene, repository().join("testing/node_modules/.bin/tsc"), options);
    }
}
