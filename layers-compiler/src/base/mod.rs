//! The types and helpers that every stage uses. Nothing here depends on a stage.

pub mod assignment;
pub mod bitset;
pub mod diagnostic;
pub mod document;
pub mod encoding;
pub mod engine;
pub mod files;
pub mod id;
pub mod limits;
pub mod name;
pub mod prose;
pub mod response;
