//! The grid for a terminal. Columns are numbered, since names would not fit above them.

use layers_compiler::internal::View;
use layers_compiler::internal::prose::visible;
use unicode_width::UnicodeWidthStr;

use super::facts;
use crate::styled::{Styled, Tone};

const WIDTH: usize = 80;
/// Leaves room for 16 columns, and for two 64-bit numbers and a group index.
const NAME_WIDTH: usize = 24;

/// `width` is that of the terminal, if there is one.
pub fn text(view: View<'_>, width: Option<usize>) -> Styled {
    let filters = view.filters();
    let names: Vec<String> = filters.iter().map(|filter| visible(filter.name)).collect();
    let name_width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME_WIDTH);
    let digits = filters.len().to_string().len().max(2);
    let heads: Vec<String> = (1..)
        .zip(&names)
        .map(|(number, name)| format!("{number:>digits$} {}", fitted(name, name_width)))
        .collect();
    let margin = " ".repeat(digits + 1 + name_width);
    let per_block = (width.unwrap_or(0).max(WIDTH) - margin.len()) / (digits + 1);

    let mut text = Styled::default();
    for (first, columns) in (1..).step_by(per_block).zip(filters.chunks(per_block)) {
        let numbers: String =
            (first..).take(columns.len()).map(|number| format!(" {number:>digits$}")).collect();
        text.plain(&margin).toned(Tone::Heading, numbers).plain("\n");
        for (head, row) in heads.iter().zip(&filters) {
            text.plain(head);
            for column in columns {
                let (tone, mark) =
                    if facts::collides(view, row, column) { (Tone::Yes, "X") } else { (Tone::Faint, ".") };
                text.plain(" ".repeat(digits)).toned(tone, mark);
            }
            text.plain("\n");
        }
        text.plain("\n");
    }
    let hex_width = view.engine().hex(0).len().max("category".len());
    let numbers =
        |[category, mask, group]: [String; 3]| format!("  {category:<hex_width$} {mask:<hex_width$} {group}");
    text.plain(margin)
        .toned(Tone::Heading, numbers(["category", "mask", "group"].map(String::from)))
        .plain("\n");
    for (head, filter) in heads.iter().zip(&filters) {
        text.plain(format!("{head}{}\n", numbers(facts::numbers_of(view, filter.numbers))));
    }
    text.plain("\n");

    let mut notes = vec!["X collide, . no collision. A column has the number of its row.".to_owned()];
    for ((number, name), filter) in (1..).zip(&names).zip(&filters) {
        notes.extend((name.width() > name_width).then(|| format!("{number} is {name}.")));
        notes.extend(
            filter.is_state().then(|| format!("{number} is a state of {}.", view.name(filter.layer))),
        );
    }
    for note in notes.into_iter().chain(facts::notes(view)) {
        text.plain(textwrap::fill(&visible(&note), WIDTH) + "\n");
    }
    text
}

/// `name`, cut or padded to exactly `width` columns.
fn fitted(name: &str, width: usize) -> String {
    let cuts = name.char_indices().rev().map(|(end, _)| format!("{}…", &name[..end]));
    let shown =
        std::iter::once(name.to_owned()).chain(cuts).find(|shown| shown.width() <= width).unwrap_or_default();
    format!("{shown}{}", " ".repeat(width - shown.width()))
}
