//! Reads which tiles a tile map has placed.

use std::collections::HashSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::syntax::{Entry, Section};

/// A source of tiles, a column and a row of its atlas, and an alternative.
pub type Tile = [u16; 4];

/// The highest bits of an alternative say how the tile is flipped.
const ALTERNATIVE: u16 = 0x0FFF;

/// `None` if the node has no tiles, or if they cannot be read.
pub fn placed_tiles(node: &Section<'_>) -> Option<HashSet<Tile>> {
    let mut tiles = HashSet::new();
    for &entry in &node.properties {
        // A cell has six numbers of 16 bits. The first two are its position.
        let cells: Vec<u8> = if entry.key == "tile_map_data" {
            bytes(entry)?.strip_prefix(&[0, 0])?.to_vec()
        } else if entry.key.ends_with("/tile_data") && node.property("format")?.value == "2" {
            numbers(entry)?.into_iter().flat_map(i32::to_le_bytes).collect()
        } else {
            continue;
        };
        for cell in cells.chunks_exact(12) {
            let number = |at: usize| u16::from_le_bytes([cell[at], cell[at + 1]]);
            tiles.insert([number(4), number(6), number(8), number(10) & ALTERNATIVE]);
        }
    }
    if tiles.is_empty() { None } else { Some(tiles) }
}

fn bytes(entry: Entry<'_>) -> Option<Vec<u8>> {
    if entry.value.contains('"') {
        return STANDARD.decode(entry.text()).ok();
    }
    numbers(entry)?.into_iter().map(|number| number.try_into().ok()).collect()
}

fn numbers(entry: Entry<'_>) -> Option<Vec<i32>> {
    entry
        .text()
        .split(',')
        .filter(|it| !it.trim().is_empty())
        .map(|number| number.trim().parse().ok())
        .collect()
}

/// For a key of an atlas like `3:0/1/physics_layer_0/polygon_0/points`, gives the physics layer and the tile. The
/// source of the tile is left at 0.
pub fn shaped_tile(key: &str) -> Option<(&str, Tile)> {
    let (tile, layer) = key.split_once("/polygon_")?.0.rsplit_once('/')?;
    let mut numbers = tile.split([':', '/']).map(str::parse);
    let mut next = || numbers.next()?.ok();
    Some((layer, [0, next()?, next()?, next()?]))
}
