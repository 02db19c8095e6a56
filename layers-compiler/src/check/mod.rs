//! Finds contradictions, and things that are probably mistakes.

mod default_layer;
mod groups;
mod layers;
mod names;
mod no_effect;
mod one_sided;
mod overlaps;
mod overruled;
mod redundant;
mod rules;

use crate::base::diagnostic::Report;
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// The checks that need no matrix.
pub(crate) fn declarations(model: &Model, report: &mut Report) {
    rules::contradictions(model, report);
    groups::shared_members(model, report);
    groups::opposed_rules(model, report);
    names::all(model, report);
}

/// An error from these checks does not make any pair doubtful.
pub(crate) fn engine(model: &Model, report: &mut Report) {
    groups::unsupported(model, report);
}

/// The checks that read the matrix. After an earlier error, they would only repeat that error in other words.
pub(crate) fn matrix(model: &Model, matrix: &Matrix, report: &mut Report) {
    rules::unsupported_overlaps(model, matrix, report);
    layers::widening_states(model, matrix, report);
    layers::inert(model, matrix, report);
    let one_sided = one_sided::pairs(model, matrix, report);
    overruled::all(model, matrix, &one_sided, report);
    groups::useless(model, matrix, report);
    no_effect::all(model, matrix, report);
    redundant::all(model, matrix, report);
    overlaps::all(model, matrix, report);
    default_layer::unsaid(model, matrix, report);
}
