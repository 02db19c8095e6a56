//! The collector that every stage pushes its findings into.

use super::{Code, Diagnostic, Excerpt, Level};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Source, Span};

/// The words of a diagnostic.
pub(crate) struct Finding {
    message: String,
    label: String,
    help: String,
    others: Vec<(Span, String)>,
}

impl Finding {
    pub fn new(message: impl Into<String>, label: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), label: label.into(), help: help.into(), others: Vec::new() }
    }

    /// Labels another place, such as the other end of a conflict.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.others.push((span, label.into()));
        self
    }
}

struct Entry {
    code: Code,
    is_error: bool,
    span: Span,
    finding: Finding,
}

#[derive(Default)]
pub(crate) struct Report {
    /// The findings to show: errors first, so that a flood of warnings cannot hide one.
    kept: Vec<Entry>,
    errors: usize,
    warnings: usize,
    levels: Vec<(Code, Level)>,
    deny_warnings: bool,
    matrix_in_doubt: bool,
}

impl Report {
    pub fn new(deny_warnings: bool) -> Self {
        Self { deny_warnings, ..Self::default() }
    }

    pub fn set_level(&mut self, code: Code, level: Level) {
        self.levels.push((code, level));
    }

    /// Counts a finding. `describe` runs only if it may be shown, since finding the nearest name
    /// for each of thousands of typos would be slow.
    pub fn add(&mut self, code: Code, span: Span, describe: impl FnOnce() -> Finding) {
        let Some(is_error) = self.count(code) else { return };
        let position = self.kept.partition_point(|kept| (!kept.is_error, kept.span) <= (!is_error, span));
        if position < DIAGNOSTICS_SHOWN {
            self.kept.insert(position, Entry { code, is_error, span, finding: describe() });
            self.kept.truncate(DIAGNOSTICS_SHOWN);
        }
    }

    /// Whether the finding is an error; `None` if it is allowed.
    fn count(&mut self, code: Code) -> Option<bool> {
        let is_error = if code.warning_summary().is_none() {
            self.matrix_in_doubt = true;
            true
        } else {
            match self.levels.iter().find(|(lint, _)| *lint == code) {
                Some((_, Level::Allow)) => return None,
                Some((_, Level::Deny)) => true,
                _ => self.deny_warnings,
            }
        };
        *(if is_error { &mut self.errors } else { &mut self.warnings }) += 1;
        Some(is_error)
    }

    /// Runs checks whose errors say nothing about which layers collide.
    pub fn beside_matrix<T>(&mut self, checks: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.matrix_in_doubt;
        let result = checks(self);
        self.matrix_in_doubt = before;
        result
    }

    /// Whether an error means that the matrix may not be the one that the designer meant.
    pub fn matrix_in_doubt(&self) -> bool {
        self.matrix_in_doubt
    }

    /// Whether there are so many errors that guessing at the next typo is a waste of time.
    pub fn is_flooded(&self) -> bool {
        self.errors > 10 * DIAGNOSTICS_SHOWN
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn warnings(&self) -> usize {
        self.warnings
    }

    pub fn into_diagnostics(mut self, source: &Source) -> Vec<Diagnostic> {
        self.kept.sort_by_key(|entry| entry.span.start);
        let diagnostic = |Entry { code, is_error, span, finding }| {
            let Finding { message, label, help, mut others } = finding;
            others.insert(0, (span, label));
            Diagnostic { code, is_error, message, help, excerpt: Excerpt::new(source, others) }
        };
        self.kept.into_iter().map(diagnostic).collect()
    }
}
