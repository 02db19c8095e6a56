#![doc = include_str!("../README.md")]
// The items that lack docs are reachable only through `internal`.
#![allow(missing_docs)]
// A build script is clearer with its `main`.
#![allow(clippy::needless_doctest_main)]

mod base;

// The stages. Each imports only `base` and those above it.
#[path = "1_read/mod.rs"]
mod read;

#[path = "2_declare/mod.rs"]
mod declare;

#[path = "3_teams/mod.rs"]
mod teams;

#[path = "4_resolve/mod.rs"]
mod resolve;

#[path = "5_matrix/mod.rs"]
mod matrix;

#[path = "6_check/mod.rs"]
mod check;

#[path = "7_assign/mod.rs"]
mod assign;

#[path = "8_verify/mod.rs"]
mod verify;

#[path = "9_emit/mod.rs"]
mod emit;

mod api;
mod pipeline;

#[doc(hidden)]
pub mod internal;

pub use api::{Build, Diagnostic, Outcome, Source, compile};
pub use verify::Compiled;
