//! `layers diff` on a Godot project.

use std::process::Command;

use serde_json::{Value, json};

use crate::Folder;
use crate::godot_game::{connection, edit, game, level, save, solid};

fn git(folder: &Folder, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.current_dir(folder.path("")).args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]);
    let output = command.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn committed(folder: Folder) -> Folder {
    for arguments in ["init -q", "add .", "commit -qm first"] {
        git(&folder, arguments);
    }
    folder
}

fn changes(folder: &Folder) -> Value {
    folder.run("diff --since HEAD --format json").json()
}

#[test]
fn an_edit_of_one_scene_is_one_cause_however_many_levels_have_it() {
    let game = game();
    (0..50)
        .for_each(|number| save(&game, &format!("level_{number}.tscn"), &level(&format!("Level{number}"))));
    let game = committed(game);
    assert_eq!(game.run("diff --since HEAD --fail-on numbers").ok(), "No change in behaviour or numbers.\n");
    edit(&game, "player.tscn", "collision_layer = 2", "collision_layer = 16\ncollision_mask = 0");
    edit(&game, "enemies/enemy.tscn", "collision_mask = 0", "collision_mask = 0\nmonitorable = false");
    let status = git(&game, "status --porcelain");
    let [human, markdown] =
        ["human", "markdown"].map(|format| game.run(&format!("diff --since HEAD --format {format}")).ok());
    insta::assert_snapshot!(format!("{human}\n{markdown}"));
    assert_eq!(game.run("diff --since HEAD --fail-on behaviour").status, 1);
    assert_eq!(git(&game, "status --porcelain"), status);
}

#[test]
fn a_new_node_is_described_by_what_it_meets() {
    let game = committed(game());
    let trap = |name, mask| {
        solid(name, "Area2D", "", &format!("collision_layer = 0\ncollision_mask = {mask}"))
            + &connection("body_entered", ".")
    };
    save(&game, "spikes.tscn", &trap("Spikes", 2));
    save(&game, "lava.tscn", &trap("Lava", 8));
    std::fs::remove_file(game.path("shots/bullet.tscn")).unwrap();
    let json = changes(&game);
    let meets = |list: &str| {
        json[list].as_array().unwrap().iter().map(|it| json!([it["name"], it["meets"]])).collect::<Value>()
    };
    assert_eq!(meets("added"), json!([["Lava", []], ["Spikes", ["Player"]]]));
    assert_eq!(meets("removed"), json!([["Bullet", ["Enemy/HurtBox"]]]));
    assert!(game.run("diff --since HEAD --format markdown").ok().contains("**meets nothing**"));
}

#[test]
fn moved_lines_files_and_further_instances_change_no_behaviour() {
    let game = game();
    edit(&game, "shots/bullet.tscn", "format=3", "format=3 uid='uid://b'");
    let game = committed(game);
    git(&game, "mv shots/bullet.tscn bullet.tscn");
    edit(&game, "player.tscn", "[node", "\n\n[node");
    save(
        &game,
        "cave.tscn",
        &(game.read("cave.tscn") + "[node name='Coin2' parent='.' instance=ExtResource('c')]"),
    );
    let json = changes(&game);
    assert_eq!(
        [&json["behaviourChanged"], &json["numbersChanged"], &json["removed"]],
        [&json!(false), &json!(false), &json!([])]
    );
}

#[test]
fn an_override_that_comes_or_goes_is_a_change_of_the_node_that_the_instance_had() {
    let game = committed(game());
    let plain = game.read("cave.tscn");
    save(&game, "cave.tscn", &format!("{plain}[node name='HurtBox' parent='Bat2']\ncollision_layer = 16"));
    let json = changes(&game);
    assert_eq!([&json["stopped"], &json["added"]], [&json!([["Bullet", "Bat2/HurtBox"]]), &json!([])]);
    git(&game, "commit -qam second");
    game.write("cave.tscn", plain);
    let json = changes(&game);
    assert_eq!([&json["started"], &json["removed"]], [&json!([["Bullet", "Bat2/HurtBox"]]), &json!([])]);
}

#[test]
fn a_constant_in_a_script_and_a_project_in_a_folder_are_compared() {
    let (old, new) = (game(), game());
    edit(&new, "player.gd", "(3, true)", "(4, true)");
    let [old_path, new_path] = [&old, &new].map(|folder| folder.path("").to_str().unwrap().to_owned());
    let json = old.run_args(&["diff", &old_path, &new_path, "--format", "json"]).json();
    assert_eq!(json["stopped"], json!([["Player", "Bat"]]));

    let outer = Folder::new();
    outer.write("my game/project.godot", "config_version=5\n").write(".gitignore", "extra/\n");
    for path in ["my game/wall.tscn", "my game/extra/ignored.tscn", "my game/old/left out.tscn"] {
        save(&outer, path, &solid("Wall", "StaticBody2D", "", ""));
    }
    outer.write("my game/old/.gdignore", "");
    let outer = committed(outer);
    let diff = || outer.run_args(&["diff", "--since", "HEAD", "my game"]).ok();
    assert!(diff().contains("? my game/extra/ignored.tscn: git does not have the old version"));
    std::fs::remove_dir_all(outer.path("my game/extra")).unwrap();
    assert_eq!(diff(), "No change in behaviour or numbers.\n");
}

#[test]
fn what_git_cannot_give_is_named() {
    game().run("diff --since main").fails(2, &["not a git repository", "layers diff OLD NEW"]);
    let folder = Folder::new();
    folder.write("notes.txt", "");
    let folder = committed(folder);
    folder.write("project.godot", "config_version=5\n");
    folder.run("diff --since HEAD").fails(2, &["did not exist at `HEAD`"]);
    folder.run("diff --since mian").fails(2, &["no revision called `mian`"]);
    folder.run("diff --since=--output=x").fails(2, &["cannot start with `-`"]);

    git(&folder, "add .");
    git(&folder, "commit -qm second");
    git(&folder, "clone -q --no-local --depth 1 . shallow");
    folder.run("diff --since HEAD~1 shallow").fails(2, &["shallow", "fetch-depth: 0"]);

    let mut without_git = Command::new(env!("CARGO_BIN_EXE_layers"));
    let output = without_git
        .current_dir(folder.path(""))
        .env("PATH", "")
        .args(["diff", "--since", "HEAD"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot run the `git` program"));
}

#[test]
fn an_area_that_loses_its_only_signal_stops_detecting() {
    let game = committed(game());
    edit(&game, "coin.tscn", "body_entered", "ready");
    let json = changes(&game);
    assert_eq!([&json["stopped"], &json["started"]], [&json!([["Coin", "Player"]]), &json!([])]);
}
