//! A game's collision set-up, wherever it came from.

use layers_compiler::internal::{BitSet, Engine, GroupRule};

pub struct Game {
    /// For the file's first comment.
    pub origin: String,
    pub engine: &'static Engine,
    pub rows: Vec<Row>,
    pub groups: Vec<Group>,
    /// The layer that shapes with no filter act as. `None` if every shape has a filter.
    pub default_row: Option<usize>,
    /// The rows that the engine's own default filter meets in the game, if the game runs on it today.
    pub unfiltered: Option<BitSet>,
    /// What was decided in arranging the rows so.
    pub notes: Vec<String>,
    /// The same game in fewer layers, for when this one does not fit.
    pub frugal: Option<Box<Game>>,
}

/// A layer or a state.
pub struct Row {
    pub name: String,
    /// The rows that it collides with in the game. The layer file must give exactly this.
    pub meets: BitSet,
    pub pin: Option<u32>,
    pub state_of: Option<usize>,
    /// A layer that the input does not have.
    pub is_added: bool,
}

pub struct Group {
    pub name: String,
    pub rule: GroupRule,
    /// As a layer file writes it; `None` if the game's index cannot be kept.
    pub index: Option<i64>,
    pub members: BitSet,
}

/// Something to tell the user.
pub enum Remark {
    /// What may be wrong with the game's own numbers.
    Audit(String),
    /// What the import decided.
    Note(String),
    /// How the layer file may differ from the game.
    Warning(String),
}

impl Game {
    /// The rows that are not states.
    pub fn layers(&self) -> BitSet {
        (0..self.rows.len()).filter(|&row| self.rows[row].state_of.is_none()).collect()
    }
}
