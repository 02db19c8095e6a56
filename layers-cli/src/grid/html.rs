//! The grid as one page that needs no network. Users' text is only ever element content.

use std::collections::HashMap;

use layers_compiler::Compiled;
use layers_compiler::internal::Excerpt;
use layers_compiler::internal::prose::visible;

use super::facts::{self, Table};
use crate::explain::reason::{self, Reason};

pub fn html(compiled: &Compiled) -> String {
    let (grid, reasons) = grid(compiled);
    let notes: String =
        facts::notes(compiled).iter().map(|note| format!("<li>{}</li>\n", escaped(note))).collect();
    let tables: String = facts::tables(compiled).iter().map(table).collect();
    format!(
        include_str!("page.html.in"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        grid = grid,
        reasons = reasons,
        notes = notes,
        tables = tables,
    )
}

fn escaped(text: &str) -> String {
    visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The table, and the reasons that its cells point to by number. Thousands of cells share a few.
fn grid(compiled: &Compiled) -> (String, String) {
    let model = compiled.model();
    let filters = 0..model.filter_count();
    let head = |scope: &str, filter: usize| {
        let class = if model.state(filter).is_some() { " class=\"state\"" } else { "" };
        format!("<th scope=\"{scope}\"{class}><span>{}</span></th>", escaped(model.name(filter)))
    };
    let columns: String = filters.clone().map(|filter| head("col", filter)).collect();
    let mut grid = format!("<thead><tr><td></td>{columns}</tr></thead>\n<tbody>\n");
    let (mut numbered, mut reasons) = (HashMap::new(), String::new());
    for f in filters.clone() {
        grid += &format!("<tr>{}", head("row", f));
        for g in filters.clone() {
            let reason = reason::between(compiled, f, g);
            let next = numbered.len();
            let number = *numbered
                .entry((reason.span.map(|span| span.start), reason.sentence.clone()))
                .or_insert(next);
            if number == next {
                reasons += &format!("<div id=\"why-{number}\">{}</div>\n", why(compiled, &reason));
            }
            let (class, mark) =
                if facts::collides(compiled, f, g) { (" class=\"hit\"", "●") } else { ("", "·") };
            grid += &format!("<td{class} data-why=\"{number}\">{mark}</td>");
        }
        grid += "</tr>\n";
    }
    (grid + "</tbody>", reasons)
}

fn why(compiled: &Compiled, reason: &Reason) -> String {
    let mut html = format!("<p>{}</p>", escaped(&reason.sentence));
    if let Some(span) = reason.span {
        let excerpt = Excerpt::new(compiled.source(), vec![(span, String::new())]);
        for label in &excerpt.labels {
            let [before, marked, after] = excerpt.parts(label).map(escaped);
            html += &format!("<p>Line {}: <code>{before}<mark>{marked}</mark>{after}</code></p>", label.line);
        }
    }
    html
}

fn table(table: &Table) -> String {
    let headings: String =
        table.headings.iter().map(|heading| format!("<th scope=\"col\">{heading}</th>")).collect();
    let row = |cells: &Vec<String>| {
        let rest: String = cells[1..].iter().map(|cell| format!("<td>{}</td>", escaped(cell))).collect();
        format!("<tr><th scope=\"row\">{}</th>{rest}</tr>\n", escaped(&cells[0]))
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "<h2>{}</h2>\n<div class=\"facts\"><table>\n<thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n",
        table.title
    )
}
