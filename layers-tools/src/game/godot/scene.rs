//! The physics-related contents of one text scene or resource, before its instances are followed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::class::is_tile_map;
use super::class::{Role, is_shape};
use super::property::Property;
use super::script::Script;
use super::syntax::{Entry, Section, SyntaxError, each_section};
use super::tile_data::{Tile, placed_tiles, shaped_tile};
use super::unmodelled::{Divider, DividerKind};
use crate::number::Language;

/// The path of a scene's top node.
pub const ROOT: &str = ".";

/// Whether `path` is `top`, or is below it.
pub fn is_below(path: &str, top: &str) -> bool {
    top == ROOT || path.strip_prefix(top).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or(ROOT, |(parent, _)| parent)
}

/// Follows a path that starts at the node `start`. `None` if it leaves the scene.
pub fn follow(start: &str, path: &str) -> Option<String> {
    let mut full = start.to_owned();
    for part in path.split('/') {
        full = match part {
            "" => return None,
            "." => continue,
            ".." if full == ROOT => return None,
            ".." => parent(&full).to_owned(),
            _ if full == ROOT => part.to_owned(),
            _ => format!("{full}/{part}"),
        };
    }
    Some(full)
}

#[derive(Default)]
pub struct Scene {
    pub dividers: Vec<Divider>,
    pub uid: Option<String>,
    /// The name of the top node of the scene.
    pub name: String,
    pub references: Vec<Reference>,
    /// Parents come before their children. A node is left out if it has no script and cannot affect physics.
    pub nodes: Vec<Node>,
    pub connections: Vec<Connection>,
    pub tile_layers: Vec<TileLayer>,
    pub tracks: Vec<Track>,
    pub built_in_scripts: Vec<Arc<Script>>,
    pub odd_numbers: Vec<OddNumber>,
}

/// A layer or a mask that is not written as a decimal number.
pub struct OddNumber {
    pub line: usize,
    pub text: String,
}

/// An `ext_resource`.
pub struct Reference {
    pub class: String,
    pub uid: Option<String>,
    pub path: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Node {
    pub name: String,
    pub path: String,
    pub line: usize,
    /// `None` for an instance, and for an override of a node inside an instance.
    pub class: Option<String>,
    /// A position in `references`.
    pub instance: Option<usize>,
    pub script: Option<NodeScript>,
    /// The properties that the scene sets on the node.
    pub values: Vec<(Property, u32)>,
    pub groups: Vec<String>,
    /// From Godot 4.6 on, an override finds its node by this id, even if the base scene has renamed the node.
    pub unique_id: Option<String>,
    pub tile_set: Option<TileSetSource>,
    pub placed_tiles: Option<HashSet<Tile>>,
    pub has_a_concave_shape: bool,
}

impl Node {
    pub fn value(&self, property: Property) -> Option<u32> {
        self.values.iter().rfind(|(own, _)| *own == property).map(|(_, value)| *value)
    }

    pub fn sets_a_bitmask(&self) -> bool {
        self.values.iter().any(|(property, _)| property.is_a_bitmask())
    }
}

pub enum TileSetSource {
    /// A position in `references`.
    File(usize),
    /// The id of a `sub_resource`.
    BuiltIn(String),
}

/// A track of an animation that sets a property, or calls its setter.
pub struct Track {
    pub property: Property,
    /// The path of its node, if the track names one.
    pub path: Option<String>,
    pub line: usize,
}

pub enum NodeScript {
    /// A position in `references`.
    File(usize),
    BuiltIn(Arc<Script>),
}

pub struct Connection {
    pub from: String,
    pub signal: Property,
    pub line: usize,
}

/// One of a TileSet's physics layers.
pub struct TileLayer {
    /// The id of its TileSet, which is empty if the TileSet is the whole file.
    pub tile_set: String,
    pub name: String,
    pub line: usize,
    pub layer: u32,
    pub mask: u32,
    /// The tiles that have a shape on this layer.
    pub shaped_tiles: HashSet<Tile>,
}

impl Scene {
    pub fn read(text: &str) -> Result<Self, SyntaxError> {
        let mut reading = Reading::default();
        each_section(text, |section| reading.take(&section))?;
        match reading.error {
            None if reading.class.is_none() => {
                Err(SyntaxError { line: 1, cause: "it is not a scene or a resource" })
            }
            None => Ok(reading.scene),
            Some(error) => Err(error),
        }
    }
}

#[derive(Default)]
struct Reading {
    scene: Scene,
    /// The class of the whole file, if the file is a resource.
    class: Option<String>,
    reference_ids: HashMap<String, usize>,
    built_in_scripts: HashMap<String, Arc<Script>>,
    /// For each source of tiles, each physics layer with a tile that has a shape on it.
    shaped_tiles: HashMap<String, Vec<(String, Tile)>>,
    concave_shapes: HashSet<String>,
    error: Option<SyntaxError>,
}

impl Reading {
    fn take(&mut self, section: &Section<'_>) {
        match section.tag {
            "gd_scene" | "gd_resource" => {
                self.class = Some(section.text("type").unwrap_or_default());
                self.scene.uid = section.text("uid");
            }
            "ext_resource" => {
                self.reference_ids
                    .insert(section.text("id").unwrap_or_default(), self.scene.references.len());
                self.scene.references.push(Reference {
                    class: section.text("type").unwrap_or_default(),
                    uid: section.text("uid"),
                    path: section.text("path").unwrap_or_default(),
                    line: section.line,
                });
            }
            "sub_resource" => self.resource(&section.text("type").unwrap_or_default(), section),
            "resource" => self.resource(&self.class.clone().unwrap_or_default(), section),
            "node" => self.node(section),
            "connection" => {
                let signal = Property::of_signal(&section.text("signal").unwrap_or_default());
                let connection = section.text("from").zip(signal);
                self.scene.connections.extend(connection.map(|(from, signal)| Connection {
                    from,
                    signal,
                    line: section.line,
                }));
            }
            _ => {}
        }
    }

