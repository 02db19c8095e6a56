use std::time::Duration;

use avian2d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

super::through_the_macro!("Avian", "avian");

/// An app is slow to make, so each question gets a place of its own in one world.
fn place(question: usize) -> Vec2 {
    Vec2::new(question as f32, (question % 50) as f32 * 100.0)
}

fn stepped_app<const N: usize>(questions: impl Iterator<Item = [Filter; N]>) -> (App, Vec<[Entity; N]>) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .insert_resource(Gravity::ZERO)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .finish();
    let mut spawn = |filter: Filter, at: Vec2| {
        let layers = CollisionLayers::from_bits(filter.category_bits, filter.mask_bits);
        let ball = (RigidBody::Dynamic, Collider::circle(1.0), layers);
        app.world_mut().spawn((ball, Transform::from_translation(at.extend(0.0)))).id()
    };
    let entities = questions
        .enumerate()
        .map(|(question, filters)| filters.map(|filter| spawn(filter, place(question))))
        .collect();
    // The first update only starts the clock.
    app.update();
    app.update();
    (app, entities)
}

fn contacts(pairs: &[(Filter, Filter)]) -> Vec<bool> {
    let (app, entities) = stepped_app(pairs.iter().map(|&(a, b)| [a, b]));
    let graph = app.world().resource::<ContactGraph>();
    entities.iter().map(|&[a, b]| graph.get(a, b).is_some_and(|(_, pair)| pair.is_touching())).collect()
}

fn hits(rays: &[(QueryFilter, Filter)]) -> Vec<bool> {
    let (mut app, _) = stepped_app(rays.iter().map(|&(_, shape)| [shape]));
    let rays = rays.to_vec();
    let cast_all = move |spatial: SpatialQuery| -> Vec<bool> {
        let finds = |(question, (query, _)): (usize, &(QueryFilter, Filter))| {
            let filter = SpatialQueryFilter::from_mask(query.mask_bits);
            spatial.cast_ray(place(question) - Vec2::X * 5.0, Dir2::X, 10.0, true, &filter).is_some()
        };
        rays.iter().enumerate().map(finds).collect()
    };
    app.world_mut().run_system_once(cast_all).unwrap()
}

#[test]
fn traps() {
    assert_eq!(CollisionLayers::default(), CollisionLayers::from_bits(1, u32::MAX));
}
