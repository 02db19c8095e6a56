//! Follows instanced and inherited scenes, to what each node ends up with.
//!
//! An instance is never copied out. A scene has objects only for the nodes that it names, and any other is
//! looked up in the scene that it comes from. So the work grows with the files, and not with the game's tree.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use super::changes::Changes;
use super::class::{Role, Space, is_csg, is_shape};
use super::files::{FileId, Files, Gap, is_model};
use super::object::{Object, Spot};
use super::scene::{Node, NodeScript, ROOT, Scene};

pub struct Objects<'p> {
    files: &'p Files,
    changes: &'p Changes,
    pub all: Vec<Object>,
    pub cycles: Vec<(FileId, usize, Gap)>,
    /// For each scene that is done or under way.
    trees: HashMap<FileId, Tree<'p>>,
    /// For each object, how many instances of its scene name it again.
    taken_over: HashMap<usize, usize>,
    /// For each scene, how many instances of it there are.
    instance_counts: HashMap<FileId, usize>,
}

/// What one scene has at each path.
#[derive(Default)]
struct Tree<'p> {
    objects: HashMap<&'p str, usize>,
    instances: HashMap<&'p str, Instance>,
    is_done: bool,
}

#[derive(Clone, Copy)]
enum Instance {
    Of(FileId),
    Model,
    Unread,
}

enum Found {
    Object { position: usize, is_direct: bool },
    InAModel,
    Nothing,
}

impl<'p> Objects<'p> {
    pub fn new(files: &'p Files, changes: &'p Changes) -> Self {
        let (all, cycles, trees, taken_over, instance_counts) = Default::default();
        Self { files, changes, all, cycles, trees, taken_over, instance_counts }
    }

    /// Adds a scene, after those that it has instances of. The stack is ours, since a chain may be long.
    pub fn add(&mut self, file: FileId) {
        let mut waiting = vec![(file, false)];
        while let Some((file, has_its_bases)) = waiting.pop() {
            let Some(scene) = self.files.scene(file) else { continue };
            if has_its_bases {
                self.add_nodes(file, scene);
            } else if let Entry::Vacant(unseen) = self.trees.entry(file) {
                unseen.insert(Tree::default());
                waiting.push((file, true));
                let instances = scene
                    .nodes
                    .iter()
                    .filter_map(|node| self.files.follow(file, &scene.references[node.instance?]));
                waiting.extend(instances.map(|base| (base, false)));
            }
        }
    }

    /// `is_spawned` says whether a scene is also used in some other way than as an instance.
    pub fn mark_bases(&mut self, is_spawned: impl Fn(FileId) -> bool) {
        for (&position, &count) in &self.taken_over {
            let object = &mut self.all[position];
            object.is_in_play =
                is_spawned(object.here.file) || count < self.instance_counts[&object.here.file];
        }
    }

    fn add_nodes(&mut self, file: FileId, scene: &'p Scene) {
        for node in &scene.nodes {
            if let Some(reference) = node.instance {
                let instance = self.instance(file, scene, reference, node.line);
                self.tree(file).instances.insert(&node.path, instance);
            }
            if node.class.as_deref().is_some_and(is_shape) {
                if let Some(parent) = self.name_again(file, parent(&node.path), node.line) {
                    self.all[parent].has_shape = true;
                }
            } else if let Some(mut object) = self.object_for(file, node) {
                self.apply(file, scene, node, &mut object);
                self.push(file, Some(&node.path), object);
            }
        }
        for connection in &scene.connections {
            if let Some(area) = self.name_again(file, &connection.from, connection.line) {
                self.all[area].listens = self.all[area].listens.and(connection.listens);
            }
        }
        for tiles in &scene.tile_layers {
            let path = format!("TileSet/{}", tiles.name);
            let here = Rc::new(Spot { file, line: tiles.line, name: "TileSet".to_owned(), path });
            // A TileSet is saved with its layer even if nobody chose one.
            let layer_set_at = (tiles.layer != 1).then(|| here.clone());
            let new = Object::new("TileSet", Role::Scenery, Space::TwoD, here);
            self.push(
                file,
                None,
                Object {
                    layer: tiles.layer,
                    mask: tiles.mask,
                    has_shape: tiles.has_shape,
                    layer_set_at,
                    ..new
                },
            );
        }
        self.tree(file).is_done = true;
    }

