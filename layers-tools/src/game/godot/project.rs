//! Everything that was read from a project.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use layers_compiler::internal::Filter;
use layers_compiler::internal::prose::visible;

use super::changes::{LooseChanges, Newcomer};
use super::class::{Role, is_tile_map};
use super::files::{File, FileId, FileLine, Files, Gap, Unread};
use super::instances::{Resolver, Tree, split_tile_maps};
use super::node::{Change, NodeId, NodeLocation, PhysicsNode};
use super::property::{Effect, Property};
use super::settings::Settings;
use crate::game::{Location, Object};
use crate::remark::Remark;

pub struct Project {
    pub settings: Settings,
    /// A base comes before the nodes that override it.
    pub all_nodes: Vec<PhysicsNode>,
    pub unread: Vec<Unread>,
    /// The folder of the project. It is put before each path, so that the user can open a location from the
    /// current folder.
    pub folder: String,
    pub newcomers: Vec<Newcomer>,
    /// The positions of the nodes that the audit looks at, by file and line.
    audited: Vec<usize>,
    /// The scenes that another scene has an instance of, or that a script or a setting mentions.
    used_scenes: HashSet<FileId>,
    only_instanced: HashSet<FileId>,
    used_tile_sets: HashSet<NodeId>,
    pub(super) files: Files,
    pub(super) trees: HashMap<FileId, Tree>,
    /// Each scene comes after the scenes that it instances.
    pub(super) scene_order: Vec<FileId>,
    /// The scenes, and the scripts that can run.
    pub(super) running_files: BTreeSet<FileId>,
    /// The script lines whose path leads to a physics node.
    pub(super) lines_with_a_node: HashSet<FileLine>,
}

impl Project {
    pub fn new(folder: &str, settings: Settings, mut files: Vec<File>) -> Self {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let files = Files::new(files, &settings);
        let in_game = files.in_game(&settings);

        let mut resolver = Resolver::new(&files);
        for &file in &in_game {
            resolver.add_scene(file);
        }
        let mut used_scenes = spawned_scenes(&files, &in_game);
        resolver.mark_bases(&used_scenes);
        let Resolver { mut nodes, cycles, paths, mut trees, instance_counts, order, .. } = resolver;
        let only_instanced =
            instance_counts.keys().copied().filter(|scene| !used_scenes.contains(scene)).collect();
        used_scenes.extend(
            instance_counts
                .into_keys()
                .chain(settings.main_scene.iter().filter_map(|scene| files.find("", scene))),
        );

        let running_files = files.running(&in_game, &settings);
        mark_shapes_of_spawners(&files, &running_files, &trees, &mut nodes);
        let loose = LooseChanges::of(&files, &running_files, &paths);
        loose.mark(&mut nodes);
        split_tile_maps(&mut nodes, &mut trees);
        nodes.iter_mut().for_each(PhysicsNode::run_start_writes);
        turn_off_idle_tile_sets(&mut nodes);

        let mut unread: Vec<Unread> = in_game.iter().flat_map(|&file| files.unread_in(file)).collect();
        unread.extend(cycles);
        // The audit looks at a TileSet once, and not at each tile map that uses it.
        let is_audited =
            |node: &PhysicsNode| node.written.is_on(Property::UseCollision) && !is_tile_map(&node.class);
        let mut audited: Vec<usize> = (0..nodes.len()).filter(|&id| is_audited(&nodes[id])).collect();
        audited.sort_by_key(|&id| (nodes[id].location.file, nodes[id].location.line));
        let (folder, newcomers) = (folder.to_owned(), loose.newcomers);
        let used_tile_sets = nodes.iter().flat_map(|map| &map.tile_layers).copied().collect();
        Self {
            running_files,
            scene_order: order,
            lines_with_a_node: paths.found,
            settings,
            used_tile_sets,
            all_nodes: nodes,
            unread,
            folder,
            newcomers,
            audited,
            only_instanced,
            used_scenes,
            files,
            trees,
        }
    }

    pub fn audited_nodes(&self) -> impl Iterator<Item = &PhysicsNode> + Clone {
        self.audited.iter().map(|&id| &self.all_nodes[id])
    }

    /// The node, and then each node that it overrides.
    pub fn lineage<'p>(&'p self, node: &'p PhysicsNode) -> impl Iterator<Item = &'p PhysicsNode> {
        std::iter::successors(Some(node), |node| node.base.map(|base| &self.all_nodes[base]))
    }

    /// The nodes that their own scene creates or configures, as the same `Object`s that a recording gives.
    pub fn objects(&self) -> Vec<Object> {
        let listed =
            self.audited_nodes().filter(|node| node.is_configured_here() || node.is_an_inherited_scene());
        listed.map(|node| self.object(node)).collect()
    }

    fn object(&self, node: &PhysicsNode) -> Object {
        Object {
            name: node.location.name.clone(),
            is_query: node.role == Role::Cast,
            filter: Filter {
                category: node.written.get(Property::Layer).into(),
                mask: node.written.get(Property::Mask).into(),
                group: 0,
            },
            is_sensor: node.role == Role::Area,
            body: node.role.body_type(),
            space: Some(node.space),
            location: self.locate(&node.location),
            ..Object::default()
        }
    }

    pub fn locate(&self, node: &NodeLocation) -> Location {
        Location { label: Some(node.path.clone()), ..self.line(self.file_of(node), node.line) }
    }

    /// `file` is a path from the project's folder.
    pub fn line(&self, file: &str, line: usize) -> Location {
        Location::new(format!("{}{file}", self.folder), line)
    }

