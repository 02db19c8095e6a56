//! A name in Godot is an actor, and a verdict is confident only if nothing that bears on it was skipped.

use layers_testkit::repository;

use crate::Folder;
use crate::godot_game::{connection, edit, save, scene_reference, solid};

#[test]
fn each_rule_agrees_with_a_real_godot_or_says_unknown() {
    let project = repository().join("testing/godot/rules");
    let mut unknown = Vec::new();
    for (trial, godot) in
        include_str!("data/godot-pairs/rules.txt").lines().filter_map(|line| line.split_once(' '))
    {
        let [a, b] = ["A", "B"].map(|node| format!("{trial}/*{node}"));
        let b = if trial.starts_with("Parent") { b + "/." } else { b };
        let answer = Folder::new()
            .run_args(&["explain", &a, &b, project.to_str().unwrap(), "--format", "json"])
            .json();
        match answer["pairs"][0]["verdict"].as_str().unwrap() {
            "unknown" => unknown.push(trial),
            verdict => assert_eq!(verdict == "none", godot == "misses", "{trial}: {answer:#}"),
        }
    }
    assert_eq!(unknown, ["KeptActive", "OtherWorld", "Exception", "Joined"]);
}

/// The top node of the bullet has no physics, and the hurt box of the bat is an instance.
fn game() -> Folder {
    let folder = Folder::new();
    folder.write("project.godot", "config_version=5\n");
    let hit_box = solid("HitBox", "Area2D", ".", "collision_layer = 0\ncollision_mask = 4");
    save(
        &folder,
        "shots/fire_ball.tscn",
        &format!("[node name='Bullet' type='Node2D']\n{hit_box}{}", connection("area_entered", "HitBox")),
    );
    save(
        &folder,
        "hurt_box.tscn",
        &solid("HurtBox", "Area2D", "", "collision_layer = 4\ncollision_mask = 0"),
    );
    let bat = solid("Bat", "CharacterBody2D", "", "collision_layer = 2");
    let parts = "[node name='Parts' type='Node2D' parent='.']\n[node name='HurtBox' parent='Parts' instance=ExtResource('h')]\n";
    save(&folder, "bat.tscn", &(scene_reference("h", "hurt_box.tscn") + &bat + parts));
    let bats = "[node name='Level' type='Node2D']\n[node name='Small' parent='.' instance=ExtResource('b')]\n\
        [node name='Big' parent='.' instance=ExtResource('b')]\n";
    save(&folder, "level.tscn", &(scene_reference("b", "bat.tscn") + bats));
    folder
}

#[test]
fn a_name_is_a_node_with_everything_below_it() {
    let game = game();
    for names in
        ["Bullet Bat", "fire_ball bat", "Bat Bullet", "Bullet Parts", "Bullet Big/HurtBox", "Bullet Level"]
    {
        let said = game.run(&format!("explain {names} --expect overlap")).ok();
        assert!(said.starts_with("overlap: Bullet/HitBox") && !said.contains("help:"), "{names}\n{said}");
        assert_eq!(game.run(&format!("explain {names} --expect none")).status, 1, "{names}");
    }
    assert!(game.run("explain Bullet Bat/. --expect none").ok().contains("help:"));
    let pairs = game.run("explain Bullet Bat --format json").json()["pairs"].take();
    assert_eq!([&pairs[0]["verdict"], &pairs[1]["verdict"]], ["overlap", "none"]);
}

#[test]
fn expect_fails_if_one_instance_of_an_actor_is_broken() {
    let game = game();
    let broken = game.read("level.tscn") + "[node name='HurtBox' parent='Big/Parts']\ncollision_layer = 8\n";
    save(&game, "level.tscn", &broken);
    game.run("explain Bullet Small --expect overlap").ok();
    let ran = game.run("explain Bullet Bat --expect overlap");
    assert!(
        ran.status == 1
            && ran.stdout.starts_with("no collision: Bullet/HitBox (shots/fire_ball.tscn:3) and Big/HurtBox"),
        "{}",
        ran.stdout
    );
}

#[test]
fn only_a_write_that_certainly_runs_gives_a_confident_verdict() {
    let in_ready = |body: &str| format!("extends Area2D\nfunc _ready():\n\t{body}\n");
    let in_c_sharp = |body: &str| {
        format!(
            "public partial class Box : Area2D\n{{\n  public override void _Ready()\n  {{\n{body}\n  }}\n}}\n"
        )
    };
    for (file, script, verdict) in [
        ("box.gd", in_ready("collision_layer = 8"), "none"),
        ("box.gd", in_ready("\"\"\"\n\tcollision_layer = 8\n\t\"\"\""), "overlap"),
        ("box.gd", in_ready("await owner.ready\n\tcollision_layer = 8"), "unknown"),
        ("box.gd", in_ready("if is_dead: return null\n\tcollision_layer = 8"), "unknown"),
        ("box.gd", in_ready("collision_layer = 8 \\\n\t\t| 4"), "unknown"),
        ("box.gd", "extends Area2D\nfunc die():\n\tcollision_layer = 0\n".to_owned(), "overlap"),
        (
            "box.gd",
            "extends Area2D\nfunc hide_it():\n\tshape_owner_set_disabled(0, true)\n".to_owned(),
            "unknown",
        ),
        ("box.cs", in_c_sharp("    CollisionLayer = 8;"), "none"),
        ("box.cs", in_c_sharp("    /*\n    CollisionLayer = 8;\n    */"), "overlap"),
        ("box.cs", in_c_sharp("#if DEBUG\n    CollisionLayer = 8;\n#endif"), "unknown"),
        ("box.cs", in_c_sharp("    CollisionLayer = 8\n      | 4;"), "unknown"),
    ] {
        let game = game();
        game.write(file, &script);
        let verdict_now =
            || game.run("explain Bullet HurtBox --format json").json()["pairs"][0]["verdict"].take();
        assert_eq!(verdict_now(), "overlap", "no node has the script yet");
        edit(
            &game,
            "hurt_box.tscn",
            "[node",
            &format!("[ext_resource type='Script' path='res://{file}' id='s']\n[node"),
        );
        edit(&game, "hurt_box.tscn", "collision_mask = 0", "collision_mask = 0\nscript = ExtResource('s')");
        assert_eq!(verdict_now(), verdict, "{script}");
    }
}
