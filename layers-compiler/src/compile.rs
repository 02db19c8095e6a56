//! Runs the stages in order.

use crate::diagnostic::{Code, Diagnostic, Finding, Report};
use crate::matrix::Matrix;
use crate::source::{Source, Span};
use crate::verify::{Compiled, verify};
use crate::{assign, check, read, resolve};

/// What [`compile`] found.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    compiled: Option<Compiled>,
}

impl Outcome {
    /// Errors and warnings, in file order. At most 100 are kept, errors before warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many more diagnostics there were.
    pub fn omitted(&self) -> usize {
        self.errors + self.warnings - self.diagnostics.len()
    }

    /// The result, unless there was an error.
    pub fn compiled(&self) -> Option<&Compiled> {
        self.compiled.as_ref()
    }

    #[doc(hidden)]
    pub fn into_compiled(self) -> Option<Compiled> {
        self.compiled
    }

    /// Frees the result, for a caller that keeps the diagnostics of many files.
    #[doc(hidden)]
    pub fn without_result(self) -> Self {
        Self { compiled: None, ..self }
    }

    /// Errors and warnings, the omitted ones too.
    #[doc(hidden)]
    pub fn counts(&self) -> (usize, usize) {
        (self.errors, self.warnings)
    }

    #[doc(hidden)]
    pub fn omitted_note(&self) -> Option<String> {
        (self.omitted() > 0)
            .then(|| format!("… and {} not shown", crate::prose::count(self.omitted(), "more problem")))
    }
}

/// Checks a layer file, chooses its numbers and verifies them.
///
/// It does no I/O, and the same text gives the same result on every machine.
pub fn compile(source: &Source) -> Outcome {
    compile_with(source, false)
}

/// [`compile`], with every warning that is not allowed made an error if `deny_warnings`.
pub fn compile_with(source: &Source, deny_warnings: bool) -> Outcome {
    let mut report = Report::new(deny_warnings);
    let compiled = stages(source, &mut report);
    let (errors, warnings) = (report.errors(), report.warnings());
    Outcome { diagnostics: report.into_diagnostics(source), errors, warnings, compiled }
}

fn stages(source: &Source, report: &mut Report) -> Option<Compiled> {
    let file = read::read(source, report)?;
    let model = resolve::resolve(&file, report)?;
    check::declarations(&model, report);
    let matrix = (!report.matrix_in_doubt()).then(|| Matrix::new(&model));
    if let Some(matrix) = &matrix {
        check::matrix(&model, matrix, report);
    }
    let numbers = assign::assign(&model, matrix.as_ref(), report).filter(|_| report.errors() == 0)?;
    let refuse = |reason| {
        report.add(Code::Internal, Span::default(), || {
            Finding::new(
                format!("the verifier refused the numbers chosen for this file: {reason}"),
                "nothing is wrong with the file",
                "This is a bug in `layers`. Please report it, with this file.",
            )
        });
    };
    verify(source.clone(), model, matrix?, numbers).map_err(refuse).ok()
}
