//! Godot's rules for one pair. They are directed: the verdict says whether A is stopped by B, and whether A
//! detects B.
//!
//! `testing/godot` plays random pairs in a real Godot, and a test compares these rules with Godot's answers.

mod pair;
mod words;

pub use self::pair::{Finding, Pair};
use super::class::Role;
use super::node::{PhysicsNode, Shapes};
use super::property::{Property, Values};
use super::settings::Settings;
use crate::answer::{Check, Verdict};
use crate::game::Space;

/// The flags that remove a whole node from the physics.
pub const MAIN_SWITCHES: [Property; 4] =
    [Property::Processes, Property::Enabled, Property::CollisionEnabled, Property::UseCollision];

/// Everything that a verdict depends on. Nodes with the same traits get the same verdicts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Traits {
    pub role: Role,
    pub space: Space,
    pub values: Values,
    pub shapes: Shapes,
    is_animatable: bool,
    is_concave: bool,
    /// Whether the game is known to use the area through its signals. Otherwise it may use the area in ways
    /// that no scene shows.
    pub needs_a_signal: bool,
}

impl Traits {
    /// The traits at the start of play. A signal also counts as connected if the node's own code may connect
    /// it, or polls for overlaps instead.
    pub fn of(node: &PhysicsNode) -> Self {
        let mut traits = Self {
            role: node.role,
            space: node.space,
            values: node.values,
            shapes: node.best_shape(),
            is_animatable: node.is_animatable(),
            is_concave: node.is_concave(),
            needs_a_signal: false,
        };
        traits.turn_on_what_may_be_on(
            node,
            &[Property::BodySignal, Property::AreaSignal, Property::MovesItself],
        );
        traits.needs_a_signal = traits.listens() || node.handler.is_some();
        traits
    }

    /// The traits with every flag on that the node's own scripts and animations may turn on. An example is a
    /// sword that is off between two swings.
    pub fn at_best(node: &PhysicsNode) -> Self {
        let mut traits = Self::of(node);
        if node.changes.is_empty() {
            return traits;
        }
        let switches: Vec<Property> = Property::ALL.into_iter().filter(|it| it.is_a_switch()).collect();
        traits.turn_on_what_may_be_on(node, &switches);
        if traits.is_on(Property::Freeze)
            && node.changes_to(Property::Freeze, 1).any(|change| change.is_aimed)
        {
            traits.values.set(Property::Freeze, 0);
        }
        let needed_change =
            if traits.shapes == Shapes::Disabled { Property::ShapeDisabled } else { Property::Shape };
        if node.changes(needed_change).next().is_some() {
            traits.shapes = Shapes::Active;
        }
        traits
    }

    /// For a node of an imported model, which takes the place of a node whose class is known.
    pub fn with_class_of(self, known: Self) -> Self {
        let mut values = known.values;
        values.set(Property::Layer, self.layer());
        values.set(Property::Mask, self.mask());
        Self { values, ..known }
    }

    /// A frozen body counts as static, and a static body that a script moves is stopped like a character.
    fn acting_role(&self) -> Role {
        match self.role {
            Role::Rigid if self.is_on(Property::Freeze) => Role::Scenery,
            Role::Scenery if self.is_on(Property::MovesItself) => Role::Character,
            role => role,
        }
    }

    /// The property that puts the node in a mode whose rules are not modelled.
    pub fn odd_mode(&self) -> Option<Property> {
        if !self.is_on(Property::Processes) && self.is_on(Property::DisableMode) {
            Some(Property::DisableMode)
        } else if self.is_on(Property::Freeze) && self.is_on(Property::FreezeMode) {
            Some(Property::FreezeMode)
        } else {
            None
        }
    }

    /// Whether the node is only there to be met by `other`, as a wall or a hurt box is.
    pub fn is_passive_towards(&self, other: &Self) -> bool {
        let is_a_frozen_listener = self.role == Role::Rigid && self.needs_a_signal && other.role.is_body();
        other.role == Role::Cast
            || (!body_faults(self, other).is_empty() && !is_a_frozen_listener)
            || (self.role == Role::Area && !self.needs_a_signal)
    }

