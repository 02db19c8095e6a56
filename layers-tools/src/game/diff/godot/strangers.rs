//! Finds what only one version of a project has: a new node, or a new part of an actor. One more copy of a whole
//! actor in a level is neither.

use std::collections::{HashMap, HashSet};

use super::matching::Version;
use crate::game::Location;
use crate::game::godot::{NodeId, Placement, Traits};
use crate::game::names::without_digits;

pub struct Stranger {
    /// The node whose settings it has.
    pub node: NodeId,
    pub name: String,
    pub location: Location,
}

/// `unmatched` are the nodes of `own` that the `other` version lacks.
pub fn strangers(own: &Version<'_>, other: &Version<'_>, unmatched: &[NodeId]) -> Vec<Stranger> {
    let mut strangers = new_parts(own, other);
    if unmatched.is_empty() {
        return strangers;
    }
    let known: HashSet<_> = (0..other.traits.len()).map(|id| likeness(other, id)).collect();
    for &id in unmatched.iter().filter(|&&id| own.is_an_object(id) && !own.is_a_plain_instance(id)) {
        let location = &own.node(id).location;
        let may_be_a_copy = own.node(id).base.is_some() || own.is_a_level(own.project.file_of(location));
        if own.node(id).is_an_inherited_scene() || !may_be_a_copy || !known.contains(&likeness(own, id)) {
            strangers.push(Stranger {
                node: id,
                name: location.title(),
                location: own.project.locate(location),
            });
        }
    }
    strangers
}

/// What the copies of a node have in common: the scene that creates them, their name there, and their traits.
fn likeness<'p>(version: &Version<'p>, id: NodeId) -> (&'p str, String, Traits) {
    let origin = &version.node(id).created_at;
    (version.project.file_of(origin), without_digits(&origin.path), version.traits[id])
}

/// The instances inside an actor that the `other` version lacks. They are matched by their two scenes, so an
/// instance may be renamed or moved.
fn new_parts(own: &Version<'_>, other: &Version<'_>) -> Vec<Stranger> {
    let mut counts: HashMap<[&str; 2], usize> = HashMap::new();
    for placement in &other.placements {
        *counts.entry(placement.scenes.map(|path| own.project.path_now(other.project, path))).or_default() +=
            1;
    }
    let mut strangers = Vec::new();
    for placement in &own.placements {
        let scene = placement.scenes[0];
        let is_in_a_level =
            own.is_a_level(scene) || other.is_a_level(other.project.path_now(own.project, scene));
        let is_new = match counts.get_mut(&placement.scenes) {
            None => true,
            Some(0) => placement.is_below_a_body,
            Some(count) => {
                *count -= 1;
                false
            }
        };
        if is_new && !placement.is_an_actor && (placement.is_below_a_body || !is_in_a_level) {
            strangers.extend(nodes_of(own, placement));
        }
    }
    strangers
}

fn nodes_of(version: &Version<'_>, placement: &Placement<'_>) -> Vec<Stranger> {
    let nodes =
        version.project.nodes_in(placement.scenes[1]).into_iter().filter(|&id| version.is_an_object(id));
    let stranger = |node: NodeId| {
        let location = &version.node(node).location;
        let name = match location.owner {
            Some(_) => format!("{}/{}", placement.title, location.name),
            None => placement.title.clone(),
        };
        Stranger { node, name, location: placement.location.clone() }
    };
    nodes.map(stranger).collect()
}
