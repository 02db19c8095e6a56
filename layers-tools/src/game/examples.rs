//! Small games for the unit tests.

use layers_compiler::internal::Engine;
use layers_testkit::recording::line;
use serde_json::Value;

use super::audit::Finding;
use super::godot::{File, Project, Settings};
use super::{Game, Sources};
use crate::number::Constants;

/// Each row is `name,category,mask`, and may go on with `,group,sensor,what`. Spaces separate the rows.
pub fn table(engine: &str, rows: &str) -> Game {
    let text = format!("name,category,mask,group,sensor,what\n{}", rows.replace(' ', "\n"));
    let constants = Constants::default();
    let mut sources = Sources::new(Engine::named(engine), &constants);
    sources.add_table("table.csv", text.as_bytes(), &mut Vec::new()).unwrap();
    sources.finish(None, &mut Vec::new()).unwrap()
}

/// Each object is a category, a mask, and the other keys of its line.
pub fn recording(engine: &str, objects: &[(u64, u64, Value)]) -> Game {
    let log: String =
        objects.iter().map(|(category, mask, keys)| line(engine, *category, *mask, keys.clone())).collect();
    let constants = Constants::default();
    let mut sources = Sources::new(None, &constants);
    sources.add_recording("game.log", log.as_bytes(), &mut Vec::new()).unwrap();
    sources.finish(None, &mut Vec::new()).unwrap()
}

/// A project with one scene. Its 2D layers are `player`, `walls`, `enemies` and `coins`.
pub fn godot(nodes: &str) -> Project {
    let mut settings = "config_version=5\n[layer_names]\n".to_owned();
    for (name, number) in ["player", "walls", "enemies", "coins"].into_iter().zip(1..) {
        settings += &format!("2d_physics/layer_{number}=\"{name}\"\n");
    }
    let scene = format!("[gd_scene]\n[node name=\"Level\" type=\"Node2D\"]\n{nodes}");
    let file = File::read("level.tscn".to_owned(), || Ok(scene.into_bytes()));
    Project::new("", Settings::read("project.godot", settings.as_bytes()).unwrap(), vec![file])
}

/// A child of the scene's top node, with a collision shape.
pub fn node(name: &str, class: &str, properties: &str) -> String {
    format!(
        "[node name=\"{name}\" type=\"{class}\" parent=\".\"]\n{properties}\n\
         [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{name}\"]\nshape = SubResource(\"1\")\n"
    )
}

/// Each finding as `severity: message`.
pub fn said(findings: Vec<Finding>) -> Vec<String> {
    findings.iter().map(|finding| format!("{}: {}", finding.severity.word(), finding.message)).collect()
}
