//! A game's collision set-up, wherever it came from.

use layers_compiler::internal::{BitSet, Decoded, Engine};

use crate::refusal::{Refusal, Result};

pub struct Game {
    /// For the file's first comment.
    pub origin: String,
    pub engine: &'static Engine,
    pub rows: Vec<Row>,
    pub groups: Vec<Group>,
}

/// A layer or a state.
pub struct Row {
    pub name: String,
    /// The rows that it collides with in the game. The layer file must give exactly this.
    pub meets: BitSet,
    pub pin: Option<u32>,
    pub state_of: Option<usize>,
    /// A layer that the input does not have, made to hold its states.
    pub is_added: bool,
}

pub struct Group {
    pub name: String,
    /// Positive for `always`.
    pub index: i32,
    pub keeps_index: bool,
    pub members: BitSet,
}

/// Something to tell the user on standard error.
pub enum Remark {
    /// What may be wrong with the game's own numbers.
    Audit(String),
    /// What the import decided.
    Note(String),
}

impl Game {
    /// The rows that are not states.
    pub fn layers(&self) -> BitSet {
        (0..self.rows.len()).filter(|&row| self.rows[row].state_of.is_none()).collect()
    }
}

/// The text of an importer's input.
pub fn text_of(decoded: Decoded) -> Result<String> {
    match decoded.fault {
        None => Ok(decoded.text),
        Some(fault) => Err(Refusal::new(fault.cause()).help(fault.mend())),
    }
}
