//! Helpers that the rules share, to group shapes and to name several shapes in one sentence.

use std::hash::Hash;

use crate::game::Object;
use crate::game::conditions::trial::{self, Edit};
use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::Filter;
use layers_compiler::internal::prose::{abridged, quoted};

use crate::game::{Game, Location, ObjectKind};

/// Objects of one kind mostly have the same partners, so a few of them show what a change does.
const MAX_EDITS_TRIED: usize = 16;

pub fn names(kinds: &[&ObjectKind]) -> String {
    abridged(titles(kinds).into_iter().map(quoted).collect())
}

pub fn titles<'g>(kinds: &[&'g ObjectKind]) -> Vec<&'g str> {
    kinds.iter().flat_map(|kind| kind.titles()).collect::<IndexSet<&str>>().into_iter().collect()
}

/// The pairs that would change if each kind got its new filter, apart from the pairs between `a` and `b`.
pub fn side_effects(
    game: &Game,
    kinds: &[&ObjectKind],
    new: impl Fn(Filter) -> Filter,
    [a, b]: [&[&ObjectKind]; 2],
) -> String {
    let objects = kinds.iter().flat_map(|kind| kind.listed_objects()).take(MAX_EDITS_TRIED);
    let edits: Vec<Edit<'_>> = objects.map(|object| Edit { object, filter: new(object.filter) }).collect();
    let [a, b] = [a, b].map(|kinds| titles(kinds).into_iter().collect::<IndexSet<&str>>());
    let is_meant = |x: &Object, y: &Object| {
        [(x, y), (y, x)].iter().any(|(x, y)| a.contains(x.family()) && b.contains(y.family()))
    };
    trial::side_effects(game, &edits, is_meant)
        .map(|effects| format!(" That would also {effects}."))
        .unwrap_or_default()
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
