//! Cheap proofs that many bits are needed. The solver may never finish proving the same facts.

use super::constraints::{Constraints, MaskTest};
use crate::base::bitset::LayerSet;
use crate::base::id::{Id, LayerId};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// Layers that collide with themselves and not with each other. Each such layer accepts itself through some
/// bit. If two of them used the same bit, they would collide, so each needs its own bit.
pub(super) fn self_only(model: &Model, matrix: &Matrix) -> LayerSet {
    let mut candidates: Vec<LayerId> =
        model.all_layers().filter(|layer| matrix.partners(layer).contains(layer)).iter().collect();
    candidates.sort_by_key(|&layer| matrix.partners(layer).len());
    let mut self_only = LayerSet::EMPTY;
    for layer in candidates {
        if (matrix.partners(layer) & self_only).is_empty() {
            self_only.insert(layer);
        }
    }
    self_only
}

/// Mask tests that must pass, and that each need a different bit.
pub(super) fn exclusive(constraints: &Constraints) -> Vec<MaskTest> {
    let key = |a: MaskTest, b: MaskTest| [a.min(b), a.max(b)];
    let mut never_both: Vec<_> = constraints.either_rejects.iter().map(|&[a, b]| key(a, b)).collect();
    never_both.sort();
    // If two tests shared a bit, the mask of each test would also accept the layer of the other test.
    let cannot_share = |a: MaskTest, b: MaskTest| {
        let crossed = [MaskTest { row: a.row, layer: b.layer }, MaskTest { row: b.row, layer: a.layer }];
        crossed.iter().any(|test| constraints.rows[test.row].rejects.contains(test.layer))
            || never_both.binary_search(&key(crossed[0], crossed[1])).is_ok()
    };
    let greedy = |self_pairs_first: bool| {
        let mut candidates = constraints.accepting();
        candidates.sort_by_key(|test| {
            (
                self_pairs_first != (test.row == test.layer.position()),
                constraints.rows[test.row].accepts.len(),
            )
        });
        let mut exclusive: Vec<MaskTest> = Vec::new();
        for test in candidates {
            if exclusive.iter().all(|&other| cannot_share(test, other)) {
                exclusive.push(test);
            }
        }
        exclusive
    };
    std::cmp::max_by_key(greedy(false), greedy(true), Vec::len)
}

pub(super) fn least_bits(constraints: &Constraints, exclusive: &[MaskTest]) -> usize {
    let to_tell_apart = (usize::BITS - constraints.layers.len().leading_zeros()) as usize;
    (if constraints.is_distinct { to_tell_apart } else { 0 }).max(exclusive.len())
}
