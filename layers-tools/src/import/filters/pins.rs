//! Chooses the bit of each layer. A category of one bit keeps that bit.

use layers_compiler::internal::{Engine, Filter};

use super::categories::Category;
use crate::game::is_every_bit;

/// `None` leaves the choice to the compiler.
pub fn pins(categories: &[Category<'_>], default: Option<usize>, engine: &Engine) -> Vec<Option<u32>> {
    let is_packed = categories.len() > engine.bits as usize;
    let bits = || categories.iter().map(|it| it.filter.category).filter(|&bits| !is_every_bit(bits));
    let mut pins = vec![None; categories.len()];
    let mut pinned = 0;
    // The default layer goes first, because it needs bit 0.
    for position in default.into_iter().chain((0..categories.len()).filter(|&it| Some(it) != default)) {
        let own = categories[position].filter.category;
        // A packing needs the shared bits to be free.
        let is_needed =
            is_packed && Some(position) != default && bits().filter(|bits| bits & own != 0).count() > 1;
        if own.is_power_of_two() && own.ilog2() < engine.bits && pinned & own == 0 && !is_needed {
            pins[position] = Some(own.ilog2());
            pinned |= own;
        }
    }
    if categories.len() >= engine.bits as usize {
        return pins;
    }
    let mut taken = bits().fold(1, |all, bits| all | bits);
    for (position, category) in categories.iter().enumerate() {
        if pins[position].is_none() && Some(position) != default {
            pins[position] = equivalent_bit(category.filter, categories, taken, engine);
            taken |= pins[position].map_or(0, |bit| 1 << bit);
        }
    }
    pins
}

/// A free bit that the game's masks already treat like the old category. With such a bit, only the code of that one
/// category must change.
fn equivalent_bit(old: Filter, all: &[Category<'_>], taken: u64, engine: &Engine) -> Option<u32> {
    let mut free = (0..engine.bits).filter(|bit| taken >> bit & 1 == 0);
    free.find(|bit| {
        let new = Filter { category: 1 << bit, ..old };
        all.iter()
            .flat_map(|it| &it.shapes)
            .all(|other| new.masks_agree(other.filter) == old.masks_agree(other.filter))
    })
}
