//! A headless Box2D world of balls, shared by the two example crates.

use std::cell::RefCell;
use std::rc::Rc;

use box2d_rs::b2_body::{B2body, B2bodyDef, B2bodyType};
use box2d_rs::b2_contact::B2contactDynTrait;
use box2d_rs::b2_fixture::{B2fixtureDef, FixturePtr};
use box2d_rs::b2_math::B2vec2;
use box2d_rs::b2_world::{B2world, B2worldPtr};
use box2d_rs::b2_world_callbacks::B2contactListener;
use box2d_rs::b2rs_common::UserDataType;
use box2d_rs::shapes::b2_circle_shape::B2circleShape;

use crate::collision::{Filter, Layer};

/// Each fixture carries a label, for printing.
#[derive(Clone, Default)]
pub struct Game;

impl UserDataType for Game {
    type Fixture = &'static str;
    type Body = ();
    type Joint = ();
}

pub type Fixture = FixturePtr<Game>;

pub fn filter_of(fixture: &Fixture) -> Filter {
    fixture.borrow().get_filter_data().into()
}

/// The label and the layer of a fixture. The category gives the layer, because a state has the category of
/// its layer.
pub fn describe(fixture: &Fixture) -> String {
    let label = fixture.borrow().get_user_data().unwrap_or_default();
    match Layer::try_from(fixture.borrow().get_filter_data()) {
        Ok(layer) => format!("{label} ({layer})"),
        Err(_) => label.to_owned(),
    }
}

#[derive(Default)]
struct ContactLog(Vec<String>);

impl B2contactListener<Game> for ContactLog {
    fn begin_contact(&mut self, contact: &mut dyn B2contactDynTrait<Game>) {
        let contact = contact.get_base();
        let mut names = [contact.get_fixture_a(), contact.get_fixture_b()].map(|fixture| describe(&fixture));
        names.sort();
        self.0.push(names.join(" touches "));
    }
}

pub struct Stage {
    pub world: B2worldPtr<Game>,
    log: Rc<RefCell<ContactLog>>,
}

impl Stage {
    pub fn new() -> Self {
        let stage = Self { world: B2world::new(B2vec2::zero()), log: Rc::default() };
        stage.world.borrow_mut().set_contact_listener(stage.log.clone());
        stage
    }

    /// Adds a ball one metre across.
    pub fn add(&self, label: &'static str, filter: Filter, [x, y]: [f32; 2], [vx, vy]: [f32; 2]) -> Fixture {
        let is_level =
            matches!(Layer::from_category(filter.category_bits), Some(Layer::Terrain | Layer::Platform));
        let body = B2bodyDef {
            body_type: if is_level { B2bodyType::B2StaticBody } else { B2bodyType::B2DynamicBody },
            position: B2vec2::new(x, y),
            linear_velocity: B2vec2::new(vx, vy),
            ..B2bodyDef::default()
        };
        let mut ball = B2circleShape::default();
        ball.base.m_radius = 0.5;
        let fixture = B2fixtureDef {
            filter: filter.into(),
            shape: Some(Rc::new(RefCell::new(ball))),
            density: 1.0,
            user_data: Some(label),
            ..B2fixtureDef::default()
        };
        B2body::create_fixture(B2world::create_body(self.world.clone(), &body), &fixture)
    }

    /// Steps the world, and returns the contacts that began, sorted.
    pub fn run(&self, frames: u32) -> Vec<String> {
        for _ in 0..frames {
            self.world.borrow_mut().step(1.0 / 60.0, 8, 3);
        }
        let mut contacts = std::mem::take(&mut self.log.borrow_mut().0);
        contacts.sort();
        contacts.dedup();
        contacts
    }
}
