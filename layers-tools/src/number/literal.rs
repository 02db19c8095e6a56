//! Reads one number as code writes it, and recognises numbers that a spreadsheet has changed.

use layers_compiler::internal::prose::{brief, quoted};

use super::Number;
use super::language::Language;
use crate::error::{Error, Result};

pub const FORMS: &str =
    "Write a number such as 5, -1, 0x0005 or 0b101, or an expression such as 1 << 3 or 0x1 | 0x4.";

/// The type suffixes, longest first. An unsigned suffix has the width of its type. C's `long` counts as 64
/// bits.
const SUFFIXES: [(&str, Option<u32>); 18] = [
    ("usize", Some(64)),
    ("isize", None),
    ("u16", Some(16)),
    ("u32", Some(32)),
    ("u64", Some(64)),
    ("i16", None),
    ("i32", None),
    ("i64", None),
    ("ull", Some(64)),
    ("llu", Some(64)),
    ("u8", Some(8)),
    ("i8", None),
    ("ul", Some(64)),
    ("lu", Some(64)),
    ("ll", None),
    ("u", Some(32)),
    ("l", None),
    ("n", None),
];

fn is_all(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}

/// `text` starts with a digit.
pub fn parse(text: &str, language: Option<Language>) -> Result<Number> {
    let plain = text.replace('_', "").to_ascii_lowercase();
    let suffixed =
        SUFFIXES.iter().find_map(|(suffix, unsigned)| Some((plain.strip_suffix(suffix)?, *unsigned)));
    let (plain, unsigned) = suffixed.unwrap_or((&plain, None));
    let (radix, digits) = match plain.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits.replace('\'', "")),
        Some(("0b", digits)) => (2, digits.replace('\'', "")),
        Some(("0o", digits)) if !text.starts_with("0O") => (8, digits.to_owned()),
        _ if language.is_some() => (10, plain.replace('\'', "")),
        _ => (10, plain.to_owned()),
    };
    if !is_all(&digits, radix) {
        return Err(not_a_number(text));
    }
    let value = u64::from_str_radix(&digits, radix).map_err(|_| too_large(text))?;
    // A number below 8 has the same value in every base.
    if radix == 10 && digits.starts_with('0') && value > 7 {
        let help = "Start the number with 0x for hex, 0b for binary or 0o for octal. For a decimal number, \
            remove the leading zeros.";
        return Err(
            Error::new(format!("{} starts with a zero, so its base is unclear", quoted(text))).help(help)
        );
    }
    // In C, a literal that does not fit the type of its suffix gets a wider type.
    let unsigned = unsigned.map(|width| if u128::from(value) >> width == 0 { width } else { 64 });
    let has_long_suffix = unsigned == Some(64) || text.ends_with(['l', 'L', 'n']) || text.ends_with("i64");
    let number = Number { unsigned, is_long: has_long_suffix || value >> 32 > 0, ..Number::of(value) };
    Ok(match language {
        _ if number.is_long || unsigned.is_some() || value >> 31 == 0 => number,
        // The 32nd bit of the literal is set, and each language treats that bit differently.
        Some(Language::Java) => Number::of(value as i32),
        Some(Language::Kotlin) => Number { is_long: true, ..number },
        Some(Language::C) if radix == 10 => Number { is_long: true, ..number },
        Some(Language::C | Language::CSharp) => Number { unsigned: Some(32), ..number },
        _ => number,
    })
}

pub fn not_a_number(text: &str) -> Error {
    Error::new(format!("{} is not a whole number", quoted(text)))
        .help(same_number(text).unwrap_or_else(|| FORMS.to_owned()))
}

pub fn too_large(text: &str) -> Error {
    Error::new(format!("{} does not fit in 64 bits", quoted(text))).help("Look for extra digits.")
}

/// Help that shows the correct spelling of `text`, if the text can mean only one number.
pub fn same_number(text: &str) -> Option<String> {
    let (sign, text) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let mut groups = text.split([',', '.', '\'', '’', ' ', '\u{A0}', '\u{202F}']);
    let is_in_thousands =
        groups.next().is_some_and(|first| first.len() <= 3 && is_all(first, 10) && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3 && is_all(group, 10));
    let marked_hex = if text.starts_with(char::is_numeric) {
        text.strip_suffix(['h', 'H'])
    } else {
        text.strip_prefix('$')
    };
    let with_letters = Some(text.trim_start_matches(['#', 'x'])).filter(|hex| {
        !hex.starts_with("0b") && hex.contains(|c: char| c.is_ascii_alphabetic() && !matches!(c, 'e' | 'E'))
    });
    let zeros_mended = text.strip_prefix("0x").map(|digits| digits.replace(['O', 'o'], "0"));
    if text.to_ascii_uppercase().contains("E+") {
        Some("A spreadsheet may have rounded the number. Type the number again in hex.".to_owned())
    } else if is_in_thousands {
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        Some(format!("If the marks are thousands separators, write {sign}{}.", brief(&digits)))
    } else {
        let hex = marked_hex.or(zeros_mended.as_deref()).or(with_letters).filter(|hex| is_all(hex, 16))?;
        Some(format!("Did you mean {sign}0x{}?", brief(hex)))
    }
}

/// Removes the `.0` or `.00` that a spreadsheet adds. `.000` is kept, because its dot may be a thousands
/// separator.
pub fn without_zero_decimals(text: &str) -> &str {
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    whole.filter(|whole| is_all(whole.trim_start_matches(['-', '−', '+']), 10)).unwrap_or(text)
}

/// Refuses text that means one number to a compiler and something else to a spreadsheet.
pub fn refuse_spreadsheet_forms(text: &str) -> Result {
    let in_brackets = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).map(str::trim);
    if let Some(digits) = in_brackets.filter(|inner| is_all(without_zero_decimals(inner), 10)) {
        let message = format!("{} may be how a spreadsheet prints a negative number", quoted(text));
        return Err(
            Error::new(message).help(format!("Write {0} or -{0}, without the brackets.", brief(digits)))
        );
    }
    if text.contains('-') && text.split('-').all(|part| is_all(part, 10)) {
        let help = "If it is a subtraction, put spaces around each `-`. If not, type the number again.";
        return Err(Error::new(format!("{} may be a date or a range", quoted(text))).help(help));
    }
    Ok(())
}
