//! Diagnostics as text, one format a file.

pub mod audit;
mod github;
mod human;
mod json;
mod short;

pub use github::github;
pub use human::{human, notes};
pub use json::{Record, records};
pub use short::short;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Short,
    Json,
    Github,
}
