//! The matrix as a grid, one format a file. Every cell comes from the emitted numbers, if there are any.

pub(crate) mod facts;
mod markdown;
mod text;

pub use markdown::markdown;
pub use text::text;
