//! The platformer's layers through `layers!`: a dash, two ragdolls and a shot.

mod collision {
    layers_macro::layers!("../platformer.layers.toml", with = [box2d_rs]);
}
#[path = "../stage.rs"]
mod stage;

use box2d_rs::b2_body::B2body;
use collision::{Filter, group, state};
use stage::{Fixture, Stage, filter_of};

const STILL: [f32; 2] = [0.0, 0.0];

/// Changes the filter of an existing fixture, and keeps its run-time group.
fn swap_state(fixture: &Fixture, next: Filter) {
    let next = next.with_group_of(filter_of(fixture));
    // box2d-rs 0.0.4 panics if a filter changes while the body has contacts, so remove the contacts first.
    let body = fixture.borrow().get_body();
    B2body::set_enabled(body.clone(), false);
    fixture.borrow_mut().set_filter_data(next.into());
    B2body::set_enabled(body, true);
}

/// The player dashes through one enemy, and then walks into the next.
fn dash() -> [Vec<String>; 2] {
    let stage = Stage::new();
    let hero = stage.add("hero", collision::PLAYER, [0.0, 0.0], [5.0, 0.0]);
    stage.add("first guard", collision::ENEMY, [3.0, 0.0], STILL);
    stage.add("second guard", collision::ENEMY, [8.0, 0.0], STILL);
    swap_state(&hero, state::PLAYER_DASHING);
    let dashing = stage.run(60);
    swap_state(&hero, collision::PLAYER);
    [dashing, stage.run(60)]
}

/// Four limbs in a heap. Each ragdoll has its own group.
fn ragdolls() -> Option<Vec<String>> {
    let stage = Stage::new();
    for (n, limbs) in [["Ann's arm", "Ann's leg"], ["Bob's arm", "Bob's leg"]].into_iter().enumerate() {
        let filter = collision::LIMB.with_group(group::RAGDOLL.instance(n)?);
        for (limb, y) in limbs.into_iter().zip([0.0, 0.1]) {
            stage.add(limb, filter, [n as f32 * 0.5, y], STILL);
        }
    }
    Some(stage.run(1))
}

/// A shot starts inside the player who fired it, and then hits another player.
fn shot() -> Option<Vec<String>> {
    let stage = Stage::new();
    let shooter = group::SHOOTER.instance(0)?;
    stage.add("hero", collision::PLAYER.with_group(shooter), [0.0, 0.0], STILL);
    stage.add("bullet", collision::SHOT.with_group(shooter), [0.0, 0.0], [10.0, 0.0]);
    stage.add("rival", collision::PLAYER, [5.0, 0.0], STILL);
    Some(stage.run(60))
}

fn main() {
    let [dashing, walking] = dash();
    println!("While dashing: {dashing:?}");
    println!("After the dash: {walking:?}");
    println!("Ragdolls: {:#?}", ragdolls().unwrap_or_default());
    println!("Shot: {:?}", shot().unwrap_or_default());
}

#[test]
fn a_dash_passes_through_enemies_until_it_ends() {
    assert_eq!(dash(), [vec![], vec!["hero (player) touches second guard (enemy)"]]);
}

#[test]
fn ragdolls_hit_each_other_but_not_themselves() {
    let expected = [
        "Ann's arm (limb) touches Bob's arm (limb)",
        "Ann's arm (limb) touches Bob's leg (limb)",
        "Ann's leg (limb) touches Bob's arm (limb)",
        "Ann's leg (limb) touches Bob's leg (limb)",
    ];
    assert_eq!(ragdolls().unwrap(), expected);
}

#[test]
fn a_shot_skips_its_shooter() {
    assert_eq!(shot().unwrap(), ["bullet (shot) touches rival (player)"]);
}
