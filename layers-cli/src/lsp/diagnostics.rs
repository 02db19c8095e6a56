//! Problems, as the protocol has them.

use layers_compiler::internal::Problem;
use serde_json::{Value, json};

use super::open_file::OpenFile;

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const HINT: u8 = 4;

/// Each problem, with its severity.
pub fn problems(file: &OpenFile) -> impl Iterator<Item = (&Problem, u8)> {
    let kept =
        file.problems.kept.iter().map(|problem| (problem, if problem.is_error() { ERROR } else { WARNING }));
    kept.chain(file.problems.notes.iter().map(|note| (note, HINT)))
}

pub fn diagnostic(file: &OpenFile, (problem, severity): (&Problem, u8)) -> Value {
    let related = problem.labels[1..].iter().map(|(span, label)| {
        json!({ "location": { "uri": file.uri, "range": file.places.range(*span) }, "message": label })
    });
    json!({
        "range": file.places.range(problem.labels[0].0),
        "severity": severity,
        "code": problem.code.as_str(),
        "source": "layers",
        "message": format!("{}\n{}", problem.message, problem.help),
        "relatedInformation": Value::from_iter(related),
    })
}
