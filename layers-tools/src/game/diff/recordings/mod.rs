//! Compares two recordings, or two tables.

mod differences;
mod matching;
mod objects;
mod partners;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use self::differences::{differences, have_the_same_group, keep_shared_settings};
use self::matching::{Doubt, Match, match_objects};
use self::objects::{Settings, objects};
use super::blame::{Class, Rules, causes};
use super::{Edit, GameChanges, Listed, Meetings, Names, Outcome, Source};
use crate::answer::Verdict;
use crate::diff::{Comparison, Found, Phrase, Unchecked};
use crate::error::{Error, Result};
use crate::game::conditions::{is_reversed_by_a_shared_group, judge};
use crate::game::{Game, Object};

/// How the two recordings were made.
#[derive(Clone, Copy, PartialEq)]
pub enum Play {
    /// By one script, so both must show the same objects.
    Scripted,
    Free,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Old,
    New,
}

impl Side {
    const BOTH: [Self; 2] = [Self::Old, Self::New];

    fn other(self) -> Self {
        if self == Self::Old { Self::New } else { Self::Old }
    }

    fn word(self) -> &'static str {
        if self == Self::Old { "old" } else { "new" }
    }
}

pub fn between_recordings(old: &Game, new: &Game, play: Play) -> Result<Comparison<GameChanges>> {
    if old.engine != new.engine {
        let message = format!(
            "OLD was recorded with {}, and NEW was recorded with {}",
            old.engine.name, new.engine.name
        );
        return Err(Error::new(message).help(
            "Different engines have different conditions for a collision. Compare two recordings of the \
             same engine.",
        ));
    }
    // A table lists everything, so a row that only one table has is a change.
    let is_recorded = old.is_recorded() || new.is_recorded();
    let mut matching = match_objects(old, new, if is_recorded { play } else { Play::Scripted });

    let mut unchecked: Vec<Unchecked> = old
        .lost_lines
        .iter()
        .chain(&new.lost_lines)
        .map(|lost| Unchecked {
            message: Phrase::default().quotation(&lost.message),
            file: lost.location.file.clone(),
            line: Some(lost.location.line),
        })
        .collect();
    unchecked.extend(forget_one_sided_settings(&mut matching.matches));
    if is_recorded && play == Play::Scripted {
        unchecked.extend(matching.doubts.iter().map(|(object, doubt)| describe_doubt(object, doubt)));
    }

    let moved = |it: &Match| {
        it.old.filter.category != it.new.filter.category || !have_the_same_group(&it.old, &it.new)
    };
    let found = Found {
        behaviour: !is_recorded && matching.unmatched.iter().any(|objects| !objects.is_empty()),
        numbers: matching.matches.iter().any(|it| moved(it) || it.old.filter.mask != it.new.filter.mask),
        moved: matching.matches.iter().any(moved),
    };
    let source = if is_recorded { Source::Recordings } else { Source::Tables };
    let listed = [listed(old, &matching.unmatched[0]), listed(new, &matching.unmatched[1])];
    let causes = causes(&Judge(new), &classes(new, &matching.matches));
    Ok(Comparison::new(GameChanges::new(source, found, listed, causes), unchecked))
}

fn forget_one_sided_settings(matches: &mut [Match]) -> Option<Unchecked> {
    let mut first = None;
    for Match { old, new, .. } in matches {
        if keep_shared_settings(old, new) && first.is_none() {
            let message = Phrase::from("only one side shows some settings of ")
                .name(new.title())
                .words(", such as its shape or its event flags. Record both sides with the same probe");
            first = Some(about(new, message));
        }
    }
    first
}

fn describe_doubt(object: &Object, doubt: &Doubt) -> Unchecked {
    let words = match doubt {
        Doubt::OnlyIn(side) => format!(" is only in the {} recording", side.word()),
        Doubt::PlaceShifted => {
            " has a variant that is made at fewer places, and another that is made at more".to_owned()
        }
        Doubt::OneIndexIn(side) => {
            format!(" has only one group index in the {} recording, and many in the other", side.word())
        }
    };
    about(object, Phrase::default().name(object.title()).words(words))
}

