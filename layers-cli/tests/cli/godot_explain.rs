//! `layers explain` on a Godot project. `godot_pairs` has the proof of the rules.

use crate::Folder;
use crate::godot_game::{connection, edit, game, save, solid};

/// Each pair as `A B verdict`, and then the checks that fail.
fn answers(folder: &Folder, names: &str) -> Vec<String> {
    let json = folder.run(&format!("explain {names} --format json")).json();
    let describe = |pair: &serde_json::Value| {
        let failed = pair["checks"].as_array().unwrap().iter().filter(|check| check["result"] == "fail");
        let codes: String = failed.map(|check| format!(" {}", check["code"])).collect();
        format!("{} {} {}{codes}", pair["a"]["name"], pair["b"]["name"], pair["verdict"]).replace('"', "")
    };
    json["pairs"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn a_node_has_many_names_and_its_plain_instances_are_answered_once() {
    let game = game();
    for name in ["Player", "player", "Hero", "player.tscn", "res://player.tscn", "player.tscn:3", "Pl*r"] {
        assert_eq!(answers(&game, &format!("Coin {name}"))[0], "Coin Player overlap", "{name}");
    }
    for name in ["HurtBox", "Enemy/HurtBox", "Bat/HurtBox", "Bat2/HurtBox", "*/HurtBox"] {
        assert_eq!(answers(&game, &format!("shots/* {name}")), ["Bullet Enemy/HurtBox overlap"], "{name}");
    }
    for name in ["group:foes", "Enemy", "Bat"] {
        assert_eq!(answers(&game, &format!("Player {name}"))[0], "Player Bat collide", "{name}");
    }
    game.run("explain Coin Playr").fails(1, &["`Playr`", "Did you mean `Player`?"]);
    game.run("explain Aim Aim").fails(1, &["never another cast"]);
}

#[test]
fn the_verdict_is_that_of_the_first_node() {
    let game = game();
    assert_eq!(answers(&game, "Player/. Coin"), ["Player Coin none bodies filters"]);
    assert_eq!(answers(&game, "Bat/. Player/."), ["Bat Player none filters"]);
    assert_eq!(answers(&game, "HurtBox Aim"), ["Player/Aim Enemy/HurtBox none query"]);
    assert_eq!(answers(&game, "Player/."), ["Player Cave/Wall collide", "Player Bat collide"]);
    let human = ["Player Coin", "Player Bat", "Aim HurtBox", "Player", "Aim"]
        .map(|names| game.run(&format!("explain {names}")).ok());
    insta::assert_snapshot!(human.join("\n=====\n"));
}

#[test]
fn expect_holds_a_rule_for_every_instance() {
    let game = game();
    game.run("explain shots/* */HurtBox . --expect overlap").ok();
    let changed = game.read("cave.tscn") + "[node name='HurtBox' parent='Bat2']\nmonitorable = false\n";
    save(&game, "cave.tscn", &changed);
    let ran = game.run("explain shots/* HurtBox . --expect overlap");
    assert!(ran.stdout.contains("`monitorable` is off for Bat2/HurtBox"), "{}", ran.stdout);
    assert_eq!(ran.status, 1);
}

/// The order was seen in Godot 4.6.3.
#[test]
fn an_instance_overrides_init_and_ready_overrides_the_instance() {
    let game = game();
    edit(&game, "cave.tscn", "ExtResource(\"p\")]", "ExtResource('p')]\ncollision_layer = 16");
    for (function, verdict) in [("_init", "none filters"), ("_ready", "overlap")] {
        save(
            &game,
            "player.gd",
            &format!(
                "extends CharacterBody2D\nconst OWN = 1 << 1\nfunc {function}():\n\tcollision_layer = OWN"
            ),
        );
        assert!(answers(&game, "Coin Cave/Player")[0].ends_with(verdict), "{function}");
    }
}

#[test]
fn only_the_wrong_signal_is_a_fault_and_a_base_class_may_connect_the_right_one() {
    let game = game();
    edit(&game, "shots/bullet.tscn", "area_entered", "body_entered");
    assert_eq!(answers(&game, "Bullet HurtBox"), ["Bullet Enemy/HurtBox none events"]);
    edit(
        &game,
        "shots/bullet.tscn",
        "[node name=\"Bullet\" type=\"Area2D\"]",
        "[ext_resource type='Script' path='res://bullet.gd' id='s']\n[node name='Bullet' type='Area2D']\nscript = ExtResource('s')",
    );
    save(&game, "bullet.gd", "extends Shot");
    for code in
        ["func _ready():\n\tarea_entered.connect(hit)", "func _process(_delta):\n\tget_overlapping_areas()"]
    {
        save(&game, "shot.gd", &format!("class_name Shot\nextends Area2D\n{code}"));
        assert_eq!(answers(&game, "Bullet HurtBox"), ["Bullet Enemy/HurtBox overlap"], "{code}");
    }
}

#[test]
fn a_tile_layer_has_the_layers_of_its_tile_set_and_its_own_switch() {
    let game = game();
    let tiles = "[gd_resource type='TileSet' format=3]\n[sub_resource type='TileSetAtlasSource' id='a']\n\
                 0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 1, 1, 0, 1)\n\
                 [resource]\nphysics_layer_0/collision_layer = 1\nsources/0 = SubResource('a')";
    save(&game, "tiles.tres", tiles);
    let layer = |name, rest| {
        format!("[node name='{name}' type='TileMapLayer' parent='.']\ntile_set = ExtResource('t')\n{rest}\n")
    };
    let heading =
        "[ext_resource type='TileSet' path='res://tiles.tres' id='t']\n[node name='Map' type='Node2D']\n";
    save(
        &game,
        "map.tscn",
        &format!("{heading}{}{}", layer("Ground", ""), layer("Decor", "collision_enabled = false")),
    );
    assert_eq!(
        answers(&game, "Player/. map.tscn"),
        ["Player Map/Ground collide", "Player Map/Decor none shapes"]
    );
}

#[test]
fn a_scene_that_cannot_be_read_is_named() {
    let game = game();
    save(
        &game,
        "trap.tscn",
        &(solid("Trap", "Area2D", "", "<<<<<<< HEAD") + &connection("body_entered", ".")),
    );
    game.run("explain Trap Player").fails(1, &["trap.tscn:3 could not be read", "merge conflict"]);
    game.run("matrix .").fails(2, &["cannot be shown as a grid"]);
}
