//! The grid for a wiki.

use layers_compiler::internal::Draft;
use layers_compiler::internal::prose::markdown as escaped;

use super::facts;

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
    for table in facts::tables(view) {
        text += &format!(
            "\n## {}\n\n| {} |\n|{}\n",
            table.title,
            table.headings.join(" | "),
            " --- |".repeat(table.headings.len())
        );
        text.extend(
            table
                .rows
                .iter()
                .map(|cells| row(escaped(&cells[0]), cells[1..].iter().map(|cell| escaped(cell)))),
        );
    }
    text
}

fn row(head: String, cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", std::iter::once(head).chain(cells).collect::<Vec<_>>().join(" | "))
}
