//! Finds the collision bugs in what was seen of a game, or where it differs from its layer file.

mod against;
mod categories;
mod finding;
pub mod godot;
mod groups;
mod listing;
mod masks;
mod play;

use layers_compiler::internal::View;

pub use self::finding::{CODES, Code, Finding, Level};
pub use self::listing::Sighted;
use crate::error::Result;
use crate::remark::Remark;
use crate::seen::Seen;
use crate::styled::Styled;

pub struct Audit {
    /// The gravest first.
    pub findings: Vec<Finding>,
    pub seen: Vec<Sighted>,
    /// What was seen and what was not, for a person.
    pub listing: Styled,
    pub unread_files: usize,
}

/// With a `file`, shapes are judged by that, and not by their digits: generated ones would look odd for no reason.
pub fn audit(seen: &Seen, file: Option<View<'_>>, remarks: &mut Vec<Remark>) -> Result<Audit> {
    let (mut findings, listing) = match file {
        None => (findings(seen), listing::kinds(seen, &[])),
        Some(file) => {
            let verdict = against::judge(seen, file, remarks)?;
            let mut listing = listing::kinds(seen, &verdict.matches);
            listing::add_unseen(&mut listing, file, &verdict.matches);
            let in_play = [play::blind_queries(seen, Some(file)), play::no_dynamic_body(seen)].concat();
            ([verdict.findings, in_play].concat(), listing)
        }
    };
    findings.sort_by_key(|finding| finding.level);
    Ok(Audit { findings, seen: listing::sighted(seen), listing, unread_files: 0 })
}

/// What may be wrong with a game's own numbers.
pub fn findings(seen: &Seen) -> Vec<Finding> {
    [
        play::unfiltered(seen),
        masks::one_sided(seen),
        play::blind_queries(seen, None),
        categories::no_category(seen),
        categories::several_bits(seen),
        masks::unused_bits(seen),
        groups::overriding(seen),
        play::no_dynamic_body(seen),
    ]
    .concat()
}
