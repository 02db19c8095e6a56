//! Ways to divide the bits, so that the solver gets a smaller problem.

use std::cmp::Reverse;

use crate::assign::bits::{Bits, unpinned_bits};
use crate::base::bitset::{BitSet, LayerSet};
use crate::base::id::{FilterId, Id, IdVec, LayerId};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// On an engine with many bits, the solver first gets these numbers of bits, and then all bits.
const SOLVER_WIDTHS: [usize; 2] = [15, 26];

#[derive(Clone, PartialEq)]
pub(super) struct Plan {
    /// For each layer that shares no bit, its bit. In every mask, that bit means only this layer.
    pub own_bit: IdVec<LayerId, Option<u32>>,
    /// For each layer, the first layer that has the same partners. A later layer takes the numbers of this
    /// *original*.
    pub original: IdVec<LayerId, LayerId>,
    /// Bits that no mask has. They only make the category of a layer differ from the category of its
    /// original.
    tag_bits: Vec<u32>,
    /// The bits that the solver decides.
    pub shared_bits: Vec<u32>,
}

/// The solver's numbers, in which bit `k` stands for `shared_bits[k]`.
pub(super) struct SharedNumbers {
    pub categories: IdVec<LayerId, u64>,
    /// One mask for each layer, then for each state, then for each query.
    pub masks: Vec<u64>,
}

impl Plan {
    /// The plan that fixes only the promised bits: the pins, and bit 0 for the first layer that has no pin.
    pub fn exact(model: &Model, width: u32) -> Self {
        let mut own_bit: IdVec<_, _> =
            model.layers.iter().map(|layer| layer.pin.map(|pin| pin.value)).collect();
        if !own_bit.contains(&Some(0)) {
            if let Some(first) = own_bit.iter_mut().find(|bit| bit.is_none()) {
                *first = Some(0);
            }
        }
        let shared_bits = unpinned_bits(model).filter(|&bit| bit != 0 && bit < width).collect();
        Self { original: own_bit.ids().collect(), own_bit, tag_bits: Vec::new(), shared_bits }
    }

    /// The layers whose category the solver chooses.
    pub fn sharing_layers(&self) -> LayerSet {
        LayerSet::below(self.own_bit.len())
            .filter(|layer| self.own_bit[layer].is_none() && self.original[layer] == layer)
    }

    /// Plans that are easier than this one, easiest first.
    pub fn shrunken(&self, model: &Model, matrix: &Matrix) -> Vec<Self> {
        let merged = self.with_equal_rows_merged(model, matrix).unwrap_or_else(|| self.clone());
        let (layers, bits) = (merged.sharing_layers().len(), merged.shared_bits.len());
        let mut plans = Vec::new();
        if layers <= bits {
            plans.push(merged.with_own_bits(layers, model, matrix));
        } else {
            let widths = SOLVER_WIDTHS.into_iter().filter(|&width| width < bits);
            plans.extend(widths.map(|width| merged.with_own_bits(bits - width, model, matrix)));
        }
        plans.push(merged);
        plans.dedup();
        plans.retain(|plan| plan != self);
        plans
    }

    fn with_equal_rows_merged(&self, model: &Model, matrix: &Matrix) -> Option<Self> {
        let mergeable = self.sharing_layers().filter(|layer| !has_states(model, layer));
        let is_alike = |a, b| matrix.meets(a) == matrix.meets(b) && matrix.are_alike_to_queries(model, a, b);
        let (mut plan, mut highest_tag) = (self.clone(), 0);
        for layer in mergeable.iter() {
            plan.original[layer] = mergeable.iter().find(|&other| is_alike(other, layer)).unwrap_or(layer);
            highest_tag = plan.tag(layer).max(highest_tag);
        }
        let tag_count = (u64::BITS - highest_tag.leading_zeros()) as usize;
        plan.tag_bits = plan.shared_bits.split_off(self.shared_bits.len().checked_sub(tag_count)?);
        Some(plan)
    }

    /// Gives their own bits to the layers that are hardest to pack. Those are the layers that meet about half
    /// of the other layers.
    fn with_own_bits(&self, count: usize, model: &Model, matrix: &Matrix) -> Self {
        let mut rest = self.sharing_layers();
        for _ in 0..count {
            let evenness = |&layer: &LayerId| {
                let partners = (matrix.partners(layer) & rest).len();
                Reverse(2 * partners.min(rest.len() - partners) + usize::from(has_states(model, layer)))
            };
            rest = rest - rest.iter().min_by_key(evenness).map_or(BitSet::EMPTY, BitSet::one);
        }
        let mut plan = self.clone();
        for layer in (self.sharing_layers() - rest).iter() {
            plan.own_bit[layer] = Some(plan.shared_bits.remove(0));
        }
        plan
    }

    /// The filter whose mask `filter` copies. A state never copies a mask.
    pub fn original_of(&self, filter: FilterId) -> FilterId {
        self.original.get(filter.position()).map_or(filter, |&original| original.into())
    }

    /// How many earlier layers have the same original.
    fn tag(&self, layer: LayerId) -> u64 {
        LayerSet::below(layer.position())
            .filter(|earlier| self.original[earlier] == self.original[layer])
            .len() as u64
    }

    /// Puts the own bits, the solver's bits and the tags together.
    pub fn bits(&self, model: &Model, matrix: &Matrix, shared: &SharedNumbers) -> Bits {
        let own = |layers: LayerSet| {
            layers.iter().filter_map(|layer| self.own_bit[layer]).fold(0_u64, |bits, bit| bits | 1 << bit)
        };
        let category = |layer: LayerId| {
            let original = self.original[layer];
            own(BitSet::one(original))
                | spread(shared.categories[original], &self.shared_bits)
                | spread(self.tag(layer), &self.tag_bits)
        };
        let mask = |row: usize, layers: LayerSet| own(layers) | spread(shared.masks[row], &self.shared_bits);
        let filters = model.all_filters().len();
        let filter_mask = |filter| mask(self.original_of(filter).position(), matrix.partners(filter));
        Bits {
            categories: model.layers.ids().map(category).collect(),
            masks: model.all_filters().iter().map(filter_mask).collect(),
            query_masks: model
                .queries
                .iter()
                .enumerate()
                .map(|(position, query)| mask(filters + position, matrix.hits(model, query)))
                .collect(),
            packed: true,
            spare_bit: None,
        }
    }
}

fn has_states(model: &Model, layer: LayerId) -> bool {
    model.states.iter().any(|state| state.layer == layer)
}

/// Moves bit `k` of `value` to `places[k]`.
fn spread(value: u64, places: &[u32]) -> u64 {
    places.iter().enumerate().fold(0, |bits, (k, place)| bits | (value >> k & 1) << place)
}
