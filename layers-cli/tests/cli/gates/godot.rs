use std::collections::BTreeSet;

use fastrand::Rng;

use super::Tally;
use crate::Folder;
use crate::godot_game::{connection, save, scene_reference, solid};

#[derive(Clone, Copy, Debug)]
struct Part {
    class: &'static str,
    layer: u32,
    mask: u32,
}

/// A scene whose top node is a body or an area. It may have an instance of a shared `HurtBox` scene.
#[derive(Clone, Debug)]
struct Actor {
    top: Part,
    hurt_box: Option<Part>,
    copies: usize,
}

/// The model: each pair of parts in which the first reacts to the second. Every area listens for both signals.
fn reactions(actors: &[Actor]) -> BTreeSet<[(usize, usize); 2]> {
    let parts: Vec<((usize, usize), Part)> = (actors.iter().enumerate())
        .flat_map(|(actor, it)| {
            [it.top].into_iter().chain(it.hurt_box).enumerate().map(move |(n, part)| ((actor, n), part))
        })
        .collect();
    let mut found = BTreeSet::new();
    for (a, first) in &parts {
        for (b, second) in &parts {
            let can_react =
                first.class == "Area2D" || (first.class == "CharacterBody2D" && second.class != "Area2D");
            if can_react && first.mask & second.layer != 0 {
                found.insert([*a, *b]);
            }
        }
    }
    found
}

fn write(folder: &Folder, root: &str, actors: &[Actor], rng: &mut Rng) {
    let signals = connection("body_entered", ".") + &connection("area_entered", ".");
    let settings = |part: Part, rng: &mut Rng| {
        format!(
            "collision_layer = {}\n{}collision_mask = {}",
            part.layer,
            "z_index = 1\n".repeat(rng.usize(0..2)),
            part.mask
        )
    };
    folder.write(&format!("{root}/project.godot"), "config_version=5\n");
    save(
        folder,
        &format!("{root}/hurt_box.tscn"),
        &(solid("HurtBox", "Area2D", "", "collision_layer = 0\ncollision_mask = 0") + &signals),
    );
    let (mut references, mut copies) = (String::new(), Vec::new());
    for (number, actor) in actors.iter().enumerate() {
        let name = ["Hero", "Bat", "Door", "Coin"][number];
        let mut text = scene_reference("h", "hurt_box.tscn")
            + &solid(name, actor.top.class, "", &settings(actor.top, rng));
        if let Some(part) = actor.hurt_box {
            text += &format!(
                "[node name='HurtBox' parent='.' instance=ExtResource('h')]\n{}\n",
                settings(part, rng)
            );
        }
        if actor.top.class == "Area2D" {
            text += &signals;
        }
        save(folder, &format!("{root}/{name}.tscn"), &text);
        references += &scene_reference(name, &format!("{name}.tscn"));
        copies.extend(
            (0..actor.copies).map(|copy| {
                format!("[node name='{name}{copy}' parent='.' instance=ExtResource('{name}')]\n")
            }),
        );
    }
    rng.shuffle(&mut copies);
    save(
        folder,
        &format!("{root}/level.tscn"),
        &format!("{references}[node name='Level' type='Node2D']\n{}", copies.concat()),
    );
}

#[test]
fn diff_fails_exactly_if_a_reaction_changed_or_a_part_went() {
    let mut tally = Tally::default();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let part = |class, rng: &mut Rng| Part {
            class,
            layer: 1 << rng.u32(0..4),
            mask: rng.u32(0..16) & rng.u32(0..16),
        };
        let classes = ["CharacterBody2D", "CharacterBody2D", "StaticBody2D", "Area2D"];
        let old = classes.map(|class| Actor {
            top: part(class, rng),
            hurt_box: rng.bool().then(|| part("Area2D", rng)),
            copies: rng.usize(1..3),
        });
        let mut new = old.clone();
        let (actor, bit) = (&mut new[rng.usize(0..4)], 1 << rng.u32(0..5));
        match (rng.u8(0..7), &mut actor.hurt_box) {
            (0, _) => actor.copies += 1,
            (1, Some(_)) => actor.hurt_box = None,
            (2, Some(part)) => part.layer ^= bit,
            (3, Some(part)) => part.mask ^= bit,
            (4, _) => actor.top.layer ^= bit,
            (5, _) => actor.top.mask ^= bit,
            _ => {}
        }
        let folder = Folder::new();
        write(&folder, "old", &old, rng);
        write(&folder, "new", &new, rng);
        let a_part_went =
            old.iter().zip(&new).any(|(old, new)| old.hurt_box.is_some() != new.hurt_box.is_some());
        let must_fail = a_part_went || reactions(&old) != reactions(&new);
        tally.expect(
            must_fail,
            &folder.run("diff old new --fail-on behaviour"),
            &format!("{old:?}\n{new:?}"),
        );
    }
    tally.assert_saw_both(35);
}

#[test]
fn what_cannot_be_read_is_not_compared() {
    let wall = solid("Wall", "StaticBody2D", "", "");
    for (path, old, new) in [
        ("wall.tscn", wall.clone(), format!("<<<<<<< HEAD\n{wall}=======\n>>>>>>> main")),
        ("level.scn", "RSCC 1".to_owned(), "RSCC 2".to_owned()),
    ] {
        let folder = Folder::new();
        for (root, text) in [("old", old), ("new", new)] {
            folder.write(&format!("{root}/project.godot"), "config_version=5\n");
            save(&folder, &format!("{root}/{path}"), &text);
        }
        let ran = folder.run("diff old new --fail-on moved --format json");
        let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((ran.status, json["unchecked"][0]["file"].as_str()), (1, Some(&*format!("new/{path}"))));
    }
}
