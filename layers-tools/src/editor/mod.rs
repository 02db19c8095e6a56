//! What `layers edit` knows and decides. The server reads and writes the file, and tells this of it.

mod action;
mod session;
mod snapshot;
mod state;
mod warning;

pub use action::Request;
pub use session::{Change, Contents, Halt, Session};
pub use snapshot::Snapshot;
