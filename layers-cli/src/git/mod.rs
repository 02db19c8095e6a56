//! Reads an earlier version from git. It changes nothing in the repository or the working tree.

mod program;
mod tree;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use layers_compiler::internal::prose::quoted;

use self::program::{line_of, run};
use self::tree::Tree;
pub use self::tree::{Blob, Found, Listing, read_blobs};
use crate::failure::{Failure, Result};

/// The commit that `--since` compares with.
pub struct Revision<'r> {
    /// The name of the revision, as the user typed it.
    pub name: &'r str,
    tree: Tree,
}

impl<'r> Revision<'r> {
    /// The merge base of `name` and `HEAD`, in the repository of `folder`. So what others have added to that
    /// branch since does not look like a change of ours.
    pub fn find(name: &'r str, folder: &Path) -> Result<Self> {
        let root = root_of(folder).map_err(|failure| {
            failure.help(
                "--since reads the old version from git. Without git, name both versions: `layers diff OLD \
                 NEW`.",
            )
        })?;
        let unknown = || Failure::could_not_run(format!("git has no revision called {}", quoted(name)));
        if name.starts_with('-') {
            return Err(unknown().help("A revision cannot start with `-`."));
        }
        let with_help = |failure: Failure, help: &str| {
            let is_shallow =
                line_of(&root, ["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == "true");
            failure.help(if is_shallow {
                "This clone is shallow, so it does not have older commits or other branches. Run `git fetch \
                 --unshallow`, or set `fetch-depth: 0` in GitHub Actions. Then write the branch as `origin/main`."
            } else {
                help
            })
        };
        let Ok(commit) = line_of(&root, ["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")])
        else {
            let help = "Check the name with `git branch --all`. A branch that was only fetched is called `origin/main`.";
            return Err(with_help(unknown(), help));
        };
        let Ok(base) = line_of(&root, ["merge-base", &commit, "HEAD"]) else {
            let failure =
                Failure::could_not_run(format!("{} and `HEAD` have no commit in common", quoted(name)));
            return Err(with_help(failure, "Name the branch that this work started from."));
        };
        Ok(Self { name, tree: Tree::read(root, base)? })
    }

    /// The name that messages use for the old version of `path`.
    pub fn name_of(&self, path: &Path) -> String {
        format!("{}:{}", self.name, path.display())
    }

    /// What the commit has at a path of the working tree. Links and submodules are followed within the commit.
    pub fn find_path(&self, path: &Path) -> Result<Found> {
        match self.path_in_repository(path) {
            Some(path) => self.tree.find(&path),
            None => Ok(Found::Outside),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let (name, path_name) = (quoted(self.name), quoted(&path.to_string_lossy()));
        match self.find_path(path)? {
            Found::File(blob) => Ok(read_blobs(&[&blob])?.remove(0)),
            Found::Missing | Found::Folder(..) => {
                Err(Failure::could_not_run(format!("{name} has no file called {path_name}"))
                    .help("The file is new, or it has moved. There is nothing to compare it with."))
            }
            Found::Outside => Err(Failure::could_not_run(format!(
                "the version of {path_name} at {name} is not in this clone"
            ))
            .help("A link leads out of the repository, or a submodule lacks that commit.")),
        }
    }

    /// Every file below a folder, as the commit has it.
    pub fn list(&self, folder: &Path) -> Result<Listing> {
        match self.find_path(folder)? {
            Found::Folder(tree, path) => tree.list(&path),
            _ => Ok(Listing::default()),
        }
    }

    /// A link in the last part of `path` is not followed here, because the commit may have another link.
    fn path_in_repository(&self, path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(Path::new(".").join(path)).ok()?;
        let root = self.tree.root().canonicalize().ok()?;
        let top = path.ancestors().filter(|above| above.canonicalize().is_ok_and(|real| real == root)).last();
        match top {
            Some(top) => Some(path.strip_prefix(top).ok()?.to_owned()),
            None => Some(path.canonicalize().ok()?.strip_prefix(&root).ok()?.to_owned()),
        }
    }
}

/// The files and folders below `folder` that git ignores.
pub fn ignored(folder: &Path) -> Result<HashSet<PathBuf>> {
    let listing =
        run(folder, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"])?;
    Ok(String::from_utf8_lossy(&listing).split_terminator('\0').map(PathBuf::from).collect())
}

/// Whether a file of the working tree has the contents of `blob`, after git's filters such as LFS.
pub fn has_contents(file: &Path, blob: &Blob) -> bool {
    let Ok(file) = file.canonicalize() else { return false };
    let folder = file.parent().unwrap_or(&file);
    line_of(folder, ["hash-object", "--", &file.to_string_lossy()]).is_ok_and(|id| id == blob.id)
}

/// The top folder of the repository. For a folder in a submodule, this is the repository around it, unless the
/// user is inside that submodule too.
fn root_of(folder: &Path) -> Result<PathBuf> {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    let mut root = PathBuf::from(line_of(folder, ["rev-parse", "--show-toplevel"])?);
    while !root.canonicalize().is_ok_and(|root| here.starts_with(root)) {
        match line_of(&root, ["rev-parse", "--show-superproject-working-tree"])? {
            around if around.is_empty() => break,
            around => root = around.into(),
        }
    }
    Ok(root)
}
