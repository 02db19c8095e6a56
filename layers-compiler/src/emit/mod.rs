//! Turns a [`Compiled`](crate::Compiled) result into text.
//!
//! Other languages are written by `layers-tools`, so that a Rust game's build does not compile them.

pub mod describe;
#[cfg(feature = "json")]
pub(crate) mod json;
pub(crate) mod rust;
