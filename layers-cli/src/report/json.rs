//! Diagnostics for other programs.

use layers_compiler::internal::Problems;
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

pub fn records(problems: &Problems) -> impl Iterator<Item = Record> {
    problems.kept.iter().map(|problem| Record {
        code: problem.code.as_str(),
        severity: problem.severity_word(),
        message: problem.message.clone(),
        help: problem.help.clone(),
        file: problem.document.name().to_owned(),
        line: problem.place().0,
        column: problem.place().1,
    })
}
