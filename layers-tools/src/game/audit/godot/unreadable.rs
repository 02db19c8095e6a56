//! Part of the project could not be checked.

use std::collections::BTreeSet;

use layers_compiler::internal::Severity;
use layers_compiler::internal::prose::{abridged, count, quoted, visible};

use crate::game::Location;
use crate::game::audit::shared::agreeing;
use crate::game::audit::{Code, Finding};
use crate::game::godot::{Gap, Project, Unread};

const SAVE_AS_TEXT: &str = "To include it in the audit, save it as .tscn or .tres.";

pub fn count_files(project: &Project) -> usize {
    project.unread.iter().filter_map(Unread::whole_file).collect::<BTreeSet<&str>>().len()
}

/// All imported scenes are one finding, and so are the missing files of one scene.
pub fn find(project: &Project) -> Vec<Finding> {
    let (imported, others): (Vec<&Unread>, Vec<&Unread>) =
        project.unread.iter().filter(|unread| !is_only_art(unread)).partition(|unread| is_imported(unread));
    let mut groups: Vec<&[&Unread]> =
        others.chunk_by(|a, b| a.file == b.file && is_missing(a) && is_missing(b)).collect();
    if !imported.is_empty() {
        groups.push(&imported);
    }
    groups.into_iter().map(|group| describe(project, group)).collect()
}

/// A model whose import asks for no physics. Most games have hundreds of these.
fn is_only_art(unread: &Unread) -> bool {
    matches!(unread.gap, Gap::Imported { is_a_model: true, makes_physics: false, .. })
}

fn is_imported(unread: &Unread) -> bool {
    matches!(unread.gap, Gap::Imported { .. })
}

fn is_missing(unread: &Unread) -> bool {
    matches!(unread.gap, Gap::Missing { .. })
}

fn locate(project: &Project, unread: &Unread) -> Location {
    let label = if is_imported(unread) { unread.whole_file().map(String::from) } else { None };
    Location { label, ..project.line(&unread.file, unread.line) }
}

fn describe(project: &Project, group: &[&Unread]) -> Finding {
    let files: BTreeSet<String> =
        group.iter().filter_map(|unread| unread.whole_file()).map(visible).collect();
    let files: Vec<String> = files.into_iter().collect();
    let finding = |severity, message: String, help: &str| {
        let locations = group.iter().map(|unread| locate(project, unread));
        Finding {
            severity,
            can_be_accepted: !group[0].gap.is_broken(),
            ..Finding::new(Code::Unreadable, locations, message, help).naming(&files)
        }
    };
    match &group[0].gap {
        Gap::Broken { cause } => finding(
            Severity::Error,
            format!("this file was not checked: {cause}"),
            "Fix the file, or put a .gdignore file in its folder.",
        ),
        Gap::Cycle { through } => finding(
            Severity::Error,
            format!(
                "this instance of {} leads back to its own scene, so it was not checked",
                visible(through)
            ),
            "Godot cannot load a scene that contains itself. Remove one instance.",
        ),
        Gap::Missing { .. } => finding(
            Severity::Warning,
            format!(
                "this needs {}, which {} missing and could not be checked",
                abridged(files.clone()),
                agreeing(&files, "is", "are")
            ),
            "Restore the missing file, or correct its path in the scene. The audit does not read a folder \
             that has a .gdignore file.",
        ),
        Gap::OddNumber { text } => finding(
            Severity::Warning,
            format!("Godot reads only the first decimal digits of {}", quoted(text)),
            "Write the number in decimal, or tick the layers in the Inspector.",
        ),
        Gap::BinaryScene => {
            finding(Severity::Warning, "this scene is binary, so it was not checked".to_owned(), SAVE_AS_TEXT)
        }
        Gap::BinaryResource { path } => finding(
            Severity::Warning,
            format!("{} is binary, so it was not checked", visible(path)),
            SAVE_AS_TEXT,
        ),
        Gap::Imported { .. } => finding(
            Severity::Note,
            format!("any bodies inside {} were not checked", count(files.len(), "imported scene")),
            "A model or a level gets its layers in the Import dock, and the audit cannot read those. The \
             audit did read the layers that a scene overrides.",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::{godot, said};

    #[test]
    fn the_missing_files_of_one_scene_are_one_warning() {
        let project = godot(
            "[ext_resource type=\"Script\" path=\"res://a.gd\" id=\"1\"]\n\
             [ext_resource type=\"PackedScene\" path=\"res://b.tscn\" id=\"2\"]",
        );
        assert_eq!(
            said(find(&project)),
            ["warning: this needs res://a.gd and res://b.tscn, which are missing and could not be checked"]
        );
        assert_eq!(count_files(&project), 2);
    }
}
