//! `layers audit` on Godot projects. Each finding's plain case is in `docs/findings.md`.

use std::collections::BTreeSet;

use layers_testkit::repository;
use serde_json::Value;

use crate::Folder;

const SETTINGS: &str =
    "config_version=5\n[layer_names]\n2d_physics/layer_1=\"player\"\n2d_physics/layer_2=\"walls\"\n";
const WALL: &str = "[node name='Wall' type='StaticBody2D']\ncollision_layer = 2\n[node name='S' type='CollisionShape2D' parent='.']";
/// Scenery that was left on the player's layer.
const DOOR: &str =
    "[node name='Door' type='StaticBody2D']\n[node name='S' type='CollisionShape2D' parent='.']";
/// It waits for bodies on a layer that nothing is on.
const DEAF: &str = "[node name='Trap' type='Area2D']\ncollision_mask = 4\n[connection signal='body_entered' from='.' to='.' method='m']";

fn project(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("project.godot", SETTINGS);
    for (path, text) in [("wall.tscn", WALL)].iter().chain(files) {
        let heading = if path.ends_with(".tscn") { "[gd_scene format=3]\n" } else { "" };
        folder.write(path, format!("{heading}{}\n", text.replace('\'', "\"")));
    }
    folder
}

fn audit(folder: &Folder) -> Value {
    serde_json::from_str(&folder.run("audit . --format json").stdout).unwrap()
}

/// The severity and the place of each finding with that code.
fn found(files: &[(&str, &str)], code: &str) -> Vec<String> {
    let audit = audit(&project(files));
    let findings = audit["findings"].as_array().unwrap().iter().filter(|it| it["code"] == code);
    findings.map(|it| format!("{} {}:{}", it["severity"], it["file"], it["line"]).replace('"', "")).collect()
}

fn instance_of(path: &str, properties: &str) -> String {
    format!(
        "[ext_resource type='PackedScene' path='res://{path}' id='1']\n[node name='It' instance=ExtResource('1')]\n{properties}"
    )
}

fn number(hex: &Value) -> u64 {
    u64::from_str_radix(&hex.as_str().unwrap()[2..], 16).unwrap()
}

#[test]
fn every_place_has_the_numbers_that_godot_loads() {
    let project = repository().join("layers-cli/tests/cli/data/godot");
    let run =
        |format: &str| Folder::new().run_args(&["audit", project.to_str().unwrap(), "--format", format]);
    let row = |it: &Value| {
        let file = it["file"].as_str().unwrap().rsplit_once("data/godot/").unwrap().1;
        format!(
            "{file} | {} | {} | {}",
            it["label"].as_str().unwrap(),
            number(&it["category"]),
            number(&it["mask"])
        )
    };
    let seen: BTreeSet<String> = run("json").json()["seen"].as_array().unwrap().iter().map(row).collect();
    // Godot also lists the nodes that an instance leaves as they were, which are marked.
    let expected =
        include_str!("data/godot/godot-gave.txt").lines().filter(|line| !line.ends_with("(as in its base)"));
    assert_eq!(seen, expected.map(String::from).collect());
    insta::assert_snapshot!(run("human").ok().replace(&project.to_str().unwrap().replace('\\', "/"), "game"));
}

#[test]
fn what_may_change_in_play_is_only_a_note() {
    let trap = |script: &str| {
        let scene = DEAF.replacen("]\n", "]\nscript = ExtResource('1')\n", 1);
        let scene = format!("[ext_resource type='Script' path='res://trap.gd' id='1']\n{scene}");
        let base = "class_name Base\nfunc _ready():\n\tcollision_mask = WALLS";
        found(&[("trap.tscn", &scene), ("trap.gd", script), ("base.gd", base)], "dead-signal")
    };
    for (script, severity) in [
        ("extends Area2D", "warning"),
        ("# collision_mask = 2\ncollision_layer = 2", "warning"),
        ("$Other.collision_mask = 2", "warning"),
        ("func f(body: PhysicsBody2D): body.collision_mask = 2", "warning"),
        ("extends Base", "note"),
        ("extends 'base.gd'", "note"),
        ("$Trap.collision_mask = 2", "note"),
        ("func f(area: Area2D): area.collision_mask = 2", "note"),
        ("func f(area): area.set_collision_mask_value(2, true)", "note"),
    ] {
        assert_eq!(trap(script), [format!("{severity} trap.tscn:3")], "{script}");
    }
    for before in [
        "[sub_resource type='Animation' id='a']\ntracks/0/path = NodePath('.:collision_mask')",
        "[sub_resource type='GDScript' id='a']\nscript/source = '%Trap.collision_mask = 2'",
        "\n[ext_resource type='AnimationLibrary' path='res://moves.res' id='a']",
    ] {
        assert_eq!(
            found(&[("trap.tscn", &format!("{before}\n{DEAF}"))], "dead-signal"),
            ["note trap.tscn:4"]
        );
    }
}

