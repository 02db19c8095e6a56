//! Changes to a layer file's text. Each compiles its own result, and gives none unless exactly what
//! was asked has changed. Every other byte stays.

mod fix;
mod mends;
mod names;
mod outline;
mod pin;
mod proof;
mod remove;
mod rename;
mod set;
mod text;

pub use fix::fix;
pub use mends::mends;
pub use names::Kind;
pub use pin::pin;
pub use proof::{BROKEN, Edited, Original};
pub use remove::remove;
pub use rename::rename;
pub use set::{Response, set};
pub(crate) use text::quoted_like;
