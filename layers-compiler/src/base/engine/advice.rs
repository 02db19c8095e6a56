//! The advice to give when `engine` has a well-known name that is not in our table of engines, such as
//! `love`.

use super::{ENGINES, OtherName};

pub struct Advice {
    /// The engine to use instead, if exactly one engine fits.
    pub engine: Option<&'static str>,
    pub help: &'static str,
}

/// Names that mean several engines, an engine that we do not support, or an engine that needs an extra
/// setting.
const WITHOUT_A_ROW: [OtherName; 8] = [
    OtherName {
        spellings: &["ammo", "ammojs"],
        help: "ammo.js is Bullet with 16-bit filters. Its engine is \"bullet\", and the layer file needs \
            `max_bits = 16`.",
    },
    OtherName {
        spellings: &["cannonjs"],
        help: "The engine is \"cannon\". In cannon.js 0.6, unlike in cannon-es, a body with no filter has \
            the mask 1. So give every body a filter, and write `default_layer = false`.",
    },
    OtherName { spellings: &["box2d"], help: "The version matters: it is \"box2d-2\" or \"box2d-3\"." },
    OtherName {
        spellings: &["phaser", "phaser3", "phaser4"],
        help: "Phaser has two engines: \"arcade\" and \"matter\". `physics.default` in the game's config \
            says which engine the game uses.",
    },
    OtherName {
        spellings: &["bevy"],
        help: "Bevy has no built-in physics. The engine is \"avian\", or \"rapier\" for bevy_rapier.",
    },
    OtherName {
        spellings: &["godot", "godot3", "godot4"],
        help: "A layer file cannot be for Godot. Its pairs work in both directions, but in Godot a node \
            can detect another node that ignores it. To check a Godot 4 game, run `layers audit` on its \
            folder.",
    },
    OtherName {
        spellings: &["unity", "unity2d", "unity3d"],
        help: "A layer file cannot be for Unity, because Unity has its own collision matrix and does not \
            use masks. `layers import unity` converts that matrix for another engine.",
    },
    OtherName {
        spellings: &["mujoco"],
        help: "A layer file cannot be for MuJoCo. In MuJoCo, two shapes collide if one mask accepts the \
            other shape. The numbers from `layers` are for engines in which both masks must accept.",
    },
];

pub fn advice(given: &str) -> Option<Advice> {
    let given = given.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_given = |name: &&OtherName| name.spellings.contains(&given.as_str());
    for engine in &ENGINES {
        if let Some(name) = engine.other_names.iter().find(is_given) {
            return Some(Advice { engine: Some(engine.name), help: name.help });
        }
    }
    WITHOUT_A_ROW.iter().find(is_given).map(|name| Advice { engine: None, help: name.help })
}
