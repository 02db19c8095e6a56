//! One finding of the audit.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use layers_compiler::internal::{Record, Severity};

use super::code::Code;
use crate::game::{Location, ObjectKind};

/// One cause of a bug, with all the locations where it appears.
#[derive(Clone)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    /// What goes wrong in play.
    pub message: String,
    pub help: String,
    /// There is at least one location. The first location is the most likely place for the fix.
    pub locations: Vec<Location>,
    /// The names involved. With the code and the files, they identify the finding in a baseline.
    pub names: BTreeSet<String>,
    /// The pairs that go wrong, and how. A baseline does not accept a finding that has gained such a pair.
    pub pairs: BTreeSet<String>,
    /// False if the finding hides other findings, as a broken file does.
    pub can_be_accepted: bool,
}

impl Finding {
    pub(super) fn new(
        code: Code,
        locations: impl IntoIterator<Item = Location>,
        message: String,
        help: impl Into<String>,
    ) -> Self {
        let distinct: IndexSet<Location> = locations.into_iter().collect();
        let locations = distinct.into_iter().collect();
        Self {
            code,
            severity: code.usual_severity(),
            message,
            help: help.into(),
            locations,
            names: BTreeSet::new(),
            pairs: BTreeSet::new(),
            can_be_accepted: true,
        }
    }

    pub(super) fn naming(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.names.extend(names.into_iter().map(Into::into));
        self
    }

    pub(super) fn with_pairs(mut self, pairs: impl IntoIterator<Item = String>) -> Self {
        self.pairs.extend(pairs);
        self
    }

    pub(super) fn about(self, kinds: &[&ObjectKind]) -> Self {
        self.naming(kinds.iter().map(|kind| &kind.base_name))
    }

    pub(super) fn only_a_note_if(self, is_unsure: bool) -> Self {
        if is_unsure { Self { severity: Severity::Note, ..self } } else { self }
    }

    pub fn record(&self) -> Record {
        Record {
            code: self.code.as_str(),
            severity: self.severity,
            message: self.message.clone(),
            help: self.help.clone(),
            file: self.locations[0].file.clone(),
            line: self.locations[0].line,
            column: 1,
        }
    }
}
