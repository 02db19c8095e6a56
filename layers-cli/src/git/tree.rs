//! The files of one commit, with its links and its submodules followed.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Stdio;
use std::rc::Rc;

use super::program::{cannot_run, git, line_of, run};
use crate::failure::{Failure, Result};

/// How many links one path may go through. This ends the search if links form a cycle.
const MAX_LINKS: usize = 16;
/// With links, the number of paths to one folder can double at each level.
const MAX_LINKED_FOLDERS: usize = 256;

#[derive(Clone)]
pub struct Tree {
    /// The folder of the repository in the working tree.
    root: Rc<Path>,
    /// By the path from `root`, with `/` as the separator.
    entries: Rc<BTreeMap<String, Entry>>,
}

enum Entry {
    File(String),
    Link(String),
    Submodule(String),
}

#[derive(Clone)]
pub struct Blob {
    repository: Rc<Path>,
    pub id: String,
}

pub enum Found {
    File(Blob),
    /// A folder of this commit, or of the commit of a submodule.
    Folder(Tree, String),
    Missing,
    /// The path leads to something that this clone does not have.
    Outside,
}

/// Paths start at the folder that was listed.
#[derive(Default)]
pub struct Listing {
    pub files: BTreeMap<String, Blob>,
    /// The links that leave the repository.
    pub outside: Vec<String>,
    /// The submodules that this clone lacks, and that have moved since.
    pub moved_submodules: Vec<String>,
}

impl Tree {
    pub fn read(root: PathBuf, commit: String) -> Result<Self> {
        let listing = run(&root, ["ls-tree", "-r", "-z", "--full-tree", &commit])?;
        let entry = |line: &str| {
            let (about, path) = line.split_once('\t')?;
            let id = about.rsplit(' ').next()?.to_owned();
            let entry = match about.split(' ').next()? {
                "120000" => Entry::Link(id),
                "160000" => Entry::Submodule(id),
                _ => Entry::File(id),
            };
            Some((path.to_owned(), entry))
        };
        let entries = String::from_utf8_lossy(&listing).split('\0').filter_map(entry).collect();
        Ok(Self { root: root.into(), entries: Rc::new(entries) })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn blob(&self, id: &str) -> Blob {
        Blob { repository: self.root.clone(), id: id.to_owned() }
    }

    pub fn find(&self, path: &Path) -> Result<Found> {
        self.follow(path, MAX_LINKS)
    }

    fn follow(&self, path: &Path, links_left: usize) -> Result<Found> {
        let mut parts: Vec<String> = Vec::new();
        let mut rest = path.components();
        while let Some(component) = rest.next() {
            match component {
                Component::CurDir => continue,
                Component::ParentDir if parts.pop().is_some() => continue,
                Component::Normal(name) => parts.push(name.to_string_lossy().into_owned()),
                _ => return Ok(Found::Outside),
            }
            let here = parts.join("/");
            match self.entries.get(&here) {
                None => {}
                Some(Entry::File(id)) => return Ok(Found::File(self.blob(id))),
                Some(Entry::Link(_)) if links_left == 0 => return Ok(Found::Missing),
                Some(Entry::Link(id)) => {
                    let target = String::from_utf8_lossy(&read_blobs(&[&self.blob(id)])?[0]).into_owned();
                    let target = Path::new(&here).with_file_name("").join(target).join(rest.as_path());
                    return self.follow(target.strip_prefix(&self.root).unwrap_or(&target), links_left - 1);
                }
                Some(Entry::Submodule(commit)) => {
                    let Some(submodule) = self.submodule(&here, commit) else { return Ok(Found::Outside) };
                    return submodule.follow(rest.as_path(), links_left);
                }
            }
        }
        let folder = parts.iter().map(|part| format!("{part}/")).collect::<String>();
        let exists = self.below(&folder).next().is_some();
        Ok(if exists { Found::Folder(self.clone(), folder) } else { Found::Missing })
    }

    /// `None` if the submodule is not checked out, or lacks the commit.
    fn submodule(&self, path: &str, commit: &str) -> Option<Self> {
        let folder = self.root.join(path);
        if !folder.join(".git").exists() {
            return None;
        }
        Self::read(folder, commit.to_owned()).ok()
    }

    /// `folder` is empty, or ends with `/`.
    fn below<'t>(&'t self, folder: &'t str) -> impl Iterator<Item = (&'t String, &'t Entry)> {
        self.entries.range(folder.to_owned()..).take_while(move |(path, _)| path.starts_with(folder))
    }

    pub fn list(&self, folder: &str) -> Result<Listing> {
        let mut listing = Listing::default();
        let mut folders =
            std::collections::VecDeque::from([(self.clone(), folder.to_owned(), String::new())]);
        let mut linked_folders = 0;
        while let Some((tree, folder, prefix)) = folders.pop_front() {
            for (path, entry) in tree.below(&folder) {
                let name = format!("{prefix}{}", &path[folder.len()..]);
                let found = if let Entry::File(id) = entry {
                    Found::File(tree.blob(id))
                } else {
                    tree.find(path.as_ref())?
                };
                match (found, entry) {
                    (Found::File(blob), _) => _ = listing.files.insert(name, blob),
                    (Found::Missing, _) => {}
                    // A link to a folder above it would repeat for ever.
                    (Found::Folder(inner, target), _)
                        if inner.root == tree.root && path.starts_with(&target) => {}
                    (Found::Folder(inner, target), _) if linked_folders < MAX_LINKED_FOLDERS => {
                        linked_folders += 1;
                        folders.push_back((inner, target, name + "/"));
                    }
                    (_, Entry::Submodule(commit)) if !tree.is_still_at(path, commit) => {
                        listing.moved_submodules.push(name)
                    }
                    _ => listing.outside.push(name),
                }
            }
        }
        Ok(listing)
    }

    fn is_still_at(&self, submodule: &str, commit: &str) -> bool {
        line_of(&self.root, ["rev-parse", &format!(":{submodule}")]).is_ok_and(|now| now == commit)
    }
}

/// One git process reads all the blobs of a repository, because a project has thousands of files.
pub fn read_blobs(blobs: &[&Blob]) -> Result<Vec<Vec<u8>>> {
    let mut all = Vec::new();
    for run in blobs.chunk_by(|a, b| a.repository == b.repository) {
        let mut command = git(&run[0].repository);
        command
            .args(["cat-file", "--batch", "--buffer"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().map_err(cannot_run)?;
        let (input, output) = (child.stdin.take(), child.stdout.take());
        let ids = run.iter().map(|blob| blob.id.as_str()).collect::<Vec<_>>().join("\n");
        let contents = std::thread::scope(|scope| {
            // If git stops reading, its output ends early, and that is the error to report.
            scope.spawn(|| input.map(|mut input| input.write_all(ids.as_bytes())));
            let mut output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
            run.iter().map(|_| read_blob(&mut output)).collect::<io::Result<Vec<Vec<u8>>>>()
        });
        child.wait().map_err(cannot_run)?;
        all.extend(contents.map_err(|_| {
            Failure::could_not_run("this clone does not have all files of the old version")
                .help("It may be a partial clone. Clone the repository without `--filter`.")
        })?);
    }
    Ok(all)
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
