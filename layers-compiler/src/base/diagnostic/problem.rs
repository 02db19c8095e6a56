//! What was found, with its places in the file.

use super::{Code, Excerpt, Fix, Record, Severity, Subject};
use crate::base::document::{Document, Span};
use crate::base::prose::count;

#[derive(Clone)]
pub struct Problem {
    pub document: Document,
    pub code: Code,
    pub severity: Severity,
    pub subject: Option<Subject>,
    pub message: String,
    pub help: String,
    /// The first label marks where the problem is.
    pub labels: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether this is the same problem, perhaps in another version of the file, where it has moved.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.code == other.code && self.message == other.message
    }

    /// The line and the column, both from 1.
    pub fn place(&self) -> (usize, usize) {
        self.document.place_of(self.labels[0].0.start)
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::new(&self.document, self.labels.clone())
    }

    pub fn record(&self) -> Record {
        let (line, column) = self.place();
        Record {
            code: self.code.as_str(),
            severity: self.severity,
            message: self.message.clone(),
            help: self.help.clone(),
            file: self.document.name().to_owned(),
            line,
            column,
        }
    }

    pub fn headline(&self) -> String {
        self.record().headline()
    }

    /// The whole problem without miette's renderer, which a game's build should not pay for.
    pub fn plain(&self) -> String {
        let help = self.help.replace('\n', "\n      ");
        format!("{}\n{}help: {help}", self.headline(), self.excerpt().plain())
    }
}

/// The problems of one file.
#[derive(Clone)]
pub struct Problems {
    /// In file order.
    pub kept: Vec<Problem>,
    /// These count the omitted ones too.
    pub errors: usize,
    pub warnings: usize,
    /// Notes are not counted, and never make a check fail.
    pub notes: Vec<Problem>,
    /// Every entry that has a warning and is safe to delete, even if its problem is not among the `kept`
    /// problems.
    pub removable: Vec<(Code, Span)>,
}

impl Problems {
    /// Those that are kept, and then the notes.
    pub fn with_notes(&self) -> impl Iterator<Item = &Problem> {
        self.kept.iter().chain(&self.notes)
    }

    pub fn omitted(&self) -> usize {
        self.errors + self.warnings - self.kept.len()
    }

    pub fn omitted_note(&self) -> Option<String> {
        if self.omitted() == 0 {
            return None;
        }
        Some(format!("… and {} not shown", count(self.omitted(), "more problem")))
    }

    pub fn has(&self, code: Code) -> bool {
        self.kept.iter().any(|problem| problem.code == code)
    }
}
