//! Solver groups: a second category and mask for each layer. For a pair that meets, they agree exactly if the
//! pair blocks.

use super::pack;
use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Report, Subject};
use crate::base::engine::{Filter, Overlaps};
use crate::base::id::{IdVec, LayerId};
use crate::base::response::Response;
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// `None` if no solver groups are needed, or after an error. For a sensor, both numbers are 0.
pub(super) fn assign(model: &Model, matrix: &Matrix, report: &mut Report) -> Option<IdVec<LayerId, Filter>> {
    let first_overlap = model.rules.iter().find(|rule| rule.response == Response::Overlap)?;
    if model.settings.engine.overlaps != Overlaps::SolverGroups {
        return None;
    }
    let groups = one_bit_a_class(model, matrix).or_else(|| pack::solver_groups(model, matrix));
    if groups.is_none() {
        report.add(Code::TooManyCategories, first_overlap.value.span, || {
            Finding::new(
                format!(
                    "no way was found to fit the overlaps of this file into {} bits of solver groups",
                    model.settings.budget
                ),
                "the first overlap",
                "If a layer never blocks anything, give it `sensor = true`: a sensor needs no bit in the \
                 solver groups. Or let more layers overlap the same things.",
            )
            .about(Subject::LayerCount(model.layers.len()))
        });
    }
    groups
}

/// Layers that overlap the same things share a bit. This always fits unless the file is packed.
fn one_bit_a_class(model: &Model, matrix: &Matrix) -> Option<IdVec<LayerId, Filter>> {
    let solid = model.all_layers() - model.sensors();
    let mut classes: Vec<LayerSet> = Vec::new();
    let mut groups: IdVec<LayerId, Filter> = vec![Filter::default(); model.layers.len()].into();
    for layer in solid.iter() {
        if !classes.contains(&matrix.passes(layer)) {
            classes.push(matrix.passes(layer));
        }
        let class = classes.iter().position(|&class| class == matrix.passes(layer));
        groups[layer].category = 1 << class.filter(|&class| class < model.settings.budget as usize)?;
    }
    for layer in solid.iter() {
        groups[layer].mask =
            (solid - matrix.passes(layer)).iter().fold(0, |mask, other| mask | groups[other].category);
    }
    Some(groups)
}
