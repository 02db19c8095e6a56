//! One version of a file that is being edited. Its pairs are known at once, and its numbers when they are
//! ready.

use std::sync::OnceLock;

use super::analyse;
use crate::base::diagnostic::Problems;
use crate::base::document::Document;
use crate::matrix::Analysis;
use crate::pipeline::{FrontHalf, Run};
use crate::view::Draft;

/// Threads may share a snapshot, so that a worker can wait for the numbers while another thread answers
/// questions.
pub struct Snapshot(Progress);

enum Progress {
    Finished(Run),
    /// The numbers need a search, which fills `run`.
    Packing {
        front: Box<FrontHalf>,
        problems_so_far: Problems,
        run: OnceLock<Run>,
    },
}

impl Snapshot {
    /// This is always quick, because a packing is left to [`run`](Self::run).
    pub fn new(document: &Document) -> Self {
        let front = analyse(document);
        // With a bit for each layer and one spare bit, no search is needed.
        let may_be_slow = |it: &Analysis| it.model.layers.len() >= it.model.settings.budget as usize;
        if !front.analysis.as_deref().is_some_and(may_be_slow) {
            return front.finish().into();
        }
        let problems_so_far = front.report.clone().into_problems(document);
        Self(Progress::Packing { front: Box::new(front), problems_so_far, run: OnceLock::new() })
    }

    /// Waits for the numbers.
    pub fn run(&self) -> &Run {
        match &self.0 {
            Progress::Finished(run) => run,
            Progress::Packing { front, run, .. } => run.get_or_init(|| front.clone().finish()),
        }
    }

    /// `None` while a packing is running.
    pub fn finished(&self) -> Option<&Run> {
        match &self.0 {
            Progress::Finished(run) => Some(run),
            Progress::Packing { run, .. } => run.get(),
        }
    }

    pub fn document(&self) -> &Document {
        match &self.0 {
            Progress::Finished(run) => &run.document,
            Progress::Packing { front, .. } => &front.document,
        }
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        match &self.0 {
            Progress::Finished(run) => run.analysis.as_deref(),
            Progress::Packing { front, .. } => front.analysis.as_deref(),
        }
    }

    /// The problems that were found so far.
    pub fn problems(&self) -> &Problems {
        match &self.0 {
            Progress::Finished(run) => &run.problems,
            Progress::Packing { problems_so_far, run, .. } => {
                run.get().map_or(problems_so_far, |run| &run.problems)
            }
        }
    }

    /// The pairs as far as they are known, even with errors, and the numbers if they are ready.
    pub fn draft(&self) -> Option<Draft<'_>> {
        self.finished().and_then(Run::draft).or(self.analysis().map(Draft::unnumbered))
    }
}

impl From<Run> for Snapshot {
    fn from(run: Run) -> Self {
        Self(Progress::Finished(run))
    }
}
