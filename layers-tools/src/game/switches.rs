//! The settings of an object that only some engines have.

use layers_compiler::internal::Filter;
use serde::Deserialize;

/// `None` means that the source does not say, or that the engine has no such setting.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Switches {
    /// The shape type, such as `circle`. For a cast, the call that made it, such as `controller`.
    pub shape: Option<String>,
    pub is_enabled: Option<bool>,
    pub has_contact_events: Option<bool>,
    pub has_sensor_events: Option<bool>,
    /// The bits of Rapier's `ActiveCollisionTypes`.
    pub collision_types: Option<u16>,
    pub solver_groups: Option<Filter>,
    /// Older probes say only whether the solver groups were changed.
    pub has_solver_groups: bool,
    /// Whether a body that is not dynamic is also tested against other such bodies.
    pub meets_non_dynamic: Option<bool>,
    /// False if the solver never pushes the shape, whatever its sensor flag is.
    pub responds: Option<bool>,
    /// The filter that a cannon-es shape has in addition to the filter of its body.
    pub shape_filter: Option<Filter>,
    pub is_immovable: Option<bool>,
    /// A dynamic body of cannon-es whose mass is 0. Nothing pushes it.
    pub is_massless: bool,
    /// For a tilemap layer of Arcade.
    pub has_solid_tiles: Option<bool>,
    /// The shapes that a cast skips, whatever its filter is.
    pub skips: Option<Vec<Skip>>,
    /// Whether a cast was given no filter at all, so that it tests no masks.
    pub tests_no_masks: bool,
    /// Whether the shape is a sensor on a solid body of matter-js, where a part cannot have its own filter.
    pub is_part: bool,
    /// Fields that look like part of a filter, but that the engine does not read.
    pub unknown_fields: Vec<UnknownField>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UnknownField {
    pub name: String,
    /// A field beside the filter may be the game's own. A field inside the filter can only be a mistake.
    pub is_in_the_filter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skip {
    Sensors,
    Solids,
    Static,
    Kinematic,
    Dynamic,
    /// The shapes whose `responds` is false.
    NoResponse,
    /// A value from a newer probe, which this version does not know.
    #[serde(other)]
    Unknown,
}

impl Skip {
    pub fn words(self) -> &'static str {
        match self {
            Self::Sensors => "sensors",
            Self::Solids => "solid shapes",
            Self::Static => "static bodies",
            Self::Kinematic => "kinematic bodies",
            Self::Dynamic => "dynamic bodies",
            Self::NoResponse => "shapes that have `collisionResponse` off",
            Self::Unknown => "shapes that this version of layers does not know",
        }
    }
}

/// One argument of a `collider` or `overlap` call in Arcade. Two objects are tested if the `other_side` of
/// each is the `own_side` of the other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Collider {
    /// The probe's key for the sprite, the group or the tilemap layer that was passed.
    pub own_side: String,
    pub other_side: String,
    pub is_first: bool,
    pub is_overlap: bool,
    /// Whether the call was `collideTiles` or `overlapTiles`, which test no filter.
    pub is_by_tiles: bool,
    /// Whether the body is dynamic in a static group, or the reverse. A search of the group does not find it.
    pub is_misplaced: bool,
    /// The physics group through which the object was passed.
    pub group: Option<ArcadeGroup>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ArcadeGroup {
    pub name: Option<String>,
    pub filter: Filter,
}

impl Collider {
    pub fn is_counterpart_of(&self, other: &Self) -> bool {
        self.is_first != other.is_first
            && self.is_overlap == other.is_overlap
            && self.own_side == other.other_side
            && self.other_side == other.own_side
    }
}
