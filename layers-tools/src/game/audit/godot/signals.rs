//! The two kinds of signal that an area has.

use crate::game::godot::{PhysicsNode, Property};

#[derive(Clone, Copy, PartialEq)]
pub struct Signals {
    pub bodies: bool,
    pub areas: bool,
}

impl Signals {
    /// The kinds of signal that a scene or a script connects on this node.
    pub fn of(node: &PhysicsNode) -> Self {
        Self { bodies: node.is_on(Property::BodySignal), areas: node.is_on(Property::AreaSignal) }
    }

    pub fn any(self) -> bool {
        self.bodies || self.areas
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self { areas: false, .. } => "bodies",
            Self { bodies: false, .. } => "areas",
            _ => "bodies and areas",
        }
    }
}
