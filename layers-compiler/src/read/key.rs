//! What the stages and the tools must know about a key of the format.

/// Each flag is set by naming it in the key's `#[key(...)]`, in `file.rs`.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Empty for the file itself.
    pub name: &'static str,
    /// The key applies to the whole file, and so belongs above the first section.
    pub setting: bool,
    /// The key does not affect which layers collide, so the pairs can be trusted even if the key has an
    /// error.
    pub no_pairs: bool,
    /// The value names one layer.
    pub reference: bool,
    /// The value may name a state instead of a layer.
    pub names_states: bool,
    /// The value lists layers, sets and `*`. For a table of names, the value of each entry is such a list.
    pub references: bool,
    /// The keys of the table's entries also name a layer, a set or `*`.
    pub rows: bool,
    /// An empty list does not mean the same as a missing key, so an edit that empties the list keeps the key.
    pub kept_if_empty: bool,
}

impl Key {
    /// The file itself, which every path starts from.
    pub(super) const ROOT: Self = Self::named("");

    pub(super) const fn named(name: &'static str) -> Self {
        Self {
            name,
            setting: false,
            no_pairs: false,
            reference: false,
            names_states: false,
            references: false,
            rows: false,
            kept_if_empty: false,
        }
    }
}
