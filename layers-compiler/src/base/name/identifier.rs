//! Turns a name into an identifier. Generated names are promised, so nothing here may change.

use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

/// The words of a name. A word ends at punctuation, and before a capital letter that follows a small letter.
pub fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower = false;
    // The compatibility form turns `m²`, which no language accepts, into `m2`.
    let plain = if name.is_ascii() { name.to_owned() } else { name.nfkc().collect() };
    for c in plain.chars() {
        let joins = is_xid_continue(c) && !is_joining_punctuation(c);
        let parts = !joins && !c.is_alphanumeric();
        if parts || (after_lower && c.is_uppercase()) {
            words.push(String::new());
        }
        // An accent takes the case of its letter.
        if parts || c.is_alphanumeric() {
            after_lower = c.is_lowercase();
        }
        match words.last_mut() {
            Some(word) if joins => word.push(c),
            Some(word) if !parts => *word += &format!("u{:04x}", u32::from(c)),
            _ => {}
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Punctuation and invisible marks that Unicode allows in an identifier.
fn is_joining_punctuation(c: char) -> bool {
    matches!(c, '_' | '·' | '・' | '‿' | '⁀' | '⁔' | '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}')
}

/// `ENEMY_SHOT`.
pub fn upper_snake(name: &str) -> String {
    finish(&words(name).join("_").to_uppercase())
}

/// `EnemyShot`, as a variant of the generated `Layer`.
pub fn pascal_case(name: &str) -> String {
    let mut joined = String::new();
    for word in words(name) {
        for (at, c) in word.char_indices() {
            joined += &if at == 0 { c.to_uppercase().to_string() } else { c.to_lowercase().to_string() };
        }
    }
    // `Self` is a keyword, and `ALL` would hide `Layer::ALL`.
    if joined == "Self" || joined == "ALL" {
        joined.push('_');
    }
    finish(&joined)
}

fn finish(identifier: &str) -> String {
    // rustc normalises identifiers to NFC, so clashes must be looked for in NFC too.
    let identifier = super::composed(identifier);
    if identifier.starts_with(is_xid_start) { identifier } else { format!("_{identifier}") }
}

/// [`upper_snake`] for C and TypeScript. A letter that C99 lacks becomes `u` and its code point. No other
/// name gives the same result, because all other letters are in upper case.
pub fn portable(name: &str) -> String {
    let mut identifier = String::new();
    for c in upper_snake(name).chars() {
        match u32::from(c) {
            // Latin, Greek, Cyrillic, Hebrew, Arabic, Thai, kana, Han and Hangul.
            0..=0x7F
            | 0xC0..=0x1F5
            | 0x1EA0..=0x1EF9
            | 0x391..=0x3CE
            | 0x401..=0x40C
            | 0x40E..=0x42F
            | 0x5D0..=0x5EA
            | 0x621..=0x63A
            | 0x641..=0x64A
            | 0xE01..=0xE3A
            | 0xE40..=0xE4E
            | 0x3041..=0x3093
            | 0x30A1..=0x30F6
            | 0x30FC
            | 0x4E00..=0x9FA5
            | 0xAC00..=0xD7A3 => identifier.push(c),
            code @ 0..=0xFFFF => identifier += &format!("u{code:04X}"),
            code => identifier += &format!("x{code:06X}"),
        }
    }
    identifier
}

/// Whether rustc's Unicode tables have every letter of `name`. If our tables are newer, rustc could refuse an
/// identifier that the macro makes.
pub(super) fn is_known_to_rust(name: &str) -> bool {
    // `escape_debug` is the only way to ask the standard library whether a character is assigned.
    let is_assigned = |c: char| !format!("a{c}").escape_debug().to_string().contains('\\');
    name.is_ascii() || (upper_snake(name) + &pascal_case(name)).chars().all(is_assigned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers() {
        for (name, upper, pascal) in [
            ("enemy_shot", "ENEMY_SHOT", "EnemyShot"),
            ("Ignore Raycast", "IGNORE_RAYCAST", "IgnoreRaycast"),
            ("TransparentFX", "TRANSPARENT_FX", "TransparentFx"),
            ("3DSkybox", "_3DSKYBOX", "_3dskybox"),
            ("플레이어", "플레이어", "플레이어"),
            ("self", "SELF", "Self_"),
            ("a-l-l", "A_L_L", "ALL_"),
            ("m²", "M2", "M2"),
            ("straße", "STRASSE", "Straße"),
            ("ไม้", "ไม้", "ไม้"),
            ("❶", "U2776", "U2776"),
        ] {
            assert_eq!((upper_snake(name).as_str(), pascal_case(name).as_str()), (upper, pascal));
        }
        assert_eq!(portable("é 𠀀ა"), "É_x020000u1C90");
    }

    #[test]
    fn every_letter_gives_an_identifier() {
        let is_identifier = |text: &str| {
            text != "_"
                && text.starts_with(|c| c == '_' || is_xid_start(c))
                && text.chars().all(is_xid_continue)
        };
        let outside_han = ('\0'..'\u{3400}').chain('\u{A000}'..'\u{20000}');
        for name in outside_han.filter(|c| c.is_alphanumeric()).map(String::from) {
            if crate::base::name::why_invalid(&name).is_none() {
                assert!(is_identifier(&upper_snake(&name)) && is_identifier(&pascal_case(&name)), "{name:?}");
            }
        }
    }
}
