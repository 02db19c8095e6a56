//! Runs the stages in order.

use std::sync::Arc;

use crate::base::diagnostic::{Code, Finding, Problems, Report, Warnings};
use crate::base::document::{Document, Span};
use crate::matrix::{Analysis, Matrix};
use crate::read::Read;
use crate::verify::{Compiled, verify};
use crate::view::{Draft, View};
use crate::{assign, check, declare, read, resolve, teams};

/// A file's names and pairs, before any number is chosen. These stages are always quick.
#[derive(Clone)]
pub struct FrontHalf {
    pub(crate) document: Document,
    pub(crate) report: Report,
    /// `None` if the file has no usable layers.
    pub analysis: Option<Arc<Analysis>>,
}

/// The results of all stages for one file.
pub struct Run {
    pub document: Document,
    pub problems: Problems,
    pub analysis: Option<Arc<Analysis>>,
    /// `None` if there was an error.
    pub compiled: Option<Compiled>,
}

pub fn run(document: &Document, warnings: Warnings) -> Run {
    let mut report = Report::new(warnings);
    let analysis = read::read(document, &mut report).and_then(|read| pairs(document, &read, &mut report));
    FrontHalf { document: document.clone(), report, analysis }.finish()
}

/// The stages up to `check`.
pub(crate) fn pairs(document: &Document, read: &Read, report: &mut Report) -> Option<Arc<Analysis>> {
    let settings = declare::settings::settings(read, report);
    let (named, are_names_sound) = report.finds_no_error(|report| {
        let entries = declare::declare(&read.file, report)?;
        Some((entries, teams::roster(&read.file, entries, report)?))
    });
    let (entries, roster) = named?;
    let resolve::Resolved { model, symbols, is_complete } =
        resolve::resolve(read, settings, entries, &roster, report);
    let ((), is_consistent) = report.finds_no_error(|report| check::declarations(&model, report));
    check::engine(&model, report);
    let matrix = Matrix::new(&model);
    let is_sound = are_names_sound && is_complete && is_consistent;
    if is_sound {
        check::matrix(&model, &matrix, report);
    }
    Some(Arc::new(Analysis { document: document.clone(), model, symbols, matrix, is_sound }))
}

impl FrontHalf {
    /// Chooses the numbers and verifies them. Packing can take a while.
    pub fn finish(self) -> Run {
        let Self { document, mut report, analysis } = self;
        let worth_numbering = analysis.as_ref().filter(|analysis| !analysis.model.is_recovered);
        let compiled = worth_numbering.and_then(|analysis| numbers(analysis, &mut report));
        Run { problems: report.into_problems(&document), document, analysis, compiled }
    }
}

fn numbers(analysis: &Arc<Analysis>, report: &mut Report) -> Option<Compiled> {
    let matrix = analysis.is_sound.then_some(&analysis.matrix);
    let numbers = assign::assign(&analysis.model, matrix, report).filter(|_| report.errors() == 0)?;
    let refuse = |reason| {
        report.add(Code::Internal, Span::default(), || {
            Finding::new(
                format!("the verifier refused the numbers chosen for this file: {reason}"),
                "this is not a mistake in your file",
                "This is a bug in `layers`. Please report it, with this file.",
            )
        });
    };
    verify(Arc::clone(analysis), numbers).map_err(refuse).ok()
}

impl Run {
    /// The pairs, and the numbers if there are any. `None` if an error makes a pair doubtful.
    pub fn draft(&self) -> Option<Draft<'_>> {
        match &self.compiled {
            Some(compiled) => Some(View::of(compiled).into()),
            None => self.analysis.as_deref().filter(|analysis| analysis.is_sound).map(Draft::unnumbered),
        }
    }
}
