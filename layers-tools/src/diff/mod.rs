//! What an edit changes. The JSON format is [`Changes`] itself.

mod changes;
mod entry;
mod human;
mod markdown;
mod pairs;
mod rename;
mod sections;

pub use changes::Changes;
pub use human::human;
pub use markdown::markdown;
pub(crate) use sections::{NUMBERS_WARNING, moved_number, sections};
