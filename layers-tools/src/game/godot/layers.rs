//! The editor numbers the layers from 1 to 32. Scenes store a bitmask, so layer 4 is written as 8.

use crate::game::Space;

/// The name of a layer in a baseline.
pub fn layer_id(space: Space, number: u32) -> String {
    format!("{} layer {number}", space.word())
}

pub fn layer_numbers(bitmask: u32) -> impl Iterator<Item = u32> {
    (1..=32).filter(move |&number| has_layer(bitmask, number))
}

pub fn layer_bit(number: u32) -> u32 {
    1 << (number - 1)
}

pub fn has_layer(bitmask: u32, number: u32) -> bool {
    bitmask & layer_bit(number) != 0
}

/// Whether a bitmask means "everything" or "everything except these". Such a bitmask is not aimed at any
/// particular layer.
pub fn is_nearly_all(bitmask: u32) -> bool {
    bitmask.count_ones() > 16
}

/// Whether the bitmask includes this layer on purpose, and not only because it includes nearly all layers.
pub fn picks_layer(bitmask: u32, number: u32) -> bool {
    has_layer(bitmask, number) && !is_nearly_all(bitmask)
}
