//! Findings as text. `check` and `audit` share the formats that programs read. Each command has its own human
//! format.

pub mod audit;
mod github;
mod human;
mod item;

pub use github::github;
pub use human::{human, notes};
pub use item::{Item, short};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Short,
    Json,
    Github,
}