    fn resource(&mut self, class: &str, section: &Section<'_>) {
        let id = section.text("id").unwrap_or_default();
        match class {
            "Animation" => {
                let tracks = section.properties.iter().filter(|entry| entry.key.starts_with("tracks/"));
                self.scene.tracks.extend(tracks.flat_map(|&entry| tracks_in(entry)));
            }
            "GDScript" => {
                let mut script = Script::read(
                    &section.property("script/source").map(Entry::text).unwrap_or_default(),
                    Language::GdScript,
                );
                // A built-in script is one string in the scene, so its own line numbers are not line numbers
                // of this file.
                script.writes.iter_mut().for_each(|write| write.line = section.line);
                script.statements.iter_mut().for_each(|statement| statement.line = section.line);
                script.made_objects.iter_mut().for_each(|(line, _)| *line = section.line);
                script.makes_shapes_at = script.makes_shapes_at.and(Some(section.line));
                let script = Arc::new(script);
                self.scene.built_in_scripts.push(script.clone());
                self.built_in_scripts.insert(id, script);
            }
            "TileSetAtlasSource" => {
                let shaped = section.properties.iter().filter_map(|entry| shaped_tile(entry.key));
                self.shaped_tiles.insert(id, shaped.map(|(layer, tile)| (layer.to_owned(), tile)).collect());
            }
            "ConcavePolygonShape2D" | "ConcavePolygonShape3D" => _ = self.concave_shapes.insert(id),
            "TileSet" => self.tile_set(&id, section),
            _ => {}
        }
    }

    fn tile_set(&mut self, id: &str, section: &Section<'_>) {
        let mut shaped: HashMap<String, HashSet<Tile>> = HashMap::new();
        for entry in &section.properties {
            let Some(source) = entry.key.strip_prefix("sources/").and_then(|id| id.parse().ok()) else {
                continue;
            };
            for (layer, [_, x, y, alternative]) in self.shaped_tiles.get(&entry.text()).into_iter().flatten()
            {
                shaped.entry(layer.clone()).or_default().insert([source, *x, *y, *alternative]);
            }
        }
        let mut layers = BTreeMap::new();
        for &entry in section.properties.iter().filter(|entry| entry.key.starts_with("physics_layer_")) {
            let Some((name, key)) = entry.key.split_once('/') else { continue };
            let new = || TileLayer {
                tile_set: id.to_owned(),
                name: name.to_owned(),
                line: entry.line,
                layer: 1,
                mask: 1,
                shaped_tiles: shaped.remove(name).unwrap_or_default(),
            };
            let tiles = layers.entry(name).or_insert_with(new);
            match key {
                "collision_layer" => tiles.layer = self.bits(entry),
                "collision_mask" => tiles.mask = self.bits(entry),
                _ => {}
            }
        }
        self.scene.tile_layers.extend(layers.into_values());
    }

    fn node(&mut self, section: &Section<'_>) {
        let name = section.text("name").unwrap_or_default();
        let class = section.text("type");
        if section.attribute("parent").is_none() {
            self.scene.name.clone_from(&name);
        }
        let path = || match section.text("parent") {
            None => ROOT.to_owned(),
            Some(parent) if parent == ROOT => name.clone(),
            Some(parent) => format!("{}/{name}", parent.trim_start_matches("./")),
        };
        if let Some(class) = class.as_deref().filter(|class| Role::of(class).is_none() && !is_shape(class)) {
            self.helper_node(class, section, path);
            let matters = ["collision_layer", "script", "process_mode"]
                .iter()
                .any(|key| section.property(key).is_some());
            if !matters && section.attribute("groups").is_none() {
                return;
            }
        }
        let path = path();
        let is_a_map = class.as_deref().is_some_and(is_tile_map);
        let node = Node {
            placed_tiles: if is_a_map { placed_tiles(section) } else { None },
            has_a_concave_shape: section
                .property("shape")
                .is_some_and(|it| it.value.starts_with("Sub") && self.concave_shapes.contains(&it.text())),
            name,
            path,
            line: section.line,
            class,
            values: section.properties.iter().filter_map(|&entry| self.value(entry)).collect(),
            groups: section.attribute("groups").map(|groups| strings_in(groups.value)).unwrap_or_default(),
            unique_id: section.text("unique_id"),
            tile_set: section.property("tile_set").and_then(|entry| self.tile_set_source(entry)),
            script: section.property("script").and_then(|entry| self.script(entry)),
            instance: self.instance(section),
        };
        self.scene.nodes.push(node);
    }

