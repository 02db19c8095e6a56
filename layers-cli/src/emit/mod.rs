//! The outputs that only the command line writes. Like the others, they take a verified result.

mod c;
mod comment;
mod typescript;

pub use c::c;
pub use typescript::typescript;
