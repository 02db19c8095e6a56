//! The web page that both `layers matrix` and `layers edit` use. Rust prepares the data, and the scripts in
//! `web` draw the data.

mod answers;
mod boards;
mod html;
mod matrix;
mod sentences;

pub(crate) use answers::{Line, lines};
pub use html::{editor_html, game_html, html};
pub(crate) use matrix::Matrix;
