//! The public interface. Later releases must stay compatible with everything here.

mod build_script;
mod diagnostic;

use std::io;
use std::path::Path;

pub use self::build_script::Build;
pub use self::diagnostic::Diagnostic;
use crate::base::diagnostic::Warnings;
use crate::base::document::Document;
use crate::base::files::read_document;
use crate::pipeline::{self, Run};
use crate::verify::Compiled;

/// The text of a layer file, and the file name to show in diagnostics. Cheap to clone.
///
/// The text can be UTF-8 or UTF-16, with any line ends. Contents that are too large or are not text still
/// make a `Source`, and [`compile`] reports them like any other mistake.
#[derive(Clone, Debug)]
pub struct Source(Document);

impl Source {
    /// A layer file that is already in memory, as text or bytes.
    pub fn new(name: impl Into<String>, contents: impl AsRef<[u8]>) -> Self {
        Self(Document::new(&name.into(), contents.as_ref()))
    }

    /// Reads the file at `path`. Reading stops at the size limit.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened or read, or is a folder.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        read_document(path.as_ref(), &path.as_ref().to_string_lossy()).map(Self)
    }
}

/// What [`compile`] found.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    diagnostics: Vec<Diagnostic>,
    omitted: usize,
    compiled: Option<Compiled>,
}

impl Outcome {
    /// Errors and warnings, in file order. At most 100 are kept, errors before warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many diagnostics were left out because of the limit of 100.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// The result, unless there was an error.
    pub fn compiled(&self) -> Option<&Compiled> {
        self.compiled.as_ref()
    }
}

/// Checks a layer file, chooses its numbers and verifies them.
///
/// This function does no I/O, and the same text gives the same result on every machine.
pub fn compile(source: &Source) -> Outcome {
    let Run { problems, compiled, .. } = pipeline::run(&source.0, Warnings::Pass);
    let omitted = problems.omitted();
    Outcome { diagnostics: problems.kept.into_iter().map(Diagnostic::new).collect(), omitted, compiled }
}
