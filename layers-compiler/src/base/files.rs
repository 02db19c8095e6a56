//! Reads and writes files, for the front ends. No stage does.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::document::Document;
use super::encoding::read_bounded;

/// Opens a file, with one message on every platform for a folder.
pub fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
    }
    File::open(path)
}

/// Problems will call the file `name`.
pub fn read_document(path: &Path, name: &str) -> io::Result<Document> {
    Ok(Document::new(name, &read_bounded(open(path)?)?))
}

/// Replaces a file so that readers see the old bytes or the new ones, never a part.
///
/// Leaves the file alone if it already holds `contents`, so that nothing rebuilds for nothing.
pub fn replace_file(path: &Path, contents: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
        }
        // A pipe or a device must be written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(old) if old.len() == contents.len() as u64 && fs::read(path)? == contents.as_bytes() => {
            return Ok(());
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    // Through a link, so that the link survives.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (file, temporary) = create_beside(&target)?;
    let replaced = fill(file, contents, old).and_then(|()| fs::rename(&temporary, &target));
    if replaced.is_err() {
        // The first error is the one worth reporting.
        let _ = fs::remove_file(&temporary);
    }
    replaced
}

fn create_beside(target: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0;
    loop {
        let path = target.with_file_name(format!(".layers-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && attempt < 100 => attempt += 1,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
            }
            created => return created.map(|file| (file, path)),
        }
    }
}

fn fill(mut file: File, contents: &str, old: Option<Metadata>) -> io::Result<()> {
    file.write_all(contents.as_bytes())?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()
}

/// Whether both paths lead to one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
