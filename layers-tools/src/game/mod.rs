//! Everything that reads a game, and not a layer file.
//!
//! `recording`, `table` and `godot` each read one kind of source into [`Object`]s. For the first two, [`Sources`]
//! sorts the objects into the kinds of a [`Game`]. `conditions` says what the engine does with two objects, and `audit`,
//! `explain` and `diff` build on that. Nothing here edits a layer file.

// The model of a game.
mod actors;
mod bits;
mod model;
mod object;
mod pattern;
mod switches;

// The modules that fill the model.
pub mod godot;
pub(crate) mod names;
pub mod probes;
mod recording;
mod sources;
mod table;

// The modules that read the model.
pub mod audit;
pub mod conditions;
pub mod diff;
pub mod explain;

#[cfg(test)]
pub(crate) mod examples;

pub(crate) use actors::{Actor, actors};
pub(crate) use bits::{bits_named_by, bits_with_value, is_all_but_some, is_every_bit, single_bits};
pub use model::{Game, LostLines, ObjectKind, Origin};
pub(crate) use names::{TakenNames, as_name, free_name};
pub(crate) use object::without_number;
pub use object::{BodyType, Location, Object, Space};
pub use sources::Sources;
pub(crate) use table::holds_index;
