//! The API names that a fix uses in each engine. One engine may have several APIs, and each API has its own
//! probe.

use crate::game::Game;

/// A field is empty where the engine has no such setting.
pub(super) struct Api {
    pub probe: &'static str,
    engine: &'static str,
    /// What makes a body dynamic.
    pub dynamic_body: &'static str,
    /// What sets a mask.
    pub mask: &'static str,
    /// How to enable a shape.
    pub enable: &'static str,
    /// What turns contact events on.
    pub contact_events: &'static str,
    /// How to get two bodies reported if neither body is dynamic.
    pub without_a_dynamic_body: &'static str,
    pub cast_switches: &'static str,
    /// What the flags of `ActiveCollisionTypes` call a static body.
    static_in_flags: &'static str,
    /// What stops a fast body from passing a thin shape.
    pub fast_body: &'static str,
    /// What moves a body by its velocity, and what sets its position.
    pub movement: [&'static str; 2],
    pub debug_drawing: &'static str,
    /// What the game's event handler needs. A recording cannot show this.
    pub handler: &'static str,
}

impl Api {
    /// The API of a probe. If the name of the probe is unknown, returns the first API of the engine.
    pub fn of(game: &Game) -> &'static Self {
        let named = Self::all_of(game).find(|api| Some(api.probe) == game.probe.as_deref());
        named.or(Self::all_of(game).next()).expect("a test finds an API for each engine")
    }

    /// The Bevy plugin says `STATIC` where Rapier says `FIXED`.
    pub fn collision_type(&self, name: &str) -> String {
        name.replace("FIXED", self.static_in_flags)
    }

    pub fn all_of(game: &Game) -> impl Iterator<Item = &'static Self> {
        APIS.iter().filter(|api| api.engine == game.engine.name)
    }
}

