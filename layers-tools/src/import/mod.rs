//! Turns what a game has today into a layer file with the same behaviour.
//!
//! Each importer makes a [`game::Game`]. `write` spells it as TOML, and `confirm` compiles that and
//! compares it with the input before anyone sees it.

mod confirm;
mod filters;
mod game;
mod unity;
mod write;

pub use confirm::layer_file;
pub use filters::{TableOptions, filters};
pub use game::{Game, Remark};
pub use unity::{OverrideScan, Overrides, Physics, unity};
