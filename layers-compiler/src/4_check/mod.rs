//! Stage four: looks for what is contradictory, or probably not meant.

mod groups;
mod layers;
mod one_sided;
mod rules;

use crate::base::diagnostic::Report;
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// The checks that need no matrix.
pub(crate) fn declarations(model: &Model, report: &mut Report) {
    rules::contradictions(model, report);
    groups::unsupported(model, report);
    groups::shared_members(model, report);
    groups::opposed_rules(model, report);
}

/// The checks that read the matrix, and so would only repeat an earlier error in other words.
pub(crate) fn matrix(model: &Model, matrix: &Matrix, report: &mut Report) {
    layers::widening_states(model, matrix, report);
    layers::inert(model, matrix, report);
    one_sided::pairs(model, matrix, report);
    groups::useless(model, matrix, report);
}
