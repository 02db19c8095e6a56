#![doc = include_str!("../README.md")]
// The items that lack docs are reachable only through `internal`.
#![allow(missing_docs)]
// Without this feature, the items that only the tools use cannot be reached. The tools' build still finds dead code.
#![cfg_attr(not(feature = "_tools"), allow(dead_code, unused_imports, unused_macros))]
// A build script is clearer with its `main`.
#![allow(clippy::needless_doctest_main)]

// Each module imports only the modules above it. The empty lines keep rustfmt from sorting the modules.
mod base;

mod read;

mod declare;

mod teams;

mod resolve;

mod matrix;

mod check;

mod assign;

mod verify;

mod view;

mod emit;

mod pipeline;

mod api;

#[cfg(feature = "_tools")]
mod tooling;

#[doc(hidden)]
pub mod internal;

pub use api::{Build, Diagnostic, Outcome, Source, compile};
pub use verify::Compiled;
