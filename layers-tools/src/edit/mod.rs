//! Changes to a layer file's text. Each compiles its own result, and gives none unless exactly what
//! was asked has changed. Every other byte stays.

mod add;
mod changes;
mod fix;
mod lists;
mod lost_partners;
mod names;
mod pin;
mod proof;
mod properties;
mod quick_fixes;
mod remove;
mod rename;
mod reorder;
mod set;
mod teams;
mod text;

pub use add::add;
pub use fix::fix;
pub use names::Kind;
pub(crate) use names::declared_layers;
pub use pin::pin;
pub use proof::{BROKEN, Edited, Original};
pub use properties::{describe, mark_sensor, set_member};
pub use quick_fixes::{QuickFix, quick_fixes};
pub use remove::remove;
pub use rename::rename;
pub use reorder::reorder;
pub use set::set;
pub use teams::Teams;
pub(crate) use text::quoted_like;
