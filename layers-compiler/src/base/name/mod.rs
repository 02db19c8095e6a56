//! Which names are valid, and when two spellings are the same name.

mod identifier;

use std::cell::OnceCell;

pub use identifier::{pascal_case, portable, upper_snake, words};
use unicode_normalization::UnicodeNormalization;

/// Why `name` cannot be declared, as the end of a sentence about the name. The length is checked elsewhere.
pub fn why_invalid(name: &str) -> Option<&'static str> {
    if name.is_empty() {
        Some("is empty")
    } else if name.chars().any(char::is_control) {
        Some("contains a control character, such as a tab or a line break")
    } else if !name.chars().any(char::is_alphanumeric) {
        Some("contains no letter or digit")
    } else if !name.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        Some("does not start with a letter, a digit or `_`")
    } else if !identifier::is_known_to_rust(name) {
        Some("contains a letter that this version of Rust does not know")
    } else {
        None
    }
}

/// Normalises to NFC, so that no output depends on how an editor saved the accents.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// A name, and every reference that finds the name, have the same lookup key.
pub fn lookup_key(name: &str) -> String {
    let name = name.trim();
    let folded: String = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        // Convert to upper case on the way, so that `ß` equals `SS` and the two Greek sigmas are equal.
        let upper = name.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
        composed(&upper.flat_map(char::to_lowercase).collect::<String>())
    };
    if !folded.contains([' ', '-']) {
        return folded;
    }
    // A separator at the start or the end does not separate words: `-coin` must not find `_coin`.
    let inner = folded.trim_matches([' ', '-', '_']);
    folded.replacen(inner, &inner.replace([' ', '-'], "_"), 1)
}

/// The forms of a name that must differ from the forms of every other name of the same kind.
pub struct Forms {
    name: String,
    /// The letters and digits of an ASCII name. If two skeletons differ, every other form differs too.
    skeleton: Option<String>,
    /// The lookup key and both identifiers. They are computed only when needed, which is rare.
    full: OnceCell<[String; 3]>,
}

pub enum Clash<'f> {
    Spelling,
    Identifier(&'f str),
}

impl Forms {
    pub fn of(name: &str) -> Self {
        let mut skeleton = name.is_ascii().then(|| name.to_ascii_lowercase());
        if let Some(skeleton) = &mut skeleton {
            skeleton.retain(|c| c.is_ascii_alphanumeric());
        }
        Self { name: name.to_owned(), skeleton, full: OnceCell::new() }
    }

    fn full(&self) -> &[String; 3] {
        self.full.get_or_init(|| [lookup_key(&self.name), upper_snake(&self.name), pascal_case(&self.name)])
    }

    pub fn clash(&self, other: &Self) -> Option<Clash<'_>> {
        if matches!((&self.skeleton, &other.skeleton), (Some(own), Some(other)) if own != other) {
            return None;
        }
        let (own, other) = (self.full(), other.full());
        if own[0] == other[0] {
            return Some(Clash::Spelling);
        }
        let form = if own[1] == other[1] { 1 } else { 2 };
        if own[form] != other[form] {
            return None;
        }
        Some(Clash::Identifier(&own[form]))
    }
}

/// The candidate that is nearest to `typed`, at any distance, and its edit distance.
pub fn closest<'c>(typed: &str, candidates: &[&'c str]) -> Option<(&'c str, usize)> {
    // The time to compute a distance is quadratic in the length, and the start of a name is enough for a
    // suggestion.
    let short = |text: &str| lookup_key(text.char_indices().nth(32).map_or(text, |(end, _)| &text[..end]));
    let typed = short(typed);
    let distances = candidates.iter().map(|&name| (name, edit_distance(&typed, &short(name))));
    distances.min_by_key(|&(_, distance)| distance)
}

/// Counts insertions, deletions, changes and swaps of neighbours. A crate for this would add 0.4 s to every
/// game's build.
fn edit_distance(a: &str, b: &str) -> usize {
    let (a, b): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    // `cost[i][j]` is the distance between the first `i` letters of `a` and the first `j` of `b`.
    let mut cost: Vec<Vec<usize>> = (0..=a.len()).map(|i| (i..=i + b.len()).collect()).collect();
    for i in 1..=a.len() {
        for j in 1..=b.len() {
            let changed = cost[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            cost[i][j] = changed.min(cost[i][j - 1] + 1).min(cost[i - 1][j] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                cost[i][j] = cost[i][j].min(cost[i - 2][j - 2] + 1);
            }
        }
    }
    cost[a.len()][b.len()]
}

/// The candidate for which `typed` is probably a typo.
pub fn near_miss<'c>(typed: &str, candidates: &[&'c str]) -> Option<&'c str> {
    let (name, distance) = closest(typed, candidates)?;
    let length = typed.chars().count().max(name.chars().count()).min(32);
    if distance > length.div_ceil(3) || distance >= length {
        return None;
    }
    Some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_forgive_case_spaces_separators_and_normal_form() {
        for (name, reference) in [
            ("Ignore Raycast", " ignore-RAYCAST "),
            ("é", "E\u{301}"),
            ("straße", "STRASSE"),
            ("_a_b", "_A b"),
        ] {
            assert_eq!(lookup_key(name), lookup_key(reference), "{name}");
        }
    }

    #[test]
    fn a_swap_is_one_edit() {
        let pairs = [("", "abc"), ("coin", "cion"), ("kitten", "sitting"), ("ca", "abc"), ("벽", "벽")];
        assert_eq!(pairs.map(|(a, b)| edit_distance(a, b)), [3, 1, 3, 3, 0]);
    }

    #[test]
    fn references_forgive_nothing_else() {
        for (name, reference) in
            [("coin", "!coin"), ("_coin", "-coin"), ("a_b", "ab"), ("a_b", "a.b"), ("é", "e")]
        {
            assert_ne!(lookup_key(name), lookup_key(reference), "{name}");
        }
    }
}
