//! What a plan leaves to be solved: which masks must, and must not, accept which categories.

use super::plan::Plan;
use crate::base::bitset::LayerSet;
use crate::base::id::{FilterId, Id, LayerId};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// One mask, against the layers that share bits.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub accepts: LayerSet,
    pub rejects: LayerSet,
    /// A mutual query hits it, and nothing else gives it a bit.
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
    /// Whether no two of them may have the same category.
    pub is_distinct: bool,
    /// For each layer, then each state, then each query.
    pub rows: Vec<Row>,
    /// Pairs that do not collide, where either side may be the one to say no.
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
        // An own bit is in a mask only for a partner, so that test already says no.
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

    /// Pairs that block must agree, and those that overlap must not. The rest do not matter.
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

    /// The tests that are constrained, times the bits: about what the solver must hold.
    pub fn size(&self) -> usize {
        let decided: usize = self.rows.iter().map(|row| row.accepts.len() + row.rejects.len()).sum();
        (decided + self.either_rejects.len()) * self.bits
    }

    /// Every test that must accept.
    pub fn accepting(&self) -> Vec<MaskTest> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, wants)| wants.accepts.iter().map(move |layer| MaskTest { row, layer })).collect()
    }
}
