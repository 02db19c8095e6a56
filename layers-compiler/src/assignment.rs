//! The numbers that were chosen. Nothing may trust them until they are verified.

use crate::engine::Filter;

#[derive(Clone, Debug)]
pub struct Assignment {
    /// For each layer, then each state.
    pub filters: Vec<Filter>,
    /// For each group, the index of its first instance; 0 where the engine lacks the group.
    pub group_indexes: Vec<i32>,
    pub query_masks: Vec<u64>,
    /// Whether layers share bits.
    pub packed: bool,
    /// The bit that no layer owns, and that lets queries find shapes that collide with nothing.
    pub spare_bit: Option<u32>,
}

/// From one instance of a group to the next: away from zero.
pub fn step(first_index: i32) -> i32 {
    if first_index < 0 { -1 } else { 1 }
}
