//! The changes for a terminal.

use layers_compiler::internal::prose::visible;

use super::changes::Changes;
use super::sections::{NUMBERS_TITLE, NUMBERS_WARNING, sections, subject, summary};
use crate::console::{BOLD, GREEN, Look, RED, YELLOW};

pub fn human(changes: &Changes, look: Look) -> String {
    let mut text = format!("{}\n", summary(changes));
    for section in sections(changes, visible) {
        let style = match section.sign {
            '+' => GREEN,
            '-' => RED,
            _ => YELLOW,
        };
        text += &format!("\n{}\n", look.paint(BOLD, section.title));
        text.extend(
            section
                .lines
                .iter()
                .map(|line| format!("  {} {line}\n", look.paint(style, &section.sign.to_string()))),
        );
    }
    if changes.numbers_changed {
        text += &format!("\n{}\n", look.paint(BOLD, NUMBERS_TITLE));
        for change in &changes.numbers {
            text += &format!(
                "  {}, {}: {} -> {}\n",
                subject(change.kind, &change.name, visible),
                change.field,
                change.old,
                change.new
            );
        }
        text += &format!("  {NUMBERS_WARNING}\n");
    }
    text
}