    /// The path of the node's scene, relative to the folder of the project.
    pub fn file_of(&self, node: &NodeLocation) -> &str {
        &self.files.all[node.file].path
    }

    pub fn is_third_party(&self, node: &NodeLocation) -> bool {
        self.files.is_third_party(node.file)
    }

    /// Whether there is no sign that the game uses the node's scene. Such a scene may be a template.
    pub fn is_unused(&self, node: &NodeLocation) -> bool {
        !self.used_scenes.contains(&node.file)
    }

    /// Whether the game has the scene as it is, and not only through the instances that other scenes have.
    pub(super) fn is_in_play_alone(&self, scene: FileId) -> bool {
        !self.only_instanced.contains(&scene)
    }

    /// A file and a line that may change this property of a node from the value that its scene has.
    pub fn changed_by(&self, node: &PhysicsNode, property: Property) -> Option<String> {
        let in_play = || node.changes_to(property, u32::MAX).next().map(|change| change.cause);
        node.start_write(property).or_else(in_play).map(|cause| self.in_words(cause))
    }

    /// A location as `file:line`, relative to the folder of the project.
    pub fn in_words(&self, cause: FileLine) -> String {
        format!("{}:{}", self.files.all[cause.file].path, cause.line)
    }

    /// A location as `file:line`, relative to the current folder.
    pub fn place(&self, node: &NodeLocation) -> String {
        visible(&format!("{}{}:{}", self.folder, self.file_of(node), node.line))
    }

    /// The uid of a scene, which stays the same when the file is moved.
    pub fn uid_of(&self, node: &NodeLocation) -> Option<&str> {
        self.files.scene(node.file)?.uid.as_deref()
    }

    /// Warnings about the scenes that could not be read. An answer leaves out the nodes of those scenes.
    pub fn remarks(&self) -> Vec<Remark> {
        let unread = self.unread.iter().filter(|it| it.gap.is_broken() || it.gap == Gap::BinaryScene);
        let warning = |Unread { file, line, gap }: &Unread| {
            let folder = &self.folder;
            visible(&format!(
                "{folder}{file}:{line} could not be read, so some nodes are left out: {}",
                gap.cause()
            ))
        };
        unread.map(warning).map(Remark::Warning).collect()
    }

    pub fn broken(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter().filter(|unread| unread.gap.is_broken())
    }

    /// Whether the game has physics in this scene or script. `path` starts at the folder of the project.
    pub fn has_physics_in(&self, path: &str) -> bool {
        let Some(file) = self.files.find("", path).filter(|file| self.running_files.contains(file)) else {
            return false;
        };
        self.trees.get(&file).is_some_and(|tree| !tree.nodes.is_empty())
            || self.files.scene(file).is_some_and(|scene| !scene.tile_layers.is_empty())
            || self
                .files
                .script(file)
                .is_some_and(|script| script.statements.iter().any(|it| it.is_about_collisions))
    }

    /// Whether the scene in `file` has an instance that `path` leads into.
    pub fn has_an_instance_above(&self, file: &str, path: &str) -> bool {
        let tree = self.files.find("", file).and_then(|file| self.trees.get(&file));
        tree.is_some_and(|tree| tree.nearest_instance(path).is_some())
    }

    /// Whether the node is a TileSet that some tile map uses.
    pub fn is_a_used_tile_set(&self, id: NodeId) -> bool {
        self.used_tile_sets.contains(&id)
    }
}

/// A script that creates shapes may give those shapes to a scene that the script instances.
fn mark_shapes_of_spawners(
    files: &Files,
    running: &BTreeSet<FileId>,
    trees: &HashMap<FileId, Tree>,
    nodes: &mut [PhysicsNode],
) {
    for &file in running {
        let Some(line) = files.script(file).and_then(|script| script.makes_shapes_at) else { continue };
        let cause = FileLine { file, line };
        let change = Rc::from([Change {
            property: Property::Shape,
            effect: Effect::UNKNOWN,
            cause,
            is_aimed: true,
            is_at_start: false,
        }]);
        for tree in files.used_by(file).iter().filter_map(|scene| trees.get(scene)) {
            tree.nodes.values().for_each(|&id| nodes[id].add_changes(&change));
        }
    }
}

/// If every tile map that uses a TileSet has its collision off, the TileSet has no tiles in the physics.
fn turn_off_idle_tile_sets(nodes: &mut [PhysicsNode]) {
    let mut is_on: HashMap<usize, bool> = HashMap::new();
    for map in nodes.iter() {
        for &tiles in &map.tile_layers {
            *is_on.entry(tiles).or_default() |=
                map.may_be_on(Property::CollisionEnabled) && map.may_be_on(Property::Enabled);
        }
    }
    for (tiles, is_on) in is_on {
        nodes[tiles].values.set(Property::CollisionEnabled, is_on.into());
    }
}

/// The files that the game may instance at run time: files that a script mentions, or that a scene refers to
/// without instancing them.
fn spawned_scenes(files: &Files, in_game: &[FileId]) -> HashSet<FileId> {
    let mut spawned = HashSet::new();
    for &file in in_game {
        let Some(scene) = files.scene(file) else {
            spawned.extend(files.used_by(file));
            continue;
        };
        let instanced: HashSet<usize> = scene.nodes.iter().filter_map(|node| node.instance).collect();
        for (position, reference) in scene.references.iter().enumerate() {
            if !instanced.contains(&position) {
                spawned.extend(files.follow(file, reference));
            }
        }
    }
    spawned
}
