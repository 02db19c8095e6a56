//! Writes the result of a command, and never overwrites a file whose contents would be lost.

use std::io;
use std::path::Path;

use layers_compiler::internal::{Document, descriptor, holds_layers};
use layers_tools::languages::is_source_code;
use same_file::Handle;

use crate::console;
use crate::failure::{Failure, Result};
use crate::files::{self, is_standard_stream};
use crate::replace::replace_file;

const ANOTHER_NAME: &str = "Choose another name after -o.";

/// The file that `-o` names, if it names one.
pub fn target(output: Option<&Path>) -> Option<&Path> {
    output.filter(|path| !is_standard_stream(path))
}

/// The lower-case extension of the file that `-o` names.
pub fn extension(output: Option<&Path>) -> String {
    output.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Refuses a file name with a source-code extension, for a result that is not in that language.
pub fn refuse_source_code(output: Option<&Path>, help: &str) -> Result {
    match (output, extension(output)) {
        (Some(path), extension) if is_source_code(&extension) => {
            let message =
                format!("cannot write {}: this command does not write .{extension} code", path.display());
            Err(Failure::could_not_run(message).help(help))
        }
        _ => Ok(()),
    }
}

/// Writes a result that was generated from a layer file. Such a result must never replace a layer file.
pub fn write_generated(output: Option<&Path>, input: &Path, contents: &str) -> Result {
    match target(output).filter(|path| !is_input(path, input) && holds_layers(path)) {
        Some(path) => Err(cannot_write(path, "it is a layer file")),
        None => write(output, &[input], contents),
    }
}

/// Writes to `output`, or else to standard output, but never over one of `inputs`.
pub fn write(output: Option<&Path>, inputs: &[&Path], contents: &str) -> Result {
    let Some(path) = target(output) else { return console::print(contents) };
    if inputs.iter().any(|input| is_input(path, input)) {
        return Err(cannot_write(path, "it is the input file"));
    }
    replace_file(path, contents.as_bytes(), || Ok(())).map_err(|cause| Failure::io("write", path, &cause))
}

/// Replaces a layer file with its edited version, unless the file has changed since it was read.
pub fn save(path: &Path, original: Option<&Document>, edited: &Document) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let last_look = || match files::bytes(path) {
        Ok(now) if original.is_some_and(|original| original.edited(&[]) == now) => Ok(()),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        Err(_) if original.is_none() => Ok(()),
        _ => Err(io::Error::other(
            "another program changed the file at the same time, and that change was kept",
        )),
    };
    replace_file(path, &edited.edited(&[]), last_look)
}

fn cannot_write(path: &Path, cause: &str) -> Failure {
    Failure::could_not_run(format!("cannot write {}: {cause}", path.display())).help(ANOTHER_NAME)
}

fn is_input(output: &Path, input: &Path) -> bool {
    // Opening a pipe may block for ever.
    let handle = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let input = if is_standard_stream(input) { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && handle(output) == input
}

/// For files that people go on to edit by hand.
pub fn refuse_to_overwrite(output: Option<&Path>) -> Result {
    match target(output).filter(|path| path.symlink_metadata().is_ok() && descriptor(path).is_none()) {
        Some(path) => {
            Err(Failure::could_not_run(format!("{} already exists, so it was not changed", path.display())))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_gives_way_to_a_text_that_came_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("layers.toml");
        let [old, newer, edited] = ["old", "newer", "edited"].map(|text| Document::new("", text.as_bytes()));
        assert!(save(&path, Some(&old), &edited).is_err() && !path.exists());
        save(&path, None, &newer).unwrap();
        assert!(save(&path, None, &edited).is_err() && save(&path, Some(&old), &edited).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"newer");
        save(&path, Some(&newer), &edited).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"edited");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
