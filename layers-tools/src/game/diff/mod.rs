//! What changed between two versions of a game.
//!
//! `recordings` and `godot` each match the objects of the two versions, and sort them into classes. `blame` finds
//! the pairs that changed, and the edit that changed each. `text` and `json` write the result.

mod blame;
mod godot;
mod json;
mod recordings;
mod text;

use std::rc::Rc;

pub use self::godot::{ChangedFiles, between_projects};
pub use self::recordings::{Play, between_recordings};
use crate::answer::Verdict;
use crate::diff::{Found, Phrase};

pub struct GameChanges {
    found: Found,
    added: Vec<Listed>,
    removed: Vec<Listed>,
    causes: Vec<Cause>,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Tables,
    /// Recordings have only what was played.
    Recordings,
    /// A pair has a direction: `a` detects `b`, or is stopped by it.
    Godot,
}

/// The names of objects that have the same settings. Each list exists once, so the size of a result follows the
/// number of kinds, and not the number of pairs.
type Names = Rc<[String]>;

/// An object, or a variant of an object, that only one version has.
struct Listed {
    is_query: bool,
    name: String,
    file: String,
    line: usize,
    meetings: Rc<Meetings>,
}

#[derive(PartialEq, Eq, Hash)]
struct Meetings {
    /// What the object meets, after each verb.
    rows: Vec<(&'static str, Vec<Names>)>,
    /// Set if the object is probably a mistake, for example because it meets nothing.
    alarm: Option<&'static str>,
}

/// What happened to some objects.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Edit {
    subjects: Vec<Phrase>,
    /// Each is the rest of a sentence that starts with the subjects.
    differences: Vec<Phrase>,
}

/// One edit or two, and the pairs that changed because of them.
struct Cause {
    edits: Vec<Rc<Edit>>,
    blocks: Vec<Block>,
}

/// The pairs of each object in `a` with each object in `b`.
struct Block {
    a: Names,
    b: Names,
    /// Whether each unordered pair counts once, because the two lists are one.
    is_triangle: bool,
    old: Outcome,
    new: Outcome,
}

/// What two objects do. Two outcomes are compared with [`Outcome::behaviour`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Outcome {
    verdict: Verdict,
    blocks: Option<bool>,
    reported: Option<bool>,
    /// Whether a run-time group reverses the result for two objects that have the same index.
    is_reversed_by_a_group: bool,
}

impl Outcome {
    const NONE: Self = Self {
        verdict: Verdict::None,
        blocks: Some(false),
        reported: Some(false),
        is_reversed_by_a_group: false,
    };

    /// A number below 8. A setting that neither version shows is taken to let the pair through, so that it hides
    /// no change of the other settings.
    fn behaviour(self) -> u8 {
        u8::from(self.blocks != Some(false))
            | u8::from(self.reported != Some(false)) << 1
            | u8::from(self.is_reversed_by_a_group) << 2
    }
}

impl Block {
    fn count(&self) -> usize {
        if self.is_triangle { self.a.len() * (self.a.len() + 1) / 2 } else { self.a.len() * self.b.len() }
    }
}

impl Cause {
    fn message(&self) -> Phrase {
        let mut message = Phrase::default();
        for (position, edit) in self.edits.iter().enumerate() {
            message = message.words(if position == 0 { "" } else { ", and " });
            message = message.abridged(edit.subjects.clone()).words(" ").list(edit.differences.clone());
        }
        message
    }
}

impl GameChanges {
    fn new(source: Source, mut found: Found, [removed, added]: [Vec<Listed>; 2], causes: Vec<Cause>) -> Self {
        found.behaviour |= causes.iter().any(|cause| !cause.blocks.is_empty());
        Self { found, added, removed, causes, source }
    }
}
