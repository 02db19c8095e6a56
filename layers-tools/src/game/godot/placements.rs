//! Tells a level from an actor, and so the copy of an actor in a level from a part of an actor. Godot itself makes no
//! such difference: each is an instance of a scene.

use std::collections::{HashMap, HashSet};

use super::class::Role;
use super::files::FileId;
use super::instances::{Instance, Tree};
use super::node::NodeId;
use super::project::Project;
use super::scene::ROOT;
use crate::game::Location;

/// One instance of a scene that has physics.
pub struct Placement<'p> {
    /// The scene that has the instance, and the scene that is instanced.
    pub scenes: [&'p str; 2],
    /// As in `Enemy/HurtBox`.
    pub title: String,
    pub location: Location,
    /// Whether the instance has a moving body, and so is never only a part.
    pub is_an_actor: bool,
    /// Whether the instance is below a moving body or an area.
    pub is_below_a_body: bool,
}

/// What a scene has, at any depth.
#[derive(Clone, Copy, Default)]
struct Contents {
    has_physics: bool,
    has_a_moving_body: bool,
}

impl Project {
    /// Every placement, and the paths of the scenes that are levels. A level is the main scene, or has tiles, a
    /// GridMap, CSG, a terrain, or an instance with a moving body.
    pub fn placements(&self) -> (Vec<Placement<'_>>, HashSet<&str>) {
        let mut contents: HashMap<FileId, Contents> = HashMap::new();
        let (mut placements, mut levels) = (Vec::new(), HashSet::new());
        let main_scene = self.settings.main_scene.as_deref().and_then(|scene| self.files.find("", scene));
        for &file in &self.scene_order {
            let (tree, path) = (&self.trees[&file], self.files.all[file].path.as_str());
            let nodes = || tree.nodes.values().map(|&id| &self.all_nodes[id]);
            let mut own = Contents {
                has_physics: !tree.nodes.is_empty(),
                has_a_moving_body: nodes().any(|node| matches!(node.role, Role::Character | Role::Rigid)),
            };
            let mut is_a_level = Some(file) == main_scene || nodes().any(|node| node.is_terrain());
            for written in self.files.scene(file).iter().flat_map(|scene| &scene.nodes) {
                let Some(&Instance::Of(source)) = tree.instances.get(&written.path) else { continue };
                let (inside, source) = (contents[&source], self.files.all[source].path.as_str());
                own.has_physics |= inside.has_physics;
                own.has_a_moving_body |= inside.has_a_moving_body;
                is_a_level |= levels.contains(source) || (inside.has_a_moving_body && written.path != ROOT);
                if inside.has_physics && written.path != ROOT {
                    placements.push(Placement {
                        scenes: [path, source],
                        title: format!("{}/{}", tree.name, written.name),
                        location: self.line(path, written.line),
                        is_an_actor: inside.has_a_moving_body || levels.contains(source),
                        is_below_a_body: self.is_below_a_body(tree, &written.path),
                    });
                }
            }
            if is_a_level {
                levels.insert(path);
            }
            contents.insert(file, own);
        }
        (placements, levels)
    }

    fn is_below_a_body(&self, tree: &Tree, path: &str) -> bool {
        let above = path.rmatch_indices('/').map(|(end, _)| &path[..end]).chain([ROOT]);
        above.filter_map(|path| tree.nodes.get(path)).any(|&id| self.all_nodes[id].role != Role::Scenery)
    }

    /// The physics nodes of a scene, with those of its instances.
    pub fn nodes_in(&self, scene: &str) -> Vec<NodeId> {
        let mut waiting = Vec::from_iter(self.files.find("", scene));
        let (mut seen, mut nodes) = (HashSet::new(), Vec::new());
        while let Some(file) = waiting.pop() {
            let Some(tree) = self.trees.get(&file) else { continue };
            if seen.insert(file) {
                nodes.extend(tree.nodes.values());
                waiting.extend(tree.instances.values().filter_map(Instance::file));
            }
        }
        let overridden: HashSet<NodeId> =
            nodes.iter().filter_map(|&id: &NodeId| self.all_nodes[id].base).collect();
        nodes.retain(|id| !overridden.contains(id));
        nodes.sort_unstable();
        nodes
    }

    /// The path that this project has for a file of the `other` version. A file that moved is found by its uid.
    pub fn path_now<'p>(&'p self, other: &Self, path: &'p str) -> &'p str {
        let uid = other.files.find("", path).and_then(|file| other.files.uid_of(file));
        match uid.and_then(|uid| self.files.find("", uid)) {
            Some(file) if self.files.find("", path).is_none() => &self.files.all[file].path,
            _ => path,
        }
    }
}
