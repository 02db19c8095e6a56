//! Follows instanced and inherited scenes, to find the final settings of each node.
//!
//! The nodes of an instance are never copied. A scene stores physics nodes only for the paths that its file
//! mentions. Any other path is looked up in the instanced scene. So the work depends on the size of the
//! files, and not on the size of the game's node tree.

mod scripts;
mod tiles;

pub(super) use self::tiles::split_tile_maps;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::changes::Paths;
use super::class::{Role, is_csg, is_shape, space_of};
use super::files::{FileId, FileLine, Files, Gap, Unread, is_model};
use super::node::{NodeId, NodeLocation, PhysicsNode, Shape};
use super::property::Property;
use super::scene::{Node, ROOT, Reference, Scene, follow, is_below, parent};
use crate::game::Space;
use std::collections::BTreeSet;

pub struct Resolver<'p> {
    files: &'p Files,
    pub nodes: Vec<PhysicsNode>,
    pub cycles: Vec<Unread>,
    pub paths: Paths,
    /// The tree of each scene that has been read, or is being read.
    pub trees: HashMap<FileId, Tree>,
    /// The last part of the path of every physics node so far.
    node_names: HashSet<String>,
    /// For each node, how many instances of its scene override it.
    override_counts: HashMap<NodeId, usize>,
    /// For each scene, how many instances of it there are.
    pub instance_counts: HashMap<FileId, usize>,
    /// Each scene comes after the scenes that it instances.
    pub order: Vec<FileId>,
}

/// What one scene has at each path.
#[derive(Default)]
pub struct Tree {
    /// The name of its top node.
    pub name: String,
    pub nodes: HashMap<String, NodeId>,
    pub instances: HashMap<String, Instance>,
    by_unique_id: HashMap<String, NodeId>,
    /// A cache of the paths that were already looked up in instanced scenes. A scene that instances this
    /// scene then does not search again.
    inherited: HashMap<String, Inherited>,
    /// The nodes for the physics layers of each TileSet, by the id of that TileSet.
    tile_sets: HashMap<String, Vec<NodeId>>,
    /// Whether the scene contains an imported model, at any depth.
    has_a_model: bool,
    /// Whether its top node is a collision shape.
    is_a_shape: bool,
    is_done: bool,
}

#[derive(Clone, Copy)]
pub enum Instance {
    Of(FileId),
    Model,
    Unread,
}

impl Instance {
    pub fn file(&self) -> Option<FileId> {
        if let Self::Of(file) = self { Some(*file) } else { None }
    }
}

/// What an instanced scene has at a path.
#[derive(Clone, Copy)]
enum Inherited {
    Node(Base),
    PartOfAModel,
    Nothing,
}

#[derive(Clone, Copy)]
struct Base {
    node: NodeId,
    /// Whether the instanced scene names the node itself.
    is_direct: bool,
}

enum Step {
    QueueBases(FileId),
    AddNodes(FileId),
}

impl<'p> Resolver<'p> {
    pub fn new(files: &'p Files) -> Self {
        Self {
            files,
            paths: Paths::default(),
            nodes: Vec::new(),
            cycles: Vec::new(),
            trees: HashMap::new(),
            node_names: HashSet::new(),
            override_counts: HashMap::new(),
            instance_counts: HashMap::new(),
            order: Vec::new(),
        }
    }

    /// Adds a scene, after all scenes that it instances. This uses a loop and not recursion, because a chain
    /// of scenes may be long.
    pub fn add_scene(&mut self, file: FileId) {
        let mut steps = vec![Step::QueueBases(file)];
        while let Some(step) = steps.pop() {
            let (Step::QueueBases(file) | Step::AddNodes(file)) = step;
            let Some(scene) = self.files.scene(file) else { continue };
            if let Step::AddNodes(_) = step {
                self.add_nodes(file, scene);
            } else if let Entry::Vacant(unseen) = self.trees.entry(file) {
                unseen.insert(Tree::default());
                steps.push(Step::AddNodes(file));
                for reference in
                    scene.nodes.iter().flat_map(|node| node.instance.into_iter().chain(tiles::file_of(node)))
                {
                    steps.extend(self.files.follow(file, &scene.references[reference]).map(Step::QueueBases));
                }
            }
        }
    }

