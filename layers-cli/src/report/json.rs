//! Diagnostics for other programs.

use layers_compiler::Outcome;
use serde::Serialize;

#[derive(Serialize)]
pub struct Record {
    code: &'static str,
    severity: &'static str,
    message: String,
    help: String,
    file: String,
    line: usize,
    column: usize,
}

pub fn records(file: &str, outcome: &Outcome) -> impl Iterator<Item = Record> {
    outcome.diagnostics().iter().map(|diagnostic| Record {
        code: diagnostic.code(),
        severity: diagnostic.severity_word(),
        message: diagnostic.to_string(),
        help: diagnostic.help_text().to_owned(),
        file: file.to_owned(),
        line: diagnostic.line(),
        column: diagnostic.column(),
    })
}
