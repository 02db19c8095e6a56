//! Everything that the other crates of this workspace may use. They depend on an exact version, so any item
//! may change.

// Running the stages.
pub use crate::matrix::Analysis;
pub use crate::pipeline::{FrontHalf, Run, run};

// Reading their result.
pub use crate::base::bitset::{BitSet, FilterSet, LayerSet};
pub use crate::base::id::{FilterId, Id, LayerId, QueryId};
pub use crate::base::response::Response;
pub use crate::resolve::symbols::{Role, Symbol};
pub use crate::view::{CopyItem, Draft, Family, FilterItem, GroupItem, Indexes, QueryItem, SetItem, View};

// Findings.
pub use crate::__codes as codes;
pub use crate::base::diagnostic::{
    Code, Excerpt, Fix, Problem, Problems, Record, Severity, Subject, Warnings,
};

// Engines.
pub use crate::base::engine::{
    BOX2D_2, BodyRule, Conditions, DEFAULT_ENGINE, ENGINES, Engine, EventRule, Filter, FilterField,
    GroupRule, Groups, MissingTest, OneNumber, Overlaps, PairRules, ShapeTypes, WIDEST_ENGINE,
    advice as engine_advice, hex, low_bits,
};

// Files, text and names, as the compiler treats them.
pub use crate::base::document::{Document, Edit, Span};
pub use crate::base::encoding::{DecodeError, Decoded, decode, read_bounded};
pub use crate::base::files::{declares_layers, descriptor, holds_layers, open, read_document, write_file};
pub use crate::base::{limits, name, prose};
pub use crate::read::key::Key;

// Writing code.
pub use crate::emit::describe::{Describer, GENERATED, doc_lines, spare_bit_note};
pub use crate::emit::rust::{
    OPTIONS_COMMENT, Options as RustOptions, file as rust_file, tokens as rust_tokens,
};

// The code that no game builds.
#[cfg(feature = "_tools")]
pub use crate::tooling::*;
