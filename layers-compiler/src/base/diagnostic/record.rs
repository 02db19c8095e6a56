//! What every finding has, whether `check` found it in a layer file or `audit` found it in a game.

use crate::base::prose::visible;

/// The most severe level comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "_tools", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// The fields are the keys of `--format json`.
#[cfg_attr(feature = "_tools", derive(serde::Serialize))]
pub struct Record {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Record {
    /// `file:line:column: severity[code]: message`, the form that editors jump to.
    pub fn headline(&self) -> String {
        let Self { code, severity, message, file, line, column, .. } = self;
        format!("{}:{line}:{column}: {}[{code}]: {message}", visible(file), severity.word())
    }
}
