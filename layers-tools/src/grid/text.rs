//! The grid for a terminal.

use layers_compiler::internal::prose::visible;
use layers_compiler::internal::{Draft, Response};

use super::facts::{self, Item};
use super::game::GameGrid;
use super::text_cells::Heads;
use crate::styled::{Styled, Tone};

const WIDTH: usize = 80;

/// `terminal` is the width of the terminal. For a file or a pipe it is `None`, and each row is one line.
pub fn text(view: Draft<'_>, terminal: Option<usize>) -> Styled {
    let filters = view.filters();
    let heads = Heads::of(filters.iter().map(|filter| filter.name));
    let text = heads.cells(filters.len(), terminal, |row, column| {
        let response = view.response(&filters[row], &filters[column]);
        (tone(response), facts::mark(response))
    });
    let mut grid = Grid { view, filters: &filters, heads: &heads, text };
    if view.numbered().is_some() {
        grid.numbers();
    }
    grid.section("Queries", queries(view));
    grid.section("Groups", groups(view));

    let mut notes = vec![facts::legend(view) + " Each column has the same number as its row."];
    for (number, filter) in (1..).zip(&filters) {
        if heads.cuts(filter.name) {
            notes.push(format!("{number} is {}.", filter.name));
        }
        let layer = view.filter(filter.layer);
        if !filter.is_state() {
            continue;
        }
        match filter.copy.zip(layer.copy) {
            Some((state, layer)) => {
                notes.push(format!("Each team's {} is a state of its {}.", state.of, layer.of))
            }
            None => notes.push(format!("{number} is a state of {}.", layer.name)),
        }
    }
    notes.dedup();
    for note in notes.into_iter().chain(facts::notes(view)) {
        grid.text.plain(textwrap::fill(&visible(&note), WIDTH) + "\n");
    }
    grid.text
}

pub fn game_text(grid: &GameGrid<'_>, terminal: Option<usize>) -> Styled {
    let heads = Heads::of(grid.rows.iter().map(|row| row.name.as_str()));
    let mut text = heads.cells(grid.column_count, terminal, |row, column| {
        let cell = grid.cell(&grid.rows[row], &grid.rows[column]);
        (cell.flag.map_or(tone(cell.verdict.response()), |_| Tone::No), cell.mark())
    });
    for (head, cells) in heads.rows.iter().zip(grid.table().rows) {
        let [name, category, mask, settings, place] = &cells[..] else { continue };
        let full_name = if heads.cuts(name) { format!("{name}: ") } else { String::new() };
        let parts = [&format!("category {category}"), &format!("mask {mask}"), settings, place];
        let parts: Vec<&str> =
            parts.into_iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        text.plain(format!("{head}  {}\n", visible(&(full_name + &parts.join(", ")))));
    }
    text.plain("\nEach column has the same number as its row.\n");
    for note in grid.legend().into_iter().chain(grid.notes()) {
        text.plain(note + "\n");
    }
    text
}

fn tone(response: Response) -> Tone {
    if response == Response::Ignore { Tone::Faint } else { Tone::of(response) }
}

struct Grid<'g> {
    view: Draft<'g>,
    filters: &'g [Item<'g>],
    heads: &'g Heads,
    text: Styled,
}

impl Grid<'_> {
    fn numbers(&mut self) {
        let width = self.view.engine().hex(0).len().max("category".len());
        let line =
            |[category, mask, group]: [String; 3]| format!("  {category:<width$} {mask:<width$} {group}");
        self.text
            .plain(&self.heads.margin)
            .toned(Tone::Heading, line(["category", "mask", "group"].map(String::from)))
            .plain("\n");
        for (head, filter) in self.heads.rows.iter().zip(self.filters) {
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
            true => "that get the same index from game code".to_owned(),
            false => format!("of {}", view.in_words(group.members, None, str::to_owned)),
        };
        format!("{}{}: shapes {who} {} collide.", group.name, index.unwrap_or_default(), group.rule.word())
    });
    lines.collect()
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
