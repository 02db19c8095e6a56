//! The code of the `layers` command. This is a library only so that fuzzers can reach its readers. It has no
//! public interface: use `layers-compiler` from Rust.

#![allow(missing_docs)]

mod console;
mod failure;
mod lock;
mod parallel;
mod replace;

mod constants;
mod files;
mod git;
mod godot_project;
mod godot_versions;
mod input;
mod layer_file;
mod output;
mod search;
mod unity_project;
mod watch;

mod baseline;
mod report;

mod lsp;
mod serve;

mod commands;
mod fuzz;

#[doc(hidden)]
pub use commands::run;
#[doc(hidden)]
pub use fuzz::{editor, edits, filter_table, godot, layer_file, raw_filter, recording, unity_assets};
