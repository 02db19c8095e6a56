//! The facts about a project that the audit's rules share.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use indexmap::IndexMap;
use layers_compiler::internal::prose::visible;

use crate::game::audit::Finding;
use crate::game::godot::{Certainty, Effect, NodeLocation, PhysicsNode, Project, Property, Role};
use crate::game::{Location, Space};

pub struct Context<'p> {
    pub project: &'p Project,
    /// The layers that each role is on.
    layers: BTreeMap<(Space, Role), u32>,
    animatable: [u32; 2],
    arrivals: Vec<Arrival>,
}

/// Layers that a script, an animation or an unread file may put a body or an area on.
struct Arrival {
    layers: u32,
    /// False if the layers could not be read.
    is_known: bool,
    space: Option<Space>,
    /// `None` if it is unknown whether the node is an area or a body.
    is_an_area: Option<bool>,
    place: String,
}

/// A node that has a fault, and the line that gave it that fault. The line may be in a base scene.
pub struct Fault<'p> {
    pub node: &'p PhysicsNode,
    pub cause: &'p Rc<NodeLocation>,
    /// A script or an animation that may correct the fault during play.
    pub changed_by: Option<String>,
}

impl<'p> Context<'p> {
    pub fn new(project: &'p Project) -> Self {
        let (mut layers, mut animatable) = (BTreeMap::new(), [0; 2]);
        for node in project.audited_nodes().filter(|node| node.is_on(Property::CollisionEnabled)) {
            *layers.entry((node.space, node.role)).or_default() |= node.layer();
            if node.is_animatable() {
                animatable[node.space as usize] |= node.layer();
            }
        }
        Self { project, layers, animatable, arrivals: arrivals(project) }
    }

    pub fn in_play(&self, space: Space) -> impl Iterator<Item = &'p PhysicsNode> + Clone + use<'p> {
        self.project.audited_nodes().filter(move |node| node.is_in_play && node.space == space)
    }

    /// The layers on which scenes put nodes that have these roles.
    pub fn layers_of(&self, space: Space, wanted: impl Fn(Role) -> bool) -> u32 {
        let mut all = 0;
        for (&(its_space, role), layers) in &self.layers {
            if its_space == space && wanted(role) {
                all |= layers;
            }
        }
        all
    }

    /// The layers of animatable bodies. A character treats such a body as level geometry, but the physics
    /// engine moves it.
    pub fn layers_of_animatable_bodies(&self, space: Space) -> u32 {
        self.animatable[space as usize]
    }

    /// The layers on which scripts put something. `areas` limits the result to areas or to bodies.
    pub fn layers_of_scripts(&self, space: Space, areas: Option<bool>) -> u32 {
        self.arrivals_in(space, areas).filter(|it| it.is_known).fold(0, |all, it| all | it.layers)
    }

    /// A line or a file that may put something on one of these layers, but whose value could not be read.
    pub fn may_use(&self, space: Space, areas: Option<bool>, layers: u32) -> Option<String> {
        self.arrivals_in(space, areas).find(|it| it.layers & layers != 0).map(|it| it.place.clone())
    }

    fn arrivals_in(&self, space: Space, areas: Option<bool>) -> impl Iterator<Item = &Arrival> {
        let is_of_the_kind =
            move |it: &&Arrival| it.is_an_area.zip(areas).is_none_or(|(own, wanted)| own == wanted);
        self.arrivals.iter().filter(move |it| it.space.is_none_or(|own| own == space)).filter(is_of_the_kind)
    }

    /// Tests each node that is in play, and returns one fault for each line of the game's own files. If many
    /// nodes inherit a fault from one line, the fault names a node that nothing changes during play, if there
    /// is such a node.
    pub fn faults(&self, test: impl Fn(&'p PhysicsNode) -> Option<Fault<'p>>) -> Vec<Fault<'p>> {
        let mut by_cause: IndexMap<*const NodeLocation, Fault<'p>> = IndexMap::new();
        for fault in self.project.audited_nodes().filter(|node| node.is_in_play).filter_map(test) {
            let key = Rc::as_ptr(fault.cause);
            let has_a_sure_one = by_cause.get(&key).is_some_and(|known| known.changed_by.is_none());
            if !has_a_sure_one && !self.project.is_third_party(fault.cause) {
                by_cause.insert(key, fault);
            }
        }
        by_cause.into_values().collect()
    }

    pub fn causes(&self, faults: &[Fault<'_>]) -> Vec<Location> {
        faults.iter().map(|fault| self.project.locate(fault.cause)).collect()
    }

    /// As in "layer 2 (`walls`) and layer 5".
    pub fn layers_in_words(&self, space: Space, bitmask: u32) -> String {
        self.project.settings.layers_in_words(space, bitmask)
    }
}

fn arrivals(project: &Project) -> Vec<Arrival> {
    let mut arrivals = Vec::new();
    let of_a_write = |effect: Effect, place, space, is_an_area| Arrival {
        layers: effect.sets,
        is_known: effect.certainty != Certainty::Unknown,
        space,
        is_an_area,
        place,
    };
    for it in &project.newcomers {
        arrivals.push(of_a_write(it.effect, project.in_words(it.cause), it.space, it.is_an_area));
    }
    let mut seen = HashSet::new();
    for node in project.audited_nodes().filter(|node| node.role != Role::Cast) {
        let is_an_area = (node.role != Role::Unknown).then_some(node.role == Role::Area);
        for change in
            node.changes(Property::Layer).filter(|change| seen.insert((change.cause, node.space, is_an_area)))
        {
            arrivals.push(of_a_write(
                change.effect,
                project.in_words(change.cause),
                Some(node.space),
                is_an_area,
            ));
        }
    }
    for unread in &project.unread {
        for space in Space::ALL {
            let place = unread.whole_file().unwrap_or(&unread.file).to_owned();
            arrivals.push(Arrival {
                layers: unread.may_use(space),
                is_known: false,
                space: Some(space),
                is_an_area: None,
                place,
            });
        }
    }
    arrivals
}

/// Turns a finding into a note, and gives the reason, if a script or an animation may change the setting.
pub fn unless_changed(finding: Finding, changed_by: Option<&str>) -> Finding {
    let Some(cause) = changed_by else { return finding };
    let help =
        format!("{} This may be intended, because {} can change the setting.", finding.help, visible(cause));
    Finding { help, ..finding }.only_a_note_if(true)
}
