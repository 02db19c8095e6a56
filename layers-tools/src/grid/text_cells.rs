//! The cells of a grid in a terminal. Columns are numbered, since names would not fit above them.

use layers_compiler::internal::prose::visible;
use unicode_width::UnicodeWidthStr;

use crate::styled::{Styled, Tone};

/// Leaves room for 16 columns, and for two 64-bit numbers and a group index.
const NAME_WIDTH: usize = 24;

pub struct Heads {
    /// The number and the name of each row, padded to the same width.
    pub rows: Vec<String>,
    /// Spaces, as wide as the heading of a row.
    pub margin: String,
    name_width: usize,
    digits: usize,
}

impl Heads {
    pub fn of<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        let names: Vec<String> = names.map(visible).collect();
        let name_width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME_WIDTH);
        let digits = names.len().to_string().len().max(2);
        let rows =
            (1..).zip(&names).map(|(number, name)| format!("{number:>digits$} {}", fitted(name, name_width)));
        Self { rows: rows.collect(), margin: " ".repeat(digits + 1 + name_width), name_width, digits }
    }

    pub fn cuts(&self, name: &str) -> bool {
        visible(name).width() > self.name_width
    }

    /// `terminal` is the width of the terminal. `mark` gives the cell for a row and a column.
    pub fn cells(
        &self,
        column_count: usize,
        terminal: Option<usize>,
        mark: impl Fn(usize, usize) -> (Tone, &'static str),
    ) -> Styled {
        let digits = self.digits;
        let room = terminal.map_or(usize::MAX, |width| width.saturating_sub(self.margin.len()));
        // If the column numbers do not fit side by side, the digits of each number are written from top to
        // bottom.
        let shown = if column_count * (digits + 1) <= room { digits } else { 1 };
        let per_block = (room / (shown + 1)).min(column_count).max(1);
        let mut text = Styled::default();
        for first in (0..column_count).step_by(per_block) {
            let columns = first..column_count.min(first + per_block);
            for start in (0..digits).step_by(shown) {
                let part =
                    |column: usize| format!(" {}", &format!("{:>digits$}", column + 1)[start..start + shown]);
                text.plain(&self.margin)
                    .toned(Tone::Heading, columns.clone().map(part).collect::<String>())
                    .plain("\n");
            }
            for (row, head) in self.rows.iter().enumerate() {
                text.plain(head);
                for (tone, mark) in columns.clone().map(|column| mark(row, column)) {
                    text.plain(" ".repeat(shown)).toned(tone, mark);
                }
                text.plain("\n");
            }
            text.plain("\n");
        }
        text
    }
}

/// `name`, cut or padded to exactly `width` columns.
fn fitted(name: &str, width: usize) -> String {
    let cuts = name.char_indices().rev().map(|(end, _)| format!("{}…", &name[..end]));
    let shown =
        std::iter::once(name.to_owned()).chain(cuts).find(|shown| shown.width() <= width).unwrap_or_default();
    format!("{shown}{}", " ".repeat(width - shown.width()))
}
