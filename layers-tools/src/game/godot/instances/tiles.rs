//! Tiles. A TileSet has the layers and the shapes, and each tile map that uses the TileSet has its own flags.

use super::{Tree, last_name};
use crate::game::godot::node::NodeId;
use crate::game::godot::scene::follow;
use std::collections::HashMap;
use std::rc::Rc;

use super::Resolver;
use super::scripts::any_change;
use crate::game::Space;
use crate::game::godot::class::{Role, is_tile_map};
use crate::game::godot::files::{FileId, FileLine};
use crate::game::godot::node::{NodeLocation, PhysicsNode};
use crate::game::godot::property::Property;
use crate::game::godot::scene::{Node, Scene, TileLayer, TileSetSource};

/// The reference to the node's TileSet, if the TileSet is a separate file.
pub(super) fn file_of(node: &Node) -> Option<usize> {
    if let Some(TileSetSource::File(reference)) = node.tile_set { Some(reference) } else { None }
}

impl Resolver<'_> {
    pub(super) fn add_tile_sets(&mut self, file: FileId, scene: &Scene) {
        for tiles in &scene.tile_layers {
            let id = self.nodes.len();
            self.nodes.push(tile_node(file, tiles));
            self.tree(file).tile_sets.entry(tiles.tile_set.clone()).or_default().push(id);
        }
    }

    /// A tile map is on each physics layer on which one of its tiles has a shape.
    pub(super) fn apply_tile_set(&self, file: FileId, scene: &Scene, written: &Node, node: &mut PhysicsNode) {
        let tile_set = if is_tile_map(&node.class) { written.tile_set.as_ref() } else { None };
        let (source, id) = match tile_set {
            Some(TileSetSource::BuiltIn(id)) => (Some(file), id.as_str()),
            Some(TileSetSource::File(reference)) => {
                (self.files.follow(file, &scene.references[*reference]), "")
            }
            None => return,
        };
        let Some(tree) = source.and_then(|source| self.trees.get(&source)) else {
            node.written.set(Property::Shape, 1);
            node.add_changes(&any_change(FileLine { file, line: written.line }));
            return;
        };
        node.tile_layers = tree.tile_sets.get(id).cloned().unwrap_or_default();
        let layers =
            source.and_then(|source| self.files.scene(source)).into_iter().flat_map(|it| &it.tile_layers);
        // If a script places tiles, any tile of the TileSet may be there.
        let placed =
            if self.files.has_a_script_that_places_tiles { None } else { written.placed_tiles.as_ref() };
        let is_shaped = |layer: &TileLayer| {
            placed.map_or(!layer.shaped_tiles.is_empty(), |it| !it.is_disjoint(&layer.shaped_tiles))
        };
        let own = layers.filter(|layer| layer.tile_set == id).zip(&node.tile_layers);
        node.shaped_layers = own.filter(|(layer, _)| is_shaped(layer)).map(|(_, &id)| id).collect();
        node.written.set(Property::Shape, (!node.shaped_layers.is_empty()).into());
        match node.shaped_layers.first().or(node.tile_layers.first()) {
            Some(&first) => take_bits(node, &self.nodes[first]),
            None => [Property::Layer, Property::Mask].into_iter().for_each(|bits| node.written.set(bits, 0)),
        }
    }
}

fn take_bits(map: &mut PhysicsNode, tiles: &PhysicsNode) {
    for property in [Property::Layer, Property::Mask] {
        map.written.set(property, tiles.written.get(property));
        map.set_at.retain(|(own, _)| *own != property);
        map.set_at.push((property, tiles.location.clone()));
    }
}

/// Each physics layer has its own collision layer. The node of a tile map stands for the first, and this adds a part
/// for each other one.
pub fn split_tile_maps(nodes: &mut Vec<PhysicsNode>, trees: &mut HashMap<FileId, Tree>) {
    let mut parts: HashMap<(NodeId, NodeId), NodeId> = HashMap::new();
    for id in 0..nodes.len() {
        for layer in nodes[id].shaped_layers.clone().into_iter().skip(1) {
            let (map, name) = (&nodes[id], last_name(&nodes[layer].location.path));
            let path = follow(map.path(), name).unwrap_or_default();
            let NodeLocation { file, line, .. } = *map.location;
            let location = NodeLocation {
                file,
                line,
                name: name.to_owned(),
                path: path.clone(),
                owner: Some(map.location.name.clone()),
            };
            let base = map.base.and_then(|base| parts.get(&(base, layer)).copied());
            let mut part = PhysicsNode {
                location: location.into(),
                base,
                is_an_instance: false,
                class_names: Vec::new(),
                ..map.clone()
            };
            take_bits(&mut part, &nodes[layer]);
            parts.insert((id, layer), nodes.len());
            trees.entry(file).or_default().nodes.insert(path, nodes.len());
            nodes.push(part);
        }
    }
}

fn tile_node(file: FileId, tiles: &TileLayer) -> PhysicsNode {
    let path = format!("TileSet/{}", tiles.name);
    let location =
        Rc::new(NodeLocation { file, line: tiles.line, name: "TileSet".to_owned(), path, owner: None });
    let mut node = PhysicsNode::new("TileSet", Role::Scenery, Space::TwoD, location);
    // A TileSet is saved with its layer even if nobody chose one.
    if tiles.layer != 1 {
        node.set(Property::Layer, tiles.layer);
    }
    node.written.set(Property::Mask, tiles.mask);
    node.written.set(Property::Shape, (!tiles.shaped_tiles.is_empty()).into());
    node.values = node.written;
    node
}
