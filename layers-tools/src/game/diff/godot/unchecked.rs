//! What cannot be compared between two versions of a project.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use memchr::memmem;

use crate::diff::{Phrase, Unchecked};
use crate::game::godot::{CodeLine, Gap, Project, Unread};

/// Gives the two versions of a file that the projects do not read. Paths start at the folder of the project.
pub trait ChangedFiles {
    /// `None` if the file is the same in both versions. A version that lacks the file has no bytes.
    fn if_changed(&self, path: &str) -> Option<[Vec<u8>; 2]>;
}

pub fn unchecked(old: &Project, new: &Project, files: &dyn ChangedFiles) -> Vec<Unchecked> {
    let mut all: IndexSet<Unchecked> = broken_scenes(old, new).collect();
    all.extend(unread_files(old, new, files));
    all.extend(script_lines(old, new));
    all.into_iter().collect()
}

fn at(project: &Project, file: &str, line: Option<usize>, message: Phrase) -> Unchecked {
    Unchecked { message, file: project.line(file, 0).file, line }
}

fn broken_scenes<'p>(old: &'p Project, new: &'p Project) -> impl Iterator<Item = Unchecked> + 'p {
    let only_old = old.broken().filter(|unread| new.broken().all(|other| other.file != unread.file));
    let all = new
        .broken()
        .map(move |it| (new, it, ""))
        .chain(only_old.map(move |it| (old, it, " in the old version")));
    all.map(|(project, unread, version)| {
        let message =
            Phrase::from(format!("this scene could not be read{version}: ")).quotation(unread.gap.cause());
        at(project, &unread.file, Some(unread.line), message)
    })
}

/// The files that changed, that cannot be read, and that may hold physics.
fn unread_files(old: &Project, new: &Project, files: &dyn ChangedFiles) -> Vec<Unchecked> {
    let mut unread: IndexMap<String, (&Project, &Unread)> = IndexMap::new();
    for project in [new, old] {
        for it in project.unread.iter().filter(|it| !it.gap.is_broken()) {
            unread.extend(
                it.path().filter(|path| !unread.contains_key(path)).map(|path| (path, (project, it))),
            );
        }
    }
    let mut unchecked = Vec::new();
    for (path, (project, it)) in &unread {
        let holds_physics =
            |versions: [Vec<u8>; 2], test: fn(&[u8]) -> bool| versions.iter().any(|bytes| test(bytes));
        let is_doubtful = match &it.gap {
            Gap::Imported { is_a_model: true, .. } => {
                files.if_changed(path).is_some_and(|it| holds_physics(it, model_may_hold_physics))
                    || (files.if_changed(path).is_some() && it.gap.import_makes_physics())
                    || files
                        .if_changed(&format!("{path}.import"))
                        .is_some_and(|it| holds_physics(it, import_makes_physics))
            }
            _ => files.if_changed(path).is_some(),
        };
        if is_doubtful {
            let message = "this file changed. It cannot be read, and it may hold physics";
            unchecked.push(at(project, path, None, message.into()));
        }
    }
    unchecked
}

/// Godot makes a body for a node whose name has one of these endings, and for the physics extensions of glTF. Names
/// are plain text in every format, unless the file is compressed or is only a pointer of Git LFS.
fn model_may_hold_physics(bytes: &[u8]) -> bool {
    const COMPRESSED: [&[u8]; 3] = [b"\x1F\x8B", b"\x28\xB5\x2F\xFD", b"version https://git-lfs"];
    let text = bytes.to_ascii_lowercase();
    let has = |word: &str| memmem::find(&text, word.as_bytes()).is_some();
    let has_ending = |ending: &str| {
        ["-", "_", "$"].iter().any(|start| {
            let word = format!("{start}{ending}");
            memmem::find_iter(&text, &word)
                .any(|at| !text.get(at + word.len()).is_some_and(u8::is_ascii_alphabetic))
        })
    };
    COMPRESSED.iter().any(|start| bytes.starts_with(start))
        || ["col", "colonly", "convcol", "convcolonly", "rigid", "vehicle"].into_iter().any(has_ending)
        || ["omi_physics", "omi_collider", "khr_physics", "body3d", "area3d"].into_iter().any(has)
}

fn import_makes_physics(bytes: &[u8]) -> bool {
    crate::game::godot::import_makes_physics(&String::from_utf8_lossy(bytes))
}

/// The lines about collisions that only one version has, and whose effect is not known.
fn script_lines(old: &Project, new: &Project) -> Vec<Unchecked> {
    let (before, after) = (old.code_lines(), new.code_lines());
    let mut unchecked = Vec::new();
    let added = only_in(new, &after, old, &before);
    for line in &added {
        let message = Phrase::from("the effect of this new or changed line is not known: ").name(&*line.code);
        unchecked.push(at(new, line.file, Some(line.line), message));
    }
    for line in only_in(old, &before, new, &after) {
        // A changed line is named once, in its new form.
        let file = new.path_now(old, line.file);
        if !added.iter().any(|now| (now.file, now.function) == (file, line.function)) {
            let message = Phrase::from("the effect of removing this line is not known: ").name(&*line.code);
            unchecked.push(at(old, line.file, Some(line.line), message));
        }
    }
    unchecked
}

fn only_in<'l, 'p>(
    own: &'p Project,
    lines: &'l [CodeLine<'p>],
    other: &Project,
    other_lines: &[CodeLine<'p>],
) -> Vec<&'l CodeLine<'p>> {
    let mut counts: HashMap<_, usize> = HashMap::new();
    for line in other_lines {
        *counts.entry((own.path_now(other, line.file), line.meaning())).or_default() += 1;
    }
    let is_new = |line: &&CodeLine<'p>| match counts.get_mut(&(line.file, line.meaning())) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    lines.iter().filter(is_new).collect()
}
