//! The changes for a terminal.

use layers_compiler::internal::prose::visible;

use super::changes::Changes;
use super::sections::{NUMBERS_TITLE, NUMBERS_WARNING, moved_number, sections, summary};
use crate::styled::{Styled, Tone};

pub fn human(changes: &Changes) -> Styled {
    let mut text = Styled::default();
    text.plain(summary(changes)).plain("\n");
    for section in sections(changes, visible) {
        let tone = match section.sign {
            '+' => Tone::Yes,
            '-' => Tone::No,
            _ => Tone::Notice,
        };
        text.heading(section.title);
        for line in section.lines {
            text.plain("  ").toned(tone, section.sign).plain(format!(" {line}\n"));
        }
    }
    if changes.numbers_changed {
        text.heading(NUMBERS_TITLE);
        for change in &changes.numbers {
            text.plain(format!("  {}\n", moved_number(change, visible)));
        }
        text.plain(format!("  {NUMBERS_WARNING}\n"));
    }
    text
}
