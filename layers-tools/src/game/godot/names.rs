//! Finds the nodes that a user means by a name.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use layers_compiler::internal::prose::quoted;

use super::conditions::Traits;
use super::files::FileId;
use super::instances::Instance;
use super::node::{NodeId, PhysicsNode};
use super::project::Project;
use super::scene::ROOT;
use crate::error::{Error, Result};
use crate::game::pattern::{Pattern, nearest_names};

impl Project {
    /// `typed` is a node's name, `Owner/Node`, a scene file, `file:line`, a `class_name` or `group:NAME`.
    ///
    /// A name also matches the instances of its node. An instance that changes nothing is not listed by itself.
    pub fn find(&self, typed: &str) -> Result<Vec<&PhysicsNode>> {
        let name = typed.strip_prefix("res://").or(typed.strip_prefix(&self.folder)).unwrap_or(typed);
        let mut is_matched = self.matches(name);
        for (id, node) in self.all_nodes.iter().enumerate() {
            is_matched[id] |= node.base.is_some_and(|base| is_matched[base]);
        }
        let stand_ins = self
            .stand_ins(|id, base| is_matched[base] && are_alike(&self.all_nodes[id], &self.all_nodes[base]));
        let in_play = (0..is_matched.len()).filter(|&id| is_matched[id] && self.all_nodes[id].is_in_play);
        let mut found: IndexSet<NodeId> = in_play.map(|id| stand_ins[id]).collect();
        found.extend(self.inherited_members(name));
        // A TileSet is found through the tile maps that use it.
        if found.iter().any(|&id| !self.all_nodes[id].is_a_tile_set()) {
            found.retain(|&id| !self.is_a_used_tile_set(id));
        }
        found.sort_by_key(|&id| (self.all_nodes[id].location.file, self.all_nodes[id].location.line));
        if found.is_empty() {
            return Err(self.unknown_name(typed));
        }
        Ok(found.into_iter().map(|id| &self.all_nodes[id]).collect())
    }

    /// For each node, the node that represents it: its first base that `is_like` considers equal. An
    /// inherited scene always represents itself.
    pub fn stand_ins(&self, is_like: impl Fn(NodeId, NodeId) -> bool) -> Vec<NodeId> {
        let mut stand_ins: Vec<NodeId> = Vec::with_capacity(self.all_nodes.len());
        for (id, node) in self.all_nodes.iter().enumerate() {
            let base = node.base.filter(|&base| !node.is_an_inherited_scene() && is_like(id, base));
            stand_ins.push(base.map_or(id, |base| stand_ins[base]));
        }
        stand_ins
    }

    fn matches(&self, name: &str) -> Vec<bool> {
        if let Some(group) = name.strip_prefix("group:").map(Pattern::new) {
            return self
                .all_nodes
                .iter()
                .map(|node| node.groups.iter().any(|name| group.matches(name)))
                .collect();
        }
        let pattern = Pattern::new(name);
        let is_named = |node: &PhysicsNode| {
            let location = &node.location;
            pattern.matches(&location.name)
                || node.class_names.iter().any(|class| pattern.matches(class))
                || (name.contains('/') && self.is_at_path(&pattern, node))
                || (name.contains(':')
                    && pattern.matches_path(&format!("{}:{}", self.file_of(location), location.line)))
        };
        let mut is_matched: Vec<bool> = self.all_nodes.iter().map(is_named).collect();
        for (&file, tree) in &self.trees {
            if pattern.matches_path(&self.files.all[file].path) {
                // The name of a scene file means the top node of the scene. If the top node has no physics,
                // the name means the other nodes of the scene.
                let members = self.members(file, ROOT);
                let meant =
                    members.iter().filter(|(path, _)| **path == ROOT || !tree.nodes.contains_key(ROOT));
                meant.for_each(|(_, &id)| is_matched[id] = true);
            }
        }
        is_matched
    }

    fn is_at_path(&self, pattern: &Pattern, node: &PhysicsNode) -> bool {
        let location = &node.location;
        let scene = &self.trees[&location.file].name;
        location.owner.is_some()
            && (pattern.matches(&location.title())
                || pattern.matches_path(&format!("{scene}/{}", location.path)))
    }

    /// Handles a name like `Bat/HitBox`, where `Bat` is an instance or an inherited scene that does not
    /// override its `HitBox`.
    fn inherited_members(&self, name: &str) -> Vec<NodeId> {
        let Some((owner, member)) = name.split_once('/') else { return Vec::new() };
        let (owner, member) = (Pattern::new(owner), Pattern::new(member));
        let mut found = Vec::new();
        for (&file, tree) in &self.trees {
            let is_meant = |path: &&String| owner.matches_path(if *path == ROOT { &tree.name } else { path });
            for path in tree.instances.keys().filter(is_meant) {
                let members = self
                    .members(file, path)
                    .into_iter()
                    .filter(|(path, _)| *path != ROOT && member.matches_path(path));
                found
                    .extend(members.map(|(_, id)| id).filter(|&id| self.all_nodes[id].location.file != file));
            }
        }
        found
    }

    /// The physics nodes at and below `top`, including inherited nodes, with their paths relative to `top`.
    fn members<'p>(&'p self, mut file: FileId, mut top: &'p str) -> BTreeMap<&'p str, NodeId> {
        let mut members = BTreeMap::new();
        loop {
            let tree = &self.trees[&file];
            for (path, &id) in &tree.nodes {
                let below = if top == ROOT {
                    Some(path.as_str())
                } else {
                    path.strip_prefix(top).and_then(|rest| rest.strip_prefix('/'))
                };
                if let Some(path) = below {
                    members.entry(path).or_insert(id);
                }
            }
            let Some(&Instance::Of(base)) = tree.instances.get(top) else { return members };
            (file, top) = (base, ROOT);
        }
    }

    fn unknown_name(&self, typed: &str) -> Error {
        let mut names: IndexSet<String> = IndexSet::new();
        for node in &self.all_nodes {
            names.extend([
                node.location.name.clone(),
                node.location.title(),
                self.file_of(&node.location).to_owned(),
            ]);
            names.extend(node.class_names.iter().map(ToString::to_string));
            names.extend(node.groups.iter().map(|group| format!("group:{group}")));
        }
        let error =
            Error::new(format!("no body, area, cast or tile map in the project is called {}", quoted(typed)));
        if names.is_empty() {
            error.help(
                "The scenes of this project have no such nodes. Nodes that scripts create during play are \
                 not read.",
            )
        } else {
            error.help(nearest_names(typed, names.iter().map(String::as_str)))
        }
    }
}

/// An instance that an extra script may change does not equal its base, because the answer lists such
/// scripts.
fn are_alike(node: &PhysicsNode, base: &PhysicsNode) -> bool {
    Traits::of(node) == Traits::of(base) && node.changes.len() == base.changes.len()
}
