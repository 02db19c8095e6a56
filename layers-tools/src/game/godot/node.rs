//! One node that has a layer or a mask, with its settings in one scene.

use std::rc::Rc;

use super::class::{Role, has_its_own_shape, is_csg, is_tile_map};
use super::files::{FileId, FileLine};
use super::property::{Effect, Property, Values};
use super::script::Moment;
use crate::game::Space;

/// A position in `Project::all_nodes`.
pub type NodeId = usize;

/// Where a scene names a node.
pub struct NodeLocation {
    pub(super) file: FileId,
    pub line: usize,
    pub name: String,
    /// The path from the top node of the scene. For the top node itself, this is its name.
    pub path: String,
    /// The name of the instance or the scene that the node belongs to. The top node of a scene has no owner.
    pub owner: Option<String>,
}

impl NodeLocation {
    /// The name to show, such as `Bomb/HitBox`.
    pub fn title(&self) -> String {
        self.owner.as_ref().map_or(self.name.clone(), |owner| format!("{owner}/{}", self.name))
    }
}

/// A line of a script, or a track of an animation, that may change a property in play.
#[derive(Clone, Copy)]
pub struct Change {
    pub property: Property,
    pub effect: Effect,
    pub cause: FileLine,
    /// Whether the change is known to be about this node. False for a write to a variable with no type, for
    /// example.
    pub is_aimed: bool,
    /// Whether the line may run before play starts.
    pub is_at_start: bool,
}

/// A collision shape or polygon among a node's children.
#[derive(Clone)]
pub struct Shape {
    pub location: Rc<NodeLocation>,
    pub is_disabled: bool,
    /// False while its `shape` or its `polygon` is empty.
    pub has_geometry: bool,
    pub is_concave: bool,
}

/// The state of a node's best shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shapes {
    Missing,
    Empty,
    Disabled,
    Active,
}

#[derive(Clone)]
pub struct PhysicsNode {
    pub class: Rc<str>,
    pub role: Role,
    pub space: Space,
    /// The values that are written in the scene.
    pub written: Values,
    /// The values after the constant writes in the node's own `_init` and `_ready`.
    pub values: Values,
    pub(super) start_writes: Vec<(Moment, Change)>,
    pub shapes: Vec<Shape>,
    pub groups: Vec<Rc<str>>,
    /// The `class_name` of the node's script, and of each script that it extends.
    pub class_names: Vec<Rc<str>>,
    /// For a tile map, the nodes that represent the physics layers of its TileSet.
    pub tile_layers: Vec<NodeId>,
    /// Those of them on which a placed tile has a shape.
    pub(super) shaped_layers: Vec<NodeId>,
    /// For a cast, where its parent was created, if that is a physics node.
    pub parent: Option<Rc<NodeLocation>>,
    /// A function that is named like the handler of one of the node's signals, and that no script mentions.
    pub handler: Option<FileLine>,

    /// The node of an instanced scene that this one overrides.
    pub base: Option<NodeId>,
    /// Whether it is the top node of an instance, and not a node inside one.
    pub is_an_instance: bool,
    pub location: Rc<NodeLocation>,
    pub created_at: Rc<NodeLocation>,
    /// Where the node was created, or was last given a layer or a mask. That may be in an instanced or
    /// inherited scene.
    pub configured_at: Rc<NodeLocation>,
    /// Where each property was last set. A property that has Godot's default value is not listed.
    pub(super) set_at: Vec<(Property, Rc<NodeLocation>)>,

    /// False if the node is only a base that every instance overrides.
    pub is_in_play: bool,
    /// The lines that may change the node during play. Nodes that the same lines affect share a list.
    pub(super) changes: Vec<Rc<[Change]>>,
}

impl PhysicsNode {
    /// A node with Godot's default values.
    pub(super) fn new(class: &str, role: Role, space: Space, location: Rc<NodeLocation>) -> Self {
        let mut values = Values::defaults();
        values.set(Property::Layer, (role != Role::Cast).into());
        values.set(Property::UseCollision, (!is_csg(class)).into());
        values.set(Property::Shape, (has_its_own_shape(class) || role == Role::Unknown).into());
        Self {
            class: class.into(),
            role,
            space,
            written: values,
            values,
            start_writes: Vec::new(),
            shapes: Vec::new(),
            groups: Vec::new(),
            class_names: Vec::new(),
            tile_layers: Vec::new(),
            shaped_layers: Vec::new(),
            parent: None,
            handler: None,
            base: None,
            is_an_instance: false,
            configured_at: location.clone(),
            created_at: location.clone(),
            location,
            set_at: Vec::new(),
            is_in_play: true,
            changes: Vec::new(),
        }
    }

    pub fn layer(&self) -> u32 {
        self.values.get(Property::Layer)
    }

    pub fn mask(&self) -> u32 {
        self.values.get(Property::Mask)
    }

    pub fn is_on(&self, property: Property) -> bool {
        self.values.is_on(property)
    }

