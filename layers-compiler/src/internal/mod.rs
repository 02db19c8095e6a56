//! Everything that the other crates of this workspace may use. They depend on an exact version, so any item
//! may change.

// The compiler makes no machine code for an item that nothing can reach. So a game pays only for these few items.
pub use crate::base::diagnostic::{Problem, Severity, Warnings};
pub use crate::base::files::read_document;
pub use crate::emit::rust::{Options as RustOptions, tokens as rust_tokens};
pub use crate::pipeline::{Run, run};

#[cfg(feature = "_tools")]
mod tools;
#[cfg(feature = "_tools")]
pub use self::tools::*;
