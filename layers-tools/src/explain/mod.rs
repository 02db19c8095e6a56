//! Puts a pair, or a number from a debugger, into words.

mod decode;
mod operand;
mod pair;
pub(crate) mod reason;

pub use decode::decode;
pub use operand::looks_raw;
pub use pair::pair;