fn about(object: &Object, message: Phrase) -> Unchecked {
    Unchecked { message, file: object.location.file.clone(), line: Some(object.location.line) }
}

fn outcome(game: &Game, a: &Object, b: &Object) -> Outcome {
    if a.is_query && b.is_query {
        return Outcome::NONE;
    }
    let judgement = judge(game, a, b);
    Outcome {
        verdict: judgement.verdict(),
        blocks: judgement.blocks,
        reported: judgement.reported,
        is_reversed_by_a_group: is_reversed_by_a_shared_group(game, a, b),
    }
}

struct Judge<'g>(&'g Game);

impl<'g> Rules for Judge<'g> {
    type Settings = &'g Object;
    const IS_DIRECTED: bool = false;

    fn old_outcome(&self, a: &&Object, b: &&Object) -> Outcome {
        outcome(self.0, a, b)
    }

    fn other_cause(&self) -> Edit {
        let subject = if self.0.engine.conditions.needs_a_collider {
            "The game's colliders, or the filters of their groups,"
        } else {
            "The objects that share a group index"
        };
        Edit { subjects: vec![subject.into()], differences: vec!["changed".into()] }
    }
}

fn classes<'m>(game: &Game, matches: &'m [Match]) -> Vec<Class<&'m Object>> {
    let mut groups: IndexMap<_, (&Match, IndexSet<&str>)> = IndexMap::new();
    for it in matches {
        let name = if it.only_in == Some(Side::Old) { it.old.title() } else { it.new.title() };
        let key = (Settings::of(&it.old), Settings::of(&it.new), it.only_in);
        groups.entry(key).or_insert((it, IndexSet::new())).1.insert(name);
    }
    let mut classes = Vec::new();
    for ((old, new, _), (it, names)) in groups {
        classes.push(Class {
            old: &it.old,
            new: &it.new,
            edit: edit(game, it, &names),
            names: names.into_iter().map(String::from).collect(),
            may_differ: old != new,
        });
    }
    classes
}

fn edit(game: &Game, it: &Match, names: &IndexSet<&str>) -> Option<Edit> {
    let differences = differences(game, &it.old, &it.new);
    if differences.is_empty() {
        return None;
    }
    let subjects = names.iter().map(|&name| Phrase::default().name(name)).collect();
    let start = match it.only_in {
        None => return Some(Edit { subjects, differences }),
        Some(Side::New) => "got another variant, which ",
        Some(Side::Old) => "lost a variant. Compared with it, the most similar variant ",
    };
    Some(Edit { subjects, differences: vec![Phrase::from(start).list(differences)] })
}

/// Describes objects by what they meet in their own recording.
fn listed(game: &Game, unmatched: &[Object]) -> Vec<Listed> {
    if unmatched.is_empty() {
        return Vec::new();
    }
    let all = objects(game, &HashSet::new());
    let mut by_settings: IndexMap<Settings<'_>, (&Object, IndexSet<&str>)> = IndexMap::new();
    for object in all.values().flatten().map(|variant| &variant.object) {
        by_settings.entry(Settings::of(object)).or_insert((object, IndexSet::new())).1.insert(object.title());
    }
    let others: Vec<(&Object, Names)> = by_settings
        .into_values()
        .map(|(it, names)| (it, names.into_iter().map(String::from).collect()))
        .collect();
    let meetings = |object: &Object| {
        let met = others.iter().filter(|(other, _)| outcome(game, object, other).verdict != Verdict::None);
        let met: Vec<Names> = met.map(|(_, names)| names.clone()).collect();
        if met.is_empty() {
            Meetings { rows: Vec::new(), alarm: Some("meets nothing") }
        } else {
            Meetings { rows: vec![("meets", met)], alarm: None }
        }
    };
    let mut known: HashMap<Settings<'_>, Rc<Meetings>> = HashMap::new();
    let mut listed = Vec::new();
    for object in unmatched {
        listed.push(Listed {
            is_query: object.is_query,
            name: object.title().to_owned(),
            file: object.location.file.clone(),
            line: object.location.line,
            meetings: known.entry(Settings::of(object)).or_insert_with(|| meetings(object).into()).clone(),
        });
    }
    listed
}
