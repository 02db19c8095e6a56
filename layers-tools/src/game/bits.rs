//! Guesses the intention of a bitmask from the pattern of its bits.

use layers_compiler::internal::low_bits;
use layers_compiler::internal::prose::bit_list;

/// The widths that games give their masks.
const WIDTHS: [u32; 3] = [16, 32, 64];

pub fn is_every_bit(bits: u64) -> bool {
    WIDTHS.map(low_bits).contains(&bits)
}

/// Whether a mask is written as the bits that it excludes, like `~COIN`. Such a mask is not aimed at any
/// particular shape. `owned` has the bits of all categories in the game.
pub fn is_all_but_some(mask: u64, owned: u64) -> bool {
    WIDTHS.into_iter().any(|width| is_all_but_some_of(width, mask, owned))
}

fn is_all_but_some_of(width: u32, mask: u64, owned: u64) -> bool {
    let all = low_bits(width);
    if mask | owned > all {
        return false;
    }
    let left_out = (all & !mask).count_ones();
    let unowned = mask & !owned;
    let has_all_unowned_bits = unowned != 0 && mask | owned == all;
    let has_unowned_top_bit = unowned >> (width - 1) != 0;
    left_out <= 2 || ((has_all_unowned_bits || has_unowned_top_bit) && left_out < mask.count_ones())
}

/// Writes a bit as `bit 3 (value 0x8)`, because a reader may mistake `bit 3` for the value 3.
pub fn bits_with_value(bits: u64) -> String {
    format!("{} (value {bits:#X})", bit_list(bits))
}

/// The bits that a mask names on purpose. These are the bits that the mask has or, for a mask like `~COIN`,
/// the bits that it excludes.
pub fn bits_named_by(mask: u64, owned: u64) -> u64 {
    if is_all_but_some(mask, owned) { !mask & low_bits(mask.ilog2() + 1) } else { mask }
}

/// The value of each bit that is set, from the lowest.
pub fn single_bits(bits: u64) -> impl Iterator<Item = u64> + Clone {
    let without_lowest = |&rest: &u64| Some(rest & rest.wrapping_sub(1));
    std::iter::successors(Some(bits), without_lowest)
        .take_while(|&rest| rest != 0)
        .map(|rest| 1 << rest.trailing_zeros())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_complement_is_told_from_a_list_of_partners() {
        let owned = 0b1111;
        assert!(is_all_but_some(0xFFFF, owned));
        assert!(is_all_but_some(0xFFFF_FFF1, owned));
        assert!(!is_all_but_some(0b0111, owned));
        assert!(!is_all_but_some(0x8001, owned));
    }
}