#[test]
fn scenery_may_stay_on_layer_1_if_the_actor_only_scans_that_layer() {
    let with = |layer| {
        let player = format!("[node name='Player' type='CharacterBody2D']\ncollision_layer = {layer}");
        found(&[("door.tscn", DOOR), ("player.tscn", &player)], "left-on-layer-1").len()
    };
    assert_eq!([with(1), with(4)], [1, 0]);
}

#[test]
fn a_node_that_has_the_exact_name_of_a_layer_suggests_that_layer() {
    let settings = format!("{SETTINGS}2d_physics/layer_3='player hitbox'\n2d_physics/layer_4='enemy hitbox'");
    let with = |name| {
        let scene = format!("[node name='{name}' type='Area2D']\ncollision_layer = 4");
        found(&[("project.godot", &settings), ("a.tscn", &scene)], "value-for-number").len()
    };
    assert_eq!([with("EnemyHitbox"), with("PlayerHitbox"), with("PlayerEnemyHitbox")], [1, 0, 0]);
}

#[test]
fn a_signal_is_dead_only_if_nothing_can_be_on_its_layers() {
    let with = |other: (&str, &str)| found(&[("trap.tscn", DEAF), other], "dead-signal");
    assert_eq!(
        with(("a.tscn", "[node name='A' type='Area2D']\ncollision_layer = 4")),
        ["warning trap.tscn:2"]
    );
    assert_eq!(
        with(("a.tscn", "[node name='A' type='RigidBody3D']\ncollision_layer = 4")),
        ["warning trap.tscn:2"]
    );
    assert_eq!(with(("a.gd", "collision_layer = SOME")), ["warning trap.tscn:2"]);
    let by_a_body = |script: (&str, &str)| {
        let scene = format!(
            "[ext_resource type='Script' path='res://{}' id='1']\n[node name='A' type='RigidBody2D']\nscript = ExtResource('1')",
            script.0
        );
        found(&[("trap.tscn", DEAF), ("a.tscn", &scene), script], "dead-signal")
    };
    assert_eq!(by_a_body(("a.gd", "collision_layer = 8")), ["warning trap.tscn:2"]);
    assert_eq!(by_a_body(("a.gd", "collision_layer = SOME")), ["note trap.tscn:2"]);
    assert_eq!(with(("a.scn", "RSRC")), ["note trap.tscn:2"]);
    assert!(by_a_body(("a.cs", "SetCollisionLayerValue(3, true);")).is_empty());
    assert!(with(("a.tscn", "[node name='A' type='RigidBody2D']\ncollision_layer = 4")).is_empty());

    let by_script = "[ext_resource type='Script' path='a.gd' id='1']\n[node name='A' type='Area2D']\ncollision_mask = 4\nscript = ExtResource('1')";
    let files = [("a.tscn", by_script), ("a.gd", "func _ready():\n\tarea_entered.connect(hit)")];
    assert_eq!(found(&files, "dead-signal"), ["warning a.tscn:3"]);
}

#[test]
fn a_base_is_blamed_once_and_only_if_some_use_keeps_its_numbers() {
    let [keeps, fixes] = ["", "collision_layer = 2"].map(|properties| instance_of("door.tscn", properties));
    let with = |others: &[(&str, &str)]| found(&[&[("door.tscn", DOOR)], others].concat(), "left-on-layer-1");
    assert!(with(&[("a.tscn", &fixes)]).is_empty());
    assert_eq!(with(&[("a.tscn", &fixes), ("b.tscn", &keeps), ("c.tscn", &keeps)]), ["note door.tscn:2"]);
    assert_eq!(with(&[("a.tscn", &fixes), ("a.gd", "preload('res://door.tscn')")]), ["note door.tscn:2"]);
}

#[test]
fn an_addon_counts_for_what_it_brings_and_is_not_accused() {
    let body = ("addons/kit/body.tscn", "[node name='A' type='RigidBody2D']\ncollision_layer = 4");
    let uses = instance_of("addons/kit/body.tscn", "");
    assert_eq!(found(&[("trap.tscn", DEAF), body], "dead-signal").len(), 1);
    assert!(found(&[("trap.tscn", DEAF), body, ("a.tscn", &uses)], "dead-signal").is_empty());
    let door = [("addons/kit/body.tscn", DOOR), ("a.tscn", &uses)];
    assert!(found(&door, "left-on-layer-1").is_empty());
    let own = format!("{SETTINGS}[application]\nrun/main_scene='res://addons/kit/body.tscn'");
    assert_eq!(found(&[&door[..], &[("project.godot", &own)]].concat(), "left-on-layer-1").len(), 1);
}