    /// Marks the nodes that every instance overrides. Such a node is not in play itself, unless a script also
    /// creates its scene, as listed in `spawned`.
    pub fn mark_bases(&mut self, spawned: &HashSet<FileId>) {
        for (&id, &overrides) in &self.override_counts {
            let node = &mut self.nodes[id];
            let scene = node.location.file;
            node.is_in_play = spawned.contains(&scene) || overrides < self.instance_counts[&scene];
        }
    }

    fn add_nodes(&mut self, file: FileId, scene: &'p Scene) {
        self.tree(file).name.clone_from(&scene.name);
        self.add_tile_sets(file, scene);
        for written in &scene.nodes {
            let instance = written
                .instance
                .map(|reference| self.add_instance(file, written, &scene.references[reference]));
            let is_a_shape = written.class.as_deref().is_some_and(is_shape)
                || matches!(instance, Some(Instance::Of(base)) if self.trees[&base].is_a_shape);
            if is_a_shape {
                self.add_shape(file, written, instance.is_some());
            } else if let Some(mut node) = self.node_for(file, written) {
                node.is_an_instance = instance.is_some();
                apply_properties(written, &mut node);
                if node.role == Role::Cast
                    && written.path != ROOT
                    && (written.class.is_some() || instance.is_some())
                {
                    let parent = self.own_node_at(file, parent(&written.path), written.line);
                    node.parent = parent.map(|id| self.nodes[id].created_at.clone());
                }
                self.apply_tile_set(file, scene, written, &mut node);
                let id = self.add_node(file, &written.path, node);
                self.tree(file)
                    .by_unique_id
                    .extend(written.unique_id.clone().map(|unique_id| (unique_id, id)));
            } else if written.class.is_none() {
                self.override_shape(file, written);
            }
        }
        self.disable_below(file, scene);
        for connection in &scene.connections {
            if let Some(id) = self.own_node_at(file, &connection.from, connection.line) {
                self.nodes[id].set(connection.signal, 1);
            }
        }
        self.add_scripts_and_animations(file, scene);
        self.tree(file).is_done = true;
        self.order.push(file);
    }

    /// A node whose `process_mode` is Disabled also takes the nodes below it out of the physics, unless they have a mode
    /// of their own.
    fn disable_below(&mut self, file: FileId, scene: &Scene) {
        let with_a_mode: Vec<&Node> =
            scene.nodes.iter().filter(|node| node.value(Property::Processes).is_some()).collect();
        for top in with_a_mode.iter().filter(|node| node.value(Property::Processes) == Some(0)) {
            let location = self.location(file, &top.path, &top.name, top.line);
            for path in self.paths_below(file, &top.path) {
                let nearest = with_a_mode.iter().rfind(|node| is_below(&path, &node.path));
                let id = self.own_node_at(file, &path, top.line);
                if nearest.is_some_and(|it| it.path == top.path)
                    && let Some(node) =
                        id.map(|id| &mut self.nodes[id]).filter(|node| node.has(Property::Processes))
                {
                    node.written.set(Property::Processes, 0);
                    node.set_at.insert(0, (Property::Processes, location.clone()));
                }
            }
        }
    }

    /// The paths of the physics nodes at and below `top`, with those that the instanced scenes name.
    fn paths_below(&self, file: FileId, top: &str) -> BTreeSet<String> {
        let tree = &self.trees[&file];
        let mut paths: BTreeSet<String> = tree.nodes.keys().cloned().collect();
        for (start, instance) in tree.instances.iter().filter(|(start, _)| is_below(start, top)) {
            let inside = instance.file().into_iter().flat_map(|base| self.trees[&base].nodes.keys());
            paths.extend(inside.filter_map(|path| follow(start, path)));
        }
        paths.retain(|path| is_below(path, top));
        paths
    }

    fn tree(&mut self, file: FileId) -> &mut Tree {
        self.trees.entry(file).or_default()
    }

