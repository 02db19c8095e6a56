//! When `dead-signal` is a warning, when it is a note, and when the audit keeps quiet.

use crate::Folder;
use crate::godot_game::{connection, edit, game, save, scene_reference, solid};

fn found(folder: &Folder, code: &str) -> Vec<String> {
    let audit: serde_json::Value = serde_json::from_str(&folder.run("audit --format json").stdout).unwrap();
    let findings = audit["findings"].as_array().unwrap().iter().filter(|it| it["code"] == code);
    findings.map(|it| format!("{} {}", it["severity"], it["file"]).replace('"', "")).collect()
}

/// The game, and a scene whose `Trap` waits for bodies.
fn with_a_trap(class: &str, properties: &str) -> Folder {
    let game = game();
    let top = "[ext_resource type='Script' path='res://room.gd' id='s']\n[node name='Room' type='Node2D']\nscript = ExtResource('s')\n";
    save(
        &game,
        "room.tscn",
        &format!("{top}{}{}", solid("Trap", class, ".", properties), connection("body_entered", "Trap")),
    );
    save(&game, "room.gd", "extends Node2D");
    game
}

#[test]
fn a_switch_that_is_off_is_a_warning_unless_something_turns_it_on() {
    for (class, off, on) in [
        ("Area2D", "collision_mask = 0", "collision_mask = 2"),
        ("Area2D", "monitoring = false", "monitoring = true"),
        ("RigidBody2D", "max_contacts_reported = 1", "contact_monitor = true"),
        ("RigidBody2D", "contact_monitor = true", "max_contacts_reported = 1"),
    ] {
        assert!(found(&with_a_trap(class, &format!("{off}\n{on}")), "dead-signal").is_empty(), "{on}");
        let game = with_a_trap(class, off);
        assert_eq!(found(&game, "dead-signal"), ["warning room.tscn"], "{off}");
        save(&game, "room.gd", &format!("func arm(it):\n\tit.{on}"));
        assert_eq!(found(&game, "dead-signal"), ["note room.tscn"], "{on}");
        save(&game, "room.gd", &format!("func arm():\n\t$Trap.{on}"));
        assert!(found(&game, "dead-signal").is_empty(), "{on}");

        let game = with_a_trap(class, off);
        let track = format!(
            "[sub_resource type='Animation' id='a']\ntracks/0/path = NodePath('Trap:{}')\n[node",
            on.split(' ').next().unwrap()
        );
        edit(&game, "room.tscn", "[node", &track);
        assert!(found(&game, "dead-signal").is_empty(), "{on}");

        let game = with_a_trap(class, off);
        let instance =
            format!("[node name='Vault' instance=ExtResource('r')]\n[node name='Trap' parent='.']\n{on}");
        save(&game, "vault.tscn", &(scene_reference("r", "room.tscn") + &instance));
        assert!(found(&game, "dead-signal").is_empty(), "{on}");
    }
}

#[test]
fn a_missing_shape_is_a_warning_and_a_disabled_one_is_not() {
    for (new, expected) in
        [("", &["warning room.tscn"][..]), ("shape = SubResource('1')\ndisabled = true", &[])]
    {
        let game = with_a_trap("Area2D", "");
        edit(&game, "room.tscn", "shape = SubResource(\"1\")", new);
        assert_eq!(found(&game, "dead-signal"), expected);
        save(&game, "room.gd", "func _ready():\n\t$Trap/Shape.shape = CircleShape2D.new()");
        assert!(found(&game, "dead-signal").is_empty());
    }
}

#[test]
fn only_what_can_reach_the_scanned_layer_casts_doubt() {
    let model = scene_reference("m", "tree.glb") + "[node name='Tree' instance=ExtResource('m')]";
    let map = scene_reference("m", "map.tmx") + "[node name='Map' instance=ExtResource('m')]";
    for (path, text, severity) in [
        ("a.gd", "func f(it):\n\tit.set_collision_mask_value(7, true)", "warning"),
        ("a.gd", "func f(it):\n\tit.set_collision_layer_value(6, false)", "warning"),
        ("a.gd", "func f():\n\tPhysicsServer2D.body_set_collision_mask(rid, mask)", "warning"),
        ("a.gd", "func f():\n\tvar ray = RayCast2D.new()\n\tray.collision_mask = mask", "warning"),
        (
            "a.tscn",
            "[ext_resource type='Script' path='res://gone.gd' id='s']\n[node name='Menu' type='Control']\nscript = ExtResource('s')",
            "warning",
        ),
        ("a.tscn", &model, "warning"),
        ("a.tscn", &map, "note"),
        ("a.gd", "func f(it):\n\tit.set_collision_mask_value(2, true)", "note"),
        ("a.gd", "func f(it):\n\tit.collision_layer = bits", "note"),
    ] {
        let game = with_a_trap("Area2D", "collision_mask = 32");
        save(&game, if path == "a.gd" { "room.gd" } else { path }, text);
        assert_eq!(found(&game, "dead-signal"), [format!("{severity} room.tscn")], "{text}");
    }
}

#[test]
fn an_animatable_body_and_the_terrain_of_an_extension_are_found() {
    let game = with_a_trap("Area2D", "collision_mask = 32\nmonitorable = false");
    for (class, findings) in [("StaticBody2D", 1), ("AnimatableBody2D", 0)] {
        save(&game, "lift.tscn", &solid("Lift", class, "", "collision_layer = 32"));
        assert_eq!(found(&game, "unmonitorable").len(), findings);
    }
    let game = with_a_trap("Area3D", "");
    assert_eq!(found(&game, "dead-signal").len(), 1);
    save(&game, "land.tscn", "[node name='Land' type='Terrain3D']");
    assert!(found(&game, "dead-signal").is_empty());
}

#[test]
fn an_override_follows_its_node_by_unique_id() {
    let game = with_a_trap("Area2D", "collision_mask = 32");
    edit(
        &game,
        "enemies/enemy.tscn",
        "name=\"HurtBox\" type=\"Area2D\"",
        "name='HurtBox' type='StaticBody2D' unique_id=7",
    );
    assert_eq!(found(&game, "dead-signal"), ["warning room.tscn", "warning shots/bullet.tscn"]);
    save(
        &game,
        "cave.tscn",
        &(game.read("cave.tscn") + "[node name='OldName' parent='Bat2' unique_id=7]\ncollision_layer = 32"),
    );
    assert_eq!(found(&game, "dead-signal"), ["warning shots/bullet.tscn"]);
}

#[test]
fn the_listing_names_owners_and_a_scene_finds_its_project() {
    let game = game();
    let listing = game.run("audit enemies/bat.tscn").ok();
    assert_eq!(listing, game.run("audit").ok());
    insta::assert_snapshot!(listing);
    Folder::new()
        .write("a.tscn", "[gd_scene]")
        .run("audit a.tscn")
        .fails(2, &["no folder above it has a project.godot"]);
}
