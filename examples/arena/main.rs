//! A headless team arena on Rapier: a character controller, a sensor, an overlap, a dash, aim rays and a level from JSON.

mod collision {
    layers_macro::layers!("layers.toml", with = [serde, rapier2d]);
}

// Written by `layers probe rapier`. Only the tests include the probe, so it costs the game nothing.
#[cfg(test)]
#[rustfmt::skip]
mod layers_probe;

use std::collections::HashMap;
use std::sync::mpsc::channel;

use collision::{Layer, SHOT, Team, UNIT, event_pair, query, state};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

#[derive(serde::Deserialize)]
struct Thing {
    name: String,
    layer: Layer,
    at: [f32; 2],
}

#[derive(Default)]
struct Arena {
    world: PhysicsWorld,
    names: HashMap<ColliderHandle, String>,
    /// The velocity at which each unit should walk.
    walkers: Vec<(ColliderHandle, Team, Vector)>,
    #[cfg(test)]
    probe: layers_probe::Probe,
}

impl Arena {
    fn load(level: &str) -> serde_json::Result<Self> {
        let mut arena = Self::default();
        arena.world.gravity = Vector::ZERO;
        for Thing { name, layer, at } in serde_json::from_str::<Vec<Thing>>(level)? {
            let body = match layer {
                Layer::Wall | Layer::Water => RigidBodyBuilder::fixed(),
                Layer::RedUnit | Layer::BlueUnit => RigidBodyBuilder::kinematic_position_based(),
                _ => RigidBodyBuilder::dynamic(),
            };
            arena.add(name, layer.filter(), body.translation(at.into()));
        }
        Ok(arena)
    }

    fn add(&mut self, name: String, filter: collision::Filter, body: RigidBodyBuilder) {
        let ball = filter.apply_to(ColliderBuilder::ball(0.5));
        let (_, collider) = self.world.insert(body, ball);
        self.names.insert(collider, name);
    }

    fn find(&self, name: &str) -> Option<(ColliderHandle, Team)> {
        let (&handle, _) = self.names.iter().find(|(_, known)| *known == name)?;
        Some((handle, self.layer_of(handle)?.team()?))
    }

    fn layer_of(&self, handle: ColliderHandle) -> Option<Layer> {
        let layer = Layer::try_from(self.world.colliders[handle].collision_groups());
        layer.ok()
    }

    fn walk(&mut self, name: &str, velocity: Vector) -> Option<()> {
        let (handle, team) = self.find(name)?;
        self.walkers.push((handle, team, velocity));
        Some(())
    }

    /// Moves a unit for one frame, until something blocks the unit.
    fn advance(&mut self, handle: ColliderHandle, team: Team, velocity: Vector) -> Option<()> {
        let (collider, dt) = (&self.world.colliders[handle], self.world.integration_parameters.dt);
        let is_dashing = collision::Filter::from(collider.collision_groups()) == state::DASHING.of(team);
        let blockers = if is_dashing { query::DASH } else { query::WALK };
        let filter = QueryFilter::from(blockers.of(team)).exclude_collider(handle);
        let obstacles = self.world.query_pipeline_with_filter(filter);
        let (controller, from) = (KinematicCharacterController::default(), collider.position());
        let step = controller.move_shape(dt, &obstacles, collider.shape(), from, velocity * dt, |_| {});
        self.world.bodies[collider.parent()?]
            .set_next_kinematic_translation(from.translation + step.translation);
        Some(())
    }

    fn dash(&mut self, name: &str) -> Option<()> {
        let (handle, team) = self.find(name)?;
        state::DASHING.of(team).apply_to(&mut self.world.colliders[handle]);
        Some(())
    }

    /// The shot starts inside the unit that fires it.
    fn shoot(&mut self, name: &str, velocity: Vector) -> Option<()> {
        let (handle, team) = self.find(name)?;
        let body = RigidBodyBuilder::dynamic().translation(self.world.colliders[handle].translation());
        self.add(format!("{name}'s shot"), SHOT.of(team), body.linvel(velocity));
        Some(())
    }

    /// The first wall or foe that a unit sees.
    fn aim(&self, name: &str, direction: Vector) -> Option<&str> {
        let (handle, team) = self.find(name)?;
        let ray = Ray::new(self.world.colliders[handle].translation(), direction);
        let (seen, _) = self.world.cast_ray(&ray, 50.0, true, query::AIM.of(team).into())?;
        Some(&self.names[&seen])
    }

    /// Steps the world, and returns what happened.
    fn run(&mut self, frames: u32) -> Vec<String> {
        let (sender, contacts) = channel();
        let events = ChannelEventCollector::new(sender, channel().0, channel().0);
        for _ in 0..frames {
            for (handle, team, velocity) in self.walkers.clone() {
                self.advance(handle, team, velocity);
            }
            self.world.step_with_events(&(), &events);
            #[cfg(test)]
            self.probe
                .see_named(&self.world.colliders, &self.world.bodies, |it| self.names.get(&it).cloned());
        }
        let began = contacts.try_iter().filter(|contact| contact.started());
        began.filter_map(|contact| self.news(contact)).collect()
    }

