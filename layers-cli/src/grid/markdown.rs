//! The grid for a wiki.

use layers_compiler::Compiled;
use layers_compiler::internal::prose::markdown as escaped;

use super::facts;

pub fn markdown(compiled: &Compiled) -> String {
    let model = compiled.model();
    let filters = 0..model.filter_count();
    let name = |filter: usize| match model.state(filter) {
        Some(state) => format!("*{}*", escaped(&state.declared.name)),
        None => escaped(model.name(filter)),
    };
    let mut text = String::from("# Collision matrix\n\n");
    text += &row(String::new(), filters.clone().map(name));
    text += &row("---".to_owned(), filters.clone().map(|_| ":-:".to_owned()));
    for f in filters.clone() {
        text += &row(
            name(f),
            filters.clone().map(|g| if facts::collides(compiled, f, g) { "X" } else { "." }.to_owned()),
        );
    }
    text += "\nX collide, . no collision.";
    text += if model.states.is_empty() { "\n\n" } else { " States are in italics.\n\n" };
    text.extend(facts::notes(compiled).iter().map(|note| format!("- {}\n", escaped(note))));
    for table in facts::tables(compiled) {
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
