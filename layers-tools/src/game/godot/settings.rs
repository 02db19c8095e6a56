//! Reads `project.godot`.

use std::collections::BTreeMap;

use layers_compiler::internal::prose::{abridged, quoted};

use super::layers::layer_numbers;
use super::syntax::{Entry, decode, each_section};
use crate::error::{Error, Result};
use crate::game::Space;

const GODOT_4: u32 = 5;

#[derive(Default)]
pub struct Settings {
    /// The names of the layers, by the number that the editor shows, from 1 to 32.
    pub names: BTreeMap<(Space, u32), LayerName>,
    version: Option<u32>,
    other_engines: Vec<Space>,
    pub(super) main_scene: Option<String>,
    pub(super) autoloads: Vec<Autoload>,
    has_the_jolt_extension: bool,
    /// With Jolt as an extension or in Godot 4.4, areas miss static bodies unless one setting is on.
    is_godot_4_4: bool,
    jolt_areas_detect_static_bodies: bool,
}

pub(super) struct Autoload {
    pub name: String,
    pub path: String,
}

pub struct LayerName {
    pub text: String,
    pub line: usize,
}

impl Settings {
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let mut settings = Self::default();
        each_section(&decode(bytes), |section| {
            for entry in section.properties {
                settings.take(section.tag, entry);
            }
        })
        .map_err(|error| {
            Error::new(error.cause)
                .at(&format!("{file}:{}", error.line))
                .help("Fix this first, because this file has the names of the layers.")
        })?;
        match settings.version {
            Some(GODOT_4) => Ok(settings),
            Some(..GODOT_4) => {
                Err(Error::new(format!("{file} is from Godot 3, and only Godot 4 is supported")).help(
                    "Godot 3 has another file format. It also has another rule: two bodies collide if only \
                     one mask accepts the other body.",
                ))
            }
            _ => Err(Error::new(format!(
                "{file} does not have the line `config_version=5`, which marks a Godot 4 project"
            ))),
        }
    }

    fn take(&mut self, section: &str, entry: Entry<'_>) {
        match (section, entry.key) {
            ("", "config_version") => self.version = Some(entry.bits()),
            ("application", "run/main_scene") => self.main_scene = Some(entry.text()),
            ("application", "config/features") => self.is_godot_4_4 = entry.text() == "4.4",
            ("autoload", name) => self
                .autoloads
                .push(Autoload { name: name.to_owned(), path: entry.text().replacen('*', "", 1) }),
            (
                "physics",
                "jolt_physics_3d/simulation/areas_detect_static_bodies"
                | "jolt_3d/collisions/areas_detect_static_bodies",
            ) => self.jolt_areas_detect_static_bodies = entry.value == "true",
            ("physics", key) if !is_godot_physics(&entry.text()) => {
                self.has_the_jolt_extension |= entry.text() == "JoltPhysics3D";
                self.other_engines.extend(in_space(key, "/physics_engine").map(|(space, _)| space));
            }
            ("layer_names", key) if !entry.text().trim().is_empty() => {
                if let Some((space, number)) = in_space(key, "_physics/layer_")
                    && let Ok(number @ 1..=32) = number.parse()
                {
                    self.names.insert((space, number), LayerName { text: entry.text(), line: entry.line });
                }
            }
            _ => {}
        }
    }

    pub fn name(&self, space: Space, number: u32) -> Option<&str> {
        self.names.get(&(space, number)).map(|name| name.text.as_str())
    }

    pub fn areas_miss_static_bodies(&self, space: Space) -> bool {
        space == Space::ThreeD
            && !self.has_godot_physics(space)
            && (self.is_godot_4_4 || self.has_the_jolt_extension)
            && !self.jolt_areas_detect_static_bodies
    }

    /// As in "layer 2 (`walls`) and layer 5".
    pub fn layers_in_words(&self, space: Space, bitmask: u32) -> String {
        let in_words = |number| match self.name(space, number) {
            Some(name) => format!("layer {number} ({})", quoted(name)),
            None => format!("layer {number}"),
        };
        if bitmask == 0 {
            "no layer".to_owned()
        } else {
            abridged(layer_numbers(bitmask).map(in_words).collect())
        }
    }

    /// Whether two nodes get the same verdict with either settings.
    pub fn has_the_rules_of(&self, other: &Self) -> bool {
        let rules = |it: &Self| {
            Space::ALL.map(|space| (it.has_godot_physics(space), it.areas_miss_static_bodies(space)))
        };
        rules(self) == rules(other)
    }

    pub fn has_godot_physics(&self, space: Space) -> bool {
        !self.other_engines.contains(&space)
    }
}

fn is_godot_physics(engine: &str) -> bool {
    engine == "DEFAULT" || engine.starts_with("GodotPhysics")
}

/// If `key` starts with `2d` or `3d` and then `middle`, returns that space and the rest of the key.
fn in_space<'k>(key: &'k str, middle: &str) -> Option<(Space, &'k str)> {
    Space::ALL.into_iter().find_map(|space| {
        Some((space, key.strip_prefix(&space.word().to_lowercase())?.strip_prefix(middle)?))
    })
}
