//! Finds the layer files under a folder, and the repository around one.

use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};
use crate::files::{self, DEFAULT_FILE};

/// If the path is a file, returns that file whatever its name. If it is a folder, returns its layer files in
/// name order.
pub fn layer_files(path: &Path) -> Vec<Result<PathBuf>> {
    let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    if files::is_standard_stream(path) || !path.is_dir() {
        return vec![Ok(if path.ends_with("-") { path.to_owned() } else { tidy(path) })];
    }
    // In a repository, ignore files above its root do not count. An unpacked archive has no root.
    let in_repository =
        path.canonicalize().is_ok_and(|path| path.ancestors().any(|folder| folder.join(".git").exists()));
    let walk = ignore::WalkBuilder::new(path)
        .hidden(false)
        .ignore(false)
        .git_global(false)
        .require_git(in_repository)
        .filter_entry(|entry| entry.file_name() != ".git")
        .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()))
        .build();
    let is_layer_file = |entry: &ignore::DirEntry| {
        is_layer_file_name(&entry.file_name().to_string_lossy())
            && entry.file_type().is_some_and(|kind| kind.is_file() || kind.is_symlink())
    };
    walk.filter_map(|entry| match entry {
        Ok(entry) => is_layer_file(&entry).then(|| Ok(tidy(entry.path()))),
        Err(cause) => Some(Err(Failure::could_not_run(format!("cannot search {cause}")))),
    })
    .collect()
}

/// cmd and PowerShell do not expand `*`, so we do. A pattern that matches nothing is kept, and is then
/// reported as a missing file.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let matches = |path: &Path| {
        let pattern = path.to_str().filter(|text| cfg!(windows) && text.contains('*'))?.replace('[', "[[]");
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        Some(glob::glob_with(&pattern, options).ok()?.flatten().collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

/// The path that GitHub knows a file by, wherever the command was run.
pub fn from_repository_root(file: &str) -> String {
    let path = Path::new(file);
    let from_root = || {
        // The folder alone is resolved, since a link is in the repository under its own name.
        if !path.is_file() {
            return None;
        }
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        let workspace =
            std::env::var_os("GITHUB_WORKSPACE").and_then(|root| Path::new(&root).canonicalize().ok());
        let workspace = workspace.as_deref().filter(|root| folder.starts_with(root));
        let is_repository = |root: &&Path| root.join(".git").exists();
        let root = workspace
            .filter(is_repository)
            .or_else(|| folder.ancestors().find(is_repository))
            .or(workspace)?;
        Some(folder.strip_prefix(root).ok()?.join(path.file_name()?))
    };
    from_root().map_or_else(|| file.to_owned(), |path| path.to_string_lossy().into_owned())
}

/// In any letter case, since most games are made on systems that ignore it.
pub fn is_layer_file_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name == DEFAULT_FILE || name.ends_with(".layers.toml")
}
