//! The collector that every stage pushes its findings into.

use super::problem::Severity;
use super::{Code, Fix, Level, Problem, Problems};
use crate::base::document::{Document, Edit, Span};
use crate::base::lean::Gather;
use crate::base::lean::sort_by_key;
use crate::base::limits::DIAGNOSTICS_SHOWN;
use crate::base::prose::{brief, toml_key};

/// The words of a problem.
#[derive(Clone)]
pub(crate) struct Finding {
    message: String,
    label: String,
    help: String,
    others: Vec<(Span, String)>,
    fixes: Vec<Fix>,
}

impl Finding {
    pub fn new(message: impl Into<String>, label: impl Into<String>, help: impl Into<String>) -> Self {
        Self::from_strings(message.into(), label.into(), help.into())
    }

    fn from_strings(message: String, label: String, help: String) -> Self {
        Self { message, label, help, others: Vec::new(), fixes: Vec::new() }
    }

    /// Labels another place, such as the other end of a conflict.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.others.push((span, label.into()));
        self
    }

    pub fn fix(mut self, title: String, edits: Vec<Edit>) -> Self {
        self.fixes.push(Fix { title, edits });
        self
    }

    /// Offers `spelling`, which is TOML, in place of what is at `span`.
    pub fn respell(self, span: Span, spelling: Option<String>) -> Self {
        match spelling {
            Some(text) => self.fix(format!("Change it to {}", brief(&text)), vec![Edit { span, text }]),
            None => self,
        }
    }

    pub fn respell_key(self, span: Span, key: Option<&str>) -> Self {
        self.respell(span, key.map(toml_key))
    }
}

/// What becomes of a warning that `[lints]` does not allow or deny.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Warnings {
    #[default]
    Pass,
    Deny,
}

#[derive(Clone)]
struct Entry {
    code: Code,
    severity: Severity,
    span: Span,
    finding: Finding,
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    /// The findings to show: errors first, so that a flood of warnings cannot hide one.
    kept: Vec<Entry>,
    notes: Vec<Entry>,
    /// Errors by their code, as against warnings that are denied.
    faults: usize,
    denied: usize,
    warnings: usize,
    levels: Vec<(Code, Level)>,
    policy: Warnings,
}

impl Report {
    pub fn new(policy: Warnings) -> Self {
        Self { policy, ..Self::default() }
    }

    /// The first level that a code is given holds.
    pub fn set_level(&mut self, code: Code, level: Level) {
        self.levels.push((code, level));
    }

    /// Counts a finding. `describe` runs only if it may be shown, since finding the nearest name
    /// for each of thousands of typos would be slow.
    pub fn add(&mut self, code: Code, span: Span, describe: impl FnOnce() -> Finding) {
        if let Some((severity, position)) = self.admit(code, span) {
            self.keep(position, Entry { code, severity, span, finding: describe() });
        }
    }

    /// Apart from `add`, which is compiled once for each caller.
    fn admit(&mut self, code: Code, span: Span) -> Option<(Severity, usize)> {
        let level = self.levels.iter().find(|(lint, _)| *lint == code).map(|(_, level)| *level);
        let (severity, tally) = match (level, self.policy) {
            _ if code.warning_summary().is_none() => (Severity::Error, &mut self.faults),
            (Some(Level::Allow), _) => return None,
            (Some(Level::Note), _) => {
                return (self.notes.len() < DIAGNOSTICS_SHOWN).then_some((Severity::Note, self.notes.len()));
            }
            (Some(Level::Deny), _) | (_, Warnings::Deny) => (Severity::Error, &mut self.denied),
            _ => (Severity::Warning, &mut self.warnings),
        };
        *tally += 1;
        let position = self.kept.partition_point(|kept| (kept.severity, kept.span) <= (severity, span));
        (position < DIAGNOSTICS_SHOWN).then_some((severity, position))
    }

    fn keep(&mut self, position: usize, entry: Entry) {
        if entry.severity == Severity::Note {
            return self.notes.push(entry);
        }
        self.kept.insert(position, entry);
        self.kept.truncate(DIAGNOSTICS_SHOWN);
    }

    /// Runs `checks`, and says whether they found nothing worse than a warning.
    pub fn finds_no_fault<T>(&mut self, checks: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.faults;
        (checks(self), self.faults == before)
    }

    /// Whether there are so many errors that guessing at the next typo is a waste of time.
    pub fn is_flooded(&self) -> bool {
        self.errors() > 10 * DIAGNOSTICS_SHOWN
    }

    pub fn errors(&self) -> usize {
        self.faults + self.denied
    }

    pub fn into_problems(self, document: &Document) -> Problems {
        let (errors, warnings) = (self.errors(), self.warnings);
        let problem = |Entry { code, severity, span, finding }| {
            let Finding { message, label, help, others: mut labels, fixes } = finding;
            labels.insert(0, (span, label));
            Problem { document: document.clone(), code, severity, message, help, labels, fixes }
        };
        let problems = |mut entries: Vec<Entry>| {
            sort_by_key(&mut entries, |entry| entry.span.start);
            entries.into_iter().map(problem).gather()
        };
        Problems { kept: problems(self.kept), errors, warnings, notes: problems(self.notes) }
    }
}
