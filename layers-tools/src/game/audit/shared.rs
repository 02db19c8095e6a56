//! Helpers that the rules share, to group shapes and to name several shapes in one sentence.

use std::hash::Hash;

use indexmap::IndexMap;
use layers_compiler::internal::prose::{abridged, quoted};

use crate::game::{Game, Location, ObjectKind};

pub fn names(kinds: &[&ObjectKind]) -> String {
    abridged(kinds.iter().map(|kind| quoted(&kind.name)).collect())
}

/// The first location of each kind comes before all other locations, because the human format shows only the
/// first few.
pub fn locations(kinds: &[&ObjectKind]) -> Vec<Location> {
    let firsts = kinds.iter().flat_map(|kind| kind.locations().take(1));
    let others = kinds.iter().flat_map(|kind| kind.locations().skip(1));
    firsts.chain(others).collect()
}

/// The bits of all their categories.
pub fn categories(kinds: &[&ObjectKind]) -> u64 {
    kinds.iter().fold(0, |all, kind| all | kind.filter.category)
}

/// A pair for [`Finding::pairs`](super::Finding), such as `bat meets hero`.
pub fn pair_key(a: &ObjectKind, verb: &str, b: &ObjectKind) -> String {
    let (a, b) = (&a.base_name, &b.base_name);
    format!("{} {verb} {}", a.min(b), a.max(b))
}

/// The pairs that the filters of `shapes` let through.
pub fn pairs_of(game: &Game, shapes: &[&ObjectKind]) -> Vec<String> {
    let pairs = shapes.iter().flat_map(|&a| game.shapes().map(move |b| (a, b)));
    pairs
        .filter(|(a, b)| game.rule().collides(a.filter, b.filter))
        .map(|(a, b)| pair_key(a, "meets", b))
        .collect()
}

/// The form of a word for one thing, or for several.
pub fn agreeing<'w, T>(things: &[T], one: &'w str, several: &'w str) -> &'w str {
    if things.len() == 1 { one } else { several }
}

/// Groups items by a key. The groups are in the order in which their keys first appear.
pub fn group_by<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> IndexMap<K, Vec<T>> {
    let mut groups: IndexMap<K, Vec<T>> = IndexMap::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups
}
