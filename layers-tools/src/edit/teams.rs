//! For which teams a pair is set.

use serde::{Deserialize, Serialize};

/// Which copies of two per-team layers a request means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Teams {
    /// All copies, except those whose pair a same-team rule decides.
    Any,
    Same,
    /// The copies of different teams. A same-team rule keeps the pairs within a team unchanged.
    Others,
}
