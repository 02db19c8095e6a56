//! Layer files with their expected behaviour, worked out without the compiler.

mod case;
pub mod corpus;
mod damage;
mod editor;
pub mod godot;
pub mod known;
mod numbers;
pub mod plan;
mod project;
pub mod random;
mod random_game;
pub mod recipes;
pub mod recording;
mod saved;
mod shapes;

pub use case::{Case, Query, RuntimeGroup, TARGETS, Target};
pub use damage::damaged;
pub use editor::Editor;
pub use fastrand::Rng;
pub use numbers::{Numbers, bits, box2d_rule};
pub use project::{Built, Project, repository};
pub use saved::saved;
pub use shapes::{Shape, pairs};

/// The released Rust program of version 1, after the changelog's upgrade step: without its own items that have
/// the names of generated items.
pub fn upgraded_version_1_program() -> String {
    let program = include_str!("../../released/version-1/names.rs");
    let (start, rest) = program.split_once("    // A game's own items").expect("the own items");
    let (_, rest) = rest.split_once("\n}\n").expect("the end of the module");
    let (rest, _) = rest.split_once("    let layer = Layer::default();").expect("the use of those items");
    format!("{start}}}\n{rest}}}\n")
}