    fn news(&self, contact: CollisionEvent) -> Option<String> {
        let (colliders, names) = (&self.world.colliders, &self.names);
        if let Some((unit, loot)) = event_pair(UNIT, Layer::Loot, contact, colliders) {
            Some(format!("{} picks up the {}", names[&unit], names[&loot]))
        } else if let Some((unit, water)) = event_pair(UNIT, Layer::Water, contact, colliders) {
            Some(format!("{} wades into the {}", names[&unit], names[&water]))
        } else {
            let (shot, unit) = event_pair(SHOT, UNIT, contact, colliders)?;
            Some(format!("{} hits {}", names[&shot], names[&unit]))
        }
    }
}

const LEVEL: &str = include_str!("level.json");

fn main() -> serde_json::Result<()> {
    let mut arena = Arena::load(LEVEL)?;
    arena.run(1);
    println!("Ruby aims north at {:?}", arena.aim("Ruby", Vector::Y));
    arena.shoot("Ruby", Vector::Y * 10.0);
    arena.dash("Rex");
    arena.walk("Ruby", Vector::X * 5.0);
    arena.run(120).iter().for_each(|news| println!("{news}"));
    Ok(())
}

#[test]
fn a_unit_passes_through_water_and_loot_and_stops_at_a_wall() {
    let mut arena = Arena::load(LEVEL).unwrap();
    arena.walk("Ruby", Vector::X * 5.0).unwrap();
    assert_eq!(arena.run(180), ["Ruby wades into the pond", "Ruby picks up the gem"]);
    let x =
        |name| arena.world.colliders[*arena.names.iter().find(|it| it.1 == name).unwrap().0].translation().x;
    assert_eq!((x("Ruby").round(), x("gem")), (8.0, 6.0));
}

#[test]
fn a_shot_passes_its_own_team_and_a_dashing_foe() {
    for (dashes, expected) in [(false, vec!["Ruby's shot hits Bea"]), (true, vec![])] {
        let mut arena = Arena::load(LEVEL).unwrap();
        if dashes {
            arena.dash("Bea").unwrap();
        }
        arena.shoot("Ruby", Vector::Y * 10.0).unwrap();
        assert_eq!(arena.run(60), expected);
    }
}

#[test]
fn an_aim_sees_walls_and_foes_only() {
    let mut arena = Arena::load(LEVEL).unwrap();
    arena.run(1);
    assert_eq!([arena.aim("Ruby", Vector::Y), arena.aim("Ruby", Vector::X)], [Some("Bea"), Some("pillar")]);
    assert_eq!(arena.aim("Bea", -Vector::Y), Some("Rex"));
}

#[test]
fn a_level_with_a_wrong_layer_is_told_the_right_ones() {
    let error = Arena::load(&LEVEL.replace("water", "lava")).err().unwrap().to_string();
    assert!(error.contains("`lava`, expected one of `wall`, `water`, `loot`"), "{error}");
}

#[test]
fn sets_and_teams_are_saved_by_name() {
    let (value, json) = ((Layer::BlueShot | Layer::Wall, Team::Blue), r#"[["wall","blue_shot"],"blue"]"#);
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<(collision::Layers, Team)>(json).unwrap(), value);
}

/// Runs `layers audit` on the game so far. Returns its output, and whether the audit passes.
#[cfg(test)]
fn audit(arena: &Arena, name: &str) -> (String, bool) {
    let log = std::env::temp_dir().join(format!("arena-{}-{name}.log", std::process::id()));
    std::fs::write(&log, &arena.probe.recording).unwrap();
    // With `layers` installed, this is `Command::new("layers")`.
    let mut layers = std::process::Command::new(env!("CARGO"));
    layers.args(["run", "--quiet", "--package", "layers-cli", "--"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let output =
        layers.args(["audit", "--against", "layers.toml", "--deny-warnings"]).arg(&log).output().unwrap();
    std::fs::remove_file(log).unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.success())
}

#[test]
fn every_collider_has_a_filter_of_the_layer_file() {
    let mut arena = Arena::load(LEVEL).unwrap();
    arena.run(1);
    for unit in ["Ruby", "Bea"] {
        arena.shoot(unit, Vector::X).and_then(|()| arena.dash(unit)).unwrap();
    }
    arena.run(1);
    let (said, passes) = audit(&arena, "whole");
    assert!(passes && said.contains("Every layer and state was seen"), "{said}");

    arena.world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
    arena.run(1);
    let (said, passes) = audit(&arena, "forgetful");
    assert!(!passes && said.contains("has no filter"), "{said}");
}
