//! One text of the file, and what it compiles to.

use std::sync::{Arc, OnceLock};

use layers_compiler::internal::{Analysis, Document, Draft, Problems, Run, Warnings, analyse, run};

use crate::edit::{Edited, Original};

pub struct Snapshot {
    pub(super) document: Document,
    /// What is known while a packing is under way.
    early: Option<(Problems, Option<Arc<Analysis>>)>,
    run: OnceLock<Run>,
}

impl Snapshot {
    /// Always quick: a packing is left to [`run`](Self::run).
    pub(super) fn of(document: Document) -> Self {
        let front = analyse(&document);
        if front.may_be_slow() {
            Self { document, early: Some((front.problems(), front.analysis)), run: OnceLock::new() }
        } else {
            Self { document, early: None, run: front.finish().into() }
        }
    }

    pub(super) fn of_edit(edited: Edited) -> Self {
        Self { document: edited.document, early: None, run: edited.run.into() }
    }

    /// Waits for the numbers.
    pub fn run(&self) -> &Run {
        self.run.get_or_init(|| run(&self.document, Warnings::Pass))
    }

    pub fn is_finished(&self) -> bool {
        self.run.get().is_some()
    }

    /// The problems and the pairs as far as they are known, and whether that is all.
    pub(super) fn so_far(&self) -> (&Problems, Option<Draft<'_>>, bool) {
        match self.early.as_ref().filter(|_| !self.is_finished()) {
            Some((problems, analysis)) => {
                let analysis = analysis.as_deref().filter(|it| it.is_sound && problems.errors == 0);
                (problems, analysis.map(Draft::unnumbered), false)
            }
            None => (&self.run().problems, Original::of(self.run()).map(|file| file.view), true),
        }
    }
}
