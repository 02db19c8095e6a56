//! Stage seven: a [`Compiled`](crate::Compiled) result becomes text.
//!
//! C and TypeScript are written by `layers-cli`, so that a Rust game's build does not compile them.

pub mod describe;
#[cfg(feature = "json")]
mod json;
pub(crate) mod rust;
#[cfg(feature = "_schema")]
pub mod schema;