    /// Whether the class of the node has the property. If not, a script may still have a variable of that
    /// name.
    pub fn has(&self, property: Property) -> bool {
        let is_rigid_body =
            self.role == Role::Rigid && !["PhysicalBone3D", "SoftBody3D"].contains(&&*self.class);
        let is_ray_or_shape_cast = self.role == Role::Cast && &*self.class != "SpringArm3D";
        let is_a_tile_map = is_tile_map(&self.class);
        match property {
            Property::Layer => self.role != Role::Cast && !is_a_tile_map,
            Property::Mask => !is_a_tile_map,
            Property::Monitorable | Property::Monitoring | Property::AreaSignal => {
                matches!(self.role, Role::Area | Role::Unknown)
            }
            Property::ContactMonitor
            | Property::ReportsContacts
            | Property::Freeze
            | Property::FreezeMode => is_rigid_body,
            Property::BodySignal => is_rigid_body || matches!(self.role, Role::Area | Role::Unknown),
            Property::Enabled => is_ray_or_shape_cast || is_a_tile_map,
            Property::CollideWithAreas | Property::CollideWithBodies | Property::ExcludeParent => {
                is_ray_or_shape_cast
            }
            Property::Processes | Property::DisableMode => {
                self.role != Role::Scenery || self.class.contains("Body")
            }
            Property::MovesItself => self.role == Role::Scenery && self.class.contains("Body"),
            Property::Exception | Property::OwnException | Property::Unmodelled => true,
            Property::CollisionEnabled => is_a_tile_map,
            Property::UseCollision => is_csg(&self.class),
            Property::Shape => self.class.starts_with("ShapeCast"),
            Property::ShapeDisabled => false,
        }
    }

    pub fn set_at(&self, property: Property) -> Option<&Rc<NodeLocation>> {
        self.set_at.iter().find(|(own, _)| *own == property).map(|(_, location)| location)
    }

    /// Sets a property to the value that is written in the node's own scene.
    pub(super) fn set(&mut self, property: Property, value: u32) {
        self.written.set(property, value);
        self.set_at.retain(|(own, _)| *own != property);
        self.set_at.push((property, self.location.clone()));
        // An instance gets its overrides after `_init` has run.
        self.start_writes.retain(|(moment, write)| *moment != Moment::Init || write.property != property);
    }

    pub(super) fn run_start_writes(&mut self) {
        self.values = self.written;
        for moment in [Moment::Init, Moment::Ready] {
            for (_, write) in self.start_writes.iter().filter(|(own, _)| *own == moment) {
                self.values.set(write.property, write.effect.applied_to(self.values.get(write.property)));
            }
        }
    }

    /// The last line of the node's `_init` or `_ready` that sets the property.
    pub fn start_write(&self, property: Property) -> Option<FileLine> {
        self.start_writes.iter().rfind(|(_, write)| write.property == property).map(|(_, write)| write.cause)
    }

    pub(super) fn add_changes(&mut self, changes: &Rc<[Change]>) {
        if !changes.is_empty() && !self.changes.iter().any(|known| Rc::ptr_eq(known, changes)) {
            self.changes.push(changes.clone());
        }
    }

    pub fn changes(&self, property: Property) -> impl Iterator<Item = &Change> {
        self.changes
            .iter()
            .flat_map(|changes| changes.iter())
            .filter(move |change| change.property == property)
    }

    /// The lines that may flip one of these bits of the property. A flag has the bit 1.
    pub fn changes_to(&self, property: Property, bits: u32) -> impl Iterator<Item = &Change> {
        // Each shape has its own values, so any write to a shape counts.
        let flips = move |change: &&Change| {
            property.is_of_a_shape() || change.effect.may_flip(self.values.get(property), bits)
        };
        self.changes(property).filter(flips)
    }

    /// Whether the flag is on at the start, or may be turned on.
    pub fn may_be_on(&self, property: Property) -> bool {
        self.is_on(property) || self.changes_to(property, 1).next().is_some()
    }

    pub fn best_shape(&self) -> Shapes {
        let state = |shape: &Shape| match (shape.has_geometry, shape.is_disabled) {
            (false, _) => Shapes::Empty,
            (true, true) => Shapes::Disabled,
            (true, false) => Shapes::Active,
        };
        if self.is_on(Property::Shape) {
            Shapes::Active
        } else {
            self.shapes.iter().map(state).max().unwrap_or(Shapes::Missing)
        }
    }

    /// Whether all its enabled shapes are meshes. Godot has no test for two of those.
    pub fn is_concave(&self) -> bool {
        let mut active =
            self.shapes.iter().filter(|shape| shape.has_geometry && !shape.is_disabled).peekable();
        is_csg(&self.class) || (active.peek().is_some() && active.all(|shape| shape.is_concave))
    }

    /// The path in its scene.
    pub(super) fn path(&self) -> &str {
        if self.location.owner.is_some() { &self.location.path } else { super::scene::ROOT }
    }

    pub fn has_shape(&self) -> bool {
        self.is_on(Property::Shape) || !self.shapes.is_empty()
    }

    /// Whether the node's own scene creates the node, or gives it a layer or a mask.
    pub fn is_configured_here(&self) -> bool {
        Rc::ptr_eq(&self.location, &self.configured_at)
    }

    /// Whether it is the top node of a scene that inherits from another.
    pub fn is_an_inherited_scene(&self) -> bool {
        self.base.is_some() && self.location.owner.is_none()
    }

    pub fn is_animatable(&self) -> bool {
        self.class.starts_with("AnimatableBody")
    }

    /// Whether the node is level geometry that no actor has.
    pub fn is_terrain(&self) -> bool {
        self.role == Role::Scenery && !self.class.contains("Body") && self.is_on(Property::UseCollision)
    }

    pub fn is_of_tiles(&self) -> bool {
        self.is_a_tile_set() || is_tile_map(&self.class)
    }

    pub fn is_a_tile_set(&self) -> bool {
        &*self.class == "TileSet"
    }
}
