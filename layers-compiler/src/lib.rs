#![doc = include_str!("../README.md")]
// The items that lack docs are reachable only through `internal`.
#![allow(missing_docs)]
// A build script is clearer with its `main`.
#![allow(clippy::needless_doctest_main)]

// Data moves one way through these; docs/architecture.md has the order.
mod assign;
mod assignment;
mod bitset;
mod build_script;
mod check;
mod compile;
mod diagnostic;
mod emit;
mod encoding;
mod engine;
mod limits;
mod matrix;
mod model;
mod name;
mod output;
mod prose;
mod read;
mod resolve;
mod source;
mod verify;

pub use build_script::Build;
pub use compile::{Outcome, compile};
pub use diagnostic::Diagnostic;
pub use source::Source;
pub use verify::Compiled;

/// For `layers-macro` and `layers-cli`, which depend on an exact version. Anything here may change.
#[doc(hidden)]
pub mod internal {
    pub use crate::assignment::step;
    pub use crate::bitset::BitSet;
    pub use crate::compile::compile_with;
    pub use crate::diagnostic::{Code, Excerpt};
    pub use crate::emit::rust::tokens as rust_tokens;
    #[cfg(feature = "_schema")]
    pub use crate::emit::schema;
    pub use crate::matrix::precedence;
    pub use crate::output::{is_same_file, replace_file};
    pub use crate::source::{Span, open};

    macro_rules! modules {
        ($($module:ident: $($part:ident)::+),*) => {
            $(pub mod $module { pub use crate::$($part)::+::*; })*
        };
    }

    modules!(describe: emit::describe, encoding: encoding, engine: engine, limits: limits, model: model, name: name, prose: prose);
}
