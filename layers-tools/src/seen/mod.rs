//! The shapes and queries that a game has, from a recording or from a table. The audit and the import read this.

mod model;
mod names;
mod places;
mod recording;
mod sources;
mod table;

pub use model::{Body, Kind, Origin, Place, Seen, Sighting, What};
pub(crate) use model::{is_all_but_some, is_every_bit};
pub(crate) use names::free_name;
pub use sources::Sources;
pub(crate) use table::holds_index;
