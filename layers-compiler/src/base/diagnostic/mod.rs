//! Errors and warnings: what they hold, and how they are collected.

mod code;
mod excerpt;
mod problem;
mod report;

pub use code::{Code, Level};
pub use excerpt::Excerpt;
pub use problem::{Fix, Problem, Problems};
pub use report::Warnings;
pub(crate) use report::{Finding, Report};
