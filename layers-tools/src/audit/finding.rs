//! What the audit says.

use layers_compiler::internal::prose::{abridged, quoted};

use crate::seen::{Kind, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Warning,
    Note,
}

impl Level {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    /// That of its findings, unless one is unsure of itself.
    pub level: Level,
}

const fn code(name: &'static str, level: Level) -> Code {
    Code { name, level }
}

impl Code {
    pub const ONE_SIDED: Self = code("one-sided", Level::Warning);
    pub const NO_CATEGORY: Self = code("no-category", Level::Warning);
    pub const SEVERAL_BITS: Self = code("several-bits", Level::Warning);
    pub const UNUSED_MASK_BITS: Self = code("unused-mask-bits", Level::Warning);
    pub const GROUP_OVERRIDES_MASKS: Self = code("group-overrides-masks", Level::Warning);
    pub const UNFILTERED: Self = code("unfiltered", Level::Warning);
    pub const BLIND_QUERY: Self = code("blind-query", Level::Warning);
    pub const NO_DYNAMIC_BODY: Self = code("no-dynamic-body", Level::Note);
    pub const UNDECLARED_FILTER: Self = code("undeclared-filter", Level::Error);
    pub const SENSOR_MISMATCH: Self = code("sensor-mismatch", Level::Error);
    pub const UNDECLARED_STATE: Self = code("undeclared-state", Level::Warning);
    pub const VALUE_FOR_NUMBER: Self = code("value-for-number", Level::Warning);
    pub const LEFT_ON_LAYER_1: Self = code("left-on-layer-1", Level::Warning);
    pub const DEAD_SIGNAL: Self = code("dead-signal", Level::Warning);
    pub const UNMONITORABLE: Self = code("unmonitorable", Level::Warning);
    pub const UNNAMED_LAYER: Self = code("unnamed-layer", Level::Warning);
    pub const UNUSED_LAYER: Self = code("unused-layer", Level::Note);
    pub const UNREADABLE: Self = code("unreadable", Level::Error);
}

pub static CODES: &[Code] = &[
    Code::ONE_SIDED,
    Code::NO_CATEGORY,
    Code::SEVERAL_BITS,
    Code::UNUSED_MASK_BITS,
    Code::GROUP_OVERRIDES_MASKS,
    Code::UNFILTERED,
    Code::BLIND_QUERY,
    Code::NO_DYNAMIC_BODY,
    Code::UNDECLARED_FILTER,
    Code::SENSOR_MISMATCH,
    Code::UNDECLARED_STATE,
    Code::VALUE_FOR_NUMBER,
    Code::LEFT_ON_LAYER_1,
    Code::DEAD_SIGNAL,
    Code::UNMONITORABLE,
    Code::UNNAMED_LAYER,
    Code::UNUSED_LAYER,
    Code::UNREADABLE,
];

/// One cause, however many places it shows at.
#[derive(Clone)]
pub struct Finding {
    pub code: Code,
    pub level: Level,
    /// What goes wrong in play.
    pub message: String,
    pub help: String,
    /// At least one. The first is where to look first.
    pub places: Vec<Place>,
}

impl Finding {
    pub(super) fn new(
        code: Code,
        places: impl IntoIterator<Item = Place>,
        message: String,
        help: impl Into<String>,
    ) -> Self {
        let mut distinct = std::collections::HashSet::new();
        let places = places.into_iter().filter(|place| distinct.insert(place.to_string())).collect();
        Self { code, level: code.level, message, help: help.into(), places }
    }

    pub(super) fn only_a_note_if(self, is_unsure: bool) -> Self {
        if is_unsure { Self { level: Level::Note, ..self } } else { self }
    }
}

pub(super) fn names(kinds: &[&Kind]) -> String {
    abridged(kinds.iter().map(|kind| quoted(&kind.name)).collect())
}

/// One of each kind comes before the rest, since a person is shown only the first few.
pub(super) fn places(kinds: &[&Kind]) -> Vec<Place> {
    let firsts = kinds.iter().flat_map(|kind| kind.places().take(1));
    firsts.chain(kinds.iter().flat_map(|kind| kind.places().skip(1))).collect()
}

/// The form of a word for one thing, or for several.
pub(super) fn agreeing<'w, T>(things: &[T], one: &'w str, several: &'w str) -> &'w str {
    if things.len() == 1 { one } else { several }
}

/// In the order that each key first comes.
pub(super) fn grouped<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}
