//! The numbers that were chosen. Nothing may trust them until they are verified.

use super::engine::Filter;
use super::id::{FilterId, GroupId, IdVec, LayerId, QueryId};

#[derive(Clone)]
pub struct Assignment {
    pub filters: IdVec<FilterId, Filter>,
    /// For each group, the index of its first instance. The index is 0 if the engine does not support the
    /// group.
    pub group_indexes: IdVec<GroupId, i32>,
    /// The group index of a query is 0.
    pub queries: IdVec<QueryId, Filter>,
    /// Solver groups, if the engine has them and the file needs them. A state has the solver groups of its
    /// layer.
    pub solver: Option<IdVec<LayerId, Filter>>,
    /// Whether layers share bits.
    pub packed: bool,
    /// The bit that no layer owns, and that lets queries find shapes that collide with nothing.
    pub spare_bit: Option<u32>,
}

/// The difference between one instance of a group and the next. Indexes grow away from zero.
pub fn step(first_index: i32) -> i32 {
    if first_index < 0 { -1 } else { 1 }
}
