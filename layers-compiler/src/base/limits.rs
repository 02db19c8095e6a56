//! The largest input that is accepted. A release may raise these, never lower them.

use super::bitset;

pub const FILE_BYTES: usize = 1 << 20;
/// Layers and states together; and sets, groups and queries each.
pub const DECLARATIONS: usize = bitset::CAPACITY;
pub const NAME_CHARS: usize = 128;
/// Open brackets, and the parts of one dotted key. The format itself needs four.
pub const NESTING: usize = 16;
pub const DIAGNOSTICS_SHOWN: usize = 100;
