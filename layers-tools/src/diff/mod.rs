//! What an edit changes.
//!
//! `comparison`, `phrase` and `report` serve every kind of input. The other modules compare two layer files, and
//! `game::diff` compares two games.

mod changes;
mod comparison;
mod entry;
mod pairs;
mod phrase;
mod rename;
mod report;
mod sections;
mod stored_numbers;
mod unfiltered;

pub use changes::Changes;
pub use comparison::{Comparison, Differences, Forbidden, Found, Outcome, Unchecked};
pub use phrase::{Phrase, Style};
pub use report::{Line, Section};
pub(crate) use sections::{NUMBERS_WARNING, moved_number, sections};
