//! The platformer's layers through `build.rs`: a ray cast and a contact filter.

mod collision {
    include!(concat!(env!("OUT_DIR"), "/platformer.layers.rs"));
}
#[path = "../stage.rs"]
mod stage;

use std::cell::RefCell;
use std::rc::Rc;

use box2d_rs::b2_math::B2vec2;
use box2d_rs::b2_world_callbacks::B2contactFilter;
use collision::{Layer, QueryFilter, query};
use stage::{Fixture, Game, Stage, describe, filter_of};

const STILL: [f32; 2] = [0.0, 0.0];

/// The first object on a ray that `query` finds. In Box2D 2, the callback must test the filter.
fn look(query: QueryFilter) -> Option<String> {
    let stage = Stage::new();
    stage.add("gold", collision::COIN, [2.0, 0.0], STILL);
    stage.add("vines", collision::LADDER, [4.0, 0.0], STILL);
    stage.add("hero", collision::PLAYER, [6.0, 0.0], STILL);
    stage.add("cliff", collision::TERRAIN, [8.0, 0.0], STILL);
    let mut nearest = None;
    let on_fixture = |fixture: Fixture, _point, _normal, fraction| {
        if !query.hits(filter_of(&fixture)) {
            return -1.0;
        }
        nearest = Some(describe(&fixture));
        fraction
    };
    stage.world.borrow().ray_cast(on_fixture, B2vec2::zero(), B2vec2::new(10.0, 0.0));
    nearest
}

/// Lets things pass through a platform from below.
struct OneWayPlatforms;

impl B2contactFilter<Game> for OneWayPlatforms {
    fn should_collide(&self, a: Fixture, b: Fixture) -> bool {
        let height = |fixture: &Fixture| fixture.borrow().get_body().borrow().get_position().y;
        let is_under = |platform: &Fixture, other: &Fixture| {
            Layer::from_category(filter_of(platform).category_bits) == Some(Layer::Platform)
                && height(other) < height(platform)
        };
        // A contact filter replaces Box2D's own rule, so it must apply that rule first.
        filter_of(&a).collides_with(filter_of(&b)) && !is_under(&a, &b) && !is_under(&b, &a)
    }
}

/// One player jumps at a ledge from below. Another player falls on a second ledge, and a coin falls on a
/// third ledge.
fn ledges() -> Vec<String> {
    let stage = Stage::new();
    stage.world.borrow_mut().set_contact_filter(Rc::new(RefCell::new(OneWayPlatforms)));
    for x in [0.0, 10.0, 20.0] {
        stage.add("ledge", collision::PLATFORM, [x, 0.0], STILL);
    }
    stage.add("jumper", collision::PLAYER, [0.0, -3.0], [0.0, 3.0]);
    stage.add("faller", collision::PLAYER, [10.0, 3.0], [0.0, -3.0]);
    stage.add("gold", collision::COIN, [20.0, 3.0], [0.0, -3.0]);
    stage.run(55)
}

fn main() {
    println!("In sight: {:?}", look(query::LINE_OF_SIGHT));
    println!("To climb: {:?}", look(query::CLIMBABLE));
    println!("Ledges: {:?}", ledges());
}

#[test]
fn a_ray_finds_only_what_its_query_hits() {
    assert_eq!(look(query::LINE_OF_SIGHT).unwrap(), "hero (player)");
    assert_eq!(look(query::CLIMBABLE).unwrap(), "vines (ladder)");
}

#[test]
fn a_contact_filter_applies_the_layers_and_then_its_own_rule() {
    assert_eq!(ledges(), ["faller (player) touches ledge (platform)"]);
}
