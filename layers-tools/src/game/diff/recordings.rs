//! Compares two recordings, or two tables.

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, list, quoted};

use super::matching::{Match, match_objects};
use super::{Cause, ChangedPair, GameChanges, Listed, Meetings, Outcome, Source};
use crate::answer::{CheckResult, Verdict};
use crate::error::{Error, Result};
use crate::game::conditions::{Judgement, judge};
use crate::game::{Game, Object, actors};

pub fn between_recordings(old: &Game, new: &Game) -> Result<GameChanges> {
    if old.engine != new.engine {
        return Err(Error::new(format!(
            "OLD was recorded with {}, and NEW was recorded with {}",
            old.engine.name, new.engine.name
        ))
        .help(
            "Different engines have different conditions for a collision. Compare two recordings of the \
             same engine.",
        ));
    }
    let matching = match_objects(old, new);
    let is_recorded = old.is_recorded() || new.is_recorded();
    let moved = |it: &Match| {
        (it.old.filter.category, it.old.filter.group) != (it.new.filter.category, it.new.filter.group)
    };
    let mut changes = GameChanges {
        behaviour_changed: !is_recorded && matching.added.len() + matching.removed.len() > 0,
        numbers_changed: matching.matches.iter().any(|it| it.old.filter != it.new.filter),
        numbers_moved: matching.matches.iter().any(moved),
        added: listed(new, &matching.added),
        removed: listed(old, &matching.removed),
        source: if is_recorded { Source::Recordings } else { Source::Tables },
        ..GameChanges::default()
    };
    changes.set_causes(causes(new, &matching.matches));
    Ok(changes)
}

fn listed(game: &Game, objects: &[Object]) -> Vec<Listed> {
    let others = actors(game);
    let describe = |object: &Object| {
        let met = others.iter().filter(|other| {
            !(object.is_query && other.object.is_query)
                && judge(game, object, &other.object).verdict() != Verdict::None
        });
        let names: IndexSet<&str> = met.map(|other| other.name()).collect();
        let in_words = format!("meets {}", abridged(names.iter().map(|name| quoted(name)).collect()));
        let meetings = Meetings {
            meets: names.iter().map(ToString::to_string).collect(),
            in_words: if names.is_empty() { String::new() } else { in_words },
            alarm: names.is_empty().then_some("meets nothing"),
        };
        Listed {
            kind: if object.is_query { "query" } else { "shape" },
            name: object.title().to_owned(),
            file: object.location.file.clone(),
            line: object.location.line,
            meetings,
        }
    };
    objects.iter().map(describe).collect()
}

fn causes(game: &Game, matches: &[Match]) -> Vec<Cause> {
    // An object that changed is listed even if none of its pairs did.
    let mut pairs_by_cause: IndexMap<String, IndexSet<ChangedPair>> = matches
        .iter()
        .filter(|it| !it.differences.is_empty())
        .map(|it| (it.cause(), IndexSet::new()))
        .collect();
    for (position, a) in matches.iter().enumerate() {
        for b in matches[position..].iter().filter(|b| !(a.new.is_query && b.new.is_query)) {
            let (old, new) = (judge(game, &a.old, &b.old), judge(game, &a.new, &b.new));
            if !differ(old, new) {
                continue;
            }
            let (message, is_of_b) = blame(game, a, b, old);
            let [a, b] = if is_of_b { [b, a] } else { [a, b] }.map(|it| it.new.title().to_owned());
            pairs_by_cause.entry(message).or_default().insert(ChangedPair {
                a,
                b,
                old: outcome(old),
                new: outcome(new),
            });
        }
    }
    pairs_by_cause
        .into_iter()
        .map(|(message, pairs)| Cause { message, pairs: pairs.into_iter().collect() })
        .collect()
}

/// The cause of a changed pair, and whether that cause is about `b` alone.
fn blame(game: &Game, a: &Match, b: &Match, old: Judgement) -> (String, bool) {
    let (mut is_of_a, mut is_of_b) =
        (!a.differences.is_empty(), !b.differences.is_empty() && !std::ptr::eq(a, b));
    if is_of_a && is_of_b {
        let is_a_enough = differ(old, judge(game, &a.new, &b.old));
        let is_b_enough = differ(old, judge(game, &a.old, &b.new));
        if is_a_enough != is_b_enough {
            (is_of_a, is_of_b) = (is_a_enough, is_b_enough);
        }
    }
    match (is_of_a, is_of_b) {
        (true, true) => (format!("{}, and {}", a.cause(), b.cause()), false),
        (true, false) => (a.cause(), false),
        (false, true) => (b.cause(), true),
        (false, false) => ("The game's colliders, or the filters of their groups, changed".to_owned(), false),
    }
}

/// Whether two judgements differ. A fact that only one of the two recordings has does not count.
fn differ(old: Judgement, new: Judgement) -> bool {
    let known_to_differ =
        |old: Option<bool>, new: Option<bool>| old.zip(new).is_some_and(|(old, new)| old != new);
    let is_fixed = |none: Judgement, unknown: Judgement| {
        let now_passes =
            |check| unknown.reasons().any(|it| it.check() == check && it.result() == CheckResult::Pass);
        none.verdict() == Verdict::None
            && unknown.verdict() == Verdict::Unknown
            && none.faults().all(|fault| now_passes(fault.check()))
    };
    known_to_differ(old.blocks, new.blocks)
        || known_to_differ(old.reported, new.reported)
        || is_fixed(old, new)
        || is_fixed(new, old)
}

fn outcome(judgement: Judgement) -> Outcome {
    Outcome { verdict: judgement.verdict(), reported: judgement.reported }
}

impl Match {
    fn cause(&self) -> String {
        format!("{} {}", quoted(self.new.title()), list(self.differences.iter().cloned(), "and"))
    }
}
