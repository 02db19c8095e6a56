//! Tiles. A TileSet has the layers and the shapes, and each tile map that uses the TileSet has its own flags.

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

    /// A tile map is on each physics layer for which its TileSet has shapes.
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
        let all = node.tile_layers.iter().map(|&id| &self.nodes[id]);
        let has_shapes = all.clone().any(PhysicsNode::has_shape);
        let used: Vec<&PhysicsNode> = all.filter(|tiles| tiles.has_shape() || !has_shapes).collect();
        node.written.set(Property::Shape, has_shapes.into());
        for property in [Property::Layer, Property::Mask] {
            node.written.set(property, used.iter().fold(0, |bits, tiles| bits | tiles.written.get(property)));
            node.set_at.retain(|(own, _)| *own != property);
            node.set_at.extend(used.first().map(|tiles| (property, tiles.location.clone())));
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
    node.written.set(Property::Shape, tiles.has_shape.into());
    node.values = node.written;
    node
}
