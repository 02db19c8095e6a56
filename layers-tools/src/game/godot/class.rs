//! What Godot's classes do in physics.

use crate::game::{BodyType, Space};

pub fn space_of(class: &str) -> Option<Space> {
    match class {
        "GridMap" | "VoxelTerrain" | "VoxelLodTerrain" => Some(Space::ThreeD),
        "TileMap" | "TileMapLayer" => Some(Space::TwoD),
        _ => Space::ALL.into_iter().find(|space| class.ends_with(space.word())),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Static bodies, tiles, GridMap, CSG, and the terrain of two well-known extensions.
    Scenery,
    Character,
    Rigid,
    Area,
    Cast,
    /// A node of an imported model or of an extension, which was given a layer or a mask.
    Unknown,
}

impl Role {
    pub(super) fn of(class: &str) -> Option<Self> {
        match class.strip_suffix("2D").or(class.strip_suffix("3D")).unwrap_or(class) {
            "StaticBody" | "AnimatableBody" | "GridMap" => Some(Self::Scenery),
            "CharacterBody" => Some(Self::Character),
            "RigidBody" | "VehicleBody" | "PhysicalBone" | "SoftBody" => Some(Self::Rigid),
            "Area" => Some(Self::Area),
            "RayCast" | "ShapeCast" | "SpringArm" => Some(Self::Cast),
            _ => (is_csg(class) || is_terrain(class) || is_tile_map(class)).then_some(Self::Scenery),
        }
    }

    pub(super) fn body_type(self) -> Option<BodyType> {
        match self {
            Self::Scenery => Some(BodyType::Static),
            Self::Character => Some(BodyType::Kinematic),
            Self::Rigid => Some(BodyType::Dynamic),
            Self::Area | Self::Cast | Self::Unknown => None,
        }
    }

    pub fn is_body(self) -> bool {
        !matches!(self, Self::Area | Self::Cast)
    }

    /// Whether the mask of such a node has an effect. Level geometry has a mask too, but that mask does
    /// nothing.
    pub fn scans(self) -> bool {
        self != Self::Scenery
    }
}

pub fn is_csg(class: &str) -> bool {
    class.starts_with("CSG") && class.ends_with("3D")
}

fn is_terrain(class: &str) -> bool {
    matches!(class, "Terrain3D" | "VoxelTerrain" | "VoxelLodTerrain")
}

pub fn is_tile_map(class: &str) -> bool {
    matches!(class, "TileMap" | "TileMapLayer")
}

/// Whether a node of this class meets things without a collision shape among its children.
pub fn has_its_own_shape(class: &str) -> bool {
    is_csg(class)
        || is_terrain(class)
        || matches!(class, "GridMap" | "SoftBody3D" | "RayCast2D" | "RayCast3D" | "SpringArm3D" | "")
}

pub fn is_shape(class: &str) -> bool {
    class.starts_with("CollisionShape") || class.starts_with("CollisionPolygon")
}

/// The types of variable that can refer to a node of `class`.
pub fn types_of(class: &str, role: Role, space: Space) -> Vec<String> {
    let bases = [
        ("Node", true),
        ("CollisionObject", role != Role::Cast),
        ("PhysicsBody", role.is_body()),
        ("StaticBody", class.starts_with("AnimatableBody")),
        ("RigidBody", role == Role::Rigid),
        ("CSGShape", is_csg(class)),
    ];
    let mut types = [class, "CanvasItem", "Node", "Object", "Variant"].map(String::from).to_vec();
    for (base, is_a_base) in bases {
        if is_a_base {
            types.push(format!("{base}{}", space.word()));
        }
    }
    types
}
