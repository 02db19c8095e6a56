//! Numbers as people copy them from code, a debugger or a spreadsheet.

use layers_compiler::internal::low_bits;
use layers_compiler::internal::prose::{brief, quoted};

use crate::refusal::{Refusal, Result};

const FORMS: &str = "Write it in decimal (5, or -1), in hex (0x0005) or in binary (0b101).";

/// A whole number that fits 64 bits, signed or not.
pub fn parse(text: &str) -> Result<i128> {
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let plain = unsigned.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = match plain.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        // A spreadsheet adds these. `.000` is not here, as it may part thousands.
        _ => (
            10,
            [".0", ".00", ",0", ",00"].iter().find_map(|zeros| plain.strip_suffix(zeros)).unwrap_or(&plain),
        ),
    };
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(
            Refusal::new(format!("{} is not a whole number", quoted(text))).help(nearest_number(unsigned))
        );
    }
    let value = i128::from_str_radix(digits, radix).ok().map(|value| sign * value);
    let value = value.filter(|value| (i64::MIN.into()..=u64::MAX.into()).contains(value));
    let value = value.ok_or_else(|| {
        Refusal::new(format!("{} does not fit in 64 bits", quoted(text))).help("Look for extra digits.")
    })?;
    // Below 8, every base agrees.
    if radix == 10 && digits.starts_with('0') && value.abs() > 7 {
        let help = format!(
            "Write 0x{0} for hex or 0b{0} for binary. For decimal, drop the leading zeros.",
            brief(digits)
        );
        return Err(
            Refusal::new(format!("{} starts with a zero, so its base is unclear", quoted(text))).help(help)
        );
    }
    Ok(value)
}

fn nearest_number(text: &str) -> String {
    let slips_mended = text.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    let hex = slips_mended
        .trim_start_matches("0x")
        .trim_start_matches(['x', '#', '$'])
        .trim_end_matches(['h', 'u', 'U', 'L']);
    let digits: String =
        text.chars().filter(|c| !matches!(c, ',' | '.' | '\'' | '’') && !c.is_whitespace()).collect();
    let is_all = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    if text.to_ascii_uppercase().contains("E+") {
        "A spreadsheet may have rounded it. Type the number again in hex, like 0xFFFF.".to_owned()
    } else if is_all(&digits, 10) {
        format!("If the marks only part thousands, write {}.", brief(&digits))
    } else if is_all(&slips_mended, 10) {
        format!("Did you mean {}?", brief(&slips_mended))
    } else if is_all(hex, 16) && !text.starts_with("0b") {
        format!("Did you mean 0x{}?", brief(hex))
    } else {
        FORMS.to_owned()
    }
}

/// The narrowest of 16, 32 and 64 bits that holds every value, signed or not.
pub fn width(values: impl IntoIterator<Item = i128>) -> u32 {
    let narrowest = |value| [16, 32].into_iter().find(|&width| bits(value, width).is_some()).unwrap_or(64);
    values.into_iter().map(narrowest).max().unwrap_or(16)
}

/// The bits of `value` in an integer of `width` bits, so that a `short`'s -1 is 0xFFFF.
pub fn bits(value: i128, width: u32) -> Option<u64> {
    (-(1 << (width - 1))..1 << width).contains(&value).then(|| value as u64 & low_bits(width))
}

/// `bit 3`, `bits 0, 4 to 9`.
pub fn bit_list(bits: u64) -> String {
    let is_set = |bit: u32| bit < 64 && bits >> bit & 1 == 1;
    let starts = (0..64).filter(|&bit| is_set(bit) && !(bit > 0 && is_set(bit - 1)));
    let runs: Vec<String> = starts
        .map(|start| match (bits >> start).trailing_ones() {
            1 => start.to_string(),
            2 => format!("{start}, {}", start + 1),
            length => format!("{start} to {}", start + length - 1),
        })
        .collect();
    format!("bit{} {}", if bits.count_ones() == 1 { "" } else { "s" }, runs.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_base() {
        for (text, value) in
            [(" 0XfF ", 255), ("0b1_01", 5), ("-32768", -32768), ("−1", -1), ("12.0", 12), ("007", 7)]
        {
            assert_eq!(parse(text).ok(), Some(value), "{text}");
        }
        assert_eq!([bits(-32768, 16), bits(-32769, 16), bits(-1, 64)], [Some(0x8000), None, Some(u64::MAX)]);
        assert_eq!(bit_list(0x8000_0000_0000_03F6), "bits 1, 2, 4 to 9, 63");
    }

    #[test]
    fn never_guesses() {
        for text in [
            "",
            "0x",
            "FFFF",
            "1.000",
            "65,535",
            "0010",
            "4.29E+09",
            "1.5",
            "--1",
            "0x-1",
            "0x1_0000_0000_0000_0000",
            "가",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
