//! The fixed trials of `scenes/trials`: verdicts that random pairs rarely reach, advice, and games with unusual objects.

use std::fs;

use serde_json::Value;

use crate::scenes::Scene;
use crate::tools::{layers, run};

/// Returns what the game printed. It is the same with the probe, and `explain` agrees with each trial.
fn play(probe: &'static str, package: &'static str, folder: &str, key: &str) -> String {
    let scene = Scene::build_with(probe, package, Some(folder));
    let ([probed, log], [plain, _]) = (scene.play("probe", "scene"), scene.play("plain", "scene"));
    assert_eq!(probed, plain);
    assert!(!log.contains("\"lost\"") && log.lines().count() < 60, "{log}");
    fs::write(scene.folder.join("game.log"), &log).unwrap();
    for (trial, did) in plain
        .lines()
        .filter(|line| line.starts_with(char::is_uppercase))
        .filter_map(|line| line.split_once(' '))
    {
        let mut command = layers();
        command.args([
            "explain",
            &format!("{trial} a"),
            &format!("{trial} b"),
            "game.log",
            "--format",
            "json",
        ]);
        let answer: Value = serde_json::from_str(&run(command.current_dir(&scene.folder))).unwrap();
        let said = answer["pairs"].as_array().unwrap().iter().any(|pair| pair[key] == true);
        assert_eq!(said.to_string(), did, "{trial}: {answer:#}");
        assert!(said || !trial.ends_with("Fixed"), "{trial}");
    }
    plain
}

#[test]
fn cannon() {
    let said = play("cannon", "cannon-es", "trials", "blocks");
    assert!(
        said.contains("Massless false") && said.contains("Lift false") && said.contains("copy 4"),
        "{said}"
    );
}

#[test]
fn rapier() {
    let said = play("rapier-js", "@dimforge/rapier3d-compat", "trials", "blocks");
    assert!(said.contains("Terrain false") && said.contains("Voxels false"), "{said}");
}

#[test]
fn planck() {
    assert_eq!(play("planck", "planck", "trials", "blocks"), "fast false false\nfast true true\n");
}

#[test]
fn matter() {
    assert!(play("matter", "matter-js", "trials", "blocks").starts_with("late sensor true"));
}

#[test]
fn arcade() {
    let said = play("arcade", "arcade", "arcade-trials", "reported");
    assert!(
        ["Pool true", "Tiles true", "Empty false", "kept true"].iter().all(|line| said.contains(line)),
        "{said}"
    );
}
