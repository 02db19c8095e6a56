//! Recognises a recording, a table or a Godot file that was given where a layer file is needed.

use crate::base::diagnostic::Finding;

/// If `text` is such a file, returns the message to show in place of a TOML error.
pub(super) fn describe(text: &str) -> Option<Finding> {
    let first_line = text.lines().find(|line| !line.trim().is_empty())?.to_lowercase();
    let is_a_table = !first_line.contains(['=', '#'])
        && first_line.contains([',', ';', '\t'])
        && ["categor", "mask"].iter().all(|heading| first_line.contains(heading));
    let (what, help) = if text.contains("layers-seen {")
        && !text.lines().any(|line| line.starts_with("[pairs"))
    {
        (
            "a recording of a game",
            "`layers audit`, `explain`, `diff` and `matrix` read a recording. `layers import recording` \
             makes a layer file from it.",
        )
    } else if is_a_table {
        (
            "a table of filters",
            "`layers audit`, `explain`, `diff` and `matrix` read a table. `layers import filters` makes a \
             layer file from it.",
        )
    } else if first_line.starts_with("[gd_") || text.lines().any(|line| line.starts_with("config_version=")) {
        (
            "a file of a Godot project",
            "`layers audit`, `explain` and `diff` read a Godot project. Give these commands the folder \
             that contains project.godot.",
        )
    } else {
        return None;
    };
    Some(Finding::new(format!("this is {what}, and not a layer file"), "not a layer file", help))
}
