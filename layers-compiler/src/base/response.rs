//! What two shapes do when they touch.

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "_tools", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Response {
    Ignore,
    Overlap,
    Collide,
}

impl Response {
    /// In the order in which users see them.
    pub const ALL: [Self; 3] = [Self::Collide, Self::Overlap, Self::Ignore];

    /// `passes` is whether the two would go through each other even if they met.
    pub fn of(meets: bool, passes: bool) -> Self {
        match (meets, passes) {
            (false, _) => Self::Ignore,
            (true, true) => Self::Overlap,
            (true, false) => Self::Collide,
        }
    }

    pub fn meets(self) -> bool {
        self != Self::Ignore
    }

    /// The key of this response's table under `[pairs]`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Ignore => "ignore",
            Self::Overlap => "overlap",
            Self::Collide => "collide",
        }
    }

    /// What the two shapes do, as the verb of a sentence.
    pub fn verb(self) -> &'static str {
        if self == Self::Ignore { "ignore each other" } else { self.word() }
    }
}
