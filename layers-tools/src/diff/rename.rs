//! Decides whether a removal and an addition are really a rename. The files do not record renames, so this
//! compares how similar the two entries are.

use layers_compiler::internal::name::near_miss;
use serde::Serialize;

use super::entry::{Entry, ItemType, Values};

#[derive(Serialize)]
pub struct Rename {
    pub kind: ItemType,
    pub old: String,
    pub new: String,
}

/// The name in the new file of something from the old file.
pub fn new_name<'n>(renames: &'n [Rename], kind: ItemType, old: &'n str) -> &'n str {
    renames.iter().find(|rename| rename.kind == kind && rename.old == old).map_or(old, |rename| &rename.new)
}

pub fn has(entries: &[Entry<'_>], kind: ItemType, name: &str) -> bool {
    entries.iter().any(|entry| entry.item.kind == kind && entry.item.name == name)
}

/// An entry that only one file has.
struct Stray<'e> {
    entry: &'e Entry<'e>,
    /// The position of the entry: the last name before it that both files have, and the number of unmatched
    /// entries in between.
    slot: (&'e str, usize),
}

fn strays<'e>(own: &'e [Entry<'e>], other: &[Entry<'_>]) -> Vec<Stray<'e>> {
    let (mut strays, mut slot, mut kind) = (Vec::new(), ("", 0), ItemType::File);
    for entry in own {
        if std::mem::replace(&mut kind, entry.item.kind) != entry.item.kind {
            slot = ("", 0);
        }
        if has(other, kind, &entry.item.name) {
            slot = (&entry.item.name, 0);
        } else {
            strays.push(Stray { entry, slot });
            slot.1 += 1;
        }
    }
    strays
}

pub fn renames(old: &[Entry<'_>], new: &[Entry<'_>]) -> Vec<Rename> {
    let (gone, come) = (strays(old, new), strays(new, old));
    let rename = |a: &Stray<'_>, b: &Stray<'_>| Rename {
        kind: a.entry.item.kind,
        old: a.entry.item.name.clone(),
        new: b.entry.item.name.clone(),
    };
    let candidates = || {
        let pairs = gone.iter().flat_map(|a| come.iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.entry.item.kind == b.entry.item.kind)
    };
    // Several layers may be renamed at once. So lists are compared as if every unmatched entry that kept its
    // position was renamed.
    let by_slot: Vec<Rename> =
        candidates().filter(|(a, b)| a.slot == b.slot).map(|(a, b)| rename(a, b)).collect();
    let mut scored: Vec<_> = candidates().map(|(a, b)| (likeness(a, b, &by_slot), rename(a, b))).collect();
    scored.sort_by_key(|(likeness, _)| std::cmp::Reverse(*likeness));
    let mut renames: Vec<Rename> = Vec::new();
    for (_, next) in scored.into_iter().filter(|(likeness, _)| *likeness >= ENOUGH) {
        if !renames.iter().any(|it| it.kind == next.kind && (it.old == next.old || it.new == next.new)) {
            renames.push(next);
        }
    }
    renames
}

/// The score that a rename needs. The same position alone is not enough, and neither are the same partners.
const ENOUGH: u8 = 3;

fn likeness(a: &Stray<'_>, b: &Stray<'_>, by_slot: &[Rename]) -> u8 {
    let (old, new) = (a.entry, b.entry);
    let is_kept = |layer: &&String| {
        let now =
            if **layer == old.item.name { &new.item.name } else { new_name(by_slot, ItemType::Layer, layer) };
        new.item.layers.iter().any(|layer| layer == now)
    };
    let kept = old.item.layers.iter().filter(is_kept).count();
    let most = old.item.layers.len().max(new.item.layers.len());
    let same_words =
        old.facts.iter().zip(&new.facts).all(|(a, b)| a.of != Values::Words || a.values == b.values);
    let (was, is) = (&old.item.name, &new.item.name);
    let is_spelt_alike = is.contains(was) || was.contains(is) || near_miss(was, &[is.as_str()]).is_some();
    2 * u8::from(a.slot == b.slot)
        + u8::from(same_words) * (u8::from(kept == most) + u8::from(2 * kept >= most))
        + u8::from(is_spelt_alike)
        + 2 * u8::from(old.doc.is_some() && old.doc == new.doc)
}