    fn add_node(&mut self, file: FileId, path: &str, node: PhysicsNode) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(node);
        self.tree(file).nodes.insert(path.to_owned(), id);
        self.node_names.insert(last_name(path).to_owned());
        id
    }

    fn add_instance(&mut self, file: FileId, written: &Node, reference: &Reference) -> Instance {
        let instance = self.instance(file, reference, written.line);
        let has_a_model = match instance {
            Instance::Of(base) => self.trees[&base].has_a_model,
            Instance::Model => true,
            Instance::Unread => false,
        };
        self.tree(file).has_a_model |= has_a_model;
        self.tree(file).instances.insert(written.path.clone(), instance);
        instance
    }

    fn add_shape(&mut self, file: FileId, written: &Node, is_an_instance: bool) {
        if written.path == ROOT {
            self.tree(file).is_a_shape = true;
        } else if let Some(owner) = self.own_node_at(file, parent(&written.path), written.line) {
            let location = self.location(file, &written.path, &written.name, written.line);
            // A shape that is a separate scene, or that has a script, may get its geometry from that scene or
            // script.
            let has_geometry = is_an_instance || written.script.is_some();
            let mut shape = Shape { location, is_disabled: false, has_geometry, is_concave: false };
            apply_to_shape(written, &mut shape);
            self.nodes[owner].shapes.push(shape);
        }
    }

    fn override_shape(&mut self, file: FileId, written: &Node) {
        if !written.values.iter().any(|(property, _)| property.is_of_a_shape()) {
            return;
        }
        let Some(owner) = self.own_node_at(file, parent(&written.path), written.line) else { return };
        let location = self.location(file, &written.path, &written.name, written.line);
        let shapes = &mut self.nodes[owner].shapes;
        // The base scene may have renamed its only shape after the override was saved.
        let position = shapes.iter().position(|shape| shape.location.name == written.name);
        if let Some(position) = position.or((shapes.len() == 1 && written.unique_id.is_some()).then_some(0)) {
            shapes[position].location = location;
            apply_to_shape(written, &mut shapes[position]);
        }
    }

    fn location(&self, file: FileId, path: &str, name: &str, line: usize) -> Rc<NodeLocation> {
        let tree = &self.trees[&file];
        let (path, owner) =
            if path == ROOT { (name, None) } else { (path, Some(tree.owner_of(path).to_owned())) };
        Rc::new(NodeLocation { file, line, name: name.to_owned(), path: path.to_owned(), owner })
    }

    fn instance(&mut self, file: FileId, reference: &Reference, line: usize) -> Instance {
        let base = self.files.follow(file, reference).filter(|base| self.trees.contains_key(base));
        let Some(base) = base else {
            return if is_model(&reference.path) { Instance::Model } else { Instance::Unread };
        };
        if self.trees[&base].is_done {
            *self.instance_counts.entry(base).or_default() += 1;
            return Instance::Of(base);
        }
        let gap = Gap::Cycle { through: self.files.all[base].path.clone() };
        self.cycles.push(Unread { file: self.files.all[file].path.clone(), line, gap });
        Instance::Unread
    }

    /// What the scenes that `file` instances have at `path`.
    fn inherited(&mut self, file: FileId, path: &str) -> Inherited {
        let inherited = self.search_bases(file, path);
        self.tree(file).inherited.insert(path.to_owned(), inherited);
        inherited
    }

    fn search_bases(&self, mut file: FileId, mut path: &str) -> Inherited {
        let mut is_direct = true;
        loop {
            match self.trees[&file].nearest_instance(path) {
                Some((Instance::Of(base), path_in_base)) => {
                    file = base;
                    path = path_in_base;
                }
                Some((Instance::Model, _)) => return Inherited::PartOfAModel,
                Some((Instance::Unread, _)) | None => return Inherited::Nothing,
            }
            let tree = &self.trees[&file];
            if let Some(&node) = tree.nodes.get(path) {
                return Inherited::Node(Base { node, is_direct });
            }
            // No physics node has this name, so a long chain of bases need not be searched.
            if !tree.has_a_model && !self.node_names.contains(last_name(path)) {
                return Inherited::Nothing;
            }
            match tree.inherited.get(path) {
                Some(Inherited::Node(base)) => return Inherited::Node(Base { is_direct: false, ..*base }),
                Some(&known) => return known,
                None => is_direct = false,
            }
        }
    }

    /// Finds the node of an override by its `unique_id`. This is needed if the base scene has renamed or
    /// moved the node.
    fn by_unique_id(&self, file: FileId, written: &Node) -> Option<Base> {
        if written.instance.is_some() {
            return None;
        }
        let unique_id = written.unique_id.as_ref()?;
        let (mut instance, _) = self.trees[&file].nearest_instance(&written.path)?;
        let mut is_direct = true;
        while let Instance::Of(base) = instance {
            let tree = &self.trees[&base];
            if let Some(&node) = tree.by_unique_id.get(unique_id) {
                return Some(Base { node, is_direct });
            }
            (instance, is_direct) = (*tree.instances.get(ROOT)?, false);
        }
        None
    }

    fn override_of(&mut self, base: &Base, location: Rc<NodeLocation>) -> PhysicsNode {
        if base.is_direct {
            *self.override_counts.entry(base.node).or_default() += 1;
        }
        PhysicsNode {
            location,
            base: Some(base.node),
            is_an_instance: false,
            ..self.nodes[base.node].clone()
        }
    }

    /// The node as it is before its own properties are applied.
    fn node_for(&mut self, file: FileId, written: &Node) -> Option<PhysicsNode> {
        let location =
            |resolver: &Self, name: &str| resolver.location(file, &written.path, name, written.line);
        if let (Some(class), None) = (&written.class, written.instance) {
            // On a plain node with a script, `collision_layer` is only a variable.
            let is_of_an_extension = written.script.is_none() && written.value(Property::Layer).is_some();
            let role = match Role::of(class) {
                Some(role) => role,
                None if is_of_an_extension => Role::Unknown,
                None => return None,
            };
            let is_a_part =
                is_csg(class) && written.path != ROOT && self.is_csg_at(file, parent(&written.path));
            if is_a_part {
                return None;
            }
            return Some(PhysicsNode::new(class, role, space_of(class)?, location(self, &written.name)));
        }
        match self.inherited(file, &written.path) {
            Inherited::Node(base) => Some(self.override_of(&base, location(self, &written.name))),
            Inherited::PartOfAModel if written.sets_a_bitmask() => {
                let mut node =
                    PhysicsNode::new("", Role::Unknown, Space::ThreeD, location(self, &written.name));
                node.add_changes(&scripts::any_change(FileLine { file, line: written.line }));
                Some(node)
            }
            _ => {
                let base = self.by_unique_id(file, written)?;
                Some(self.override_of(&base, location(self, &self.nodes[base.node].location.name)))
            }
        }
    }

    /// In a tree of CSG shapes, only the top shape has collision, so the other shapes are not kept.
    fn is_csg_at(&self, file: FileId, path: &str) -> bool {
        let nodes = &self.trees[&file].nodes;
        let written =
            || self.files.scene(file)?.nodes.iter().rfind(|node| node.path == path)?.class.as_deref();
        nodes.get(path).map(|&id| &*self.nodes[id].class).or_else(written).is_some_and(is_csg)
    }

    /// The scene's own node at `path`. If the scene has not named that path yet, an override is added.
    fn own_node_at(&mut self, file: FileId, path: &str, line: usize) -> Option<NodeId> {
        if let Some(&id) = self.tree(file).nodes.get(path) {
            return Some(id);
        }
        let Inherited::Node(base) = self.inherited(file, path) else { return None };
        let location = self.location(file, path, &self.nodes[base.node].location.name, line);
        let node = self.override_of(&base, location);
        Some(self.add_node(file, path, node))
    }
}

