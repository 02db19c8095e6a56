//! Chooses the family of constants that matches a game's categories, or says why no family matches.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use layers_compiler::internal::Engine;
use layers_compiler::internal::prose::quoted;

use super::families::{Family, Hint, Numbering, families, lower_words, named_families, own_words};
use super::reading::Reading;
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;
use indexmap::IndexSet;
use layers_compiler::internal::prose::{list, visible};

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
    pub remark: Option<Remark>,
}

/// What the user has said about which constants are the categories.
#[derive(Default)]
pub struct Clues {
    /// The name of their family.
    pub family: Option<String>,
    /// The names in a question. Each may be a constant.
    pub asked: Vec<String>,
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
    /// The number of constants that the user's question names.
    asked: usize,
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
    /// The names in the user's question that no label has, as lower-case words.
    asked: Vec<Vec<String>>,
    /// Whether the user has named the family.
    is_chosen: bool,
}

pub fn choose(
    reading: &Reading,
    in_use: &LabelsByCategory<'_>,
    engine: &'static Engine,
    clues: &Clues,
) -> Result<Choice> {
    let words_of = |labels: &HashSet<&str>| labels.iter().flat_map(|label| lower_words(label)).collect();
    let label_words = in_use.iter().map(|(&category, labels)| (category, words_of(labels))).collect();
    let is_a_label =
        |name: &&String| in_use.values().flatten().any(|label| lower_words(label) == lower_words(name));
    let asked = clues.asked.iter().filter(|name| !is_a_label(name)).map(|name| lower_words(name)).collect();
    let evidence = Evidence { label_words, engine, asked, is_chosen: clues.family.is_some() };
    let mut families = families(reading, engine.bits);
    let options = options(&evidence.candidates(reading, &families));
    if let Some(wanted) = &clues.family {
        families = named_families(reading, families, wanted, engine.bits);
        if families.is_empty() {
            let message = format!(
                "--categories {} matches no enum, class, table or name in the constants",
                quoted(wanted)
            );
            return Err(Error::of(ErrorKind::Undecided, message).help(options));
        }
    }
    let mut candidates = evidence.candidates(reading, &families);
    candidates.retain(|candidate| evidence.is_enough_for(candidate));
    let Some(best) = candidates.first() else {
        return Ok(no_names("no enum, class or prefix in those files matches this game", &options));
    };
    if let Some(rival) = candidates.iter().find(|other| other.fit == best.fit && other.contradicts(best)) {
        let cause = format!(
            "{} and {} match this game equally well",
            best.in_words(reading),
            rival.in_words(reading)
        );
        if !evidence.is_chosen || !std::ptr::eq(best.family, rival.family) {
            return Ok(no_names(&cause, &options));
        }
    }
    let is_a_guess = !evidence.is_chosen && best.fit.asked == 0;
    let note = format!("the names of the categories come from {}.", best.in_words(reading));
    Ok(Choice { names: best.names.clone(), remark: is_a_guess.then_some(Remark::Note(note)) })
}

/// The options that the user can paste, the most likely first.
fn options(candidates: &[Candidate<'_>]) -> String {
    let titles: IndexSet<&str> = candidates.iter().map(|candidate| candidate.family.title.as_str()).collect();
    if titles.is_empty() {
        return "The files have no constant that could be a category.".to_owned();
    }
    let option = |title: &&str| match title.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => format!("--categories {title}"),
        false => format!("--categories '{}'", visible(title)),
    };
    let shown: Vec<String> = titles.iter().take(8).map(option).collect();
    format!("Choose with {}.", list(shown, "or"))
}

fn no_names(cause: &str, options: &str) -> Choice {
    let text = format!("the constants were not used as names, because {cause}. {options}");
    Choice { names: BTreeMap::new(), remark: Some(Remark::Warning(text)) }
}

impl Evidence {
    /// The best first. If two families match equally well, the larger one is better. It also names the categories that
    /// were not played.
    fn candidates<'f>(&self, reading: &Reading, families: &'f [Family]) -> Vec<Candidate<'f>> {
        let mut candidates: Vec<Candidate<'f>> =
            families.iter().flat_map(|family| self.best_numberings(reading, family)).collect();
        candidates.sort_by_key(|candidate| Reverse((candidate.fit, candidate.names.len())));
        candidates
    }

    fn is_asked(&self, constant: &str) -> bool {
        self.asked.iter().any(|name| name.ends_with(&lower_words(constant)) || *name == own_words(constant))
    }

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
        let mut fit = Fit { asked: 0, confirmed: 0, explained: 0, hint: family.hint };
        for (category, constants) in constants_by_category {
            let is_in_use = self.label_words.contains_key(&category);
            let asked = constants.iter().find(|constant| is_in_use && self.is_asked(constant));
            let confirmed = constants.iter().find(|constant| self.confirms(category, constant));
            // In a family of categories, a second name for the same value is an alias. In another family, the
            // second name may be a speed or a size.
            let is_unclear =
                constants.iter().any(|other| *other != constants[0]) && family.hint != Hint::SureByAffix;
            if is_in_use && is_unclear && confirmed.or(asked).is_none() && !self.is_chosen {
                continue;
            }
            fit.asked += usize::from(asked.is_some());
            fit.confirmed += usize::from(confirmed.is_some());
            fit.explained += usize::from(is_in_use);
            let constant = *asked.or(confirmed).unwrap_or(&constants[0]);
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
        let Fit { asked, confirmed, explained, hint } = candidate.fit;
        if self.is_chosen || asked > 0 {
            return true;
        }
        // A category of several bits is often made from two constants, so it needs no constant of its own.
        let mut chosen_categories = self
            .label_words
            .keys()
            .filter(|&&it| it != self.engine.unfiltered.category && it.is_power_of_two());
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
