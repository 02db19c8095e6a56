//! Answers "why don't these two collide?", and the opposite question, for a game. `recording` and `godot` each judge
//! their own pairs, and `present` writes the answers of both.

pub mod godot;
mod present;
pub mod recording;

pub use self::present::{Question, human};
