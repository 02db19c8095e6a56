//! What a designer must agree to before an edit is saved.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Draft, Run};
use serde::Serialize;

use crate::diff::{Changes, NUMBERS_WARNING, moved_number};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Warning {
    title: &'static str,
    text: String,
    lines: Vec<String>,
    /// Whether writing today's numbers into the file first would keep them all.
    pub(super) can_pin: bool,
    /// Whether any other edit may bring the same warning.
    is_packed: bool,
}

impl Warning {
    /// A mask moves with any pair, as was asked. It is categories and group indexes that games store.
    pub(super) fn between(old: &Run, new: &Run) -> Option<Self> {
        let (old, new) = (old.draft()?, new.draft()?);
        old.numbered()?;
        let is_packed = [old, new].iter().any(|view| view.packed() == Some(true));
        let warning = |title, text, lines| Self { title, text, lines, can_pin: false, is_packed };
        if new.numbered().is_none() {
            return Some(Self {
                is_packed: false,
                ..warning("No bit is left for this", out_of_bits(new), Vec::new())
            });
        }
        let changes = Changes::between(old, new);
        let moved = changes.numbers.iter().filter(|it| matches!(it.field, "categoryBits" | "groupIndex"));
        let lines: Vec<String> = moved.map(|change| moved_number(change, quoted)).collect();
        (!lines.is_empty()).then(|| warning("This moves numbers", NUMBERS_WARNING.to_owned(), lines))
    }
}

fn out_of_bits(view: Draft<'_>) -> String {
    format!(
        "All {} are taken. You can go on editing, but the game will not build until the file fits again.",
        view.budget()
    )
}
