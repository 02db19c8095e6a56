//! Reads and writes files, for the macro, the build script and the command. The stages do no I/O.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::document::Document;
use super::encoding::read_bounded;

/// Opens a file. If the path is a folder, the error is the same on every platform.
pub fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
    }
    File::open(path)
}

/// `name` is the file's name in the text of problems.
pub fn read_document(path: &Path, name: &str) -> io::Result<Document> {
    Ok(Document::new(name, &read_bounded(open(path)?)?))
}

/// Writes `contents` to `path`, and creates the folder if necessary.
///
/// For a regular file, this calls `swap` with the real path of the file. `swap` must replace the file
/// atomically, so that readers see either the old bytes or the new bytes. If the file already has `contents`,
/// `swap` is not called, so that nothing is rebuilt needlessly.
pub fn write_file(
    path: &Path,
    contents: &[u8],
    swap: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    // Another program opened the file behind a descriptor, perhaps in append mode. So the file must not be
    // truncated.
    match descriptor(path) {
        Some(1) => return io::stdout().write_all(contents).and_then(|()| io::stdout().flush()),
        Some(2) => return io::stderr().write_all(contents),
        Some(_) => return File::options().append(true).open(path)?.write_all(contents),
        None => {}
    }
    let old = match fs::metadata(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    match &old {
        Some(old) if old.is_dir() => {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
        }
        // A pipe or a device must be written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(old) if old.len() == contents.len() as u64 && fs::read(path)? == contents => {
            return Ok(());
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    // Write to the target of a link, so that the link stays a link. The target may not exist yet.
    let target = links_from(path).pop().unwrap_or_default();
    fs::create_dir_all(target.parent().unwrap_or(&target))?;
    swap(&target)
}

/// `path`, and then the target of each link in the chain.
fn links_from(path: &Path) -> Vec<PathBuf> {
    const MAX_LINKS: usize = 64;
    let mut paths = vec![path.to_owned()];
    while paths.len() < MAX_LINKS {
        let last = &paths[paths.len() - 1];
        let Ok(target) = fs::read_link(last) else { break };
        paths.push(last.parent().unwrap_or(last).join(target));
    }
    paths
}

/// The number of the open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
pub fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_one = |path: &PathBuf| {
        path.parent().and_then(|folder| fs::canonicalize(folder).ok()).as_ref() == Some(&descriptors)
    };
    links_from(path).into_iter().find(is_one)?.file_name()?.to_str()?.parse().ok()
}

/// Whether `path` is a layer file, even a broken one. Somebody wrote such a file, so it must not be
/// overwritten.
pub fn holds_layers(path: &Path) -> bool {
    path.is_file() && read_document(path, "").is_ok_and(|document| declares_layers(document.text()))
}

/// Whether `text` is a layer file, even a broken one.
pub fn declares_layers(text: &str) -> bool {
    let declares_them = |line: &str| {
        let line = line.replace([' ', '\t', '"', '\''], "");
        let is_a_key = (line.starts_with("layers=") || line.starts_with("layers.")) && line.contains('=');
        is_a_key
            || line.starts_with("[layers]")
            || line.starts_with("[layers.")
            || line.starts_with("[pairs.")
    };
    let mut lines = text.lines();
    !lines.clone().take(1).any(|line| line.contains("@generated")) && lines.any(declares_them)
}

/// Whether both paths lead to one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
