#![doc = include_str!("../README.md")]
// The items that lack docs are reachable only through `internal`.
#![allow(missing_docs)]
// A build script is clearer with its `main`.
#![allow(clippy::needless_doctest_main)]

mod base;

// The stages. Each imports only `base` and those above it.
#[path = "1_read/mod.rs"]
mod read;

#[path = "2_resolve/mod.rs"]
mod resolve;

#[path = "3_matrix/mod.rs"]
mod matrix;

#[path = "4_check/mod.rs"]
mod check;

#[path = "5_assign/mod.rs"]
mod assign;

#[path = "6_verify/mod.rs"]
mod verify;

#[path = "7_emit/mod.rs"]
mod emit;

mod api;
mod pipeline;

#[doc(hidden)]
pub mod internal;

pub use api::{Build, Diagnostic, Outcome, Source, compile};
pub use verify::Compiled;
