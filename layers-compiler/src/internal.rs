//! All that the sibling crates may use. They depend on an exact version, so any of it may change.

// Running the stages.
pub use crate::base::diagnostic::{Code, Excerpt, Fix, Problem, Problems, Warnings};
pub use crate::base::document::{Document, Edit, Span};
pub use crate::base::files::{descriptor, holds_layers, open, read_document, replace_file, replace_file_if};
#[cfg(feature = "_tools")]
pub use crate::pipeline::analyse;
pub use crate::pipeline::{FrontHalf, Run, run};

// Reading their result.
pub use crate::base::bitset::{BitSet, FilterSet, LayerSet};
pub use crate::base::engine::{
    DEFAULT_ENGINE, ENGINES, Engine, Filter, GroupRule, Groups, Overlaps, WIDEST_ENGINE,
};
pub use crate::base::id::{FilterId, Id, LayerId};
pub use crate::matrix::Analysis;
#[cfg(feature = "_tools")]
pub use crate::matrix::{Cause, Standing};
pub use crate::resolve::symbols::{Role, Symbol};
pub use crate::view::{CopyItem, Draft, Family, FilterItem, GroupItem, Indexes, QueryItem, SetItem, View};

// Writing it out.
pub use crate::emit::describe::{Describer, GENERATED, doc_lines, spare_bit_note};
pub use crate::emit::rust::{Options as RustOptions, file as rust_file, tokens as rust_tokens};
#[cfg(feature = "_tools")]
pub use crate::emit::schema::{json_output_schema, layer_file_schema};

// Treating text, names and numbers as the compiler does.
pub use crate::base::encoding::{Decoded, Fault, decode, read_bounded};
pub use crate::base::engine::{hex, low_bits};
pub use crate::base::{limits, name, prose};
