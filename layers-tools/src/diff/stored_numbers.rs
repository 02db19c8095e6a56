//! Finds the numbers that a removed layer or group had, and that a new one has now. A saved level that has such a
//! number would load as the new thing.

use std::ops::RangeInclusive;

use layers_compiler::internal::{Draft, View};
use serde::Serialize;

use super::entry::{Item, ItemType};
use super::rename::{Rename, new_name};

#[derive(Serialize)]
pub struct Reuse {
    pub kind: ItemType,
    pub old: String,
    pub new: String,
}

/// A rename is only a guess. So it counts as a new owner of the number too, unless the partners stay the same.
pub fn reused(
    old: Draft<'_>,
    new: Draft<'_>,
    [removed, added]: [&[Item]; 2],
    renames: &[Rename],
) -> Vec<Reuse> {
    let Some((old, new)) = old.numbered().zip(new.numbered()) else { return Vec::new() };
    let now: Vec<_> = added.iter().filter_map(|item| Some((item, numbers(new, item)?))).collect();
    let layers: Vec<&str> = new.layers().iter().map(|layer| layer.name).collect();
    let mut reused = Vec::new();
    for (gone, had) in removed.iter().filter_map(|item| Some((item, numbers(old, item)?))) {
        for (come, has) in now.iter().filter(|(come, _)| come.kind == gone.kind) {
            let is_shared = had.start() <= has.end() && has.start() <= had.end();
            if is_shared && !is_only_renamed(gone, come, added, &layers, renames) {
                reused.push(Reuse { kind: gone.kind, old: gone.name.clone(), new: come.name.clone() });
            }
        }
    }
    reused
}

/// The category of a layer, or the indexes of a group.
fn numbers(view: View<'_>, item: &Item) -> Option<RangeInclusive<i128>> {
    match item.kind {
        ItemType::Layer => {
            let category =
                view.layers().iter().find(|layer| layer.name == item.name)?.numbers.category.into();
            Some(category..=category)
        }
        ItemType::Group => {
            let groups = view.groups();
            let group = groups.iter().find(|group| group.name == item.name && group.numbers.first != 0)?;
            let first = i128::from(group.numbers.first);
            let last = first + i128::from(group.numbers.step) * i128::from(group.instances.unwrap_or(1) - 1);
            Some(first.min(last)..=first.max(last))
        }
        _ => None,
    }
}

/// Partners that were added or removed in the same edit do not count. `layers` are those of the new file.
fn is_only_renamed(gone: &Item, come: &Item, added: &[Item], layers: &[&str], renames: &[Rename]) -> bool {
    let is_new = |name: &str| {
        added.iter().any(|item| item.kind == ItemType::Layer && item.name == name)
            && renames.iter().all(|rename| rename.new != name)
    };
    let before = gone.layers.iter().map(|layer| new_name(renames, ItemType::Layer, layer));
    let mut before: Vec<&str> = before.filter(|layer| layers.contains(layer)).collect();
    let mut after: Vec<&str> =
        come.layers.iter().map(String::as_str).filter(|layer| !is_new(layer)).collect();
    before.sort_unstable();
    after.sort_unstable();
    new_name(renames, gone.kind, &gone.name) == come.name && before == after
}
