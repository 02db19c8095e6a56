//! What two shapes do when they touch.

use layers_compiler::internal::{Draft, Filter, FilterItem};
use serde::Serialize;

use crate::styled::Tone;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ignore,
    Overlap,
    Collide,
}

impl Verdict {
    /// By the numbers, if there are any.
    pub fn between(
        view: Draft<'_>,
        f: &FilterItem<'_, Option<Filter>>,
        g: &FilterItem<'_, Option<Filter>>,
    ) -> Self {
        let meets =
            f.numbers.zip(g.numbers).map_or(f.meets.contains(g.id), |(a, b)| view.engine().collides(a, b));
        match (meets, f.passes.contains(g.layer)) {
            (false, _) => Self::Ignore,
            (true, true) => Self::Overlap,
            (true, false) => Self::Collide,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Ignore => Tone::No,
            Self::Overlap => Tone::Notice,
            Self::Collide => Tone::Yes,
        }
    }
}