static APIS: [Api; 16] = [
    Api {
        probe: "box2d-2",
        engine: "box2d-2",
        static_in_flags: "",
        dynamic_body: "`SetType(b2_dynamicBody)`",
        mask: "`filter.maskBits`",
        enable: "use `SetEnabled(true)` on its body",
        contact_events: "",
        without_a_dynamic_body: "",
        cast_switches: "",
        fast_body: "Call `SetBullet(true)`",
        movement: ["`SetLinearVelocity`", "`SetTransform`"],
        debug_drawing: "`b2World::DebugDraw`",
        handler: "The world needs `SetContactListener`. A sensor is reported to `BeginContact`, and never \
            to `PreSolve`.",
    },
    Api {
        probe: "love",
        engine: "box2d-2",
        static_in_flags: "",
        dynamic_body: "`body:setType(\"dynamic\")`",
        mask: "`fixture:setFilterData`. Note that `fixture:setMask` takes the categories to ignore",
        enable: "use `body:setActive(true)`",
        contact_events: "",
        without_a_dynamic_body: "",
        cast_switches: "",
        fast_body: "Call `body:setBullet(true)`",
        movement: ["`setLinearVelocity`", "`setPosition`"],
        debug_drawing: "`love.graphics.polygon` and `body:getWorldPoints`",
        handler: "The world needs `setCallbacks`. A sensor is reported to the first callback, and never to `preSolve`.",
    },
    Api {
        probe: "libgdx",
        engine: "box2d-2",
        static_in_flags: "",
        dynamic_body: "`body.setType(BodyType.DynamicBody)`",
        mask: "`filter.maskBits`",
        enable: "use `body.setActive(true)`",
        contact_events: "",
        without_a_dynamic_body: "",
        cast_switches: "",
        fast_body: "Call `body.setBullet(true)`",
        movement: ["`setLinearVelocity`", "`setTransform`"],
        debug_drawing: "`Box2DDebugRenderer`",
        handler: "The world needs `setContactListener`. A sensor is reported to `beginContact`, and never \
            to `preSolve`.",
    },
    Api {
        probe: "box2d-3",
        engine: "box2d-3",
        static_in_flags: "",
        dynamic_body: "`type = b2_dynamicBody`",
        mask: "`filter.maskBits`",
        enable: "use `b2Body_Enable`",
        contact_events: "`enableContactEvents = true`",
        without_a_dynamic_body: "",
        cast_switches: "",
        fast_body: "Set `isBullet = true`",
        movement: ["`b2Body_SetLinearVelocity`", "`b2Body_SetTransform`"],
        debug_drawing: "`b2World_Draw`",
        handler: "Read the events of a sensor with `b2World_GetSensorEvents`, and other events with \
            `b2World_GetContactEvents`.",
    },
    Api {
        probe: "planck",
        engine: "planck",
        static_in_flags: "",
        dynamic_body: "`body.setDynamic()`",
        mask: "`filterMaskBits`",
        enable: "use `body.setActive(true)`",
        contact_events: "",
        without_a_dynamic_body: "",
        cast_switches: "",
        fast_body: "Call `body.setBullet(true)`",
        movement: ["`setLinearVelocity`", "`setPosition`"],
        debug_drawing: "the `Testbed`",
        handler: "A sensor is reported to `begin-contact`, and never to `pre-solve`.",
    },
    Api {
        probe: "matter",
        engine: "matter",
        static_in_flags: "",
        dynamic_body: "`isStatic: false`",
        mask: "`collisionFilter.mask`",
        enable: "",
        contact_events: "",
        without_a_dynamic_body: "To move a body by hand, turn its gravity off and use `Body.setPosition`.",
        cast_switches: "",
        fast_body: "Take several short steps in each frame",
        movement: ["`Body.setVelocity`", "`Body.setPosition`"],
        debug_drawing: "`Render`, or `debug: true` in Phaser",
        handler: "Listen for `collisionStart` on the engine. A sleeping body counts as static.",
    },
    Api {
        probe: "pymunk",
        engine: "chipmunk",
        static_in_flags: "",
        dynamic_body: "`body_type=Body.DYNAMIC`",
        mask: "`ShapeFilter(mask=…)`",
        enable: "",
        contact_events: "",
        without_a_dynamic_body: "A kinematic body is reported too.",
        cast_switches: "Use `segment_query` or `point_query`, which find sensors.",
        fast_body: "Take several short steps in each frame",
        movement: ["`body.velocity`", "`body.position`"],
        debug_drawing: "`space.debug_draw`",
        handler: "A handler is called only for the `collision_type` values that it was added for.",
    },
    Api {
        probe: "rapier",
        engine: "rapier",
        static_in_flags: "FIXED",
        dynamic_body: "`RigidBodyBuilder::dynamic()`",
        mask: "`InteractionGroups::filter`",
        enable: "use `set_enabled(true)` on the collider and on its body",
        contact_events: "`active_events(ActiveEvents::COLLISION_EVENTS)`",
        without_a_dynamic_body: "",
        cast_switches: "Change the `flags` in the `QueryFilter` of the cast.",
        fast_body: "Use `ccd_enabled(true)`",
        movement: ["`set_linvel` or a character controller", "`set_translation`"],
        debug_drawing: "`DebugRenderPipeline`",
        handler: "The step needs an event handler, such as `ChannelEventCollector`.",
    },
    Api {
        probe: "bevy-rapier",
        engine: "rapier",
        static_in_flags: "STATIC",
        dynamic_body: "`RigidBody::Dynamic`",
        mask: "`CollisionGroups::filters`",
        enable: "remove `ColliderDisabled` and `RigidBodyDisabled`",
        contact_events: "`ActiveEvents::COLLISION_EVENTS`",
        without_a_dynamic_body: "",
        cast_switches: "Change the `filter_flags` of the controller.",
        fast_body: "Insert `Ccd::enabled()`",
        movement: ["`Velocity` or a character controller", "its `Transform`"],
        debug_drawing: "`RapierDebugRenderPlugin`",
        handler: "Read `CollisionEvent` in a system. The event names the entities of the colliders, and \
            not of their parents.",
    },
    Api {
        probe: "rapier-js",
        engine: "rapier-js",
        static_in_flags: "FIXED",
        dynamic_body: "`RigidBodyDesc.dynamic()`",
        mask: "the lower 16 bits of `setCollisionGroups`",
        enable: "use `setEnabled(true)` on the collider and on its body",
        contact_events: "`setActiveEvents(ActiveEvents.COLLISION_EVENTS)`",
        without_a_dynamic_body: "",
        cast_switches: "Change the `filterFlags` argument of the cast.",
        fast_body: "Use `setCcdEnabled(true)`",
        movement: ["`setLinvel` or a character controller", "`setTranslation`"],
        debug_drawing: "`world.debugRender`",
        handler: "Pass an `EventQueue` to `world.step`, and call `drainCollisionEvents` after each step.",
    },
    Api {
        probe: "avian",
        engine: "avian",
        static_in_flags: "",
        dynamic_body: "`RigidBody::Dynamic`",
        mask: "`CollisionLayers::filters`",
        enable: "remove `ColliderDisabled`",
        contact_events: "`CollisionEventsEnabled` in the same bundle as the `Collider`",
        without_a_dynamic_body: "A kinematic body is reported too.",
        cast_switches: "",
        fast_body: "Insert `SweptCcd`",
        movement: ["`LinearVelocity`", "its `Transform`"],
        debug_drawing: "`PhysicsDebugPlugin`",
        handler: "Avian 0.7 ignores a `CollisionEventsEnabled` that is inserted after the `Collider`. An \
            observer must be on the entity that has the flag.",
    },
    Api {
        probe: "bullet",
        engine: "bullet",
        static_in_flags: "",
        dynamic_body: "a mass above 0, and clear its flag `CF_KINEMATIC_OBJECT`",
        mask: "the third argument of `addRigidBody`",
        enable: "",
        contact_events: "",
        without_a_dynamic_body: "Or call `setActivationState(DISABLE_DEACTIVATION)` on one body.",
        cast_switches: "",
        fast_body: "Call `setCcdMotionThreshold` and `setCcdSweptSphereRadius`",
        movement: ["`setLinearVelocity`", "`setWorldTransform`"],
        debug_drawing: "`debugDrawWorld`",
        handler: "Read the dispatcher's manifolds after each step. A sleeping body counts as static.",
    },
    Api {
        probe: "jolt",
        engine: "jolt",
        static_in_flags: "",
        dynamic_body: "`EMotionType_Dynamic`",
        mask: "the second argument of `sGetObjectLayer`",
        enable: "",
        contact_events: "",
        without_a_dynamic_body: "Or make one body kinematic, and set its `mCollideKinematicVsNonDynamic`.",
        cast_switches: "",
        fast_body: "Use `EMotionQuality_LinearCast`",
        movement: ["`SetLinearVelocity` or `MoveKinematic`", "`SetPosition`"],
        debug_drawing: "the triangles of `ShapeGetTriangles`",
        handler: "The system needs `SetContactListener`. A sleeping body is not reported, and a \
            `CollisionGroup` may refuse the pair.",
    },
    Api {
        probe: "jolt-cpp",
        engine: "jolt",
        static_in_flags: "",
        dynamic_body: "`EMotionType::Dynamic`",
        mask: "the second argument of `sGetObjectLayer`",
        enable: "",
        contact_events: "",
        without_a_dynamic_body: "Or make one body kinematic, and set its `mCollideKinematicVsNonDynamic`.",
        cast_switches: "",
        fast_body: "Use `EMotionQuality::LinearCast`",
        movement: ["`SetLinearVelocity` or `MoveKinematic`", "`SetPosition`"],
        debug_drawing: "`DrawBodies`",
        handler: "The system needs `SetContactListener`. A sleeping body is not reported, and a \
            `CollisionGroup` may refuse the pair.",
    },
    Api {
        probe: "cannon",
        engine: "cannon",
        static_in_flags: "",
        dynamic_body: "`type: Body.DYNAMIC` and a `mass` above 0",
        mask: "`collisionFilterMask`",
        enable: "",
        contact_events: "",
        without_a_dynamic_body: "Or, if one body is kinematic, listen for the world's `beginContact`.",
        cast_switches: "Set `checkCollisionResponse: false` in the options of the cast.",
        fast_body: "Take several short steps in each frame",
        movement: ["`body.velocity`", "`body.position`"],
        debug_drawing: "the package cannon-es-debugger",
        handler: "Listen for `collide` on one of the two bodies. A sleeping body counts as static.",
    },
    Api {
        probe: "arcade",
        engine: "arcade",
        static_in_flags: "",
        dynamic_body: "`physics.add.image` or `physics.add.sprite`",
        mask: "`setCollidesWith`",
        enable: "call `physics.world.enable` on it, and set `body.checkCollision.none = false`",
        contact_events: "",
        without_a_dynamic_body: "",
        cast_switches: "",
        fast_body: "Raise `fps` in the settings of Arcade",
        movement: ["`setVelocity`", "`x` and `y`"],
        debug_drawing: "`debug: true`",
        handler: "The callback is the third argument of `collider` or `overlap`. \
            A side that is off in `checkCollision` does not block.",
    },
];

#[cfg(test)]
mod tests {
    use layers_compiler::internal::{ENGINES, Engine, EventRule};

    use super::*;
    use crate::game::probes::PROBES;

    #[test]
    fn each_engine_and_each_probe_has_the_fixes_that_its_conditions_need() {
        assert!(ENGINES.iter().all(|engine| APIS.iter().any(|api| api.engine == engine.name)));
        assert!(PROBES.iter().all(|probe| APIS.iter().any(|api| api.probe == probe.name)));
        for api in &APIS {
            let conditions = Engine::named(api.engine).unwrap().conditions;
            assert_eq!(api.enable.is_empty(), !conditions.can_be_disabled, "{}", api.probe);
            assert_eq!(
                api.contact_events.is_empty(),
                conditions.contacts.events == EventRule::Always,
                "{}",
                api.probe
            );
        }
    }
}
