//! Reads the layer file that a command was given, and writes its result.

use std::io;
use std::path::Path;

use layers_compiler::internal::{compile_with, is_same_file, replace_file};
use layers_compiler::{Compiled, Source};

use crate::console::{self, Look};
use crate::failure::{Failure, Result, Status};
use crate::report;

pub const DEFAULT_FILE: &str = "layers.toml";

/// `-` stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read(path: &Path) -> Result<Source> {
    let source = if is_standard_stream(path) {
        Source::from_reader("<stdin>", io::stdin())
    } else {
        Source::read(path)
    };
    source.map_err(|cause| {
        let failure = Failure::io("read", path, &cause);
        if cause.kind() == io::ErrorKind::NotFound && path == Path::new(DEFAULT_FILE) {
            failure.help("Name your layer file, or start one with `layers init`.")
        } else {
            failure
        }
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Warnings {
    Show,
    Deny,
    /// For commands that answer a question, which warnings would bury.
    Hide,
}

/// Compiles a file, with its diagnostics on standard error.
pub fn compile(path: &Path, warnings: Warnings) -> Result<Compiled> {
    let outcome = compile_with(&read(path)?, warnings == Warnings::Deny);
    if warnings != Warnings::Hide || outcome.compiled().is_none() {
        console::eprint(&report::human(&outcome, Look::stderr()));
    }
    outcome.into_compiled().ok_or(Failure::reported(Status::Rejected))
}

/// The file that `-o` names, if it names one.
pub fn target(output: Option<&Path>) -> Option<&Path> {
    output.filter(|path| !is_standard_stream(path))
}

/// The lower-case extension of the file that `-o` names.
pub fn extension(output: Option<&Path>) -> String {
    output.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Writes to `output`, or else to standard output, but never over `input`.
pub fn write(output: Option<&Path>, input: Option<&Path>, contents: &str) -> Result {
    let Some(path) = target(output) else { return console::print(contents) };
    if input.is_some_and(|input| is_same_file(input, path)) {
        return Err(Failure::could_not_run(format!("cannot write {}: it is the input file", path.display()))
            .help("Choose another name after -o."));
    }
    replace_file(path, contents).map_err(|cause| Failure::io("write", path, &cause))
}

/// For files that people go on to edit by hand.
pub fn refuse_to_overwrite(output: Option<&Path>) -> Result {
    match target(output).filter(|path| path.symlink_metadata().is_ok()) {
        Some(path) => {
            Err(Failure::could_not_run(format!("{} already exists, and was left as it is", path.display())))
        }
        None => Ok(()),
    }
}
