//! Sorts a game's constants into families, any of which may be its categories.

use std::collections::BTreeMap;

use layers_compiler::internal::name::words;

use super::reading::Reading;
use crate::number::language::Language;
use crate::number::well_known::suggests_no_category;

/// Words that say that constants are collision categories.
const SURE_WORDS: [&str; 8] =
    ["bit", "bits", "cat", "categories", "category", "col", "collision", "collisions"];
/// Words that categories often have, but other constants too.
const LIKELY_WORDS: [&str; 8] = ["flag", "flags", "group", "groups", "layer", "layers", "physics", "type"];

/// The constants of one class, enum, table or file. Or the constants among those that have the same first or
/// last word.
pub struct Family {
    /// The name to show, such as `Category` or `*_BIT`.
    pub title: String,
    pub hint: Hint,
    pub members: Vec<Member>,
    /// The ways in which the values of the members may represent categories.
    pub numberings: Vec<Numbering>,
}

/// How strongly the name of a family suggests that its members are categories.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    Likely,
    SureByOwner,
    SureByAffix,
}

#[derive(Clone, Copy)]
pub struct Member {
    /// A position in `Outline::definitions`.
    pub definition: usize,
    pub value: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    /// 1, 2, 4, 8.
    Bits,
    /// 0, 1, 2, 3, for use in `1 << n`.
    Positions,
    /// 1, 2, 3, 4, as LÖVE's `setCategory` counts.
    Love,
}

impl Numbering {
    pub fn category(self, value: u64, width: u32) -> Option<u64> {
        let position = match self {
            Self::Bits => return Some(value).filter(|&bits| bits != 0),
            Self::Positions => value,
            Self::Love => value.checked_sub(1)?,
        };
        if position >= width.into() {
            return None;
        }
        Some(1 << position)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Affix {
    None,
    Prefix(String),
    Suffix(String),
}

pub fn families(reading: &Reading, width: u32) -> Vec<Family> {
    let outline = &reading.outline;
    let mut members_by_key: BTreeMap<(usize, Affix), Vec<Member>> = BTreeMap::new();
    for (position, number) in reading.numbers() {
        let definition = &outline.definitions[position];
        let is_a_mask =
            outline.scopes[definition.owner].suggests_no_category || suggests_no_category(&definition.name);
        if is_a_mask {
            continue;
        }
        let Some(value) = number.bits(width) else { continue };
        let mut affixes = vec![Affix::None];
        if let [first, .., last] = &lower_words(&definition.name)[..] {
            affixes.extend([Affix::Prefix(first.clone()), Affix::Suffix(last.clone())]);
        }
        for affix in affixes {
            members_by_key
                .entry((definition.owner, affix))
                .or_default()
                .push(Member { definition: position, value });
        }
    }
    members_by_key
        .into_iter()
        .map(|((owner, affix), members)| family(reading, owner, &affix, members))
        .collect()
}

/// The families that the user means by a title, or by a pattern with one `*`.
pub fn named_families(reading: &Reading, mut all: Vec<Family>, wanted: &str, width: u32) -> Vec<Family> {
    all.retain(|family| family.title.eq_ignore_ascii_case(wanted));
    if !all.is_empty() {
        return all;
    }
    // The user knows best, so this also takes names that look like masks.
    let outline = &reading.outline;
    let mut members = Vec::new();
    for (position, number) in reading.numbers() {
        let definition = &outline.definitions[position];
        let is_meant = match wanted.split_once('*') {
            Some((start, end)) => definition.name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
            None => outline.scopes[definition.owner].name.as_deref() == wanted.rsplit(['.', ':']).next(),
        };
        if let (true, Some(value)) = (is_meant, number.bits(width)) {
            members.push(Member { definition: position, value });
        }
    }
    let Some(first) = members.first() else { return Vec::new() };
    let owner = outline.definitions[first.definition].owner;
    vec![Family { title: wanted.to_owned(), ..family(reading, owner, &Affix::None, members) }]
}

fn family(reading: &Reading, owner: usize, affix: &Affix, members: Vec<Member>) -> Family {
    let outline = &reading.outline;
    let file = &outline.files[outline.definitions[members[0].definition].file];
    let owner_name = outline.scopes[owner].name.as_ref();
    let (title, hint) = match (affix, owner_name) {
        (Affix::Prefix(word), _) => (format!("{}_*", word.to_uppercase()), hint_of(word, Hint::SureByAffix)),
        (Affix::Suffix(word), _) => (format!("*_{}", word.to_uppercase()), hint_of(word, Hint::SureByAffix)),
        (Affix::None, Some(name)) => (name.clone(), hint_of(name, Hint::SureByOwner)),
        (Affix::None, None) => (file.stem.clone(), hint_of(&file.stem, Hint::Likely)),
    };
    let mut numberings = vec![Numbering::Bits];
    if counts_up(&members) {
        let has_zero = members.iter().any(|member| member.value == 0);
        numberings.push(if file.language == Language::Lua && !has_zero {
            Numbering::Love
        } else {
            Numbering::Positions
        });
    }
    Family { title, hint, members, numberings }
}

fn hint_of(name: &str, if_sure: Hint) -> Hint {
    let words = lower_words(name);
    let has_one_of = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    if has_one_of(&SURE_WORDS) {
        if_sure
    } else if has_one_of(&LIKELY_WORDS) {
        Hint::Likely
    } else {
        Hint::None
    }
}

/// Whether the values look like a count and not like bits. They do if they include 2 and 3, or 4 and 5, or
/// are exactly 0, 1 and 2.
fn counts_up(members: &[Member]) -> bool {
    let small =
        members.iter().filter(|member| member.value < 64).fold(0_u64, |all, member| all | 1 << member.value);
    let follow_another = small & small << 1;
    follow_another >> 3 != 0 || (small == 0b111 && members.len() == 3)
}

pub fn lower_words(name: &str) -> Vec<String> {
    words(name).iter().map(|word| word.to_lowercase()).collect()
}

/// `mario_head` for `MARIO_HEAD_BIT`.
pub fn own_words(constant: &str) -> Vec<String> {
    const AFFIXES: [&str; 12] =
        ["bit", "bits", "cat", "category", "col", "collision", "flag", "group", "id", "k", "layer", "type"];
    let words = lower_words(constant);
    let is_own = |word: &String| !AFFIXES.contains(&word.as_str());
    match (words.iter().position(is_own), words.iter().rposition(is_own)) {
        (Some(first), Some(last)) => words[first..=last].to_vec(),
        _ => words,
    }
}
