//! Shows the pairs as a grid: as text, as Markdown and as a web page. `session` lets the page edit the file.
//!
//! If a layer file has numbers, every cell is computed from those numbers. A recording or a table has a grid
//! too.

mod facts;
mod game;
mod markdown;
pub mod page;
pub mod session;
mod text;
mod text_cells;

pub use game::GameGrid;
pub use markdown::{game_markdown, markdown};
pub use text::{game_text, text};
