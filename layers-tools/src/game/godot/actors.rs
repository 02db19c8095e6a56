//! An actor is a node with all the bodies, areas and casts below it.

use std::collections::{BTreeMap, HashMap};

use super::files::FileId;
use super::instances::Instance;
use super::node::NodeId;
use super::project::Project;
use super::scene::{ROOT, is_below};

/// Finds the parts of actors. The nodes of an instance are not copied, so this follows instances into their scenes.
pub struct Parts<'p> {
    project: &'p Project,
    /// The position of each scene in `Project::scene_order`.
    order: HashMap<FileId, usize>,
    /// How many nodes have been looked at so far.
    pub work: usize,
}

/// The search for the parts of one actor.
#[derive(Default)]
struct Search {
    parts: Vec<NodeId>,
    /// How many copies of each scene the actor has, by the position of the scene.
    copies: BTreeMap<usize, usize>,
    /// In how many of those copies each node is overridden.
    overrides: HashMap<NodeId, usize>,
}

impl<'p> Parts<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project, order: project.scene_order.iter().copied().zip(0..).collect(), work: 0 }
    }

    pub fn below(&mut self, mut file: FileId, mut top: &str) -> Vec<NodeId> {
        let mut search = Search::default();
        self.visit(&mut search, file, top, 1);
        // If the node is inside an instance, the rest of its parts are in the instanced scene.
        while let Some((Instance::Of(base), inner)) = self.project.trees[&file].nearest_instance(top)
            && inner != ROOT
        {
            (file, top) = (base, inner);
            self.visit(&mut search, file, top, 1);
        }
        // A scene comes after the scenes that it instances, so its copies are all counted before it is visited.
        while let Some((position, copies)) = search.copies.pop_last() {
            self.visit(&mut search, self.project.scene_order[position], ROOT, copies);
        }
        search.parts
    }

    fn visit(&mut self, search: &mut Search, file: FileId, top: &str, copies: usize) {
        let tree = &self.project.trees[&file];
        self.work += tree.nodes.len() + 1;
        for (_, &id) in tree.nodes.iter().filter(|(path, _)| is_below(path, top)) {
            if search.overrides.get(&id).is_none_or(|&overridden| overridden < copies) {
                search.parts.push(id);
            }
            if let Some(base) = self.project.all_nodes[id].base {
                let count = search.overrides.entry(base).or_default();
                *count = count.saturating_add(copies);
            }
        }
        for base in
            tree.instances.iter().filter(|(path, _)| is_below(path, top)).filter_map(|(_, it)| it.file())
        {
            let count = search.copies.entry(self.order[&base]).or_default();
            *count = count.saturating_add(copies);
        }
    }
}
