//! Finds the actors that a user means by a name.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use layers_compiler::internal::prose::quoted;

use super::actors::Parts;
use super::conditions::Traits;
use super::files::FileId;
use super::instances::Instance;
use super::node::{NodeId, PhysicsNode};
use super::project::Project;
use super::scene::{Node, NodeScript, ROOT, follow, parent};
use crate::error::{Error, ErrorKind, Result};
use crate::game::pattern::{Pattern, nearest_names};

/// Looking at more nodes than this would take over a second.
const MAX_WORK: usize = 20_000_000;

/// A node of any class, by its scene and its path.
type Top = (FileId, String);

impl Project {
    /// Gives the parts of each actor that has this name. `typed` is a node's name, `Owner/Node`, a scene file or its stem,
    /// `file:line`, a `class_name` or `group:NAME`. With `/.` after it, the name means the node alone.
    ///
    /// A name also matches the instances of its node. An instance that changes nothing is not listed by itself.
    pub fn find(&self, typed: &str) -> Result<Vec<Vec<NodeId>>> {
        let name = typed.strip_prefix("res://").or(typed.strip_prefix(&self.folder)).unwrap_or(typed);
        let (name, is_alone) = name.strip_suffix("/.").map_or((name, name == "*"), |name| (name, true));
        let mut is_matched = self.matches(name);
        for (id, node) in self.all_nodes.iter().enumerate() {
            is_matched[id] |= node.base.is_some_and(|base| is_matched[base]);
        }
        let stand_ins = self.stand_ins(|id, base| are_alike(&self.all_nodes[id], &self.all_nodes[base]));
        let mut matched: Vec<NodeId> =
            (0..is_matched.len()).filter(|&id| is_matched[id] && self.all_nodes[id].is_in_play).collect();
        // A TileSet is found through the tile maps that use it.
        if matched.iter().any(|&id| !self.all_nodes[id].is_a_tile_set()) {
            matched.retain(|&id| !self.is_a_used_tile_set(id));
        }
        let mut tops = if name == "*" { BTreeSet::new() } else { self.other_tops(name) };
        let mut actors: IndexSet<Vec<NodeId>> = IndexSet::new();
        for id in matched {
            let node = &self.all_nodes[id];
            if is_alone || node.is_a_tile_set() {
                actors.insert(vec![stand_ins[id]]);
            } else {
                tops.insert((node.location.file, node.path().to_owned()));
            }
        }
        let mut search = Parts::new(self);
        for (file, top) in &tops {
            let mut parts = search.below(*file, top);
            if is_alone {
                let own_name = top.rsplit('/').next();
                parts.retain(|&id| Some(self.all_nodes[id].location.name.as_str()) == own_name);
            }
            parts.iter_mut().for_each(|id| *id = stand_ins[*id]);
            parts.sort_unstable();
            parts.dedup();
            actors.insert(parts);
            if search.work > MAX_WORK {
                let message = format!("{} matches too many actors", quoted(typed));
                return Err(Error::of(ErrorKind::Undecided, message)
                    .help("Use a more specific name, such as `Owner/Node`."));
            }
        }
        actors.retain(|parts| !parts.is_empty());
        if actors.is_empty() {
            return Err(self.unknown_name(typed));
        }
        Ok(actors.into_iter().collect())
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
            if let Some(&top) = tree.nodes.get(ROOT)
                && self.is_the_file(&pattern, file)
            {
                is_matched[top] = true;
            }
        }
        is_matched
    }

    fn is_the_file(&self, pattern: &Pattern, file: FileId) -> bool {
        let path = &self.files.all[file].path;
        pattern.matches_path(path)
            || path.strip_suffix(".tscn").is_some_and(|stem| pattern.matches_path(stem))
    }

    fn is_at_path(&self, pattern: &Pattern, node: &PhysicsNode) -> bool {
        let location = &node.location;
        let scene = &self.trees[&location.file].name;
        location.owner.is_some()
            && (pattern.matches(&location.title())
                || pattern.matches_path(&format!("{scene}/{}", location.path)))
    }

    /// The nodes with this name that are not physics nodes of their own scene: plain nodes, and nodes inside an instance.
    fn other_tops(&self, name: &str) -> BTreeSet<Top> {
        let (pattern, mut tops) = (Pattern::new(name), BTreeSet::new());
        let mut matched_scenes = HashSet::new();
        for &file in &self.scene_order {
            let tree = &self.trees[&file];
            let written = self.files.scene(file).into_iter().flat_map(|scene| &scene.nodes);
            let mut paths: BTreeSet<&str> = written
                .filter(|node| self.is_plain_node_meant(file, node, name, &pattern))
                .map(|node| node.path.as_str())
                .collect();
            for mut path in tree.nodes.keys().chain(tree.instances.keys()).map(String::as_str) {
                while path != ROOT {
                    if !tree.nodes.contains_key(path) && pattern.matches_path(path) {
                        paths.insert(path);
                    }
                    path = parent(path);
                }
            }
            let of_a_matched_scene =
                |instance: &Instance| instance.file().is_some_and(|base| matched_scenes.contains(&base));
            paths.extend(
                tree.instances.iter().filter(|(_, it)| of_a_matched_scene(it)).map(|(path, _)| path.as_str()),
            );
            if pattern.matches(&tree.name) || self.is_the_file(&pattern, file) {
                paths.insert(ROOT);
            }
            paths.retain(|path| !tree.nodes.contains_key(*path));
            if paths.contains(ROOT) {
                matched_scenes.insert(file);
            }
            paths.retain(|path| *path != ROOT || self.is_in_play_alone(file));
            tops.extend(paths.into_iter().map(|path| (file, path.to_owned())));
        }
        tops.extend(self.inside_instances(name));
        tops
    }

    fn is_plain_node_meant(&self, file: FileId, node: &Node, name: &str, pattern: &Pattern) -> bool {
        if let Some(group) = name.strip_prefix("group:") {
            return node.groups.iter().any(|own| Pattern::new(group).matches(own));
        }
        let Some(NodeScript::File(reference)) = node.script else { return false };
        let script =
            self.files.scene(file).and_then(|scene| self.files.follow(file, &scene.references[reference]));
        let Some((id, script)) = script.and_then(|id| Some((id, self.files.script(id)?))) else {
            return false;
        };
        self.files
            .lineage(id, script)
            .any(|(_, script)| script.class_name.as_deref().is_some_and(|class| pattern.matches(class)))
    }

    /// Handles a name like `Bat/HitBox`, where `Bat` is an instance or a scene that does not name its `HitBox` itself.
    fn inside_instances(&self, name: &str) -> Vec<Top> {
        let Some((owner, member)) = name.split_once('/') else { return Vec::new() };
        let (owner, member) = (Pattern::new(owner), Pattern::new(member));
        let mut found = Vec::new();
        for (&file, tree) in &self.trees {
            for (start, instance) in &tree.instances {
                let is_meant = if start == ROOT {
                    owner.matches(&tree.name) || self.is_the_file(&owner, file)
                } else {
                    owner.matches_path(start)
                };
                let mut base = if is_meant { instance.file() } else { None };
                while let Some(inner) = base.map(|base| &self.trees[&base]) {
                    let paths = inner
                        .nodes
                        .keys()
                        .chain(inner.instances.keys())
                        .filter(|path| *path != ROOT && member.matches_path(path));
                    found.extend(paths.filter_map(|path| Some((file, follow(start, path)?))));
                    base = inner.instances.get(ROOT).and_then(Instance::file);
                }
            }
        }
        found
    }

    fn unknown_name(&self, typed: &str) -> Error {
        let with_physics =
            self.scene_order.iter().map(|file| &self.trees[file]).filter(|tree| !tree.nodes.is_empty());
        let mut names: IndexSet<String> =
            with_physics.map(|tree| tree.name.clone()).filter(|name| !name.is_empty()).collect();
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
            Error::new(format!("no node with a body, an area, a cast or tiles is called {}", quoted(typed)));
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
    Traits::of(node) == Traits::of(base)
        && node.changes.len() == base.changes.len()
        && node.parent.is_some() == base.parent.is_some()
}
