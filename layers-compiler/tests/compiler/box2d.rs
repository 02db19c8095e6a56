//! The numbers, in a real Box2D.

use std::cell::RefCell;
use std::rc::Rc;

use box2d_rs::b2_body::{B2body, B2bodyDef, B2bodyType};
use box2d_rs::b2_fixture::{B2filter, B2fixtureDef};
use box2d_rs::b2_math::B2vec2;
use box2d_rs::b2_world::B2world;
use box2d_rs::b2rs_common::UserDataType;
use box2d_rs::shapes::b2_circle_shape::B2circleShape;
use layers_compiler::internal::{DEFAULT_ENGINE, Filter};
use layers_testkit::{Case, Numbers, Target, known, random};

use crate::{ALL_COLLIDE, found, json, numbered_layers};

#[derive(Clone, Default)]
struct NoData;

impl UserDataType for NoData {
    type Fixture = ();
    type Body = ();
    type Joint = ();
}

fn touch(a: Numbers, b: Numbers) -> bool {
    let world = B2world::<NoData>::new(B2vec2::zero());
    for (category, mask, group) in [a, b] {
        let mut ball = B2circleShape::default();
        ball.base.m_radius = 1.0;
        let filter = B2filter {
            category_bits: category.try_into().unwrap(),
            mask_bits: mask.try_into().unwrap(),
            group_index: group.try_into().unwrap(),
        };
        let body = B2world::create_body(
            world.clone(),
            &B2bodyDef { body_type: B2bodyType::B2DynamicBody, ..Default::default() },
        );
        B2body::create_fixture(
            body,
            &B2fixtureDef {
                shape: Some(Rc::new(RefCell::new(ball))),
                density: 1.0,
                filter,
                ..Default::default()
            },
        );
    }
    world.borrow_mut().step(1.0 / 60.0, 1, 1);
    let contacts = world.borrow().get_contact_list();
    contacts.iter().any(|contact| contact.borrow().get_base().is_touching())
}

fn assert_box2d_agrees(case: &Case) {
    let numbers = case.numbers(&json(&case.toml));
    for (f, &a) in numbers.iter().enumerate() {
        for (g, &b) in numbers.iter().enumerate().skip(f) {
            assert_eq!(
                touch(a, b),
                case.meets[f][g],
                "{} and {} in\n{}",
                case.names[f],
                case.names[g],
                case.toml
            );
        }
    }
}

#[test]
fn our_rule_is_box2ds() {
    let (all, none) = (0xFFFF, 0);
    for (a, b, collide) in [
        ((0x0001, all, 0), (0x0002, 0xF000, 0), false),
        ((0x0001, none, 3), (0x0002, none, 3), true),
        ((0x0001, all, -3), (0x0002, all, -3), false),
        ((0x0001, none, 3), (0x0002, none, 4), false),
        ((0x0001, all, -3), (0x0002, all, -4), true),
        ((0x0001, all, -3), (0x0002, all, 0), true),
        ((0x0001, none, 0), (0x0002, all, 0), false),
        ((0x8000, 0x0001, 0), (0x0001, 0x8000, 0), true),
    ] {
        let filter = |(category, mask, group): Numbers| Filter { category, mask, group: group as i32 };
        assert_eq!(touch(a, b), collide, "{a:?} {b:?}");
        assert_eq!(DEFAULT_ENGINE.collides(filter(a), filter(b)), collide, "{a:?} {b:?}");
    }
}

#[test]
fn sixteen_layers_compile_and_seventeen_do_not() {
    let sixteen = known::loners(16, "");
    assert_box2d_agrees(&sixteen);
    assert_eq!(sixteen.numbers(&json(&sixteen.toml))[15], (0x8000, 0x8000, 0));
    assert_eq!(found(numbered_layers(17) + ALL_COLLIDE), ["1:113 too-many-categories"]);
}

#[test]
fn the_examples() {
    assert_box2d_agrees(&known::platformer(Target::BOX2D));
    assert_box2d_agrees(&known::team_game(Target::BOX2D));
}

#[test]
fn random_files() {
    (0..150).for_each(|seed| assert_box2d_agrees(&random::rules(seed, Target::BOX2D)));
    (0..8).for_each(|seed| assert_box2d_agrees(&random::packed(seed, Target::BOX2D, 16)));
}
