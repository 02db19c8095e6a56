use rapier2d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld, Ray, RigidBodyBuilder,
    Vector,
};

super::through_the_macro!("Rapier", "rapier");

const fn groups(category_bits: u32, mask_bits: u32) -> InteractionGroups {
    let memberships = Group::from_bits_retain(category_bits);
    InteractionGroups::new(memberships, Group::from_bits_retain(mask_bits), InteractionTestMode::And)
}

fn stepped_world(filters: &[Filter]) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for filter in filters {
        let ball = ColliderBuilder::ball(1.0);
        let ball = ball.collision_groups(groups(filter.category_bits, filter.mask_bits));
        world.insert(RigidBodyBuilder::dynamic(), ball);
    }
    world.step();
    world
}

fn contacts(pairs: &[(Filter, Filter)]) -> Vec<bool> {
    pairs
        .iter()
        .map(|&(a, b)| stepped_world(&[a, b]).contact_pairs().any(|pair| pair.has_any_active_contact()))
        .collect()
}

fn hits(rays: &[(QueryFilter, Filter)]) -> Vec<bool> {
    let ray = Ray::new(Vector::new(-5.0, 0.0), Vector::X);
    let finds = |&(query, shape): &(QueryFilter, Filter)| {
        let world = stepped_world(&[shape]);
        let hit = world.cast_ray(&ray, 10.0, true, groups(query.category_bits, query.mask_bits).into());
        hit.is_some()
    };
    rays.iter().map(finds).collect()
}

#[test]
fn traps() {
    assert_eq!(ColliderBuilder::ball(1.0).build().collision_groups(), groups(u32::MAX, u32::MAX));
    let unfiltered = Filter { category_bits: u32::MAX, mask_bits: u32::MAX, group_index: 0 };
    assert_eq!(contacts(&[(unfiltered, case_0::LADDER)]), [true]);
    let everything = QueryFilter { category_bits: u32::MAX, mask_bits: u32::MAX };
    assert_eq!(hits(&[(everything, Filter { mask_bits: 0, ..case_0::COIN })]), [false]);
}
