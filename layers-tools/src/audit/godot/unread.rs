//! What could not be read.

use std::collections::BTreeSet;

use layers_compiler::internal::prose::{self, abridged, quoted, visible};

use super::survey::Survey;
use crate::audit::finding::agreeing;
use crate::audit::{Code, Finding, Level};
use crate::godot::{Gap, Project, Unread};
use crate::seen::Place;

/// The file that was not read, if it is a whole one.
fn file(unread: &Unread) -> Option<&str> {
    match &unread.gap {
        Gap::Broken { .. } | Gap::Cycle { .. } | Gap::BinaryScene => Some(&unread.file),
        Gap::Missing { path } | Gap::BinaryResource { path } | Gap::Model { path } => Some(path),
        Gap::OddNumber { .. } => None,
    }
}

pub fn count(project: &Project) -> usize {
    project.unread.iter().filter_map(file).collect::<BTreeSet<&str>>().len()
}

pub fn findings(survey: &Survey<'_>) -> Vec<Finding> {
    let place = |unread: &Unread| survey.line(&unread.file, unread.line);
    let labelled = |unread: &&Unread| Place { label: file(unread).map(String::from), ..place(unread) };
    let (models, others): (Vec<&Unread>, Vec<&Unread>) =
        survey.project.unread.iter().partition(|unread| matches!(unread.gap, Gap::Model { .. }));
    let is_missing = |unread: &Unread| matches!(unread.gap, Gap::Missing { .. });
    let groups = others.chunk_by(|a, b| a.file == b.file && is_missing(a) && is_missing(b));
    let mut findings = Vec::from_iter(groups.map(|group| {
        let (level, message, help) = in_words(group);
        Finding { level, ..Finding::new(Code::UNREADABLE, group.iter().copied().map(place), message, help) }
    }));
    if !models.is_empty() {
        let (level, message, help) = in_words(&models);
        findings.push(Finding {
            level,
            ..Finding::new(Code::UNREADABLE, models.iter().map(labelled), message, help)
        });
    }
    findings
}

/// For one gap, or for several of one kind.
fn in_words(group: &[&Unread]) -> (Level, String, &'static str) {
    const SAVE_AS_TEXT: &str = "To have it checked, save it as .tscn or .tres.";
    let files =
        Vec::from_iter(group.iter().copied().filter_map(file).map(visible).collect::<BTreeSet<String>>());
    match &group[0].gap {
        Gap::Broken { cause } => (
            Level::Error,
            format!("this file went unchecked: {cause}"),
            "Mend it, or put a .gdignore in its folder.",
        ),
        Gap::Cycle { through } => (
            Level::Error,
            format!(
                "this instance of {} leads back to its own scene, so it went unchecked",
                visible(through)
            ),
            "Godot cannot load a scene that holds itself. Take one instance out.",
        ),
        Gap::Missing { .. } => (
            Level::Warning,
            format!(
                "this needs {}, which {} missing and went unchecked",
                abridged(files.clone()),
                agreeing(&files, "is", "are")
            ),
            "Restore what is gone, or point the scene at where it went. A folder with a .gdignore is not read.",
        ),
        Gap::OddNumber { text } => (
            Level::Warning,
            format!("Godot reads only the first decimal digits of {}", quoted(text)),
            "Write it in decimal, or tick the layers in the Inspector.",
        ),
        Gap::BinaryScene => {
            (Level::Note, "this scene is binary, so it went unchecked".to_owned(), SAVE_AS_TEXT)
        }
        Gap::BinaryResource { path } => {
            (Level::Note, format!("{} is binary, so it went unchecked", visible(path)), SAVE_AS_TEXT)
        }
        Gap::Model { .. } => (
            Level::Note,
            format!("any bodies inside {} went unchecked", prose::count(files.len(), "imported model")),
            "Their layers are under Advanced in the Import dock. Those that a scene overrides were read.",
        ),
    }
}
