//! `layers edit` in Chromium, which must be on PATH, as must Node.js after `npm ci` in `testing`.

use std::process::Command;

use layers_testkit::{random, repository};

use crate::measure;

pub fn run() {
    let noise = |settings: &str, layers| {
        random::noise(1, &format!("default_layer = false\n{settings}"), layers, 0.4).toml
    };
    let sparse = random::noise(1, "default_layer = false\npack = true\nengine = \"box2d-3\"", 128, 0.05).toml;
    let teams = "pack = true\ndefault_layer = false\nengine = \"box2d-3\"\nteams = 63\n[layers]\nwall = {}\nloot = {}\n\
                 unit.per_team = true\nshot.per_team = true\n[pairs]\ncollide.unit = \"*\"\nsame_team.ignore.shot = \"unit\"\n";
    println!(
        "| File | Until the cell changes | Until the file is saved | Until an outside edit shows \
         |\n|---|--:|--:|--:|"
    );
    for (label, toml) in [
        ("32 layers, random pairs", noise("engine = \"box2d-3\"", 32)),
        ("128 layers, random pairs, too few bits", noise("", 128)),
        ("128 layers, random pairs, packed", sparse),
        ("128 layers of 63 teams, packed, with a row for each", teams.to_owned()),
    ] {
        let mut command = Command::new("node");
        command
            .arg(repository().join("testing/conformance/browser/clicks.mjs"))
            .arg(measure::scratch_file(&toml));
        let timed = measure::succeeding(command.env("LAYERS", env!("CARGO_BIN_EXE_layers")));
        println!("| {label} | {} |", timed.printed.trim());
    }
}
