//! The matrix as a grid: as text, as Markdown and as a page, and the session that edits through the page.
//!
//! Every cell comes from the emitted numbers, if there are any.

mod facts;
mod markdown;
pub mod page;
pub mod session;
mod text;

pub use markdown::markdown;
pub use text::text;
