//! The layer files that every engine is tested with.

use crate::{Case, Target, known, random};

/// The platformer comes first.
pub fn cases(target: Target) -> Vec<Case> {
    let mut cases = vec![known::platformer(target), known::team_game(target)];
    cases.extend((0..16).map(|seed| random::rules(seed, target)));
    cases.extend((0..3).map(|seed| random::packed(seed, target, 16)));
    cases.push(random::packed(3, target, target.bits));
    cases.extend((0..16).map(|seed| random::game(seed, target)));
    cases.push(known::declared_teams(6, true, &format!("engine = \"{}\"\nmax_bits = 16", target.name)));
    cases
}
