//! The three outcomes of a comparison: changed, not compared, and the same.

use serde::Serialize;

use super::phrase::{Phrase, Style};
use super::report::Section;

/// What a comparison found in the parts that it could compare. The type is also the JSON format.
pub trait Differences: Serialize {
    fn found(&self) -> Found;

    /// The first line of the report, for a comparison that found something.
    fn summary(&self) -> String;

    fn sections(&self, style: Style) -> Vec<Section>;
}

#[derive(Clone, Copy)]
pub struct Found {
    pub behaviour: bool,
    pub numbers: bool,
    /// Whether a category or a group index now means something else.
    pub moved: bool,
}

/// The kinds of change that a gate can forbid.
#[derive(Clone, Copy, PartialEq)]
pub enum Forbidden {
    Behaviour,
    Numbers,
    Moved,
}

/// Something that could not be compared.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Unchecked {
    pub message: Phrase,
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

#[derive(Serialize)]
pub struct Comparison<D> {
    #[serde(flatten)]
    differences: D,
    unchecked: Vec<Unchecked>,
}

pub enum Outcome {
    Changed(Forbidden),
    /// How many things could not be compared.
    NotCompared(usize),
    Same(Whole),
}

/// The proof that everything was compared. Only [`Comparison::outcome`] can make it.
pub struct Whole(());

impl<D: Differences> Comparison<D> {
    pub(crate) fn new(differences: D, unchecked: Vec<Unchecked>) -> Self {
        Self { differences, unchecked }
    }

    /// Adds what the caller could not get of the two versions.
    pub fn lacking(mut self, unchecked: impl IntoIterator<Item = Unchecked>) -> Self {
        self.unchecked.extend(unchecked);
        self
    }

    pub fn outcome(&self, forbidden: Forbidden) -> Outcome {
        let found = self.differences.found();
        match forbidden {
            Forbidden::Moved if found.moved => Outcome::Changed(Forbidden::Moved),
            Forbidden::Behaviour | Forbidden::Numbers if found.behaviour => {
                Outcome::Changed(Forbidden::Behaviour)
            }
            Forbidden::Numbers if found.numbers || found.moved => Outcome::Changed(Forbidden::Numbers),
            _ if !self.unchecked.is_empty() => Outcome::NotCompared(self.unchecked.len()),
            _ => Outcome::Same(Whole(())),
        }
    }

    pub(super) fn differences(&self) -> &D {
        &self.differences
    }

    pub(super) fn unchecked(&self) -> &[Unchecked] {
        &self.unchecked
    }
}
