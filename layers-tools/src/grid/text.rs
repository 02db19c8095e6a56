//! The grid for a terminal. Columns are numbered, since names would not fit above them.

use layers_compiler::internal::prose::visible;
use layers_compiler::internal::{Draft, Response};
use unicode_width::UnicodeWidthStr;

use super::facts::{self, Item};
use crate::styled::{Styled, Tone};

const WIDTH: usize = 80;
/// Leaves room for 16 columns, and for two 64-bit numbers and a group index.
const NAME_WIDTH: usize = 24;

/// `terminal` is its width. A file or a pipe gets each row on one line.
pub fn text(view: Draft<'_>, terminal: Option<usize>) -> Styled {
    let filters = view.filters();
    let names: Vec<String> = filters.iter().map(|filter| visible(filter.name)).collect();
    let name_width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME_WIDTH);
    let digits = filters.len().to_string().len().max(2);
    let heads =
        (1..).zip(&names).map(|(number, name)| format!("{number:>digits$} {}", fitted(name, name_width)));
    let margin = " ".repeat(digits + 1 + name_width);
    let mut grid =
        Grid { view, filters: &filters, heads: heads.collect(), margin, digits, text: Styled::default() };
    grid.cells(terminal);
    if view.numbered().is_some() {
        grid.numbers();
    }
    grid.section("Queries", queries(view));
    grid.section("Groups", groups(view));

    let mut notes = vec![facts::legend(view) + " A column has the number of its row."];
    for ((number, name), filter) in (1..).zip(&names).zip(&filters) {
        notes.extend((name.width() > name_width).then(|| format!("{number} is {name}.")));
        let layer = view.filter(filter.layer);
        match filter.copy.zip(layer.copy).filter(|_| filter.is_state()) {
            Some((state, layer)) => {
                notes.push(format!("Each team's {} is a state of its {}.", state.of, layer.of))
            }
            None => {
                notes.extend(filter.is_state().then(|| format!("{number} is a state of {}.", layer.name)))
            }
        }
    }
    notes.dedup();
    for note in notes.into_iter().chain(facts::notes(view)) {
        grid.text.plain(textwrap::fill(&visible(&note), WIDTH) + "\n");
    }
    grid.text
}

struct Grid<'g> {
    view: Draft<'g>,
    filters: &'g [Item<'g>],
    heads: Vec<String>,
    /// As wide as a head.
    margin: String,
    digits: usize,
    text: Styled,
}

impl Grid<'_> {
    fn cells(&mut self, terminal: Option<usize>) {
        let Self { view, filters, digits, .. } = *self;
        let room = terminal.map_or(usize::MAX, |width| width.saturating_sub(self.margin.len()));
        // Where the numbers do not fit side by side, each is written downwards.
        let shown = if filters.len() * (digits + 1) <= room { digits } else { 1 };
        let per_block = (room / (shown + 1)).clamp(1, filters.len());
        for (first, columns) in (1..).step_by(per_block).zip(filters.chunks(per_block)) {
            for start in (0..digits).step_by(shown) {
                let part =
                    |number: usize| format!(" {}", &format!("{number:>digits$}")[start..start + shown]);
                let numbers: String = (first..first + columns.len()).map(part).collect();
                self.text.plain(&self.margin).toned(Tone::Heading, numbers).plain("\n");
            }
            for (head, row) in self.heads.iter().zip(filters) {
                self.text.plain(head);
                for column in columns {
                    let verdict = view.response(row, column);
                    let tone = if verdict == Response::Ignore { Tone::Faint } else { Tone::of(verdict) };
                    self.text.plain(" ".repeat(shown)).toned(tone, facts::mark(verdict));
                }
                self.text.plain("\n");
            }
            self.text.plain("\n");
        }
    }

    fn numbers(&mut self) {
        let width = self.view.engine().hex(0).len().max("category".len());
        let line =
            |[category, mask, group]: [String; 3]| format!("  {category:<width$} {mask:<width$} {group}");
        self.text
            .plain(&self.margin)
            .toned(Tone::Heading, line(["category", "mask", "group"].map(String::from)))
            .plain("\n");
        for (head, filter) in self.heads.iter().zip(self.filters) {
            self.text.plain(format!("{head}{}\n", line(facts::numbers_of(self.view, filter.numbers))));
        }
        self.text.plain("\n");
    }

    fn section(&mut self, title: &str, lines: Vec<String>) {
        if lines.is_empty() {
            return;
        }
        self.text.toned(Tone::Heading, title).plain("\n");
        let options = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("    ");
        for line in lines {
            self.text.plain(textwrap::fill(&visible(&line), &options) + "\n");
        }
        self.text.plain("\n");
    }
}

fn queries(view: Draft<'_>) -> Vec<String> {
    let lines = view.queries().into_iter().map(|query| {
        let mask = query.numbers.map(|numbers| format!(" (mask {})", view.engine().hex(numbers.mask)));
        format!("{}{} hits {}.", query.name, mask.unwrap_or_default(), facts::hits(view, &query))
    });
    lines.collect()
}

fn groups(view: Draft<'_>) -> Vec<String> {
    let lines = view.groups().into_iter().map(|group| {
        let index = group.numbers.map(|_| format!(" (index {})", facts::indexes(&group)));
        let who = match group.members.is_empty() {
            true => "that game code gives the same index".to_owned(),
            false => format!("of {}", view.in_words(group.members, None, str::to_owned)),
        };
        format!("{}{}: shapes {who} {} collide.", group.name, index.unwrap_or_default(), group.rule.word())
    });
    lines.collect()
}

/// `name`, cut or padded to exactly `width` columns.
fn fitted(name: &str, width: usize) -> String {
    let cuts = name.char_indices().rev().map(|(end, _)| format!("{}…", &name[..end]));
    let shown =
        std::iter::once(name.to_owned()).chain(cuts).find(|shown| shown.width() <= width).unwrap_or_default();
    format!("{shown}{}", " ".repeat(width - shown.width()))
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::{Document, Warnings, run};

    #[test]
    fn a_narrow_terminal_gets_narrow_columns_before_it_gets_blocks() {
        let names: Vec<String> = (0..32).map(|n| format!("layer_{n}")).collect();
        let file = format!("engine = \"matter\"\nlayers = {names:?}\npairs.collide.\"*\" = \"*\"");
        let run = run(&Document::new("", file.as_bytes()), Warnings::Pass);
        let marks_in_first_row = |width: usize| {
            let text: String =
                super::text(run.draft().unwrap(), Some(width)).0.into_iter().map(|part| part.1).collect();
            let row = text.lines().find(|line| line.contains("layer_0")).unwrap();
            assert!(row.len() <= width);
            row.matches('X').count()
        };
        assert_eq!([120, 80, 50].map(marks_in_first_row), [32, 32, 19]);
    }
}
