//! Errors and warnings: what they contain, and how they are collected.

mod code;
mod excerpt;
mod fix;
mod problem;
mod record;
mod report;
mod subject;

pub use code::{Code, Level};
pub use excerpt::Excerpt;
pub use fix::Fix;
pub use problem::{Problem, Problems};
pub use record::{Record, Severity};
pub use report::Warnings;
pub(crate) use report::{Finding, Report};
pub use subject::Subject;
