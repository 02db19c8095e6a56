//! One node that has a layer or a mask, as one scene has it.

use std::rc::Rc;

use super::class::{Role, Space};
use super::files::FileId;
use super::script::{Listens, Property};

/// Where a scene names a node.
pub struct Spot {
    pub(super) file: FileId,
    pub line: usize,
    pub name: String,
    /// From the scene's top node, which has its name here.
    pub path: String,
}

#[derive(Clone)]
pub struct Object {
    pub class: Rc<str>,
    pub role: Role,
    pub space: Space,
    pub layer: u32,
    pub mask: u32,
    pub is_monitorable: bool,
    pub listens: Listens,
    /// Whether it has something to be touched by, which a body that is given its shapes in play lacks.
    pub has_shape: bool,
    /// False for CSG with no collision of its own.
    pub(super) is_in_physics: bool,

    pub here: Rc<Spot>,
    /// Where it was made, or last given a layer or a mask. That is `here`, or in a scene that this one builds on.
    pub place: Rc<Spot>,
    pub made_at: Rc<Spot>,
    /// `None` while it has Godot's default.
    pub layer_set_at: Option<Rc<Spot>>,
    pub mask_set_at: Option<Rc<Spot>>,
    pub monitorable_set_at: Option<Rc<Spot>>,

    /// False if it is only ever a base for instances, which have their own objects.
    pub is_in_play: bool,
    /// For each `Property`, a file and a line that may change it in play.
    pub(super) changed_by: [Option<(FileId, usize)>; 3],
}

impl Object {
    /// With Godot's defaults.
    pub(super) fn new(class: &str, role: Role, space: Space, here: Rc<Spot>) -> Self {
        Self {
            class: class.into(),
            role,
            space,
            layer: u32::from(role != Role::Cast),
            mask: 1,
            is_monitorable: true,
            listens: Listens::default(),
            has_shape: false,
            is_in_physics: true,
            place: here.clone(),
            made_at: here.clone(),
            here,
            layer_set_at: None,
            mask_set_at: None,
            monitorable_set_at: None,
            is_in_play: true,
            changed_by: [None; 3],
        }
    }

    /// Whether its own scene makes it, or gives it a layer or a mask.
    pub fn is_a_place(&self) -> bool {
        Rc::ptr_eq(&self.here, &self.place)
    }

    pub fn may_change(&self, property: Property) -> bool {
        self.changed_by[property as usize].is_some()
    }
}
