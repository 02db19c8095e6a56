//! The tools as a library. What a command adds to them is tested in `layers-cli`.

mod declarations;
mod edit_runs;
mod edits;
mod fixes;
mod page;
mod session;
mod unasked;
mod ways_out;

const ARENA: &str = include_str!("../../../examples/arena/layers.toml");
