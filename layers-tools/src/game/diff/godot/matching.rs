//! Finds each node of one version in the other, by its scene and its path.

use std::collections::{HashMap, HashSet};

use crate::diff::Phrase;

use crate::game::godot::{NodeId, PhysicsNode, Placement, Project, Property, Traits};

pub struct Version<'p> {
    pub project: &'p Project,
    /// The traits of each node. A flag counts as on if the node's own code may turn it on.
    pub traits: Vec<Traits>,
    pub placements: Vec<Placement<'p>>,
    levels: HashSet<&'p str>,
}

impl<'p> Version<'p> {
    pub fn of(project: &'p Project) -> Self {
        let (placements, levels) = project.placements();
        Self { project, traits: project.all_nodes.iter().map(Traits::at_best).collect(), placements, levels }
    }

    pub fn is_a_level(&self, scene: &str) -> bool {
        self.levels.contains(scene)
    }

    pub fn node(&self, id: NodeId) -> &'p PhysicsNode {
        &self.project.all_nodes[id]
    }

    pub fn is_in_play(&self, id: NodeId) -> bool {
        self.node(id).is_in_play && self.is_an_object(id)
    }

    /// Whether the node counts in a diff. A TileSet is compared through the tile maps that use it, and CSG
    /// with no collision is only a picture.
    pub fn is_an_object(&self, id: NodeId) -> bool {
        !self.project.is_a_used_tile_set(id) && self.traits[id].is_on(Property::UseCollision)
    }

    /// Whether the node is only one more instance of a scene, with no changed settings.
    pub fn is_a_plain_instance(&self, id: NodeId) -> bool {
        let node = self.node(id);
        node.base.is_some_and(|base| self.traits[base] == self.traits[id]) && !node.is_an_inherited_scene()
    }

    /// The node as the subject of a sentence.
    pub fn subject(&self, id: NodeId) -> Phrase {
        let location = &self.node(id).location;
        Phrase::default().name(location.title()).words(" in ").name(self.project.file_of(location))
    }

    /// For a node inside an instance, returns the node that it overrides, if the `other` version has that
    /// instance too.
    fn base_of_an_override(&self, id: NodeId, other: &Version<'_>) -> Option<NodeId> {
        let node = self.node(id);
        let is_in_both =
            other.project.has_an_instance_above(self.project.file_of(&node.location), &node.location.path);
        if is_in_both && !node.is_an_instance { node.base } else { None }
    }

    /// The top node of a scene keeps its key when it is renamed.
    fn path_in_scene(&self, id: NodeId) -> &'p str {
        let node = self.node(id);
        if node.location.owner.is_none() && !node.is_a_tile_set() { "." } else { &node.location.path }
    }

    fn key_by_file(&self, id: NodeId) -> Option<Key<'p>> {
        Some([self.project.file_of(&self.node(id).location), self.path_in_scene(id)])
    }

    fn key_by_uid(&self, id: NodeId) -> Option<Key<'p>> {
        Some([self.project.uid_of(&self.node(id).location)?, self.path_in_scene(id)])
    }

    /// A second key, which finds a node that was moved to another parent in its scene.
    fn key_by_name(&self, id: NodeId) -> Option<Key<'p>> {
        let location = &self.node(id).location;
        if self.node(id).base.is_some() {
            return None;
        }
        Some([self.project.file_of(location), &location.name])
    }
}

/// A scene, and a node in it.
type Key<'p> = [&'p str; 2];

#[derive(Clone, Copy)]
pub struct Match {
    pub old: NodeId,
    pub new: NodeId,
}

pub struct Matching {
    pub matches: Vec<Match>,
    /// Each match has the old override, and the node of the base scene that is no longer overridden.
    pub lost_overrides: Vec<Match>,
    pub added: Vec<NodeId>,
    pub removed: Vec<NodeId>,
    old_ids: HashMap<NodeId, NodeId>,
}

impl Matching {
    pub fn of<'p>(old: &Version<'p>, new: &Version<'p>) -> Self {
        let mut matching = Self {
            matches: Vec::new(),
            lost_overrides: Vec::new(),
            added: (0..new.traits.len()).collect(),
            removed: (0..old.traits.len()).collect(),
            old_ids: HashMap::new(),
        };
        for key in [Version::key_by_file, Version::key_by_uid, Version::key_by_name] {
            matching.match_by(|id| key(old, id), |id| key(new, id));
        }
        matching.match_overrides(old, new);
        matching.matches = matching.old_ids.iter().map(|(&new, &old)| Match { old, new }).collect();
        matching.matches.sort_by_key(|it| it.new);
        matching
    }

    pub fn old_of(&self, new: NodeId) -> Option<NodeId> {
        self.old_ids.get(&new).copied()
    }

    /// Nodes that share a key are matched in order.
    fn match_by<'p>(
        &mut self,
        old_key: impl Fn(NodeId) -> Option<Key<'p>>,
        new_key: impl Fn(NodeId) -> Option<Key<'p>>,
    ) {
        let mut waiting: HashMap<Option<Key<'p>>, Vec<NodeId>> = HashMap::new();
        for id in self.removed.drain(..).rev() {
            waiting.entry(old_key(id)).or_default().push(id);
        }
        for id in std::mem::take(&mut self.added) {
            match new_key(id).and_then(|key| waiting.get_mut(&Some(key))?.pop()) {
                Some(old) => _ = self.old_ids.insert(id, old),
                None => self.added.push(id),
            }
        }
        self.removed = waiting.into_values().flatten().collect();
        self.removed.sort_unstable();
    }

    /// A scene lists a node inside an instance only while the scene overrides that node. So a new or removed
    /// override is not a new or removed node. It is a change to a node that the instance always had.
    fn match_overrides(&mut self, old: &Version<'_>, new: &Version<'_>) {
        let new_ids: HashMap<NodeId, NodeId> = self.old_ids.iter().map(|(&new, &old)| (old, new)).collect();
        for id in std::mem::take(&mut self.added) {
            match new.base_of_an_override(id, old).and_then(|base| self.old_of(base)) {
                Some(base) => _ = self.old_ids.insert(id, base),
                None => self.added.push(id),
            }
        }
        for id in std::mem::take(&mut self.removed) {
            match old.base_of_an_override(id, new).and_then(|base| new_ids.get(&base)) {
                Some(&base) => self.lost_overrides.push(Match { old: id, new: base }),
                None => self.removed.push(id),
            }
        }
    }
}
