//! What `layers edit` knows and decides. The server reads and writes the file, and tells this of it.

mod action;
mod history;
mod reply;
mod state;
mod warning;

pub use action::Request;
pub use history::{Contents, Planned, Session};
pub use reply::{Outcome, Reply};
pub use state::State;