    fn tree(&mut self, file: FileId) -> &mut Tree<'p> {
        self.trees.entry(file).or_default()
    }

    fn push(&mut self, file: FileId, path: Option<&'p str>, mut object: Object) -> usize {
        let position = self.all.len();
        self.changes.mark(&mut object);
        self.all.push(object);
        self.tree(file).objects.extend(path.map(|path| (path, position)));
        position
    }

    fn instance(&mut self, file: FileId, scene: &Scene, reference: usize, line: usize) -> Instance {
        let reference = &scene.references[reference];
        let base = self.files.follow(file, reference);
        match base.and_then(|base| Some((base, self.trees.get(&base)?.is_done))) {
            Some((base, true)) => {
                *self.instance_counts.entry(base).or_default() += 1;
                Instance::Of(base)
            }
            Some((base, false)) => {
                self.cycles.push((file, line, Gap::Cycle { through: self.files.all[base].path.clone() }));
                Instance::Unread
            }
            None if is_model(&reference.path) => Instance::Model,
            None => Instance::Unread,
        }
    }

    /// The object that the instances of `file` bring to `path`.
    fn find(&self, mut file: FileId, mut path: &str) -> Found {
        for depth in 0.. {
            let tree = &self.trees[&file];
            let ancestors = std::iter::successors(Some(path), |&path| (path != ROOT).then(|| parent(path)));
            let nearest = ancestors.into_iter().find_map(|top| Some((top, *tree.instances.get(top)?)));
            (file, path) = match nearest {
                Some((ROOT, Instance::Of(base))) => (base, path),
                Some((top, Instance::Of(base))) => {
                    (base, path[top.len()..].strip_prefix('/').unwrap_or(ROOT))
                }
                Some((_, Instance::Model)) => return Found::InAModel,
                Some((_, Instance::Unread)) | None => break,
            };
            if let Some(&position) = self.trees[&file].objects.get(path) {
                return Found::Object { position, is_direct: depth == 0 };
            }
        }
        Found::Nothing
    }

    fn inherit(&mut self, position: usize, is_direct: bool, here: Rc<Spot>) -> Object {
        if is_direct {
            *self.taken_over.entry(position).or_default() += 1;
        }
        Object { here, ..self.all[position].clone() }
    }

    fn object_for(&mut self, file: FileId, node: &Node) -> Option<Object> {
        let path = if node.path == ROOT { &node.name } else { &node.path };
        let here = Rc::new(Spot { file, line: node.line, name: node.name.clone(), path: path.clone() });
        let Some(class) = node.class.as_deref().filter(|_| node.instance.is_none()) else {
            return match self.find(file, &node.path) {
                Found::Object { position, is_direct } => Some(self.inherit(position, is_direct, here)),
                Found::InAModel if node.layer.or(node.mask).is_some() => Some(Object {
                    changed_by: [Some((file, node.line)); 3],
                    ..Object::new("", Role::Unknown, Space::ThreeD, here)
                }),
                _ => None,
            };
        };
        // On a plain node with a script, `collision_layer` is only a variable.
        let role = Role::of(class).or(node.script.is_none().then_some(Role::Unknown))?;
        let new = Object::new(class, role, Space::of(class)?, here);
        Some(Object { has_shape: is_csg(class) || class == "GridMap", is_in_physics: !is_csg(class), ..new })
    }

    /// The scene's own object at `path`, which is made if the scene has not named that node yet.
    fn name_again(&mut self, file: FileId, path: &'p str, line: usize) -> Option<usize> {
        if let Some(&position) = self.tree(file).objects.get(path) {
            return Some(position);
        }
        let Found::Object { position, is_direct } = self.find(file, path) else { return None };
        let here =
            Rc::new(Spot { file, line, name: self.all[position].here.name.clone(), path: path.to_owned() });
        let object = self.inherit(position, is_direct, here);
        Some(self.push(file, Some(path), object))
    }

    fn apply(&self, file: FileId, scene: &Scene, node: &Node, object: &mut Object) {
        let here = Some(object.here.clone());
        if let Some(layer) = node.layer.filter(|_| object.role != Role::Cast) {
            (object.layer, object.layer_set_at) = (layer, here.clone());
        }
        if let Some(mask) = node.mask {
            (object.mask, object.mask_set_at) = (mask, here.clone());
        }
        if let Some(is_monitorable) = node.monitorable {
            (object.is_monitorable, object.monitorable_set_at) = (is_monitorable, here);
        }
        if is_csg(&object.class) {
            // Only the top of a tree of CSG shapes has collision.
            let parent = self.trees[&file].objects.get(parent(&node.path));
            let is_top = node.path == ROOT || parent.is_none_or(|&parent| !is_csg(&self.all[parent].class));
            object.is_in_physics = is_top && node.use_collision.unwrap_or(object.is_in_physics);
        }
        if node.layer.or(node.mask).is_some() || node.use_collision == Some(true) {
            object.place = object.here.clone();
        }
        match &node.script {
            Some(NodeScript::BuiltIn(script)) => self.changes.attach(self.files, file, script, object),
            Some(NodeScript::File(reference)) => {
                let found = self.files.follow(file, &scene.references[*reference]);
                match found.and_then(|id| Some((id, self.files.script(id)?))) {
                    Some((id, script)) => self.changes.attach(self.files, id, script, object),
                    None => object.changed_by = [Some((file, node.line)); 3],
                }
            }
            None => {}
        }
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or(ROOT, |(parent, _)| parent)
}
