//! The matrix as a grid, one format a file. Every cell comes from the emitted numbers, if there are any.

mod facts;
mod html;
mod markdown;
mod text;

pub use html::html;
pub use markdown::markdown;
pub use text::text;
