//! Turns the current settings of a game into a layer file with the same behaviour.
//!
//! Each importer makes a [`Setup`]. `write` writes the setup as TOML. `confirm` compiles that TOML and
//! compares the result with the input, before the user sees the file.

mod confirm;
mod filters;
mod pairs;
mod setup;
mod toml;
mod unity;
mod write;

pub use confirm::layer_file;
pub use filters::{Options, filters};
pub use setup::Setup;
pub use unity::{OverrideScan, Overrides, Physics, unity};
