//! What a pair can be asked to do, and for which teams.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Response {
    Collide,
    Overlap,
    Ignore,
}

impl Response {
    pub const ALL: [Self; 3] = [Self::Collide, Self::Overlap, Self::Ignore];

    pub fn word(self) -> &'static str {
        ["collide", "overlap", "ignore"][self as usize]
    }

    pub(crate) fn verb(self) -> &'static str {
        ["collide", "overlap", "ignore each other"][self as usize]
    }

    /// The key of a layer that says it, if there is one.
    pub(super) fn own_key(self) -> Option<&'static str> {
        [Some("collides_with"), None, Some("ignores")][self as usize]
    }
}

/// Which copies of two per-team layers are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Teams {
    /// All but those whose pair a same-team rule decides.
    Any,
    Same,
    /// Those of different teams. A same-team rule holds the rest as they are.
    Others,
}
