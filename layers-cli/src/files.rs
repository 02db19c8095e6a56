//! Reads the layer file that a command was given, and writes its result.

use std::io;
use std::path::Path;

use layers_compiler::Compiled;
use layers_compiler::internal::{Document, Warnings, is_same_file, open, read_bounded, replace_file, run};

use crate::console::{self, Look};
use crate::failure::{Failure, Result, Status};
use crate::report;

pub const DEFAULT_FILE: &str = "layers.toml";

/// `-` stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file or standard input, up to the size limit.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    if is_standard_stream(path) { read_bounded(io::stdin()) } else { read_bounded(open(path)?) }
}

pub fn read(path: &Path) -> Result<Document> {
    let name = if is_standard_stream(path) { "<stdin>".into() } else { path.to_string_lossy() };
    bytes(path).map(|bytes| Document::new(&name, &bytes)).map_err(|cause| {
        let failure = Failure::io("read", path, &cause);
        if cause.kind() == io::ErrorKind::NotFound && path == Path::new(DEFAULT_FILE) {
            failure.help("Name your layer file, or start one with `layers init`.")
        } else {
            failure
        }
    })
}

/// Compiles a file, with its problems on standard error.
pub fn compile(path: &Path, warnings: Warnings) -> Result<Compiled> {
    let run = run(&read(path)?, warnings);
    console::eprint(&report::human(&run.problems, Look::stderr()));
    run.compiled.ok_or(Failure::reported(Status::Rejected))
}

/// For commands that answer a question, which warnings would bury.
pub fn compile_quietly(path: &Path) -> Result<Compiled> {
    let run = run(&read(path)?, Warnings::Pass);
    run.compiled.ok_or_else(|| {
        console::eprint(&report::human(&run.problems, Look::stderr()));
        Failure::reported(Status::Rejected)
    })
}

/// What `--deny-warnings` asks for.
pub fn warnings(deny: bool) -> Warnings {
    if deny { Warnings::Deny } else { Warnings::Pass }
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
