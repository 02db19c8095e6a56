//! Prevents a false rustc warning about names in scripts such as Cyrillic and Greek.
//!
//! The lint `mixed_script_confusables` warns if all letters that a crate uses from one script look like
//! letters of another script, as in `сор`. Only the root of a crate can allow the lint. But one letter that
//! looks like no other letter also stops the warning.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::writer::Writer;
use crate::base::name::upper_snake;

/// The first and the last character of a script, and a letter of the script that looks like no other letter.
#[rustfmt::skip]
const SCRIPTS: [(u32, u32, char); 30] = [
    (0x370, 0x3FF, 'ξ'), (0x1F00, 0x1FFF, 'ξ'), (0x400, 0x52F, 'ж'), (0x530, 0x58F, 'խ'), (0x590, 0x5FF, 'א'),
    (0x600, 0x77F, 'ش'), (0x780, 0x7BF, 'ހ'), (0x900, 0x97F, 'क'), (0x980, 0x9FF, 'অ'), (0xA00, 0xA7F, 'ਅ'),
    (0xA80, 0xAFF, 'અ'), (0xB00, 0xB7F, 'ଅ'), (0xB80, 0xBFF, 'ஃ'), (0xC00, 0xC7F, 'ఈ'), (0xC80, 0xCFF, 'ಕ'),
    (0xD00, 0xD7F, 'അ'), (0xD80, 0xDFF, 'අ'), (0xE00, 0xE7F, 'ก'), (0xE80, 0xEFF, 'ກ'), (0xF00, 0xFFF, 'ཀ'),
    (0x1000, 0x109F, 'က'), (0x10A0, 0x10FF, 'ა'), (0x1C90, 0x1CBF, 'ა'), (0x1200, 0x139F, 'ሁ'), (0x1780, 0x17FF, 'ក'),
    (0x3040, 0x309F, 'ぁ'), (0x30A0, 0x30FF, 'ァ'), (0x3100, 0x312F, 'ㄅ'), (0x3400, 0x9FFF, '丁'), (0xAC00, 0xD7AF, '가'),
];

/// An unnamed item with such a letter for each script that the file's names use.
pub(super) fn allow_confusables(w: &Writer<'_>) -> TokenStream {
    let names = w.view.all_names().into_iter().filter(|name| !name.is_ascii());
    let mut letters = String::new();
    for c in names.map(upper_snake).collect::<String>().chars() {
        let script = SCRIPTS.iter().find(|&&(first, last, _)| (first..=last).contains(&u32::from(c)));
        letters.extend(script.map(|&(.., letter)| letter).filter(|&letter| !letters.contains(letter)));
    }
    if letters.is_empty() {
        return TokenStream::new();
    }
    let name = format_ident!("names_use_{letters}");
    quote! {
        #[allow(dead_code)]
        const _: () = {
            const fn #name() {}
        };
    }
}