    fn turn_on_what_may_be_on(&mut self, node: &PhysicsNode, switches: &[Property]) {
        for &switch in switches {
            if !self.is_on(switch)
                && node.has(switch)
                && node.changes_to(switch, 1).any(|change| change.is_aimed)
            {
                self.values.set(switch, 1);
            }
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

    /// Whether the purpose of the node is to detect something.
    pub fn listens(&self) -> bool {
        self.role == Role::Cast || self.is_on(Property::BodySignal) || self.is_on(Property::AreaSignal)
    }

    /// The signal that reports this node to an area or to a rigid body.
    pub fn signal(&self) -> Property {
        if self.role == Role::Area { Property::AreaSignal } else { Property::BodySignal }
    }

    /// The flag that a cast needs to find this node.
    pub fn cast_switch(&self) -> Property {
        if self.role == Role::Area { Property::CollideWithAreas } else { Property::CollideWithBodies }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    A,
    B,
}

/// One condition that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    NoShape(Side, Shapes),
    /// A tile layer or CSG has its collision off.
    NotInPhysics(Side, Property),
    OtherSpace,
    StaticBody,
    BodyAgainstArea,
    BothConcave,
    /// A cast skips its parent.
    OwnParent,
    NotScanned,
    /// A flag that A needs to detect or report is off.
    Off(Property),
    NotMonitorable,
    UnmonitorableMissesStatic,
    JoltMissesStatic,
    WrongSignal,
}

impl Fault {
    pub fn check(self) -> Check {
        match self {
            Self::NoShape(..) | Self::NotInPhysics(..) | Self::BothConcave => Check::Shapes,
            Self::OwnParent => Check::Query,
            Self::OtherSpace | Self::StaticBody | Self::BodyAgainstArea => Check::Bodies,
            Self::NotScanned => Check::Filters,
            Self::Off(Property::Enabled | Property::CollideWithAreas | Property::CollideWithBodies) => {
                Check::Query
            }
            _ => Check::Events,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Judgement {
    pub faults: Vec<Fault>,
    /// `None` where something that decides the pair is not known.
    pub blocks: Option<bool>,
    pub reported: Option<bool>,
    is_a_cast: bool,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.is_a_cast, self.blocks, self.reported)
    }
}

/// Judges one pair. `b` is never a cast, because no node can meet a cast.
pub fn judge(settings: &Settings, a: &Traits, b: &Traits) -> Judgement {
    let mut faults = [shape_faults(Side::A, a), shape_faults(Side::B, b), body_faults(a, b)].concat();
    if a.is_concave && b.is_concave && a.acting_role() != Role::Scenery {
        faults.push(Fault::BothConcave);
    }
    let can_touch = faults.is_empty();
    let scans = a.mask() & b.layer() != 0;
    // A rigid body also reports a contact if only the other body scans its layer.
    let has_contact = can_touch && (scans || (a.role == Role::Rigid && b.mask() & a.layer() != 0));
    if !scans {
        faults.push(Fault::NotScanned);
    }
    let switches = switch_faults(settings, a, b);
    let has_an_odd_mode = a.odd_mode().or(b.odd_mode()).is_some()
        && !faults.iter().any(|it| matches!(it, Fault::OtherSpace | Fault::BodyAgainstArea))
        && a.role != Role::Scenery
        && (a.role != Role::Rigid || b.role != Role::Area)
        && (scans || b.mask() & a.layer() != 0);
    let is_known = !has_an_odd_mode && (!has_contact || (a.role != Role::Unknown && b.role != Role::Unknown));
    let is_reported = has_contact && switches.is_empty();
    // A body that nothing listens to needs no reports.
    let switches = if a.role == Role::Rigid && !a.needs_a_signal { Vec::new() } else { switches };
    Judgement {
        blocks: is_known.then_some(can_touch && scans && a.role.is_body()),
        reported: is_known.then_some(is_reported),
        faults: [faults, switches].concat(),
        is_a_cast: a.role == Role::Cast,
    }
}

fn shape_faults(side: Side, node: &Traits) -> Vec<Fault> {
    let off = MAIN_SWITCHES
        .into_iter()
        .filter(|&switch| (node.role != Role::Cast || switch == Property::Processes) && !node.is_on(switch));
    let no_shape = (node.shapes != Shapes::Active).then_some(Fault::NoShape(side, node.shapes));
    off.map(|switch| Fault::NotInPhysics(side, switch)).chain(no_shape).collect()
}

fn body_faults(a: &Traits, b: &Traits) -> Vec<Fault> {
    match (a.acting_role(), b.role) {
        _ if a.space != b.space => vec![Fault::OtherSpace],
        (Role::Scenery, _) => vec![Fault::StaticBody],
        (Role::Character | Role::Rigid, Role::Area) => vec![Fault::BodyAgainstArea],
        _ => Vec::new(),
    }
}

fn switch_faults(settings: &Settings, a: &Traits, b: &Traits) -> Vec<Fault> {
    let off = |switches: &[Property]| {
        switches.iter().filter(|&&switch| !a.is_on(switch)).map(|&switch| Fault::Off(switch)).collect()
    };
    match a.role {
        Role::Cast => off(&[Property::Enabled, b.cast_switch()]),
        Role::Rigid if b.role != Role::Area => {
            let is_unconnected = a.needs_a_signal && !a.listens();
            [
                off(&[Property::ContactMonitor, Property::ReportsContacts]),
                Vec::from_iter(is_unconnected.then_some(Fault::WrongSignal)),
            ]
            .concat()
        }
        Role::Area => [off(&[Property::Monitoring]), area_faults(settings, a, b)].concat(),
        _ => Vec::new(),
    }
}

fn area_faults(settings: &Settings, a: &Traits, b: &Traits) -> Vec<Fault> {
    let is_static = (b.role == Role::Scenery || b.is_on(Property::Freeze)) && !b.is_animatable;
    let conditions = [
        (Fault::NotMonitorable, b.role == Role::Area && !b.is_on(Property::Monitorable)),
        (
            Fault::UnmonitorableMissesStatic,
            is_static && !a.is_on(Property::Monitorable) && settings.has_godot_physics(a.space),
        ),
        (Fault::JoltMissesStatic, is_static && settings.areas_miss_static_bodies(a.space)),
        (Fault::WrongSignal, a.needs_a_signal && !a.is_on(b.signal())),
    ];
    conditions.into_iter().filter_map(|(fault, applies)| applies.then_some(fault)).collect()
}
