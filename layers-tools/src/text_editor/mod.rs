//! What a text editor asks, through the language server, about a place in a file. Places are bytes of the
//! document's text.

mod complete;
mod cursor;
mod hover;
mod names;

pub use complete::{Suggestion, Suggestions, complete};
pub use hover::{Spelling, hover};
pub use names::{Name, declarations, name_at};
