//! Decides what an engine does with two objects of a game, from the engine's `Conditions`.
//!
//! [`judge`] makes no text, so it is quick enough for every pair of a game. [`Pair::answer`] puts its result
//! into words.

mod api;
mod arcade;
mod bodies;
mod cast;
mod contact;
mod filters;
mod reason;
pub(super) mod trial;
mod words;

use layers_compiler::internal::Filter;

pub(crate) use self::bodies::DEFAULT_COLLISION_TYPES;
pub use self::reason::{Reason, Sides};
pub use self::words::Pair;
use super::{Game, Object};
use crate::answer::{Check, CheckResult, Verdict};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Judgement {
    /// One reason for each check. A pair with a query has only three checks.
    reasons: [Option<Reason>; 4],
    pub is_query: bool,
    /// `None` means unknown, here and in `reported`.
    pub blocks: Option<bool>,
    pub reported: Option<bool>,
}

/// At most one of the two may be a query.
pub fn judge(game: &Game, a: &Object, b: &Object) -> Judgement {
    if a.is_query || b.is_query { cast::judge(game.engine, a, b) } else { contact::judge(game, a, b) }
}

/// Whether two shapes that get the same index of a run-time group do the opposite of what [`judge`] says.
pub fn is_reversed_by_a_shared_group(game: &Game, a: &Object, b: &Object) -> bool {
    if a.is_query || b.is_query || a.filter.group == 0 || !filters::may_share_a_group(a, b) {
        return false;
    }
    let same_index = Filter { group: a.filter.group, ..b.filter };
    let has_contact = !judge(game, a, b)
        .faults()
        .any(|fault| fault.check() != Check::Filters && fault.check() != Check::Events);
    has_contact && game.rule().collides(a.filter, same_index) != a.filter.masks_agree(b.filter)
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.is_query, self.blocks, self.reported)
    }

    pub fn reasons(&self) -> impl Iterator<Item = Reason> + use<> {
        self.reasons.into_iter().flatten()
    }

    pub fn faults(&self) -> impl Iterator<Item = Reason> + use<> {
        self.reasons().filter(|reason| reason.result() == CheckResult::Fail)
    }

    pub fn fails(&self, check: Check) -> bool {
        self.faults().any(|reason| reason.check() == check)
    }

    /// Whether the filters allow the pair, and another check fails.
    pub fn is_stopped_by_the_engine(&self) -> bool {
        !self.fails(Check::Filters) && self.faults().next().is_some()
    }
}

/// `and` for values that may be unknown.
fn all<const N: usize>(values: [Option<bool>; N]) -> Option<bool> {
    if values.contains(&Some(false)) { Some(false) } else { (!values.contains(&None)).then_some(true) }
}

/// `or` for values that may be unknown.
fn any<const N: usize>(values: [Option<bool>; N]) -> Option<bool> {
    if values.contains(&Some(true)) { Some(true) } else { (!values.contains(&None)).then_some(false) }
}

#[cfg(test)]
mod tests;
