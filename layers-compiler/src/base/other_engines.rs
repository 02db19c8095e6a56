//! Names that people give for `engine`, and that are not one.

pub struct Advice {
    /// The engine to name instead, if there is just one.
    pub engine: Option<&'static str>,
    pub help: &'static str,
}

/// Spellings in lower case and without punctuation, the engine that is meant, and the help.
const KNOWN: [(&[&str], Option<&str>, &str); 12] = [
    (&["love", "löve", "love2d"], Some("box2d-2"), "LÖVE runs Box2D 2, so its engine is \"box2d-2\"."),
    (
        &["libgdx", "gdx"],
        Some("box2d-2"),
        "libGDX runs Box2D 2, so its engine is \"box2d-2\". With gdx-bullet, it is \"bullet\".",
    ),
    (&["pymunk"], Some("chipmunk"), "pymunk runs Chipmunk, so its engine is \"chipmunk\"."),
    (
        &["ammo", "ammojs", "bullet3"],
        Some("bullet"),
        "That is a build of Bullet, so its engine is \"bullet\".",
    ),
    (&["cannones", "cannonjs"], Some("cannon"), "That engine is called \"cannon\"."),
    (&["joltphysics"], Some("jolt"), "That engine is called \"jolt\"."),
    (&["box2d"], None, "The version matters: it is \"box2d-2\" or \"box2d-3\"."),
    (
        &["phaser", "phaser3", "phaser4"],
        None,
        "Phaser has two engines: \"arcade\" and \"matter\". `physics.default` in the game's config says which it uses.",
    ),
    (
        &["bevy"],
        None,
        "Bevy has no physics of its own: the engine is \"avian\", or \"rapier\" for bevy_rapier.",
    ),
    (
        &["godot", "godot3", "godot4"],
        None,
        "In Godot one node can react to another that ignores it, and a layer file's pairs work both ways, so there is no such engine. To check a Godot 4 game, run `layers audit` on its folder.",
    ),
    (
        &["unity", "unity2d", "unity3d"],
        None,
        "Unity keeps a matrix of its own, and takes no masks, so there is no such engine. `layers import unity` brings that matrix to another engine.",
    ),
    (
        &["mujoco"],
        None,
        "In MuJoCo two shapes collide if either one's mask accepts the other. These numbers need both to, so there is no such engine.",
    ),
];

pub fn advice(given: &str) -> Option<Advice> {
    let given = given.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    KNOWN
        .iter()
        .find(|(spellings, ..)| spellings.contains(&given.as_str()))
        .map(|&(_, engine, help)| Advice { engine, help })
}
