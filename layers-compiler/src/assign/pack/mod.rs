//! Fits more layers than there are bits, by letting layers share bits.
//!
//! A file with teams is first tried with numbers that treat all teams in the same way. Then a few [`Plan`]s
//! take turns, and the smallest problem goes first. The last plan is the whole problem, so only its failure
//! proves that the file cannot fit. No step depends on a clock, a hash order or the build profile.

mod bound;
mod constraints;
mod plan;
mod sat;
mod solve;
mod teams;

use std::collections::VecDeque;

use self::constraints::Constraints;
use self::plan::Plan;
use self::solve::{Progress, Search};
use super::bits::Bits;
use crate::base::bitset::LayerSet;
use crate::base::engine::Filter;
use crate::base::id::{Id, IdVec, LayerId};
use crate::matrix::Matrix;
use crate::resolve::model::Model;

#[derive(Clone, Copy)]
pub(super) enum PackError {
    /// These layers collide with themselves and not with each other, and there are too many.
    SelfOnly(LayerSet),
    Impossible,
    NotFound,
}

/// The limit for all plans together. A lower limit could refuse a file that packs today.
const MAX_STEPS: u64 = 8_000_000;

/// Uses the lowest `width` bits, besides any that are pinned.
pub(super) fn pack(model: &Model, matrix: &Matrix, width: u32) -> Result<Bits, PackError> {
    let self_only = bound::self_only(model, matrix);
    if self_only.len() > width as usize {
        return Err(PackError::SelfOnly(self_only));
    }
    let exact = Plan::exact(model, width);
    if !model.teams.is_empty() {
        if let Some(shared) = teams::solve(model, &Constraints::new(model, matrix, &exact)) {
            return Ok(exact.bits(model, matrix, &shared));
        }
    }
    let mut plans = exact.shrunken(model, matrix);
    plans.push(exact.clone());
    let mut waiting: VecDeque<_> =
        plans.iter().map(|plan| (plan, Search::new(Constraints::new(model, matrix, plan)))).collect();
    let mut steps_left = MAX_STEPS;
    while steps_left > 0 {
        let Some((plan, mut search)) = waiting.pop_front() else { break };
        // Each turn doubles the steps of a search, so that a plan with no solution cannot delay an easy plan.
        let before = search.steps();
        let progress = search.advance_to(before + before.max(search.steps_if_easy()).min(steps_left));
        steps_left = steps_left.saturating_sub(search.steps() - before);
        match progress {
            Progress::Found(shared) => return Ok(plan.bits(model, matrix, &shared)),
            Progress::NoneExists if *plan == exact => return Err(PackError::Impossible),
            Progress::NoneExists | Progress::TooLarge => {}
            Progress::Undecided => waiting.push_back((plan, search)),
        }
    }
    Err(PackError::NotFound)
}

pub(super) fn solver_groups(model: &Model, matrix: &Matrix) -> Option<IdVec<LayerId, Filter>> {
    let constraints = Constraints::of_solver_groups(model, matrix);
    let shared = teams::solve(model, &constraints).or_else(|| {
        match Search::new(constraints).advance_to(MAX_STEPS) {
            Progress::Found(shared) => Some(shared),
            _ => None,
        }
    })?;
    let filter = |layer: LayerId| Filter {
        category: shared.categories[layer],
        mask: shared.masks[layer.position()],
        group: 0,
    };
    Some(model.layers.ids().map(filter).collect())
}