#[test]
fn jolt_needs_no_monitorable() {
    let scene = "[node name='A' type='Area3D']\ncollision_mask = 2\nmonitorable = false\n[node name='B' type='GridMap' parent='.']\n\
                 collision_layer = 2\n[connection signal='body_shape_entered' from='.' to='.' method='m']";
    assert_eq!(found(&[("a.tscn", scene)], "unmonitorable"), ["warning a.tscn:2"]);
    let jolt = ("project.godot", "config_version=5\n[physics]\n3d/physics_engine='Jolt Physics'");
    assert!(found(&[("a.tscn", scene), jolt], "unmonitorable").is_empty());
}

#[test]
fn what_cannot_be_read_is_named_and_counted_and_the_rest_is_audited() {
    let folder = project(&[
        ("door.tscn", DOOR),
        ("binary.scn", "RSRC"),
        (
            "conflict.tscn",
            "[node name='A' type='Area2D']\n<<<<<<< HEAD\ncollision_layer = 2\n=======\n>>>>>>> other",
        ),
        ("cut.tscn", "[node name='A' type='Area2D']\nposition = Vector2(1,"),
        ("egg.tscn", &instance_of("hen.tscn", "")),
        ("hen.tscn", &instance_of("egg.tscn", "")),
        ("lost.tscn", &instance_of("gone.tscn", "")),
        ("model.tscn", &instance_of("tree.glb", "")),
        ("other case.tscn", &instance_of("WALL.tscn", "")),
    ]);
    let ran = folder.write("empty.tscn", "").run("audit project.godot --format short");
    insta::assert_snapshot!(format!("{}{}", ran.stdout, ran.stderr));
    assert_eq!((ran.status, &audit(&folder)["unreadFiles"]), (1, &Value::from(7)));
    assert!(folder.run("audit . --allow unreadable").ok().ends_with("; 7 files could not be read\n"));
}

#[test]
fn what_is_no_project_of_godot_4_is_refused() {
    project(&[("project.godot", "config_version=4")]).run("audit .").fails(1, &["Godot 3", "another rule"]);
    project(&[("project.godot", "config_version=5\n<<<<<<< HEAD")])
        .run("audit .")
        .fails(1, &["project.godot:2", "merge conflict"]);
    project(&[("wall.tscn", "[node name='A' type='Node']")])
        .run("audit .")
        .fails(2, &["no scene that contains a body"]);
    project(&[]).write("project.godot", "; Godot\rconfig_version=5\r").run("audit .").fails(1, &["CR alone"]);
    project(&[]).run("audit . --against layers.toml").fails(2, &["audited alone"]);
    Folder::new().run("audit .").fails(2, &["project.godot", "no such file"]);
}

#[test]
fn instances_that_double_at_each_of_many_levels_are_not_copied_out() {
    let folder = project(&[("0.tscn", DOOR)]);
    for level in 1..300 {
        let twice = "[node name='A' parent='.' instance=ExtResource('1')]\n[node name='B' parent='.' instance=ExtResource('1')]";
        let scene = instance_of(&format!("{}.tscn", level - 1), twice).replace('\'', "\"");
        folder.write(&format!("{level}.tscn"), format!("[gd_scene]\n{scene}"));
    }
    assert!(folder.run("audit .").ok().ends_with("Audited 301 places: 0 errors, 0 warnings, 1 note\n"));
}

#[test]
fn files_that_windows_saved_give_the_same() {
    let folder = project(&[("door.tscn", DOOR)]);
    let clean = audit(&folder);
    for name in ["project.godot", "door.tscn"] {
        folder.write(name, format!("\u{feff}{}", folder.read(name).replace('\n', "\r\n")));
    }
    assert_eq!(audit(&folder), clean);
    assert_eq!(clean["findings"][0]["code"], "left-on-layer-1");
}

#[test]
fn a_leftover_conflict_mark_is_an_error_unless_it_is_in_a_string() {
    let status = |rest: &str| {
        let folder = Folder::new();
        folder.write("project.godot", "config_version=5\n");
        folder
            .write("a.tscn", format!("[gd_scene]\n[node name=\"A\" type=\"Area2D\"]\n{rest}\n"))
            .run("audit .")
            .status
    };
    assert_eq!(status("collision_layer = 2\n=======\ncollision_layer = 4"), 1);
    assert_eq!(status("data = {\n\"a\": 1\n=======\n\"a\": 2\n}"), 1);
    assert_eq!(status("text = \"Title\n=======\n\""), 0);
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_multiply_are_harmless() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new();
    folder.write("project.godot", "config_version=5\n");
    folder.write("level_40/a.tscn", "[gd_scene]\n[node name=\"A\" type=\"Area2D\"]\n");
    for level in 0..40 {
        folder.write(&format!("level_{level}/notes.txt"), "");
        for name in ["left", "right"] {
            symlink(format!("../level_{}", level + 1), folder.path(&format!("level_{level}/{name}")))
                .unwrap();
        }
    }
    for name in ["itself", "itself.tscn"] {
        symlink(name, folder.path(name)).unwrap();
    }
    assert!(folder.run("audit . --format json").ok().contains("\"level_40/a.tscn\""));
}
