//! The collector that every stage pushes its findings into.

use super::{Code, Fix, Level, Problem, Problems, Severity, Subject};
use crate::base::document::{Document, Span};
use crate::base::limits::DIAGNOSTICS_SHOWN;
use crate::base::prose::toml_key;

/// The text of a problem.
#[derive(Clone)]
pub(crate) struct Finding {
    subject: Option<Subject>,
    message: String,
    label: String,
    help: String,
    others: Vec<(Span, String)>,
    fixes: Vec<Fix>,
}

impl Finding {
    pub fn new(message: impl Into<String>, label: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            subject: None,
            message: message.into(),
            label: label.into(),
            help: help.into(),
            others: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// Labels another place, such as the other end of a conflict.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.others.push((span, label.into()));
        self
    }

    pub fn about(mut self, subject: Subject) -> Self {
        self.subject = Some(subject);
        self
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    /// Adds a fix that replaces the text at `span` with `spelling`, which is TOML.
    pub fn respell(self, span: Span, spelling: Option<String>) -> Self {
        match spelling {
            Some(toml) => self.fix(Fix::Replace { span, toml }),
            None => self,
        }
    }

    pub fn respell_key(self, span: Span, key: Option<&str>) -> Self {
        self.respell(span, key.map(toml_key))
    }
}

/// What happens to a warning that `[lints]` does not allow or deny.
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
    /// The findings to show. Errors come first, so that many warnings cannot hide an error.
    kept: Vec<Entry>,
    notes: Vec<Entry>,
    removable: Vec<(Code, Span)>,
    /// The number of real errors. Denied warnings are not included.
    hard_errors: usize,
    denied: usize,
    warnings: usize,
    levels: Vec<(Code, Level)>,
    policy: Warnings,
}

impl Report {
    pub fn new(policy: Warnings) -> Self {
        Self { policy, ..Self::default() }
    }

    pub fn set_level(&mut self, code: Code, level: Level) {
        self.levels.push((code, level));
    }

    /// Counts a finding. `describe` runs only if the finding may be shown, because it would be slow to find
    /// the nearest name for each of thousands of typos.
    pub fn add(&mut self, code: Code, span: Span, describe: impl FnOnce() -> Finding) {
        let Some(severity) = self.severity_of(code) else { return };
        let entry = || Entry { code, severity, span, finding: describe() };
        match severity {
            Severity::Note if self.notes.len() < DIAGNOSTICS_SHOWN => return self.notes.push(entry()),
            Severity::Note => return,
            Severity::Warning => self.warnings += 1,
            Severity::Error if code.is_warning() => self.denied += 1,
            Severity::Error => self.hard_errors += 1,
        }
        let position = self.kept.partition_point(|kept| (kept.severity, kept.span) <= (severity, span));
        if position < DIAGNOSTICS_SHOWN {
            self.kept.insert(position, entry());
            self.kept.truncate(DIAGNOSTICS_SHOWN);
        }
    }

    /// Like [`add`](Self::add), for a list entry that changes nothing. Deleting such an entry needs no
    /// decision from the designer, so `check --fix` may delete it.
    pub fn add_removable(&mut self, code: Code, entry: Span, describe: impl FnOnce() -> Finding) {
        if self.severity_of(code).is_some_and(|severity| severity != Severity::Note) {
            self.removable.push((code, entry));
        }
        self.add(code, entry, || describe().fix(Fix::RemoveEntry(entry)));
    }

    /// `None` if `[lints]` allows the code.
    fn severity_of(&self, code: Code) -> Option<Severity> {
        let level = self.levels.iter().find(|(lint, _)| *lint == code).map(|(_, level)| *level);
        match (level, self.policy) {
            _ if !code.is_warning() => Some(Severity::Error),
            (Some(Level::Allow), _) => None,
            (None, _) if code.is_note() => Some(Severity::Note),
            (Some(Level::Deny), _) | (_, Warnings::Deny) => Some(Severity::Error),
            (Some(Level::Warn) | None, Warnings::Pass) => Some(Severity::Warning),
        }
    }

    /// Runs `checks`, and says whether they found nothing worse than a warning.
    pub fn finds_no_error<T>(&mut self, checks: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.hard_errors;
        (checks(self), self.hard_errors == before)
    }

    /// Whether there are so many errors that it is not worth suggesting a name for the next typo.
    pub fn is_flooded(&self) -> bool {
        self.errors() > 10 * DIAGNOSTICS_SHOWN
    }

    pub fn errors(&self) -> usize {
        self.hard_errors + self.denied
    }

    pub fn into_problems(self, document: &Document) -> Problems {
        let (errors, warnings) = (self.errors(), self.warnings);
        let problem = |Entry { code, severity, span, finding }| {
            let Finding { subject, message, label, help, others: mut labels, fixes } = finding;
            labels.insert(0, (span, label));
            Problem { document: document.clone(), code, severity, subject, message, help, labels, fixes }
        };
        let problems = |mut entries: Vec<Entry>| {
            entries.sort_by_key(|entry| entry.span.start);
            entries.into_iter().map(problem).collect()
        };
        Problems {
            kept: problems(self.kept),
            errors,
            warnings,
            notes: problems(self.notes),
            removable: self.removable,
        }
    }
}
