//! Reads two versions of a Godot project for `diff`: two folders, or one folder and its version in git.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use layers_compiler::internal::prose::quoted;
use layers_tools::diff::Unchecked;
use layers_tools::game::diff::ChangedFiles;
use layers_tools::game::godot::{File, Project, Settings, is_wanted};

use crate::failure::{Failure, Result};
use crate::git::{self, Blob, Revision, read_blobs};
use crate::godot_project::{LEFT_OUT, SETTINGS, read_files, read_settings};
use crate::parallel::on_all_cores;

pub struct Folders(pub [PathBuf; 2]);

impl ChangedFiles for Folders {
    fn if_changed(&self, path: &str) -> Option<[Vec<u8>; 2]> {
        let versions = self.0.each_ref().map(|folder| fs::read(folder.join(path)).unwrap_or_default());
        if versions[0] == versions[1] { None } else { Some(versions) }
    }
}

pub struct SinceCommit {
    pub projects: [Project; 2],
    /// What the commit could not give.
    pub unchecked: Vec<Unchecked>,
    folder: PathBuf,
    old_files: BTreeMap<String, Blob>,
}

impl ChangedFiles for SinceCommit {
    fn if_changed(&self, path: &str) -> Option<[Vec<u8>; 2]> {
        let (file, blob) = (self.folder.join(path), self.old_files.get(path));
        let now = fs::read(&file).unwrap_or_default();
        let before = blob.and_then(|blob| read_blobs(&[blob]).ok()?.pop()).unwrap_or_default();
        if before == now || blob.is_some_and(|blob| git::has_contents(&file, blob)) {
            None
        } else {
            Some([before, now])
        }
    }
}

impl SinceCommit {
    pub fn read(folder: &Path, revision: &Revision<'_>) -> Result<Self> {
        let (prefix, settings) = read_settings(folder)?;
        let listing = revision.list(folder)?;
        if !listing.files.contains_key(SETTINGS) {
            let message = format!(
                "the project did not exist at {}, which has no {prefix}{SETTINGS}",
                quoted(revision.name)
            );
            return Err(Failure::could_not_run(message)
                .help("The project is new, or its folder has moved. There is nothing to compare it with."));
        }
        let old_settings =
            Settings::read(&revision.name_of(SETTINGS.as_ref()), &revision.read(&folder.join(SETTINGS))?)?;
        let mut old_files = read_from_git(&listing.files)?;
        let new_files = read_files(folder, |_| true)?;

        // What git cannot give is taken from the working tree, so that the other files can be compared.
        let mut absent = git::ignored(&Path::new(".").join(folder))?;
        absent.extend(listing.outside.iter().chain(&listing.moved_submodules).map(PathBuf::from));
        let is_absent = |path: &Path| {
            path.ancestors().any(|above| absent.contains(above))
                && !listing.files.contains_key(&*path.to_string_lossy())
        };
        let absent_files: Vec<String> = new_files
            .iter()
            .map(|file| file.path().to_owned())
            .filter(|path| is_absent(path.as_ref()))
            .collect();
        if !absent_files.is_empty() {
            old_files.extend(read_files(folder, is_absent)?);
        }
        let projects =
            [Project::new(&prefix, old_settings, old_files), Project::new(&prefix, settings, new_files)];

        let lacking = |path: &String, message: &str| Unchecked {
            message: message.into(),
            file: format!("{prefix}{path}"),
            line: None,
        };
        let submodules = listing.moved_submodules.iter().map(|path| {
            lacking(
                path,
                "this submodule moved, and the clone lacks its old commit. Run `git submodule update --init`",
            )
        });
        let files = absent_files.iter().filter(|path| projects[1].has_physics_in(path)).map(|path| {
            lacking(
                path,
                "git does not have the old version of this file. It is ignored, or is outside the repository",
            )
        });
        let unchecked = submodules.chain(files).collect();
        Ok(Self { projects, unchecked, folder: folder.to_owned(), old_files: listing.files })
    }
}

/// This skips the same files as the search of a folder does.
fn read_from_git(files: &BTreeMap<String, Blob>) -> Result<Vec<File>> {
    let marks = files.keys().map(Path::new).filter(|path| LEFT_OUT.iter().any(|name| path.ends_with(name)));
    let left_out: HashSet<&Path> =
        marks.filter_map(Path::parent).filter(|folder| !folder.as_os_str().is_empty()).collect();
    let is_read = |path: &str| {
        is_wanted(path)
            && !path.split('/').any(|name| name.starts_with('.'))
            && !Path::new(path).ancestors().any(|above| left_out.contains(above))
    };
    let (paths, blobs): (Vec<&String>, Vec<&Blob>) = files.iter().filter(|(path, _)| is_read(path)).unzip();
    let files: Vec<(&String, Vec<u8>)> = paths.into_iter().zip(read_blobs(&blobs)?).collect();
    Ok(on_all_cores(&files, |(path, bytes)| File::read((*path).clone(), || Ok(bytes.clone()))))
}
