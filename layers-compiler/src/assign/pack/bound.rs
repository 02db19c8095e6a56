//! Cheap proofs that many bits are needed. A solver can take for ever over the same facts.

use super::problem::{Half, Problem};
use crate::base::bitset::LayerSet;
use crate::base::id::{Id, LayerId};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// Layers that collide with themselves and not with each other. Each accepts itself through some
/// bit, and two that did so through the same bit would collide.
pub(super) fn loners(model: &Model, matrix: &Matrix) -> LayerSet {
    let mut candidates: Vec<LayerId> =
        model.all_layers().filter(|layer| matrix.partners(layer).contains(layer)).iter().collect();
    candidates.sort_by_key(|&layer| matrix.partners(layer).len());
    let mut loners = LayerSet::EMPTY;
    for layer in candidates {
        if (matrix.partners(layer) & loners).is_empty() {
            loners.insert(layer);
        }
    }
    loners
}

/// Halves that must accept, no two of which can do so through the same bit.
pub(super) fn rivals(problem: &Problem) -> Vec<Half> {
    let key = |a: Half, b: Half| [a.min(b), a.max(b)];
    let mut never_both: Vec<_> = problem.either_rejects.iter().map(|&[a, b]| key(a, b)).collect();
    never_both.sort();
    // Sharing a bit would make each one's mask accept the other's layer too.
    let cannot_share = |a: Half, b: Half| {
        let crossed = [Half { row: a.row, layer: b.layer }, Half { row: b.row, layer: a.layer }];
        crossed.iter().any(|half| problem.rows[half.row].rejects.contains(half.layer))
            || never_both.binary_search(&key(crossed[0], crossed[1])).is_ok()
    };
    let greedy = |self_pairs_first: bool| {
        let mut candidates = problem.accepting();
        candidates.sort_by_key(|half| {
            (self_pairs_first != (half.row == half.layer.position()), problem.rows[half.row].accepts.len())
        });
        let mut rivals: Vec<Half> = Vec::new();
        for half in candidates {
            if rivals.iter().all(|&rival| cannot_share(half, rival)) {
                rivals.push(half);
            }
        }
        rivals
    };
    std::cmp::max_by_key(greedy(false), greedy(true), Vec::len)
}

pub(super) fn least_bits(problem: &Problem, rivals: &[Half]) -> usize {
    let to_tell_apart = (usize::BITS - problem.layers.len().leading_zeros()) as usize;
    (if problem.is_distinct { to_tell_apart } else { 0 }).max(rivals.len())
}
