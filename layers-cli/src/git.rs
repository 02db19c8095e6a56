//! Reads an earlier version from git. It changes nothing in the repository or the working tree.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use layers_compiler::internal::prose::{quoted, visible};

use crate::failure::{Failure, Result};

/// One commit, seen from one folder.
pub struct Revision<'r> {
    /// The name of the revision, as the user typed it.
    pub name: &'r str,
    tree: String,
    folder: &'r Path,
}

pub struct Entry {
    /// The path relative to the folder, with `/` as the separator.
    pub path: String,
    /// `None` for a link or a submodule, whose files are not in this commit.
    pub blob: Option<String>,
}

impl<'r> Revision<'r> {
    pub fn find(name: &'r str, folder: &'r Path) -> Result<Self> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        run(folder, ["rev-parse", "--git-dir"]).map_err(|failure| {
            failure.help(
                "--since reads the old version from git. Without git, name both versions: `layers diff OLD \
                 NEW`.",
            )
        })?;
        let unknown = || Failure::could_not_run(format!("git has no revision called {}", quoted(name)));
        if name.starts_with('-') {
            return Err(unknown().help("A revision cannot start with `-`."));
        }
        let Ok(tree) = run(folder, ["rev-parse", "--verify", "--quiet", &format!("{name}^{{tree}}")]) else {
            let is_shallow = run(folder, ["rev-parse", "--is-shallow-repository"])?.starts_with(b"true");
            return Err(unknown().help(if is_shallow {
                "This clone is shallow, so it does not have older commits or other branches. Run `git \
                 fetch --unshallow`, or set `fetch-depth: 0` in GitHub Actions. Then write the branch as \
                 `origin/main`."
            } else {
                "Check the name with `git branch --all`. A branch that was only fetched is called `origin/main`."
            }));
        };
        Ok(Self { name, tree: String::from_utf8_lossy(&tree).trim().to_owned(), folder })
    }

    /// The name that messages use for the old version of `path`.
    pub fn name_of(&self, path: &Path) -> String {
        format!("{}:{}", self.name, path.display())
    }

    /// Reads a file of the folder at this revision.
    pub fn read(&self, file_name: &OsStr) -> Result<Vec<u8>> {
        let file_name = file_name.to_string_lossy();
        run(self.folder, ["cat-file", "blob", &format!("{}:./{file_name}", self.tree)]).map_err(|_| {
            Failure::could_not_run(format!("{} has no file called {}", quoted(self.name), quoted(&file_name)))
                .help("The file is new, or it has moved. There is nothing to compare it with.")
        })
    }

    /// Everything in and below the folder.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let listing = run(self.folder, ["ls-tree", "-r", "-z", &self.tree])?;
        let entry = |line: &str| {
            let (about, path) = line.split_once('\t')?;
            // Plain files have the modes 100644 and 100755.
            let blob = if about.starts_with("100") { about.rsplit(' ').next() } else { None };
            Some(Entry { path: path.to_owned(), blob: blob.map(String::from) })
        };
        Ok(String::from_utf8_lossy(&listing).split('\0').filter_map(entry).collect())
    }

    /// The files and folders of the working tree that git ignores. A folder ends with `/`.
    pub fn ignored(&self) -> Result<Vec<String>> {
        let listing = run(
            self.folder,
            ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"],
        )?;
        Ok(String::from_utf8_lossy(&listing).split_terminator('\0').map(String::from).collect())
    }

    /// One git process reads all the blobs, because a project has thousands of files.
    pub fn read_blobs(&self, blobs: &[&str]) -> Result<Vec<Vec<u8>>> {
        let mut command = git(self.folder);
        command
            .args(["cat-file", "--batch", "--buffer"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().map_err(cannot_run)?;
        let (input, output) = (child.stdin.take(), child.stdout.take());
        let contents = std::thread::scope(|scope| {
            // If git stops reading, its output ends early, and that is the error to report.
            scope.spawn(|| input.map(|mut input| input.write_all(blobs.join("\n").as_bytes())));
            let mut output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
            blobs.iter().map(|_| read_blob(&mut output)).collect::<io::Result<Vec<Vec<u8>>>>()
        });
        child.wait().map_err(cannot_run)?;
        contents.map_err(|_| {
            Failure::could_not_run(format!("this clone does not have all files of {}", quoted(self.name)))
                .help("It may be a partial clone. Clone the repository without `--filter`.")
        })
    }
}

/// Git writes `ID blob SIZE`, and then the bytes, each with a line end.
fn read_blob(output: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut heading = String::new();
    output.read_line(&mut heading)?;
    let size: u64 =
        heading.trim_end().rsplit(' ').next().unwrap_or_default().parse().map_err(io::Error::other)?;
    let mut bytes = Vec::new();
    output.take(size + 1).read_to_end(&mut bytes)?;
    bytes.pop();
    Ok(bytes)
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    // Otherwise git may refresh its index, or download what a partial clone lacks.
    command.arg("-C").arg(folder).env("GIT_OPTIONAL_LOCKS", "0").env("GIT_NO_LAZY_FETCH", "1");
    command
}

fn cannot_run(cause: io::Error) -> Failure {
    Failure::could_not_run(format!("cannot run the `git` program: {cause}"))
}

fn run<const N: usize>(folder: &Path, arguments: [&str; N]) -> Result<Vec<u8>> {
    let output = git(folder).args(arguments).output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let message = String::from_utf8_lossy(&output.stderr);
    Err(Failure::could_not_run(format!("git says: {}", visible(message.lines().next().unwrap_or_default()))))
}
