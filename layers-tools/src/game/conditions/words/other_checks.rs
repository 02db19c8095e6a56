//! The messages of the checks `shapes`, `bodies`, `events` and `query`.

use layers_compiler::internal::prose::{list, visible};
use layers_compiler::internal::{BodyRule, EventRule, Overlaps};

use super::{Pair, Wording, name};
use crate::game::conditions::arcade::best_link;
use crate::game::conditions::bodies::{CollisionType, is_one_dynamic};
use crate::game::conditions::contact::{passes_through, rules_for};
use crate::game::conditions::{Reason, Sides};
use crate::game::{BodyType, Object};

/// If the engine has no test for a pair, a shape of these types is not the cause. The fix names the other
/// shape.
const SIMPLE_SHAPES: [&str; 5] = ["box", "cuboid", "capsule", "cylinder", "convex polyhedron"];

impl Pair<'_> {
    pub(super) fn shapes(self, reason: Reason) -> Wording {
        let engine = self.game.engine.name;
        let shapes = || [self.a, self.b].into_iter().filter(|object| !object.is_query);
        match reason {
            Reason::Disabled(sides) => {
                Wording::new(format!("{} {} disabled", self.names(sides), self.verb(sides, "is", "are")))
                    .help(format!("To enable {}, {}.", self.places(sides, "and"), self.api().enable))
            }
            Reason::NoShape(sides) => {
                Wording::new(format!("{} {} no shape", self.names(sides), self.verb(sides, "has", "have")))
                    .help(format!("Add a shape to {}.", self.places(sides, "and")))
            }
            Reason::NoSolidTile(sides) => {
                Wording::new(format!("no tile of {} is set to collide", self.names(sides))).help(format!(
                    "Call `setCollision` or `setCollisionByProperty` on {}, with tiles that the layer has.",
                    self.places(sides, "and")
                ))
            }
            Reason::NoTest => {
                let what =
                    if self.a.is_sensor || self.b.is_sensor { ", when one shape is a sensor" } else { "" };
                let types = [self.a, self.b].map(shape_type).join(" against ");
                let is_simple = |shape: &&Object| {
                    SIMPLE_SHAPES.contains(&shape.switches.shape.as_deref().unwrap_or_default())
                };
                let places = list(shapes().filter(|shape| !is_simple(shape)).map(Object::with_place), "or");
                Wording::new(format!("{engine} has no test for {types}{what}")).help(format!(
                    "Give {places} another shape type. A circle or a sphere is tested against every shape \
                     type, and a box against most types."
                ))
            }
            _ => Wording::new(list(shapes().map(shape_type), "and")),
        }
    }

    pub(super) fn bodies(self, reason: Reason) -> Wording {
        let [a, b] = [self.a, self.b].map(|shape| shape.body.map_or("of an unknown type", BodyType::word));
        let types = if a == b {
            format!("both are {a}")
        } else {
            format!("{} is {a} and {} is {b}", name(self.a), name(self.b))
        };
        let (engine, api, either) = (self.game.engine.name, self.api(), self.places(Sides::Both, "or"));
        let make_dynamic = format!("Make {either} dynamic, with {}.", api.dynamic_body);
        match (reason, self.a.body.zip(self.b.body)) {
            (Reason::BodyTypes(BodyRule::CollisionTypes), Some((a, b))) => {
                let needed = api.collision_type(CollisionType::between(a, b).name);
                Wording::new(format!("{types}, and neither has {needed} in its `ActiveCollisionTypes`"))
                    .help(format!("Add `{needed}` to the `ActiveCollisionTypes` of {either}."))
            }
            (Reason::BodyTypes(rule), _) => {
                let need = match rule {
                    BodyRule::NotBothStatic => "never tests two static bodies",
                    BodyRule::OneActive => "needs one body that is dynamic or is kept active",
                    _ => "needs one dynamic body",
                };
                Wording::new(format!("{types}, and {engine} {need}"))
                    .help(format!("{make_dynamic} {}", api.without_a_dynamic_body))
            }
            (Reason::DefaultFilters, _) => {
                Wording::new(format!("{types}, and the default filter of such bodies refuses other such bodies"))
                    .help(format!("{make_dynamic} Or give one body its own group and mask in `addRigidBody`."))
            }
            (Reason::NoBodies, _) => Wording::new("neither has a rigid body, and from version 0.6 on Avian never tests such a pair")
.help(format!("Give {either} a `RigidBody`. `RigidBody::Kinematic` suits an object that game code moves.")),
(Reason::NoBody(sides), _) => Wording::new(format!("{} has no rigid body, so it blocks nothing", self.names(sides)))
.help(format!("Give {} `RigidBody::Static`.", self.places(sides, "and"))),
(Reason::Massless(sides), _) => Wording::new(format!("{} {} dynamic with a mass of 0, so neither is pushed", self.names(sides), self.verb(sides, "is", "are")))
.help(format!("Give {} a `mass` above 0.", self.places(sides, "or"))),
_ if engine == "avian" && a == "static" && b == "static" => Wording::new("static and static. Avian 0.3 to 0.5 never test such a pair"),
(Reason::BothImmovable, _) => Wording::new("both are immovable, so neither is pushed").help(format!(
                "For {either}, use `setPushable(false)` in place of `setImmovable(true)`. A static body is \
                 always immovable."
            )),
            (Reason::StaticAgainstTiles, _) => Wording::new("tiles stop only a dynamic body").help(make_dynamic),
            _ if is_one_dynamic(self.a, self.b) == Some(false) && !passes_through(self.a) && !passes_through(self.b) => {
                Wording::new(format!("{a} and {b}, so neither is pushed"))
            }
            _ => Wording::new(format!("{a} and {b}")),
        }
    }

    pub(super) fn events(self, reason: Reason) -> Wording {
        // A chain of Box2D 3 has no flag for contact events.
        let with_a_flag =
            Sides::that(self.a, self.b, |shape| shape.switches.shape.as_deref() != Some("chain"))
                .unwrap_or(Sides::Both);
        match reason {
            Reason::EventsOff => Wording::new(self.with_sensor("events are off for both"))
                .help(format!("Turn events on for {}, with {}.", self.places(with_a_flag, "or"), self.api().contact_events)),
Reason::Misplaced(sides) => Wording::new(format!("the body of {} has another type than its group, so Arcade never finds it there", self.names(sides)))
.help(format!("Make {} with the `create` of its group. Or put a dynamic body in `physics.add.group`, and a static body in `physics.add.staticGroup`.", self.places(sides, "and"))),
            Reason::SensorEventsOff(sides) => {
                Wording::new(self.with_sensor(&format!("sensor events are off for {}", self.names(sides))))
                    .help(format!(
                        "Set `enableSensorEvents = true` on the shape of {}. Both shapes need it.",
                        self.places(sides, "and")
                    ))
            }
            Reason::NoCollider => Wording::new("the game never passed the two to `collider` or `overlap`")
                .help(format!(
                    "Pass {}, or their groups, to `physics.add.collider` or `physics.add.overlap`. A plain \
                     group inside an array does not count.",
                    self.places(Sides::Both, "and")
                )),
            _ if best_link(self.a, self.b).is_some_and(|link| link.a.is_overlap && !link.a.is_by_tiles) => {
                Wording::new(self.how_the_game_is_told())
                    .help("To make the two block, use `collider` in place of `overlap`.")
            }
            _ => Wording::new(self.with_sensor(&self.how_the_game_is_told())),
        }
    }

    fn how_the_game_is_told(self) -> String {
        if let Some(link) = best_link(self.a, self.b) {
            return format!(
                "the game passes the two to `{}`",
                [["collider", "overlap"], ["collideTiles", "overlapTiles"]][usize::from(link.a.is_by_tiles)]
                    [usize::from(link.a.is_overlap)]
            );
        }
        let with_events =
            Sides::that(self.a, self.b, |shape| shape.switches.has_contact_events == Some(true));
        match (rules_for(self.game.engine, self.a, self.b).events, with_events) {
            (EventRule::BothSensorFlags, _) => "sensor events are on for both".to_owned(),
            (EventRule::EitherFlag, Some(sides)) => format!("events are on for {}", self.names(sides)),
            _ => format!("{} needs no event flag", self.game.engine.name),
        }
    }

    /// If one of the two shapes can never block, puts that fact before the message.
    fn with_sensor(self, message: &str) -> String {
        if let Some(sides) = Sides::that(self.a, self.b, |shape| shape.is_sensor) {
            format!("{} {}, and {message}", self.names(sides), self.verb(sides, "is a sensor", "are sensors"))
        } else if let Some(sides) = Sides::that(self.a, self.b, passes_through) {
            format!(
                "{} {} no enabled rigid body, and {message}",
                self.names(sides),
                self.verb(sides, "has", "have")
            )
        } else {
            message.to_owned()
        }
    }

    pub(super) fn query(self, reason: Reason) -> Wording {
        let (query, shape) = if self.a.is_query { (self.a, self.b) } else { (self.b, self.a) };
        match reason {
            Reason::CastDisabled => Wording::new(format!("{} is disabled", name(query)))
                .help(format!("Set `enabled = true` on {}.", query.with_place())),
            Reason::Skipped(skip) => {
                Wording::new(format!("{} skips {}, such as {}", name(query), skip.words(), name(shape)))
                    .help(format!("The cast is {}. {}", query.with_place(), self.api().cast_switches))
            }
            _ if shape.is_sensor && self.game.engine.overlaps == Overlaps::SolverGroups => Wording::new(
                format!("{} is a sensor, and {} does not skip sensors", name(shape), name(query)),
            )
            .help(format!(
                "To let {} pass through sensors, add `EXCLUDE_SENSORS` to its flags.",
                query.with_place()
            )),
            _ => Wording::new(format!("no flag of {} excludes {}", name(query), name(shape))),
        }
    }
}

/// Returns text like `a circle`.
fn shape_type(object: &Object) -> String {
    let word = if object.is_query { "cast" } else { object.switches.shape.as_deref().unwrap_or("shape") };
    format!("{} {}", if word.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }, visible(word))
}
