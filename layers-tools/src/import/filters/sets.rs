//! Makes a set from layers that have the same partners, so that the partners are written only once.

use layers_compiler::internal::name::{why_invalid, words};
use layers_compiler::internal::{BitSet, limits};

use crate::game::free_name;
use crate::import::setup::{Row, Set};

pub fn sets(rows: &[Row], layers: BitSet) -> Vec<Set> {
    let mut sets = Vec::new();
    let mut taken: Vec<String> = rows.iter().map(|row| row.name.clone()).collect();
    let partners = |layer: usize| rows[layer].meets & layers;
    for layer in layers.iter().filter(|&layer| !partners(layer).is_empty()) {
        let members = layers.filter(|other| {
            partners(other) == partners(layer) && rows[other].wants_all == rows[layer].wants_all
        });
        if members.len() > 1 && members.first() == Some(layer) {
            let name = free_name(&taken, &name_of(rows, members));
            taken.push(name.clone());
            sets.push(Set { name, members });
        }
    }
    sets
}

/// `any_enemy` for `enemy` and `enemy_head`. If the names have nothing in common, a name such as
/// `like_ground`.
fn name_of(rows: &[Row], members: BitSet) -> String {
    let all: Vec<Vec<String>> = members
        .iter()
        .map(|row| words(&rows[row].name).iter().map(|word| word.to_lowercase()).collect())
        .collect();
    let shared: Vec<String> = all[0]
        .iter()
        .filter(|word| word.parse::<u64>().is_err() && all.iter().all(|other| other.contains(word)))
        .cloned()
        .collect();
    let name = if shared.is_empty() {
        format!("like_{}", all[0].join("_"))
    } else {
        format!("any_{}", shared.join("_"))
    };
    let is_fit = why_invalid(&name).is_none() && name.chars().count() < limits::NAME_CHARS / 2;
    if is_fit { name } else { "alike".to_owned() }
}
