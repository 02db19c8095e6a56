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
    /// 0 if `process_mode` is Disabled, on the node or above it.
    Processes,
    /// 1 if a disabled node is not simply taken out of the physics.
    DisableMode,
    Freeze,
    /// 1 if a frozen body is kinematic, and not static.
    FreezeMode,
    ExcludeParent,
    /// Whether a script moves a static body with `move_and_collide`.
    MovesItself,
    /// The next three only mark the lines of the module `unmodelled`. This one is for an exception with any node.
    Exception,
    /// An exception with the script's own node, or with a node above that node.
    OwnException,
    Unmodelled,
    /// Whether a signal for bodies is connected.
    BodySignal,
    AreaSignal,
    /// The last two properties belong to a collision shape. A write to such a property counts for the node
    /// that owns the shape.
    ShapeDisabled,
    Shape,
}

impl Property {
    pub const ALL: [Self; 24] = [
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
        Self::Processes,
        Self::DisableMode,
        Self::Freeze,
        Self::FreezeMode,
        Self::ExcludeParent,
        Self::MovesItself,
        Self::Exception,
        Self::OwnException,
        Self::Unmodelled,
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
            Self::Processes => &["process_mode", "ProcessMode"],
            Self::DisableMode => &["disable_mode", "DisableMode"],
            Self::Freeze => &["freeze", "Freeze"],
            Self::FreezeMode => &["freeze_mode", "FreezeMode"],
            Self::ExcludeParent => &["exclude_parent", "ExcludeParent"],
            Self::BodySignal
            | Self::AreaSignal
            | Self::MovesItself
            | Self::Exception
            | Self::OwnException
            | Self::Unmodelled => &[],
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
        matches!(self, Self::Enabled | Self::Processes | Self::Freeze) || self.is_of_a_shape()
    }

    /// Whether a node meets more if the flag is on.
    pub fn is_a_switch(self) -> bool {
        let hinders =
            matches!(self, Self::DisableMode | Self::Freeze | Self::FreezeMode | Self::ExcludeParent);
        !hinders && !self.is_a_bitmask() && !self.is_of_a_shape() && !self.is_only_a_mark()
    }

    pub(super) fn is_only_a_mark(self) -> bool {
        matches!(self, Self::Exception | Self::OwnException | Self::Unmodelled)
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
pub struct Values {
    layer: u32,
    mask: u32,
    /// One bit for each other property.
    flags: u32,
}

impl Values {
    /// Godot's default values.
    pub(super) fn defaults() -> Self {
        use Property::{
            CollideWithBodies, CollisionEnabled, Enabled, ExcludeParent, Layer, Mask, Monitorable,
            Monitoring, Processes, UseCollision,
        };
        let mut values = Self { layer: 0, mask: 0, flags: 0 };
        for property in [
            Layer,
            Mask,
            Monitorable,
            Monitoring,
            Enabled,
            CollideWithBodies,
            CollisionEnabled,
            UseCollision,
            Processes,
            ExcludeParent,
        ] {
            values.set(property, 1);
        }
        values
    }

    pub fn get(&self, property: Property) -> u32 {
        match property {
            Property::Layer => self.layer,
            Property::Mask => self.mask,
            _ => self.flags >> property as u32 & 1,
        }
    }

    pub fn is_on(&self, property: Property) -> bool {
        self.get(property) != 0
    }

    pub fn set(&mut self, property: Property, value: u32) {
        match property {
            Property::Layer => self.layer = value,
            Property::Mask => self.mask = value,
            _ => self.flags = self.flags & !(1 << property as u32) | (value & 1) << property as u32,
        }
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
