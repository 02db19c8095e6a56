//! What the stages and the tools must know about a key of the format.

/// Each flag is set by naming it in the key's `#[key(...)]`, in `file.rs`.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Empty for the file itself.
    pub name: &'static str,
    /// It holds for the whole file, and so belongs above the first section.
    pub setting: bool,
    /// Version 1 lacks it.
    pub version_2: bool,
    /// It has no say in which layers collide, so the pairs can be trusted even if it has an error.
    pub no_pairs: bool,
    /// Its value names one layer.
    pub reference: bool,
    /// That may be a state instead.
    pub names_states: bool,
    /// Its value lists layers, sets and `*`. For a table of names, each entry's value does.
    pub references: bool,
    /// The keys of its entries name a layer, a set or `*` too.
    pub rows: bool,
    /// Its empty list is not the same as leaving it out, so an edit that empties it keeps it.
    pub kept_if_empty: bool,
}

impl Key {
    /// The file itself, which every path starts from.
    pub(super) const ROOT: Self = Self::named("");

    pub(super) const fn named(name: &'static str) -> Self {
        Self {
            name,
            setting: false,
            version_2: false,
            no_pairs: false,
            reference: false,
            names_states: false,
            references: false,
            rows: false,
            kept_if_empty: false,
        }
    }
}
