//! Finds the collision bugs in a game, or where the game differs from its layer file.

mod code;
mod finding;
mod listing;
mod shared;

mod against;
pub mod baseline;
pub mod godot;
mod rules;

use std::collections::HashSet;

use layers_compiler::internal::View;

pub use self::code::Code;
pub use self::finding::Finding;
use self::rules::no_dynamic_body::Scope;
use self::rules::{
    blind_query, group_overrides_masks, lost_lines, meets_nothing, no_category, no_dynamic_body, one_sided,
    several_bits, unfiltered, unknown_field, unused_mask_bits,
};
use super::{Game, Object, ObjectKind};
use crate::error::Result;
use crate::styled::Styled;

pub struct Audit {
    /// The most severe findings come first.
    pub findings: Vec<Finding>,
    pub objects: Vec<Object>,
    /// The list of what the recording has and does not have, for the human format.
    pub listing: Styled,
    pub unread_files: usize,
    /// The folder that the command put before each path of a Godot project. Paths in a baseline do not
    /// include this folder.
    pub folder: String,
    /// The logs whose line numbers are used as locations, because the probe records no stack frames.
    pub logs: HashSet<String>,
}

/// With a layer `file`, shapes are checked by what they meet. Most rules about raw numbers are then skipped,
/// because they would give false findings for generated numbers.
pub fn audit(game: &Game, file: Option<View<'_>>) -> Result<Audit> {
    let mut audit = match file {
        None => Audit::new(game, findings(game), listing::kinds(game, &[])),
        Some(file) => audit_against(game, file)?,
    };
    audit.findings.splice(..0, lost_lines::find(game));
    audit.findings.sort_by_key(|finding| finding.severity);
    Ok(audit)
}

/// Runs the rules that look for mistakes in a game's own numbers.
pub fn findings(game: &Game) -> Vec<Finding> {
    [
        unfiltered::find(game),
        one_sided::find(game),
        blind_query::find(game, None),
        no_category::find(game),
        several_bits::find(game),
        unused_mask_bits::find(game),
        group_overrides_masks::find(game),
        no_dynamic_body::find(game, Scope::AllShapes),
        meets_nothing::find(game),
        unknown_field::find(game),
    ]
    .concat()
}

fn audit_against(game: &Game, file: View<'_>) -> Result<Audit> {
    let comparison = against::compare(game, file)?;
    let listing = listing::kinds_against(game, file, &comparison.matches);
    let findings = [
        comparison.findings,
        blind_query::find(game, Some(file)),
        no_dynamic_body::find(game, Scope::Sensors),
        unknown_field::find(game),
    ];
    Ok(Audit::new(game, findings.concat(), listing))
}

impl Audit {
    fn new(game: &Game, findings: Vec<Finding>, listing: Styled) -> Self {
        let without_frames = game.objects().filter(|object| game.is_recorded() && object.frames.is_empty());
        Self {
            findings,
            objects: game.kinds.iter().flat_map(ObjectKind::listed_objects).cloned().collect(),
            listing,
            unread_files: 0,
            folder: String::new(),
            logs: without_frames.map(|object| object.location.file.clone()).collect(),
        }
    }
}
