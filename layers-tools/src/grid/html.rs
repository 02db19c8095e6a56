//! The grid as one page that needs no network. Users' text is only ever element content.

use std::collections::HashMap;

use layers_compiler::internal::Draft;
use layers_compiler::internal::prose::visible;
use serde::Serialize;

use super::facts::{self, Table};
use crate::explain::reason::{self, Reason};
use crate::template;
use crate::verdict::Verdict;

#[derive(Serialize)]
struct Page<'a> {
    style: &'static str,
    script: &'static str,
    has_overlaps: bool,
    rows: Vec<Row<'a>>,
    /// Cells point to these by position. Thousands of cells share a few.
    reasons: Vec<Why>,
    notes: Vec<String>,
    tables: Vec<Table>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    is_state: bool,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    verdict: Verdict,
    why: usize,
}

#[derive(Serialize)]
struct Why {
    sentence: String,
    /// Each with its number, and the text before, in and after the mark.
    lines: Vec<(usize, [String; 3])>,
}

pub fn html(view: Draft<'_>) -> String {
    let filters = view.filters();
    let (mut positions, mut reasons, mut rows) = (HashMap::new(), Vec::new(), Vec::new());
    for f in &filters {
        let cells = filters.iter().map(|g| {
            let position = positions.entry(reason::between(view, f.id, g.id)).or_insert_with_key(|reason| {
                reasons.push(why(view, reason));
                reasons.len() - 1
            });
            Cell { verdict: Verdict::between(view, f, g), why: *position }
        });
        rows.push(Row { name: f.name, is_state: f.is_state(), cells: cells.collect() });
    }
    let (style, script) = (include_str!("page.css"), include_str!("page.js"));
    let page = Page {
        style,
        script,
        has_overlaps: facts::has_overlaps(view),
        rows,
        reasons,
        notes: facts::notes(view),
        tables: facts::tables(view),
    };
    let mut environment = template::environment();
    environment.add_filter("text", escaped);
    template::render(&environment, include_str!("page.html.jinja"), &page)
}

fn escaped(text: &str) -> String {
    visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn why(view: Draft<'_>, reason: &Reason) -> Why {
    let excerpt = reason.excerpt(view.document());
    let lines = excerpt.labels.iter().map(|label| (label.line, excerpt.parts(label).map(String::from)));
    Why { sentence: reason.sentence.clone(), lines: lines.collect() }
}
