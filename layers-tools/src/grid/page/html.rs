//! The page as one HTML file that needs no network. Users' text appears only as JSON data or as escaped
//! content.

use std::path::Path;

use layers_compiler::internal::Draft;
use layers_compiler::internal::prose::{escape_disruptive, visible};
use serde::Serialize;

use super::matrix::Matrix;
use crate::grid::{GameGrid, game_text, text};
use crate::styled::Styled;
use crate::template;

/// Each script comes after the scripts that it imports.
const VIEWER: [&str; 9] = [
    include_str!("web/dom.js"),
    include_str!("web/refill.js"),
    include_str!("web/view.js"),
    include_str!("web/table.js"),
    include_str!("web/inspector.js"),
    include_str!("web/grid.js"),
    include_str!("web/facts.js"),
    include_str!("web/print.js"),
    include_str!("web/viewer.js"),
];
const EDITOR: [&str; 10] = [
    include_str!("web/server.js"),
    include_str!("web/notices.js"),
    include_str!("web/changes.js"),
    include_str!("web/widgets.js"),
    include_str!("web/about.js"),
    include_str!("web/panels.js"),
    include_str!("web/controls.js"),
    include_str!("web/setup.js"),
    include_str!("web/reports.js"),
    include_str!("web/editor.js"),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Page {
    file: String,
    is_editor: bool,
    style: &'static str,
    script: String,
    /// The matrix as JSON. The editor does not use this field, because it gets the matrix from its server.
    data: String,
    /// The grid as text, for a browser that blocks scripts.
    plain_grid: String,
}

pub fn html(view: Draft<'_>) -> String {
    viewer(view.document().name(), &Matrix::of(view, None), text(view, None))
}

pub fn game_html(file: &str, grid: &GameGrid<'_>) -> String {
    viewer(file, &Matrix::of_game(grid), game_text(grid, None))
}

fn viewer(file: &str, matrix: &Matrix<'_>, plain_grid: Styled) -> String {
    let json = serde_json::to_string(matrix).expect("every key is a string");
    render(Page {
        data: escape_disruptive(&json).replace('<', "\\u003c"),
        plain_grid: plain_grid.0.into_iter().map(|(_, text)| text).collect(),
        ..page(file, false)
    })
}

pub fn editor_html(file: &str) -> String {
    render(page(file, true))
}

fn page(file: &str, is_editor: bool) -> Page {
    let modules = VIEWER.iter().chain(if is_editor { &EDITOR[..] } else { &[] });
    Page {
        // The folder is left out, so that the page does not depend on where it was generated.
        file: visible(&Path::new(file).file_name().unwrap_or_default().to_string_lossy()),
        is_editor,
        style: concat!(
            include_str!("web/page.css"),
            include_str!("web/board.css"),
            include_str!("web/layout.css")
        ),
        script: modules.map(|module| without_imports(module)).collect(),
        data: "null".to_owned(),
        plain_grid: String::new(),
    }
}

/// Removes the `import` lines of a module. The modules are joined into one script, so every imported name is
/// already in scope.
fn without_imports(module: &str) -> String {
    let mut pieces = module.split("\nimport ");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |kept, piece| kept + piece.split_once(';').map_or("", |(_, rest)| rest))
        .replace('\r', "")
}

fn render(page: Page) -> String {
    let mut environment = template::environment();
    environment.add_filter("text", |text: &str| {
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    });
    template::render(&environment, include_str!("web/page.html.jinja"), &page)
}
