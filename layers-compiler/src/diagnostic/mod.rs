//! Errors and warnings: what they hold, and how they are collected.

mod code;
mod excerpt;
mod report;

use std::fmt::{self, Display};

pub use code::{Code, Level};
pub use excerpt::Excerpt;
use miette::{LabeledSpan, Severity, SourceCode};
pub(crate) use report::{Finding, Report};

/// An error or a warning about a layer file.
///
/// [`Display`] gives the message alone. As a [`miette::Diagnostic`] it also gives a fix, and the
/// labelled source lines. The labels' offsets are into the diagnostic's own `source_code`, which
/// holds just those lines; for the place in the file, use [`line`](Self::line) and
/// [`column`](Self::column).
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: Code,
    is_error: bool,
    message: String,
    help: String,
    excerpt: Excerpt,
}

impl Diagnostic {
    /// The kind of problem, such as `one-sided-pair`. Codes are stable; wording is not.
    pub fn code(&self) -> &'static str {
        self.code.as_str()
    }

    /// Whether this stops the output: an error, or a warning that is denied.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The line of the problem, from 1.
    pub fn line(&self) -> usize {
        self.place().0
    }

    /// The column of the problem, in characters, from 1.
    pub fn column(&self) -> usize {
        self.place().1
    }

    fn place(&self) -> (usize, usize) {
        let primary = self.excerpt.labels.iter().find(|label| label.primary);
        primary.map_or((1, 1), |label| (label.line, label.column))
    }

    #[doc(hidden)]
    pub fn help_text(&self) -> &str {
        &self.help
    }

    #[doc(hidden)]
    pub fn severity_word(&self) -> &'static str {
        if self.is_error { "error" } else { "warning" }
    }

    /// `file:line:column: severity[code]: message`.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let (line, column) = self.place();
        let (file, severity) = (&self.excerpt.file, self.severity_word());
        format!("{file}:{line}:{column}: {severity}[{}]: {}", self.code(), self.message)
    }

    /// The whole diagnostic without miette's renderer, which a game's build should not pay for.
    #[doc(hidden)]
    pub fn plain(&self) -> String {
        let help = self.help.replace('\n', "\n      ");
        format!("{}\n{}help: {help}", self.headline(), self.excerpt.plain())
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code.as_str()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.is_error { Severity::Error } else { Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().map(|label| {
            let (note, range) = (Some(label.note.clone()), label.range.clone());
            if label.primary {
                LabeledSpan::new_primary_with_span(note, range)
            } else {
                LabeledSpan::new_with_span(note, range)
            }
        })))
    }
}
