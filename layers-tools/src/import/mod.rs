//! Turns what a game has today into a layer file with the same behaviour.
//!
//! Each importer makes a [`game::Game`]. `write` spells it as TOML, and `confirm` compiles that and
//! compares it with the input before anyone sees it.

mod confirm;
mod filters;
mod game;
mod pairs;
mod toml;
mod unity;
mod write;

pub use confirm::layer_file;
pub use filters::{Options, filters};
pub use game::Game;
pub use unity::{OverrideScan, Overrides, Physics, unity};
