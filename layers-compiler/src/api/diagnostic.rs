//! A problem as users of the library see it.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use miette::{LabeledSpan, Severity, SourceCode};

use crate::base::diagnostic::{Excerpt, Problem};

/// An error or a warning about a layer file.
///
/// [`Display`] gives only the message. As a [`miette::Diagnostic`], this type also gives the help and the
/// labelled source lines. The offsets of the labels refer to the diagnostic's own `source_code`, which
/// contains only those lines. For the place in the file, use [`line`](Self::line) and
/// [`column`](Self::column).
#[derive(Clone)]
pub struct Diagnostic {
    problem: Problem,
    excerpt: OnceLock<Excerpt>,
}

impl Diagnostic {
    pub(super) fn new(problem: Problem) -> Self {
        Self { problem, excerpt: OnceLock::new() }
    }

    /// The kind of problem, such as `one-sided-pair`. Codes are stable; wording is not.
    pub fn code(&self) -> &'static str {
        self.problem.code.as_str()
    }

    /// Whether this diagnostic prevents the output. That is true of an error, and of a warning that is
    /// denied.
    pub fn is_error(&self) -> bool {
        self.problem.is_error()
    }

    /// The line of the problem, from 1.
    pub fn line(&self) -> usize {
        self.problem.place().0
    }

    /// The column of the problem, in characters, from 1.
    pub fn column(&self) -> usize {
        self.problem.place().1
    }

    fn excerpt(&self) -> &Excerpt {
        self.excerpt.get_or_init(|| self.problem.excerpt())
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Diagnostic").field(&self.problem.headline()).finish()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem.message)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.problem.code.as_str()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.is_error() { Severity::Error } else { Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.problem.help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt())
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt().labeled_spans()))
    }
}