fn apply_properties(written: &Node, node: &mut PhysicsNode) {
    for &(property, value) in &written.values {
        if node.has(property) {
            node.set(property, value);
        }
    }
    node.groups.extend(written.groups.iter().map(|group| Rc::from(group.as_str())));
    if written.sets_a_bitmask() || written.value(Property::UseCollision) == Some(1) {
        node.configured_at = node.location.clone();
    }
}

fn apply_to_shape(written: &Node, shape: &mut Shape) {
    shape.is_disabled = written.value(Property::ShapeDisabled).map_or(shape.is_disabled, |value| value != 0);
    if written.value(Property::Shape).is_some() {
        shape.is_concave = written.has_a_concave_shape;
    }
    shape.has_geometry = written.value(Property::Shape).map_or(shape.has_geometry, |value| value != 0);
}

impl Tree {
    /// The name of the nearest instance above `path`, or else of the scene.
    fn owner_of<'a>(&'a self, path: &'a str) -> &'a str {
        let mut above = parent(path);
        while above != ROOT && !self.instances.contains_key(above) {
            above = parent(above);
        }
        if above == ROOT { &self.name } else { last_name(above) }
    }

    /// The instance that `path` is in, and the path inside the instanced scene.
    pub fn nearest_instance<'a>(&self, path: &'a str) -> Option<(Instance, &'a str)> {
        let mut top = path;
        while top != ROOT {
            if let Some(&instance) = self.instances.get(top) {
                return Some((instance, path[top.len()..].strip_prefix('/').unwrap_or(ROOT)));
            }
            top = parent(top);
        }
        Some((*self.instances.get(ROOT)?, path))
    }
}

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
