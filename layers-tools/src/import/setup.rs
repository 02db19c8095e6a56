//! A game's collision settings as layers, states and groups. Every importer gives this same form.

use layers_compiler::internal::{BitSet, Engine, GroupRule};

pub struct Setup {
    /// Where the settings came from, for the file's first comment.
    pub origin: String,
    /// Whether the game may have more objects than the input shows.
    pub is_partial: bool,
    pub engine: &'static Engine,
    pub rows: Vec<Row>,
    pub sets: Vec<Set>,
    pub groups: Vec<Group>,
    pub queries: Vec<Query>,
    /// The layer that shapes with no filter act as. `None` if every shape has a filter.
    pub default_row: Option<usize>,
    /// The rows that the engine's default filter meets in the game, if the game already runs on that engine.
    pub unfiltered: Option<BitSet>,
    pub has_shapes_with_no_filter: bool,
    /// How many warnings and errors `layers audit` has for the game.
    pub audit_findings: usize,
}

/// A layer or a state.
#[derive(Default)]
pub struct Row {
    pub name: String,
    /// The rows that this row collides with in the game. The layer file must give exactly these pairs.
    pub meets: BitSet,
    pub doc: Option<String>,
    pub is_sensor: bool,
    /// Whether some shapes of the layer are sensors, and others are solid.
    pub is_mixed: bool,
    /// Whether the row's mask accepts everything, or nearly everything. Such a row also meets any layer that
    /// is added later. `None` if the game has no masks.
    pub wants_all: Option<bool>,
    pub pin: Option<u32>,
    pub state_of: Option<usize>,
    /// The category that game code uses for this layer.
    pub old: Option<OldCategory>,
    /// A layer whose numbers no shape of the input has.
    pub is_added: bool,
    /// A layer for a category that the game names, but that no recorded shape has.
    pub is_unseen: bool,
}

pub struct OldCategory {
    pub bits: u64,
    /// Where the shapes are made, in words. Empty if none was recorded.
    pub places: String,
}

pub struct Group {
    pub name: String,
    pub rule: GroupRule,
    /// The index as a layer file writes it. `None` if the game's index cannot be kept.
    pub index: Option<i64>,
    pub members: BitSet,
    /// For a run-time group.
    pub instances: Option<i64>,
    pub comment: Option<String>,
}

/// Layers with the same partners.
pub struct Set {
    pub name: String,
    pub members: BitSet,
}

pub struct Query {
    pub name: String,
    /// The rows that the query finds.
    pub hits: BitSet,
    /// Whether `hits` has states that the query misses in the game.
    pub finds_more: bool,
    /// Whether its mask accepts everything, or nearly everything.
    pub wants_all: bool,
}

impl Setup {
    /// The set that has exactly the layers that the query finds.
    pub fn set_of(&self, query: &Query) -> Option<&Set> {
        self.sets.iter().find(|set| !query.wants_all && set.members == query.hits & self.layers())
    }

    /// The rows that are not states.
    pub fn layers(&self) -> BitSet {
        (0..self.rows.len()).filter(|&row| self.rows[row].state_of.is_none()).collect()
    }
}
