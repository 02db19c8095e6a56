//! Fits more layers than there are bits, by letting them share.
//!
//! A few [`Plan`]s are tried, the most shrunken first. The last shrinks nothing, so only its
//! failure proves anything. No step looks at a clock, a hash order or the build profile.

mod bound;
mod plan;
mod problem;
mod solve;

use self::plan::Plan;
use self::problem::Problem;
use self::solve::Answer;
use super::bits::Bits;
use crate::bitset::BitSet;
use crate::matrix::Matrix;
use crate::model::Model;

#[derive(Clone, Copy)]
pub(super) enum Refusal {
    /// These layers collide with themselves and not with each other, and there are too many.
    SelfOnly(BitSet),
    Impossible,
    NotFound,
}

pub(super) fn pack(model: &Model, matrix: &Matrix) -> Result<Bits, Refusal> {
    let exact = Plan::exact(model);
    let whole = Problem::new(model, matrix, &exact);
    let loners = bound::loners(model, matrix);
    if loners.len() > model.settings.budget as usize {
        return Err(Refusal::SelfOnly(loners));
    }
    if bound::least_bits(&whole) > whole.bits {
        return Err(Refusal::Impossible);
    }
    for plan in exact.shrunken(model, matrix) {
        if let Answer::Found(shared) = solve::solve(&Problem::new(model, matrix, &plan)) {
            return Ok(plan.bits(model, matrix, &shared));
        }
    }
    match solve::solve(&whole) {
        Answer::Found(shared) => Ok(exact.bits(model, matrix, &shared)),
        Answer::NoneExists => Err(Refusal::Impossible),
        Answer::GaveUp => Err(Refusal::NotFound),
    }
}
