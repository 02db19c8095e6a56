//! Reads a Godot project's files from its folder.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use layers_compiler::internal::prose::quoted;
use layers_tools::game::godot::{File, Project, Settings, is_wanted};

use crate::failure::{Failure, Result};
use crate::parallel::on_all_cores;

pub const SETTINGS: &str = "project.godot";
/// A subfolder is not read if it contains one of these files.
pub const LEFT_OUT: [&str; 2] = [".gdignore", SETTINGS];
/// With links, the number of paths to one folder can double at each level. This limit keeps the search short.
const MAX_PATHS_TO_A_FOLDER: usize = 4;
const MAX_FILE_MEBIBYTES: u64 = 256;

/// The project's folder, if `source` is a folder, a `project.godot` or a scene.
pub fn folder(source: &Path) -> Result<Option<PathBuf>> {
    if source.extension() != Some("tscn".as_ref()) {
        let folder =
            if source.ends_with(SETTINGS) { source.parent() } else { source.is_dir().then_some(source) };
        return Ok(folder.map(Path::to_owned));
    }
    let real_path = source.canonicalize().map_err(|cause| Failure::io("read", source, &cause))?;
    let Some(levels) = real_path.ancestors().skip(1).position(|folder| folder.join(SETTINGS).is_file())
    else {
        return Err(Failure::could_not_run(format!(
            "{} is a Godot scene, and no folder above it has a {SETTINGS}",
            quoted(&with_slashes(source))
        ))
        .help(
            "A scene is read together with its project, which has its scripts and the names of its layers.",
        ));
    };
    // Prefer the path as the user typed it, so that the locations in messages stay short.
    let typed = source.ancestors().nth(levels + 1).filter(|folder| folder.join(SETTINGS).is_file());
    Ok(Some(typed.map_or_else(|| source.with_file_name("../".repeat(levels)), Path::to_owned)))
}

pub fn read_project(folder: &Path) -> Result<Project> {
    let (prefix, settings) = read_settings(folder)?;
    Ok(Project::new(&prefix, settings, read_files(folder, |_| true)?))
}

/// Returns the settings, and the prefix to put before the path of each file of the project.
pub fn read_settings(folder: &Path) -> Result<(String, Settings)> {
    let path = folder.join(SETTINGS);
    let path = path.strip_prefix(".").unwrap_or(&path);
    let bytes = read(path).map_err(|cause| {
        Failure::io("read", path, &cause)
            .help("A folder is read as a Godot project. Give the folder that contains project.godot.")
    })?;
    let name = with_slashes(path);
    Ok((name.strip_suffix(SETTINGS).unwrap_or_default().to_owned(), Settings::read(&name, &bytes)?))
}

/// `is_needed` gets each path from the project's folder.
pub fn read_files(folder: &Path, is_needed: impl Fn(&Path) -> bool) -> Result<Vec<File>> {
    let root = Path::new(".").join(folder);
    let mut paths = paths(&root)?;
    paths.retain(|path| is_needed(path.strip_prefix(&root).unwrap_or(path)));
    let read_one =
        |path: &PathBuf| File::read(with_slashes(path.strip_prefix(&root).unwrap_or(path)), || read(path));
    Ok(on_all_cores(&paths, read_one))
}

/// As Godot's editor does, this leaves out hidden files, folders with a `.gdignore`, and other projects.
fn paths(root: &Path) -> Result<Vec<PathBuf>> {
    let real_root = root.canonicalize().map_err(|cause| Failure::io("search", root, &cause))?;
    let mut paths = Vec::new();
    let mut visits: HashMap<PathBuf, usize> = HashMap::new();
    // The search is breadth-first, so the shortest paths to a folder are the paths that are read.
    let mut folders = VecDeque::from([Folder { path: root.to_owned(), real_path: real_root.clone() }]);
    while let Some(folder) = folders.pop_front() {
        for path in entries(&folder.path).map_err(|cause| Failure::io("search", &folder.path, &cause))? {
            if !path.is_dir() {
                // A link may lead nowhere, or to itself.
                if is_wanted(&path.to_string_lossy()) && path.exists() {
                    paths.push(path);
                }
                continue;
            }
            let real_path = path.canonicalize().map_err(|cause| Failure::io("search", &path, &cause))?;
            let is_left_out = LEFT_OUT.iter().any(|name| path.join(name).exists());
            let leads_back = folder.real_path.starts_with(&real_path);
            let is_its_own_path =
                path.strip_prefix(root).is_ok_and(|inside| real_root.join(inside) == real_path);
            let times = visits.entry(real_path.clone()).or_default();
            *times += 1;
            if !is_left_out && !leads_back && (is_its_own_path || *times <= MAX_PATHS_TO_A_FOLDER) {
                folders.push_back(Folder { path, real_path });
            }
        }
    }
    Ok(paths)
}

struct Folder {
    path: PathBuf,
    /// The path with every link resolved.
    real_path: PathBuf,
}

/// The entries of a folder in name order, without hidden entries.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        about if !about.is_file() => Err(io::Error::other("it is not a plain file")),
        about if about.len() > MAX_FILE_MEBIBYTES << 20 => {
            Err(io::Error::other(format!("it is larger than {MAX_FILE_MEBIBYTES} MiB")))
        }
        _ => std::fs::read(path),
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
