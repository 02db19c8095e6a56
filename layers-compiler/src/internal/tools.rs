//! What `layers-tools` and `layers-cli` use, beyond what the macro uses.

// Running the stages.
pub use crate::matrix::Analysis;
pub use crate::pipeline::FrontHalf;

// Reading their result.
pub use crate::base::bitset::{BitSet, FilterSet, LayerSet};
pub use crate::base::id::{FilterId, Id, LayerId, QueryId};
pub use crate::base::response::Response;
pub use crate::resolve::symbols::{Role, Symbol};
pub use crate::view::{CopyItem, Draft, Family, FilterItem, GroupItem, Indexes, QueryItem, SetItem, View};

// Findings.
pub use crate::__codes as codes;
pub use crate::base::diagnostic::{Code, Excerpt, Fix, Problems, Record, Subject};

// Engines.
pub use crate::base::engine::{
    BOX2D_2, BodyRule, Conditions, DEFAULT_ENGINE, ENGINES, Engine, EventRule, Filter, FilterField,
    GroupRule, Groups, MissingTest, OneNumber, Overlaps, PairRules, ShapeTypes, WIDEST_ENGINE,
    advice as engine_advice, hex, low_bits,
};

// Files, text and names, as the compiler treats them.
pub use crate::base::document::{Document, Edit, Span};
pub use crate::base::encoding::{DecodeError, Decoded, decode, read_bounded};
pub use crate::base::files::{declares_layers, descriptor, holds_layers, open, write_file};
pub use crate::base::{limits, name, prose};
pub use crate::read::key::Key;

// Writing code.
pub use crate::emit::describe::{Describer, GENERATED, doc_lines, spare_bit_note};
pub use crate::emit::rust::{OPTIONS_COMMENT, file as rust_file};

// The code that only the tools have.
pub use crate::tooling::*;
