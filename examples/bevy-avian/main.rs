//! A headless Bevy app on Avian. The player falls through a coin and into a web, then burns through it.

mod collision {
    layers_macro::layers!("layers.toml", with = [avian2d, bevy]);
}

use std::time::Duration;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use collision::{COIN, Layer, PLAYER, WEB, pair, query, state};

#[derive(Component, Debug, Default, PartialEq)]
struct Player {
    coins: u32,
    is_grounded: bool,
}

fn spawn_level(mut commands: Commands) {
    let at = |y| Transform::from_xyz(0.0, y, 0.0);
    let player = (Player::default(), RigidBody::Dynamic, Collider::circle(0.5), at(9.0));
    PLAYER.apply_to(commands.spawn((player, SleepingDisabled)));
    COIN.apply_to(commands.spawn((RigidBody::Static, Collider::circle(0.3), at(7.0))));
    WEB.apply_to(commands.spawn((RigidBody::Static, Collider::rectangle(4.0, 0.2), at(4.0))));
    // The ground is the default layer, so it needs no filter.
    commands.spawn((RigidBody::Static, Collider::rectangle(20.0, 1.0), at(-0.5)));
}

fn collect_coins(
    mut contacts: MessageReader<CollisionStart>,
    layers: Query<&CollisionLayers>,
    mut players: Query<&mut Player>,
    mut commands: Commands,
) -> Result {
    for contact in contacts.read() {
        let with_layer = |entity| -> Result<_> { Ok((Layer::try_from(*layers.get(entity)?)?, entity)) };
        let (a, b) = (with_layer(contact.collider1)?, with_layer(contact.collider2)?);
        if let Some((player, coin)) = pair(Layer::Player, Layer::Coin, a, b) {
            players.get_mut(player)?.coins += 1;
            commands.entity(coin).despawn();
        }
    }
    Ok(())
}

fn feel_for_ground(spatial: SpatialQuery, mut players: Query<(&mut Player, &Transform)>) {
    for (mut player, transform) in &mut players {
        let from = transform.translation.xy();
        let below = spatial.cast_ray(from, Dir2::NEG_Y, 0.7, true, &query::FOOTING.into());
        player.is_grounded = below.is_some();
    }
}

fn catch_fire(player: Single<Entity, With<Player>>, mut commands: Commands) {
    state::ON_FIRE.apply_to(commands.entity(*player));
}

/// Plays for three more seconds. Returns the player's height in whole metres, and the `Player` component.
fn play(app: &mut App) -> Result<String> {
    (0..150).for_each(|_| app.update());
    let (player, transform) = app.world_mut().query::<(&Player, &Transform)>().single(app.world())?;
    Ok(format!("{} m up, {player:?}", transform.translation.y.floor()))
}

fn story() -> Result<[String; 2]> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .add_systems(Startup, spawn_level)
        .add_systems(Update, (collect_coins, feel_for_ground))
        .finish();
    let in_the_web = play(&mut app)?;
    app.world_mut().run_system_cached(catch_fire)?;
    Ok([in_the_web, play(&mut app)?])
}

fn main() -> Result {
    story()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

#[test]
fn the_player_takes_the_coin_hangs_in_the_web_and_burns_through_to_the_ground() {
    assert_eq!(
        story().unwrap(),
        ["4 m up, Player { coins: 1, is_grounded: false }", "0 m up, Player { coins: 1, is_grounded: true }"]
    );
}
