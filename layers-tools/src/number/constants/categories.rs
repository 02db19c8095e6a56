//! Chooses the family of constants that matches a game's categories, or says why no family matches.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use layers_compiler::internal::Engine;
use layers_compiler::internal::prose::quoted;

use super::families::{Family, Hint, Numbering, families, lower_words, own_words};
use super::reading::Reading;
use crate::remark::Remark;

/// Each category that a game's shapes have, with the labels of those shapes.
pub type LabelsByCategory<'g> = BTreeMap<u64, HashSet<&'g str>>;

#[derive(Clone)]
pub struct CategoryName {
    /// The name in the source code, such as `MARIO_HEAD_BIT`.
    pub constant: String,
    /// The name for a layer, such as `mario_head`.
    pub short: String,
}

pub struct Choice {
    /// The names, by category. Empty if no family is clearly right.
    pub names: BTreeMap<u64, CategoryName>,
    /// Says which family was chosen, or why no family was chosen.
    pub remark: Remark,
}

/// One family, with its values read in one way.
struct Candidate<'f> {
    family: &'f Family,
    numbering: Numbering,
    names: BTreeMap<u64, CategoryName>,
    fit: Fit,
    /// The number of members whose value is not valid in this numbering.
    strays: usize,
}

/// How well a candidate matches the game. The fields are compared in order, so the first field matters most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The number of categories whose constant shares a word with one of their labels.
    confirmed: usize,
    /// The number of categories in use that have a constant.
    explained: usize,
    hint: Hint,
}

struct Evidence {
    /// For each category in use, the words of its labels.
    label_words: BTreeMap<u64, HashSet<String>>,
    engine: &'static Engine,
}

pub fn choose(reading: &Reading, in_use: &LabelsByCategory<'_>, engine: &'static Engine) -> Choice {
    let words_of = |labels: &HashSet<&str>| labels.iter().flat_map(|label| lower_words(label)).collect();
    let label_words = in_use.iter().map(|(&category, labels)| (category, words_of(labels))).collect();
    let evidence = Evidence { label_words, engine };
    let families = families(reading, engine.bits);
    let mut candidates = Vec::new();
    for family in &families {
        candidates.extend(evidence.best_numberings(reading, family));
    }
    candidates.retain(|candidate| evidence.is_enough_for(candidate));
    // If two families match equally well, prefer the larger family. It also names the categories that were
    // not played.
    candidates.sort_by_key(|candidate| Reverse((candidate.fit, candidate.names.len())));

    let Some(best) = candidates.first() else {
        return no_names(
            "no enum, class or prefix in those files matches the categories and the labels of this game",
        );
    };
    if let Some(rival) = candidates.iter().find(|other| other.fit == best.fit && other.contradicts(best)) {
        return no_names(&format!(
            "{} and {} match this game equally well",
            best.in_words(reading),
            rival.in_words(reading)
        ));
    }
    let remark = Remark::Note(format!("the names of the categories come from {}.", best.in_words(reading)));
    Choice { names: best.names.clone(), remark }
}

fn no_names(cause: &str) -> Choice {
    let text = format!(
        "the constants were not used as names, because {cause}. The labels were kept. To use the \
         constants, give --constants a file that contains only the categories."
    );
    Choice { names: BTreeMap::new(), remark: Remark::Warning(text) }
}

impl Evidence {
    /// Returns several numberings if they match equally well.
    fn best_numberings<'f>(&self, reading: &Reading, family: &'f Family) -> Vec<Candidate<'f>> {
        let mut candidates: Vec<Candidate<'f>> =
            family.numberings.iter().map(|&numbering| self.candidate(reading, family, numbering)).collect();
        let rank = |candidate: &Candidate<'_>| (candidate.fit, Reverse(candidate.strays));
        let best = candidates.iter().map(rank).max();
        candidates.retain(|candidate| Some(rank(candidate)) == best);
        candidates
    }

    fn candidate<'f>(&self, reading: &Reading, family: &'f Family, numbering: Numbering) -> Candidate<'f> {
        let mut constants_by_category: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
        let mut strays = 0;
        for member in &family.members {
            match numbering.category(member.value, self.engine.bits) {
                Some(category) if category.is_power_of_two() || self.label_words.contains_key(&category) => {
                    let constant = &reading.outline.definitions[member.definition].name;
                    constants_by_category.entry(category).or_default().push(constant);
                }
                _ => strays += usize::from(member.value != 0),
            }
        }
        let mut names = BTreeMap::new();
        let mut fit = Fit { confirmed: 0, explained: 0, hint: family.hint };
        for (category, constants) in constants_by_category {
            let is_in_use = self.label_words.contains_key(&category);
            let confirmed = constants.iter().find(|constant| self.confirms(category, constant));
            // In a family of categories, a second name for the same value is an alias. In another family, the
            // second name may be a speed or a size.
            let is_unclear =
                constants.iter().any(|other| *other != constants[0]) && family.hint != Hint::SureByAffix;
            if is_in_use && is_unclear && confirmed.is_none() {
                continue;
            }
            fit.confirmed += usize::from(confirmed.is_some());
            fit.explained += usize::from(is_in_use);
            let constant = *confirmed.unwrap_or(&constants[0]);
            names.insert(
                category,
                CategoryName { constant: constant.to_owned(), short: own_words(constant).join("_") },
            );
        }
        Candidate { family, numbering, names, fit, strays }
    }

    fn confirms(&self, category: u64, constant: &str) -> bool {
        self.label_words
            .get(&category)
            .is_some_and(|words| own_words(constant).iter().any(|word| words.contains(word)))
    }

    fn is_enough_for(&self, candidate: &Candidate<'_>) -> bool {
        let Fit { confirmed, explained, hint } = candidate.fit;
        let mut chosen_categories =
            self.label_words.keys().filter(|&&category| category != self.engine.unfiltered.category);
        let explains_all = chosen_categories.all(|category| candidate.names.contains_key(category));
        if hint >= Hint::SureByOwner {
            return explains_all || explained >= 2;
        }
        // One match could be a coincidence, such as `LIVES = 4`.
        if confirmed >= 2 || (confirmed == 1 && explains_all) {
            return true;
        }
        let has_labels = self.label_words.values().any(|words| !words.is_empty());
        !has_labels && explains_all && explained >= self.label_words.len().min(2)
    }
}

impl Candidate<'_> {
    fn contradicts(&self, other: &Self) -> bool {
        self.names.iter().any(|(category, name)| {
            other.names.get(category).is_some_and(|its| its.constant != name.constant)
        })
    }

    fn in_words(&self, reading: &Reading) -> String {
        let numbering = match self.numbering {
            Numbering::Bits => "",
            Numbering::Positions => ", read as bit positions",
            Numbering::Love => ", read as LÖVE's category numbers",
        };
        format!(
            "{} ({}{numbering})",
            quoted(&self.family.title),
            reading.outline.place(self.family.members[0].definition)
        )
    }
}
