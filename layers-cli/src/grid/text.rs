//! The grid for a terminal. Columns are numbered, since names would not fit above them.

use layers_compiler::Compiled;
use layers_compiler::internal::prose::visible;
use unicode_width::UnicodeWidthStr;

use super::facts;
use crate::console::{BOLD, DIM, GREEN, Look};

const WIDTH: usize = 80;
/// Leaves room for 16 columns, and for two 64-bit numbers and a group index.
const NAME_WIDTH: usize = 24;

pub fn text(compiled: &Compiled, look: Look) -> String {
    let model = compiled.model();
    let filters: Vec<usize> = (0..model.filter_count()).collect();
    let names: Vec<String> = filters.iter().map(|&filter| visible(model.name(filter))).collect();
    let name_width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME_WIDTH);
    let digits = filters.len().to_string().len().max(2);
    let heads: Vec<String> =
        filters.iter().map(|&f| format!("{:>digits$} {}", f + 1, fitted(&names[f], name_width))).collect();
    let margin = " ".repeat(digits + 1 + name_width);
    let per_block = (look.width.unwrap_or(0).max(WIDTH) - margin.len()) / (digits + 1);

    let mut lines = Vec::new();
    for columns in filters.chunks(per_block) {
        let numbers: String = columns.iter().map(|column| format!(" {:>digits$}", column + 1)).collect();
        lines.push(format!("{margin}{}", look.paint(BOLD, &numbers)));
        for &row in &filters {
            let mark = |&column: &usize| {
                if facts::collides(compiled, row, column) {
                    look.paint(GREEN, "X")
                } else {
                    look.paint(DIM, ".")
                }
            };
            let cells: String = columns.iter().map(|column| " ".repeat(digits) + &mark(column)).collect();
            lines.push(format!("{}{cells}", heads[row]));
        }
        lines.push(String::new());
    }
    let hex_width = model.settings.engine.hex(0).len().max("category".len());
    let numbers =
        |[category, mask, group]: [String; 3]| format!("  {category:<hex_width$} {mask:<hex_width$} {group}");
    lines.push(margin + &look.paint(BOLD, &numbers(["category", "mask", "group"].map(String::from))));
    lines.extend(
        filters.iter().map(|&filter| heads[filter].clone() + &numbers(facts::numbers_of(compiled, filter))),
    );
    lines.push(String::new());

    let mut notes = vec!["X collide, . no collision. A column has the number of its row.".to_owned()];
    for &filter in &filters {
        let cut =
            (names[filter].width() > name_width).then(|| format!("{} is {}.", filter + 1, names[filter]));
        let state =
            model.state(filter).map(|state| format!("{} is a state of {}.", filter + 1, names[state.layer]));
        notes.extend(cut.into_iter().chain(state));
    }
    notes.extend(facts::notes(compiled));
    lines.extend(notes.iter().map(|note| textwrap::fill(&visible(note), WIDTH)));
    lines.join("\n") + "\n"
}

/// `name`, cut or padded to exactly `width` columns.
fn fitted(name: &str, width: usize) -> String {
    let cuts = name.char_indices().rev().map(|(end, _)| format!("{}…", &name[..end]));
    let shown =
        std::iter::once(name.to_owned()).chain(cuts).find(|shown| shown.width() <= width).unwrap_or_default();
    format!("{shown}{}", " ".repeat(width - shown.width()))
}
