//! A game where a layer file is needed, and the reverse.

use crate::audit::GAME;
use crate::{Folder, PLATFORMER};

#[test]
fn each_is_named_for_what_it_is() {
    let folder = Folder::with(PLATFORMER);
    let long_log = GAME.to_owned() + &"frame\n".repeat(300_000);
    let games = [
        ("game.log", GAME, "a recording"),
        ("long.txt", &long_log, "a recording"),
        ("filters.csv", "Name,Category,Mask\na,1,1\n", "a table"),
        ("godot/project.godot", "; Engine configuration file.\nconfig_version=5\n", "Godot project"),
    ];
    for (name, text, what) in games {
        folder.write(name, text);
        for command in ["check", "build", "pin", "decode 1", "audit game.log --against"] {
            let ran = folder.run(&format!("{command} {name}"));
            let said = ran.stdout + &ran.stderr;
            assert!(
                ran.status == 1 && said.contains(what) && said.contains("not a layer file"),
                "{command} {name}: {said}"
            );
        }
    }
    folder.run("build godot").fails(2, &["This is a Godot project"]);
    folder.run("audit layers.toml").fails(2, &["is a layer file", "--against"]);
    folder.run("import recording layers.toml").fails(2, &["is a layer file"]);
    folder.run("diff layers.toml game.log").fails(1, &["OLD is a layer file, and NEW is a recording"]);
    folder
        .write("empty.log", "Loading\n")
        .run("explain a b empty.log")
        .fails(2, &["contains no line from a probe"]);
    folder.run("explain player missing.log").fails(2, &["cannot read missing.log"]);
}
