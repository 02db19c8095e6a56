//! The conditions, other than the filters, that an engine applies to a pair of shapes.

/// The conditions of one engine. The conformance tests confirm them with random pairs in the real engine.
#[derive(Debug, PartialEq, Eq)]
pub struct Conditions {
    /// The rules for two solid shapes.
    pub contacts: PairRules,
    /// The rules for a pair in which at least one shape is a sensor.
    pub sensors: PairRules,
    /// Whether a shape or its body can be turned off while it stays in the world.
    pub can_be_disabled: bool,
    /// Whether a cast has flags that skip shapes, in addition to its filter.
    pub casts_have_switches: bool,
    /// The shape types that no cast finds.
    pub hidden_from_casts: &'static [&'static str],
    /// Whether each shape has a second filter, in addition to the filter of its body.
    pub has_shape_filters: bool,
    /// Whether the engine tests only the pairs that game code gives it.
    pub needs_a_collider: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct PairRules {
    pub missing_tests: &'static [MissingTest],
    pub bodies: BodyRule,
    pub events: EventRule,
}

/// Shape types that pass through each other, because the engine has no code for that pair.
#[derive(Debug, PartialEq, Eq)]
pub struct MissingTest {
    /// The shape types, with the names that the probes use.
    pub shapes: &'static [&'static str],
    pub against: ShapeTypes,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ShapeTypes {
    These(&'static [&'static str]),
    AllBut(&'static [&'static str]),
}

/// Which body types the engine tests against each other. Two bodies are pushed apart only if one body is
/// dynamic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyRule {
    Any,
    NotBothStatic,
    OneDynamic,
    /// One body is dynamic, or is kept active.
    OneActive,
    /// One body is dynamic; or a kinematic body meets a sensor, or has a flag that lets it meet any body.
    OneDynamicOrKinematicWithSensor,
    /// The `ActiveCollisionTypes` of either collider has the pair of body types.
    CollisionTypes,
}

/// When the engine tells the game about a pair that touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventRule {
    Always,
    /// At least one shape has its flag for contact events.
    EitherFlag,
    /// Both shapes have their flag for sensor events, and the sensor's own mask accepts the other shape.
    BothSensorFlags,
}

impl MissingTest {
    pub fn covers(&self, a: &str, b: &str) -> bool {
        let is_against = |shape: &str| match self.against {
            ShapeTypes::These(shapes) => shapes.contains(&shape),
            ShapeTypes::AllBut(shapes) => !shapes.contains(&shape),
        };
        (self.shapes.contains(&a) && is_against(b)) || (self.shapes.contains(&b) && is_against(a))
    }
}

const fn rules(missing_tests: &'static [MissingTest], bodies: BodyRule, events: EventRule) -> PairRules {
    PairRules { missing_tests, bodies, events }
}

/// Makes the rule that no two of these shape types meet.
const fn among(shapes: &'static [&'static str]) -> MissingTest {
    MissingTest { shapes, against: ShapeTypes::These(shapes) }
}

const BOX2D_2_PAIRS: PairRules = rules(&[among(&["edge", "chain"])], BodyRule::OneDynamic, EventRule::Always);

/// Planck is a port of Box2D 2, and has the same conditions.
pub(super) const BOX2D_2: Conditions = Conditions {
    contacts: BOX2D_2_PAIRS,
    sensors: BOX2D_2_PAIRS,
    can_be_disabled: true,
    casts_have_switches: false,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

pub(super) const BOX2D_3: Conditions = Conditions {
    contacts: rules(&[among(&["segment", "chain"])], BodyRule::OneDynamic, EventRule::EitherFlag),
    sensors: rules(&[], BodyRule::Any, EventRule::BothSensorFlags),
    can_be_disabled: true,
    casts_have_switches: false,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

const NOT_BOTH_STATIC: PairRules = rules(&[], BodyRule::NotBothStatic, EventRule::Always);

pub(super) const MATTER: Conditions = Conditions {
    contacts: NOT_BOTH_STATIC,
    sensors: NOT_BOTH_STATIC,
    can_be_disabled: false,
    casts_have_switches: false,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

pub(super) const CHIPMUNK: Conditions = Conditions {
    contacts: NOT_BOTH_STATIC,
    sensors: NOT_BOTH_STATIC,
    can_be_disabled: false,
    casts_have_switches: true,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

const HALF_SPACES: MissingTest = among(&["half-space"]);
/// Rapier and Avian both find their contacts with the library Parry.
const PARRY_CONTACTS: &[MissingTest] = &[
    HALF_SPACES,
    among(&["heightfield"]),
    MissingTest { shapes: &["trimesh"], against: ShapeTypes::These(&["heightfield", "voxels"]) },
];

pub(super) const RAPIER: Conditions = Conditions {
    contacts: rules(PARRY_CONTACTS, BodyRule::CollisionTypes, EventRule::EitherFlag),
    sensors: rules(
        &[HALF_SPACES, MissingTest { shapes: &["heightfield"], against: ShapeTypes::AllBut(&["ball"]) }],
        BodyRule::CollisionTypes,
        EventRule::EitherFlag,
    ),
    can_be_disabled: true,
    casts_have_switches: true,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

pub(super) const AVIAN: Conditions = Conditions {
    contacts: rules(PARRY_CONTACTS, BodyRule::NotBothStatic, EventRule::EitherFlag),
    sensors: rules(PARRY_CONTACTS, BodyRule::Any, EventRule::EitherFlag),
    can_be_disabled: true,
    casts_have_switches: true,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

const BULLET_PAIRS: PairRules =
    rules(&[among(&["mesh", "heightfield", "plane"])], BodyRule::OneActive, EventRule::Always);

pub(super) const BULLET: Conditions = Conditions {
    contacts: BULLET_PAIRS,
    sensors: BULLET_PAIRS,
    can_be_disabled: false,
    casts_have_switches: false,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

const JOLT_PAIRS: PairRules = rules(
    &[among(&["mesh", "heightfield", "plane"])],
    BodyRule::OneDynamicOrKinematicWithSensor,
    EventRule::Always,
);

pub(super) const JOLT: Conditions = Conditions {
    contacts: JOLT_PAIRS,
    sensors: JOLT_PAIRS,
    can_be_disabled: false,
    casts_have_switches: false,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: false,
};

const CANNON_PAIRS: PairRules = rules(
    &[
        MissingTest { shapes: &["trimesh"], against: ShapeTypes::AllBut(&["sphere", "plane"]) },
        among(&["plane", "heightfield"]),
        among(&["particle", "heightfield"]),
    ],
    BodyRule::OneDynamic,
    EventRule::Always,
);

pub(super) const CANNON: Conditions = Conditions {
    contacts: CANNON_PAIRS,
    sensors: CANNON_PAIRS,
    can_be_disabled: false,
    casts_have_switches: true,
    hidden_from_casts: &["particle"],
    has_shape_filters: true,
    needs_a_collider: false,
};

const ARCADE_PAIRS: PairRules = rules(&[among(&["tilemap"])], BodyRule::Any, EventRule::Always);

pub(super) const ARCADE: Conditions = Conditions {
    contacts: ARCADE_PAIRS,
    sensors: ARCADE_PAIRS,
    can_be_disabled: true,
    casts_have_switches: false,
    hidden_from_casts: &[],
    has_shape_filters: false,
    needs_a_collider: true,
};
