//! Reads the physics nodes of a Godot 4 project without running Godot, and answers questions about those
//! nodes.
//!
//! `syntax` splits a file into sections. `settings`, `scene`, `script` and `import` each read one kind of
//! file, and `files` connects the files by path and `uid`. `instances` finds the final settings of each node,
//! and `changes` finds what may happen to the node during play. `project` runs those two steps. `conditions`
//! has Godot's rules, and `names` finds the nodes that a user asks about.

mod actors;
mod changes;
mod class;
mod code_lines;
mod conditions;
mod effects;
mod files;
mod import;
mod instances;
pub(crate) mod layers;
mod names;
mod node;
mod placements;
mod project;
mod property;
mod scene;
mod script;
mod settings;
mod syntax;
mod tile_data;
mod unmodelled;

pub use self::class::Role;
pub(crate) use self::code_lines::CodeLine;
pub(crate) use self::conditions::{Fault, Finding as PairFinding, Pair, Traits, judge};
pub use self::files::{File, Gap, Unread, is_wanted};
pub(crate) use self::import::import_makes_physics;
pub use self::node::{Change, NodeId, NodeLocation, PhysicsNode, Shapes};
pub(crate) use self::placements::Placement;
pub use self::project::Project;
pub use self::property::{Certainty, Effect, Property};
pub use self::settings::Settings;