    /// A node with no physics of its own may still change the physics of other nodes.
    fn helper_node(&mut self, class: &str, section: &Section<'_>, path: impl Fn() -> String) {
        let is = |key: &str, value: &str| section.property(key).is_some_and(|entry| entry.value == value);
        let end = |key: &str| follow(&path(), &section.property(key)?.text());
        let line = section.line;
        if class == "SubViewport" {
            let kind = DividerKind::Viewport { path: path(), divides_3d: is("own_world_3d", "true") };
            self.scene.dividers.push(Divider { kind, line });
        } else if class.contains("Joint")
            && !is("disable_collision", "false")
            && !is("exclude_nodes_from_collision", "false")
        {
            let ends = end("node_a").zip(end("node_b"));
            self.scene
                .dividers
                .extend(ends.map(|ends| Divider { kind: DividerKind::Joint(ends.into()), line }));
        } else if class.starts_with("VisibleOnScreenEnabler") {
            let path = end("enable_node_path").or_else(|| follow(&path(), ".."));
            self.scene.tracks.push(Track { property: Property::Processes, path, line });
        }
    }

    fn value(&mut self, entry: Entry<'_>) -> Option<(Property, u32)> {
        let property =
            Property::ALL.into_iter().find(|property| property.spellings().contains(&entry.key))?;
        let value = match property {
            Property::Layer | Property::Mask => self.bits(entry),
            Property::ReportsContacts | Property::DisableMode | Property::FreezeMode => {
                (entry.bits() > 0).into()
            }
            // 0 is Inherit, and 4 is Disabled.
            Property::Processes if entry.bits() == 0 => return None,
            Property::Processes => (entry.bits() != 4).into(),
            Property::Shape => (entry.value != "null" && !entry.value.ends_with("()")).into(),
            _ => (entry.value == "true").into(),
        };
        Some((property, value))
    }

    fn tile_set_source(&self, entry: Entry<'_>) -> Option<TileSetSource> {
        if entry.value.starts_with("SubResource") {
            Some(TileSetSource::BuiltIn(entry.text()))
        } else {
            self.reference_ids.get(&entry.text()).copied().map(TileSetSource::File)
        }
    }

    fn script(&self, entry: Entry<'_>) -> Option<NodeScript> {
        if entry.value.starts_with("SubResource") {
            self.built_in_scripts.get(&entry.text()).cloned().map(NodeScript::BuiltIn)
        } else {
            self.reference_ids.get(&entry.text()).copied().map(NodeScript::File)
        }
    }

    fn instance(&mut self, section: &Section<'_>) -> Option<usize> {
        if let Some(path) = section.text("instance_placeholder") {
            let class = "PackedScene".to_owned();
            self.scene.references.push(Reference { class, uid: None, path, line: section.line });
            return Some(self.scene.references.len() - 1);
        }
        let found = self.reference_ids.get(&section.text("instance")?).copied();
        if found.is_none() {
            let cause = "this node is an instance of a scene that the file does not list";
            self.error.get_or_insert(SyntaxError { line: section.line, cause });
        }
        found
    }

    fn bits(&mut self, entry: Entry<'_>) -> u32 {
        if entry.value.parse::<f64>().is_err() {
            self.scene.odd_numbers.push(OddNumber { line: entry.line, text: entry.value.to_owned() });
        }
        entry.bits()
    }
}

/// The strings of a value like `["a", "b"]`.
fn strings_in(list: &str) -> Vec<String> {
    list.split('"').skip(1).step_by(2).map(String::from).collect()
}

/// `entry` is the path of a track, such as `Body/Hitbox:collision_layer`, or its keys, which may name a setter.
fn tracks_in(entry: Entry<'_>) -> Vec<Track> {
    let mut tracks = Vec::new();
    if entry.key.ends_with("/path") {
        if let Some((path, name)) = entry.text().split_once(':') {
            let property = Property::ALL.into_iter().find(|property| property.spellings().contains(&name));
            tracks.extend(property.map(|property| Track {
                property,
                path: Some(path.to_owned()),
                line: entry.line,
            }));
        }
    } else if entry.value.contains("\"method\"") {
        let is_called =
            |property: &Property| property.spellings().first().is_some_and(|name| entry.value.contains(name));
        let called = Property::ALL.into_iter().filter(is_called);
        tracks.extend(called.map(|property| Track { property, path: None, line: entry.line }));
    }
    tracks
}
