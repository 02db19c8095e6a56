//! Answers "why do these two not collide?" and "what is this number?".

mod decode;
mod operand;
mod pair;
pub mod reason;

pub use decode::decode;
pub use operand::looks_raw;
pub use pair::pair;
