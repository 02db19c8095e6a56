//! The settings of a node that decide what it meets, and what a write does to one of them.

/// A flag has the value 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Property {
    Layer,
    Mask,
    Monitorable,
    Monitoring,
    ContactMonitor,
    /// 1 if `max_contacts_reported` is above 0.
    ReportsContacts,
    /// `enabled` of a cast, or of a whole tile layer.
    Enabled,
    CollideWithAreas,
    CollideWithBodies,
    /// `collision_enabled` of a tile layer.
    CollisionEnabled,
    /// `use_collision` of a CSG shape.
    UseCollision,
    /// Whether a signal for bodies is connected.
    BodySignal,
    AreaSignal,
    /// The last two properties belong to a collision shape. A write to such a property counts for the node
    /// that owns the shape.
    ShapeDisabled,
    Shape,
}

impl Property {
    pub const ALL: [Self; 15] = [
        Self::Layer,
        Self::Mask,
        Self::Monitorable,
        Self::Monitoring,
        Self::ContactMonitor,
        Self::ReportsContacts,
        Self::Enabled,
        Self::CollideWithAreas,
        Self::CollideWithBodies,
        Self::CollisionEnabled,
        Self::UseCollision,
        Self::BodySignal,
        Self::AreaSignal,
        Self::ShapeDisabled,
        Self::Shape,
    ];

    /// The name of the property in a scene, and then in C#. A signal is not a Godot property, so it has no
    /// spelling.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Layer => &["collision_layer", "CollisionLayer"],
            Self::Mask => &["collision_mask", "CollisionMask"],
            Self::Monitorable => &["monitorable", "Monitorable"],
            Self::Monitoring => &["monitoring", "Monitoring"],
            Self::ContactMonitor => &["contact_monitor", "ContactMonitor"],
            Self::ReportsContacts => &["max_contacts_reported", "MaxContactsReported"],
            Self::Enabled => &["enabled", "Enabled"],
            Self::CollideWithAreas => &["collide_with_areas", "CollideWithAreas"],
            Self::CollideWithBodies => &["collide_with_bodies", "CollideWithBodies"],
            Self::CollisionEnabled => &["collision_enabled", "CollisionEnabled"],
            Self::UseCollision => &["use_collision", "UseCollision"],
            Self::BodySignal | Self::AreaSignal => &[],
            Self::ShapeDisabled => &["disabled", "Disabled"],
            Self::Shape => &["shape", "Shape", "polygon", "Polygon"],
        }
    }

    pub fn is_a_bitmask(self) -> bool {
        matches!(self, Self::Layer | Self::Mask)
    }

    pub(super) fn is_of_a_shape(self) -> bool {
        matches!(self, Self::ShapeDisabled | Self::Shape)
    }

    /// Whether buttons, particles and many other nodes have a property of the same name.
    pub(super) fn has_a_common_name(self) -> bool {
        self == Self::Enabled || self.is_of_a_shape()
    }

    /// The property that represents a signal such as `body_entered` or `AreaShapeExited`.
    pub(super) fn of_signal(signal: &str) -> Option<Self> {
        let signal = signal.replace('_', "").to_ascii_lowercase().replace("shape", "");
        match signal.strip_suffix("entered").or(signal.strip_suffix("exited"))? {
            "body" => Some(Self::BodySignal),
            "area" => Some(Self::AreaSignal),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Values([u32; Property::ALL.len()]);

impl Values {
    /// Godot's default values.
    pub(super) fn defaults() -> Self {
        use Property::{
            CollideWithBodies, CollisionEnabled, Enabled, Layer, Mask, Monitorable, Monitoring, UseCollision,
        };
        let mut values = Self([0; Property::ALL.len()]);
        for property in
            [Layer, Mask, Monitorable, Monitoring, Enabled, CollideWithBodies, CollisionEnabled, UseCollision]
        {
            values.set(property, 1);
        }
        values
    }

    pub fn get(&self, property: Property) -> u32 {
        self.0[property as usize]
    }

    pub fn is_on(&self, property: Property) -> bool {
        self.get(property) != 0
    }

    pub fn set(&mut self, property: Property, value: u32) {
        self.0[property as usize] = value;
    }
}

/// What a write does to the bits of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub sets: u32,
    pub clears: u32,
    pub certainty: Certainty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Certainty {
    /// The write sets and clears exactly the given bits.
    Exact,
    /// The write may set or clear the given bits, as `set_collision_layer_value(3, is_on)` does.
    KnownBits,
    /// The value could not be read, so the write may change any bit.
    Unknown,
}

impl Effect {
    pub(super) const UNKNOWN: Self = Self { sets: u32::MAX, clears: u32::MAX, certainty: Certainty::Unknown };

    pub(super) fn assigning(value: u32) -> Self {
        Self { sets: value, clears: !value, certainty: Certainty::Exact }
    }

    pub(super) fn either_way(bits: u32) -> Self {
        Self { sets: bits, clears: bits, certainty: Certainty::KnownBits }
    }

    pub(super) fn applied_to(self, value: u32) -> u32 {
        value & !self.clears | self.sets
    }

    /// Whether the write may change one of `bits` in `value`.
    pub fn may_flip(self, value: u32, bits: u32) -> bool {
        (self.sets & !value | self.clears & value) & bits != 0
    }
}
