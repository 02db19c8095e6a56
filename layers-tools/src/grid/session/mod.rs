//! The state and the decisions of `layers edit`. This module does no I/O: the server reads and writes the
//! file, and reports the results to the `Session`.

mod action;
mod check;
mod effects;
mod history;
mod intent;
mod planning;
mod question;
mod refusals;
mod reply;
mod setup;
mod state;
mod titles;
#[cfg(test)]
mod typescript;
mod ways_out;
mod words;

pub use action::Request;
pub use history::{Contents, Planned, Session};
pub use reply::{Outcome, Reply};
pub use state::State;
