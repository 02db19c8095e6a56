//! Reads the files that a command was given.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use layers_compiler::Compiled;
use layers_compiler::internal::{Document, Draft, Run, View, Warnings, open, read_bounded, run};
use layers_tools::edit::Original;
use layers_tools::game::number::Constants;

use crate::console::{self, Terminal};
use crate::failure::{Failure, Result, Status};
use crate::report;

pub const DEFAULT_FILE: &str = "layers.toml";

/// `-` stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// For a command that changes the file which it reads.
pub fn require_a_plain_file(path: &Path) -> Result {
    if is_standard_stream(path) {
        return Err(Failure::could_not_run("this command changes a file, so it cannot read standard input"));
    }
    // Opening a pipe may block for ever.
    if path.exists() && !path.is_file() {
        return Err(Failure::could_not_run(format!(
            "cannot edit {}: it is not a plain file",
            path.display()
        )));
    }
    Ok(())
}

/// A file or standard input, up to the size limit.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    if is_standard_stream(path) { read_bounded(io::stdin()) } else { read_bounded(open(path)?) }
}

/// A file or standard input, of any size.
pub fn stream(path: &Path) -> Result<Box<dyn io::Read>> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(open(path).map_err(|cause| cannot_read(path, &cause))?))
}

pub fn name(path: &Path) -> Cow<'_, str> {
    if is_standard_stream(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn read(path: &Path) -> Result<Document> {
    bytes(path).map(|bytes| Document::new(&name(path), &bytes)).map_err(|cause| cannot_read(path, &cause))
}

fn cannot_read(path: &Path, cause: &io::Error) -> Failure {
    let failure = Failure::io("read", path, cause);
    if cause.kind() == io::ErrorKind::NotFound && path == Path::new(DEFAULT_FILE) {
        failure.help("Give the path of your layer file, or create a layer file with `layers init`.")
    } else if path.join("project.godot").is_file() {
        failure
            .help("This is a Godot project. `layers audit`, `explain` and `diff` can read a Godot project.")
    } else {
        failure
    }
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

#[derive(clap::Args)]
pub struct ConstantFiles {
    /// Read named numbers from this source file of the game; may be repeated
    #[arg(long = "constants", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

impl ConstantFiles {
    pub fn read(&self) -> Result<Constants> {
        let file = |path: &PathBuf| {
            Ok((path.display().to_string(), bytes(path).map_err(|cause| Failure::io("read", path, &cause))?))
        };
        Ok(Constants::read(&self.paths.iter().map(file).collect::<Result<Vec<_>>>()?)?)
    }
}

/// What `--deny-warnings` asks for.
pub fn warnings(deny: bool) -> Warnings {
    if deny { Warnings::Deny } else { Warnings::Pass }
}
