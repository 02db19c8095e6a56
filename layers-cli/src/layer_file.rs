//! Compiles the layer file of a command, and prints its problems.

use std::path::Path;

use layers_compiler::Compiled;
use layers_compiler::internal::{Document, Draft, Run, View, Warnings, run};
use layers_tools::edit::Original;

use crate::console::{self, Terminal};
use crate::failure::{Failure, Result, Status};
use crate::files::read;
use crate::report;

/// What `--deny-warnings` asks for.
pub fn warnings(deny: bool) -> Warnings {
    if deny { Warnings::Deny } else { Warnings::Pass }
}

/// Compiles a file, with its problems on standard error.
pub fn compile(document: &Document, warnings: Warnings) -> Result<Compiled> {
    let run = run(document, warnings);
    console::eprint(&report::human(&run.problems, Terminal::stderr()));
    run.compiled.ok_or(Failure::reported(Status::Rejected))
}

/// A layer file for a command that answers a question. Such a command also works if the file has more layers
/// than bits, because the user then needs the answers most.
pub struct LoadedFile(Run);

impl LoadedFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::of(&read(path)?))
    }

    pub fn of(document: &Document) -> Self {
        Self(run(document, Warnings::Pass))
    }

    /// The pairs of the file. If the file has an error other than too many layers, prints that error and
    /// fails.
    pub fn draft(&self) -> Result<Draft<'_>> {
        Ok(self.original()?.view)
    }

    /// Like `draft`, but for an edit.
    pub fn original(&self) -> Result<Original<'_>> {
        Original::of(&self.0).ok_or_else(|| self.show_errors())
    }

    pub fn view(&self) -> Result<View<'_>> {
        self.0.compiled.as_ref().map(View::of).ok_or_else(|| self.show_errors())
    }

    /// Call this after the answer. It prints the error of the file, if there is one. Warnings are not
    /// printed, because they would hide the answer.
    pub fn close(&self) -> Result {
        self.view().map(drop)
    }

    pub fn close_with_warnings(&self) -> Result {
        self.close().inspect(|()| self.show_problems())
    }

    fn show_problems(&self) {
        console::eprint(&report::human(&self.0.problems, Terminal::stderr()));
    }

    fn show_errors(&self) -> Failure {
        self.show_problems();
        Failure::reported(Status::Rejected)
    }
}
