//! Reads the files that a command was given.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use layers_compiler::internal::{Document, open, read_bounded};

use crate::failure::{Failure, Result};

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
