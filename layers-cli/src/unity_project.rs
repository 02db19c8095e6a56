//! Reads a Unity project's files for the importer.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use layers_tools::error::{Error, ErrorKind};
use layers_tools::import::{OverrideScan, Overrides};
use layers_tools::remark::Remark;

use crate::failure::{Failure, Result};
use crate::files;

const WHICH_FOLDER: &str = "Give the folder of the Unity project, or its ProjectSettings folder.";
/// A longer line, such as the data of a mesh, is read in pieces.
const LINE_BYTES: u64 = 1 << 16;

pub struct UnityProject {
    settings: PathBuf,
}

impl UnityProject {
    pub fn at(dir: &Path) -> Result<Self> {
        if !dir.is_dir() {
            let problem = if dir.exists() { "it is a file, not a folder" } else { "there is no such folder" };
            return Err(Failure::could_not_run(format!("cannot read {}: {problem}", dir.display()))
                .help(WHICH_FOLDER));
        }
        let settings = Some(dir.join("ProjectSettings"))
            .filter(|inner| inner.is_dir())
            .unwrap_or_else(|| dir.to_owned());
        Ok(Self { settings })
    }

    /// A file of the project's settings.
    pub fn asset(&self, name: &str) -> Result<Vec<u8>, Error> {
        files::bytes(&self.settings.join(name)).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                let help = "If this is the right folder, restore the file, or open the project in Unity \
                    and save the project.";
                Error::of(ErrorKind::Unreadable, format!("it is missing from {}", self.settings.display()))
                    .help(format!("{WHICH_FOLDER} {help}"))
            }
            _ => Error::of(ErrorKind::Unreadable, format!("cannot read it: {cause}")),
        })
    }

    /// Remarks about colliders in scenes and prefabs that override the matrix.
    pub fn overrides(&self) -> Vec<Remark> {
        let root = self.settings.join("..");
        if !root.join("Assets").is_dir() {
            let note = "there is no Assets folder, so the import could not look for colliders that \
                override the matrix.";
            return vec![Remark::Note(note.to_owned())];
        }
        let mut overrides = Overrides::default();
        for folder in
            ["Assets", "Packages"].map(|name| root.join(name)).iter().filter(|folder| folder.is_dir())
        {
            let mut walk = ignore::WalkBuilder::new(folder);
            for entry in walk.standard_filters(false).follow_links(true).sort_by_file_name(Ord::cmp).build() {
                match entry.as_ref().map(ignore::DirEntry::path) {
                    Ok(path)
                        if path.is_file()
                            && path.extension().is_some_and(|it| it == "unity" || it == "prefab") =>
                    {
                        overrides.add(
                            path.strip_prefix(&root).unwrap_or(path).display().to_string(),
                            scan(path).ok(),
                        );
                    }
                    Ok(_) => {}
                    Err(cause) => overrides.add(cause.to_string(), None),
                }
            }
        }
        overrides.remarks()
    }
}

fn scan(path: &Path) -> io::Result<OverrideScan> {
    let (mut reader, mut scan, mut line) =
        (BufReader::new(File::open(path)?), OverrideScan::default(), Vec::new());
    while !scan.is_done() && reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        scan.take(&String::from_utf8_lossy(&line));
        line.clear();
    }
    Ok(scan)
}
