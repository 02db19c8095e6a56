//! The limits on the size of the input. A release may raise a limit, but never lower it.

use super::bitset;

pub const FILE_BYTES: usize = 1 << 20;
/// The limit for layers and states together. Sets, groups and queries each have the same limit.
pub const DECLARATIONS: usize = bitset::CAPACITY;
pub const NAME_CHARS: usize = 128;
/// The limit for open brackets, and for the parts of one dotted key. The format itself needs four.
pub const NESTING: usize = 16;
pub const DIAGNOSTICS_SHOWN: usize = 100;
