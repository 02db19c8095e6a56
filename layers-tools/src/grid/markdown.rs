//! The grid as Markdown.

use layers_compiler::internal::Draft;
use layers_compiler::internal::prose::markdown as escaped;

use super::facts::{self, Table};
use super::game::GameGrid;

pub fn markdown(view: Draft<'_>) -> String {
    let filters = view.filters();
    let name = |filter: &facts::Item<'_>| {
        if filter.is_state() { format!("*{}*", escaped(filter.name)) } else { escaped(filter.name) }
    };
    let mut text = String::from("# Collision matrix\n\n");
    text += &row(String::new(), filters.iter().map(name));
    text += &row("---".to_owned(), filters.iter().map(|_| ":-:".to_owned()));
    for f in filters.iter() {
        text += &row(name(f), filters.iter().map(|g| facts::mark(view.response(f, g)).to_owned()));
    }
    text += &format!("\n{}", facts::legend(view));
    text += if view.states().is_empty() { "\n\n" } else { " States are in italics.\n\n" };
    text.extend(facts::notes(view).iter().map(|note| format!("- {}\n", escaped(note))));
    text.extend(facts::tables(view).iter().map(table));
    text
}

pub fn game_markdown(grid: &GameGrid<'_>) -> String {
    let mut text = String::from("# Collision matrix\n\n");
    text += &row(String::new(), grid.columns().iter().map(|column| escaped(&column.name)));
    text += &row("---".to_owned(), grid.columns().iter().map(|_| ":-:".to_owned()));
    for own in &grid.rows {
        text += &row(
            escaped(&own.name),
            grid.columns().iter().map(|column| escaped(grid.cell(own, column).mark())),
        );
    }
    text += "\n";
    text.extend(grid.legend().iter().map(|line| format!("- {}\n", escaped(line))));
    text.extend(grid.notes().iter().map(|note| format!("- {note}\n")));
    text + &table(&grid.table())
}

fn table(table: &Table) -> String {
    let rule = " --- |".repeat(table.headings.len());
    let mut text = format!("\n## {}\n\n| {} |\n|{rule}\n", table.title, table.headings.join(" | "));
    for cells in &table.rows {
        text += &row(escaped(&cells[0]), cells[1..].iter().map(|cell| escaped(cell)));
    }
    text
}

fn row(head: String, cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", std::iter::once(head).chain(cells).collect::<Vec<_>>().join(" | "))
}
