//! The problem that remains after a plan is chosen: which masks must accept which categories, and which must
//! refuse them.

use super::plan::Plan;
use crate::base::bitset::LayerSet;
use crate::base::id::{FilterId, Id, LayerId};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// The constraints on one mask, for the layers that share bits.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub accepts: LayerSet,
    pub rejects: LayerSet,
    /// Whether a mutual query must find this row, and no other constraint puts a bit in its mask.
    pub needs_a_bit: bool,
}

/// One half of the mask test: the mask of `row` against the category of `layer`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MaskTest {
    pub row: usize,
    pub layer: LayerId,
}

pub(super) struct Constraints {
    pub bits: usize,
    pub layer_count: usize,
    /// The layers that share bits.
    pub layers: LayerSet,
    /// Whether each of those layers must have a different category.
    pub is_distinct: bool,
    /// One row for each layer, then for each state, then for each query.
    pub rows: Vec<Row>,
    /// Pairs that do not collide. At least one of the two mask tests must fail.
    pub either_rejects: Vec<[MaskTest; 2]>,
}

impl Constraints {
    pub fn new(model: &Model, matrix: &Matrix, plan: &Plan) -> Self {
        let layers = plan.sharing_layers();
        let filters = model.all_filters().filter(|filter| plan.original_of(filter) == filter);
        let found_by_mask =
            if model.settings.engine.mutual_queries { model.queried() } else { LayerSet::EMPTY };
        let mut rows = vec![Row::default(); model.all_filters().len()];
        for filter in filters.iter() {
            rows[filter.position()].accepts = matrix.partners(filter) & layers;
            rows[filter.position()].needs_a_bit =
                matrix.partners(filter).is_empty() && found_by_mask.contains(model.layer_of(filter));
        }

        let accepts = |test: MaskTest| matrix.partners(FilterId::at(test.row)).contains(test.layer);
        // A layer's own bit is only in the masks of its partners, so for any other mask this test already
        // fails.
        let rejects = |test: MaskTest| !layers.contains(test.layer) && !accepts(test);
        let mut either_rejects = Vec::new();
        for f in filters.iter() {
            for g in (filters - matrix.meets(f)).iter().filter(|&g| g >= f) {
                let test = |f: FilterId, g| MaskTest { row: f.position(), layer: model.layer_of(g) };
                let tests = [test(f, g), test(g, f)];
                match tests {
                    [a, b] if rejects(a) || rejects(b) => {}
                    [a, b] if accepts(b) || a == b => rows[a.row].rejects.insert(a.layer),
                    [a, b] if accepts(a) => rows[b.row].rejects.insert(b.layer),
                    _ => either_rejects.push(tests),
                }
            }
        }
        either_rejects.retain(|tests| !tests.iter().any(|test| rows[test.row].rejects.contains(test.layer)));

        for query in model.queries.iter() {
            let hits = matrix.hits(model, query);
            rows.push(Row { accepts: hits & layers, rejects: layers - hits, needs_a_bit: false });
        }
        Self {
            bits: plan.shared_bits.len(),
            layer_count: model.layers.len(),
            layers,
            is_distinct: true,
            rows,
            either_rejects,
        }
    }

    /// The solver groups of a pair must agree if the pair blocks, and must not agree if the pair overlaps.
    /// Other pairs do not matter.
    pub fn of_solver_groups(model: &Model, matrix: &Matrix) -> Self {
        let layers = model.all_layers() - model.sensors();
        let (mut rows, mut either_rejects) = (vec![Row::default(); model.layers.len()], Vec::new());
        for a in layers.iter() {
            let partners = matrix.partners(a) & layers;
            rows[a.position()].accepts = partners - matrix.passes(a);
            for b in (partners & matrix.passes(a)).iter().filter(|&b| b >= a) {
                either_rejects.push([
                    MaskTest { row: a.position(), layer: b },
                    MaskTest { row: b.position(), layer: a },
                ]);
            }
        }
        let bits = model.settings.budget as usize;
        Self { bits, layer_count: model.layers.len(), layers, is_distinct: false, rows, either_rejects }
    }

    /// The number of constrained tests, times the number of bits. This estimates the solver's memory.
    pub fn size(&self) -> usize {
        let decided: usize = self.rows.iter().map(|row| row.accepts.len() + row.rejects.len()).sum();
        (decided + self.either_rejects.len()) * self.bits
    }

    /// Every mask test that must pass.
    pub fn accepting(&self) -> Vec<MaskTest> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, wants)| wants.accepts.iter().map(move |layer| MaskTest { row, layer })).collect()
    }
}
