//! Reads a Godot 4 project, with no Godot, into the physics objects of its scenes.
//!
//! `syntax` splits a file into sections. `settings`, `scene` and `script` each keep what matters of one file,
//! and `files` joins those by path and `uid`. `instances` finds what each node ends up with, `changes` what may
//! then happen to it in play, and `project` runs both.

mod changes;
mod class;
mod files;
mod instances;
mod object;
mod project;
mod scene;
mod script;
mod settings;
mod syntax;

pub use self::class::{Role, Space};
pub use self::files::{File, Gap, Unread, is_wanted};
pub use self::object::{Object, Spot};
pub use self::project::Project;
pub use self::script::Property;
pub use self::settings::Settings;
