//! `audit`, `explain` and `diff --since` on Godot projects of two sizes. Every scene has instances of three
//! other scenes.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure;

pub fn run() {
    println!("| Scenes | Size | Command | Time | Memory |\n|--:|--:|---|--:|--:|");
    for scenes in [2_000, 8_000] {
        let folder = Path::new(measure::SCRATCH).join("godot");
        fs::create_dir_all(&folder).unwrap();
        fs::write(
            folder.join("project.godot"),
            "config_version=5\n[layer_names]\n2d_physics/layer_1=\"player\"\n",
        )
        .unwrap();
        let mut bytes = 0;
        for number in 0..scenes {
            let text = scene(number);
            bytes += text.len();
            fs::write(folder.join(format!("{number}.tscn")), text).unwrap();
        }
        commit(&folder);
        fs::write(folder.join("0.tscn"), scene(0).replacen("collision_layer = ", "collision_layer = 1", 1))
            .unwrap();
        for command in ["audit", "explain 0.tscn 1.tscn", "diff --since HEAD"] {
            let mut runs = [(); 5]
                .map(|()| measure::succeeding(measure::layers().args(command.split(' ')).arg(&folder)));
            runs.sort_by(|a, b| a.millis.total_cmp(&b.millis));
            let (millis, megabytes) = (runs[2].millis, runs[2].megabytes);
            println!(
                "| {scenes} | {} MB | `{command}` | {millis:.0} ms | {megabytes:.0} MB |",
                bytes / 1_000_000
            );
        }
        fs::remove_dir_all(folder).unwrap();
    }
}

fn commit(folder: &Path) {
    for arguments in [
        "init -q",
        "add .",
        "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm first",
    ] {
        assert!(
            Command::new("git").current_dir(folder).args(arguments.split(' ')).status().unwrap().success()
        );
    }
}

pub fn scene(number: usize) -> String {
    let bases = if number == 0 { vec![] } else { vec![0, number / 2, number - 1] };
    let mut text = "[gd_scene format=3]\n".to_owned();
    for base in &bases {
        text += &format!("[ext_resource type=\"PackedScene\" path=\"res://{base}.tscn\" id=\"{base}\"]\n");
    }
    text += &format!(
        "[node name=\"Scene{number}\" type=\"StaticBody2D\"]\ncollision_layer = {}\n",
        1 << (number % 8)
    );
    text += &format!("polygon = PackedVector2Array({}0)\n", "12.5, ".repeat(2_000));
    text += "[node name=\"Zone\" type=\"Area2D\" parent=\".\"]\ncollision_mask = 6\n";
    for (child, base) in bases.iter().cycle().take(20).enumerate() {
        text += &format!(
            "[node name=\"Sprite{child}\" type=\"Sprite2D\" parent=\".\"]\nposition = Vector2(1, 2)\n"
        );
        text += &format!("[node name=\"Part{child}\" parent=\".\" instance=ExtResource(\"{base}\")]\n");
        if child % 5 == 0 {
            text += &format!("[node name=\"Zone\" parent=\"Part{child}\"]\ncollision_layer = 4\n");
        }
    }
    text + "[connection signal=\"body_entered\" from=\"Zone\" to=\".\" method=\"hit\"]\n"
}
