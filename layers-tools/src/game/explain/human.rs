//! The human format: every check for a few pairs, or short lists for many pairs.

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::Filter;
use layers_compiler::internal::prose::{abridged, count, visible};

use super::Question;
use crate::answer::{Check, CheckResult, Verdict};
use crate::error::Result;
use crate::game::conditions::{Judgement, Pair};
use crate::game::{BodyType, Object};
use crate::styled::{Styled, Tone};

pub(super) const MAX_FULL_ANSWERS: usize = 8;
pub(super) const MAX_LISTS: usize = 60;
pub(super) const MAX_STOPPED_PAIRS: usize = 12;

/// Pairs that are equal in all these fields share one answer.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'g> {
    judgement: Judgement,
    sides: [Side<'g>; 2],
}

/// One side of a `Likeness`. The body type and the shape type count only if they cause the failure, because
/// only then does the fix name them.
#[derive(PartialEq, Eq, Hash)]
struct Side<'g> {
    filter: Filter,
    is_sensor: bool,
    body: Option<BodyType>,
    shape: Option<&'g str>,
}

impl<'g> Likeness<'g> {
    fn of(pair: Pair<'g>) -> Self {
        let judgement = pair.judge();
        let side = |object: &'g Object| Side {
            filter: Filter { group: 0, ..object.filter },
            is_sensor: object.is_sensor,
            body: if judgement.fails(Check::Bodies) { object.body } else { None },
            shape: if judgement.fails(Check::Shapes) { object.switches.shape.as_deref() } else { None },
        };
        Self { judgement, sides: [pair.a, pair.b].map(side) }
    }
}

impl<'g> Question<'g> {
    /// If some pairs do not have the `expected` verdict, only those pairs are shown.
    pub fn human(&self, expected: Option<Verdict>) -> Result<Styled> {
        let mut text = Styled::default();
        let unexpected =
            self.pairs().filter(|pair| expected.is_some_and(|verdict| verdict != pair.judge().verdict()));
        let unexpected = alike(unexpected);
        if !unexpected.is_empty() {
            write_answers(&mut text, &unexpected[..unexpected.len().min(MAX_FULL_ANSWERS)]);
            return Ok(text);
        }
        let groups = alike(self.pairs());
        if self.has_b && groups.len() <= MAX_FULL_ANSWERS {
            write_answers(&mut text, &groups);
            write_next_steps(&mut text, &groups);
        } else if self.a.len() <= MAX_LISTS {
            self.write_lists(&mut text);
        } else if let Some(verdict) = expected {
            text.plain(format!(
                "All {} have the verdict `{}`.\n",
                count(self.pairs().count(), "pair"),
                verdict.word()
            ));
        } else {
            return Err(self.too_many());
        }
        Ok(text)
    }

    fn write_lists(&self, text: &mut Styled) {
        for &a in &self.a {
            let partners = self.b.iter().filter(|b| !(a.is_query && b.is_query));
            write_list(text, a, partners.map(|&b| Pair { game: self.game, a, b }));
            text.plain("\n");
        }
        text.plain("To see every check, name two objects.\n");
    }
}

/// Groups the pairs that have the same answer. Stops as soon as there are too many groups to show.
fn alike<'g>(pairs: impl Iterator<Item = Pair<'g>>) -> Vec<Vec<Pair<'g>>> {
    let mut groups: IndexMap<Likeness<'g>, Vec<Pair<'g>>> = IndexMap::new();
    for pair in pairs {
        groups.entry(Likeness::of(pair)).or_default().push(pair);
        if groups.len() > MAX_FULL_ANSWERS {
            break;
        }
    }
    groups.into_values().collect()
}

fn write_answers(text: &mut Styled, groups: &[Vec<Pair<'_>>]) {
    for (position, group) in groups.iter().enumerate() {
        text.plain(if position == 0 { "" } else { "\n" });
        write_answer(text, group[0]);
        write_others(text, group);
    }
    if groups.len() > 1 {
        text.plain(
            "\nThere are several answers, because the names match several objects, or an object that the \
             game changes during play.\n",
        );
    }
}

fn write_answer(text: &mut Styled, pair: Pair<'_>) {
    let answer = pair.answer();
    let told = match (answer.verdict, answer.reported) {
        (Verdict::Collide, Some(false)) => ", but the game is not told",
        (Verdict::Collide, None) => ", but it is unknown whether the game is told",
        _ => "",
    };
    text.toned(answer.verdict.tone(), answer.verdict.headline(pair.a.is_query || pair.b.is_query));
    text.plain(format!(": {} and {}{told}\n\n", pair.a.with_place(), pair.b.with_place()));
    answer.write_checks(text);
    answer.write_why_they_meet(text);
}

/// Names the other objects for which the answer of the first pair is true too.
fn write_others(text: &mut Styled, group: &[Pair<'_>]) {
    let first = [group[0].a, group[0].b].map(Object::with_place);
    let mut seen = IndexSet::new();
    let objects = group
        .iter()
        .flat_map(|pair| [pair.a, pair.b])
        .filter(|&object| seen.insert(std::ptr::from_ref(object)));
    let others: IndexSet<String> =
        objects.map(Object::with_place).filter(|place| !first.contains(place)).collect();
    if !others.is_empty() {
        let amount = count(group.len() - 1, "more pair");
        text.plain(format!(
            "\nThe answer is the same for {amount}, with {}.\n",
            abridged(others.into_iter().collect())
        ));
    }
}

/// Lists the causes that a recording cannot show, for a pair that passes every check and still does not meet.
fn write_next_steps(text: &mut Styled, groups: &[Vec<Pair<'_>>]) {
    let passes_all =
        |pair: &Pair<'_>| pair.judge().reasons().all(|reason| reason.result() == CheckResult::Pass);
    let Some(pair) = groups.iter().map(|group| group[0]).find(passes_all) else { return };
    let steps = if pair.a.is_query || pair.b.is_query {
        vec![
            ("position", "The cast may be too short, start inside the shape, or stop at a nearer shape."),
            ("timing", "A new or moved shape may be found only after the next step."),
            ("callbacks", "A callback or a predicate of the cast may refuse the shape."),
        ]
    } else {
        vec![
            (
                "position",
                "The shapes may not be where the sprites or models are. Turn on the engine's debug drawing.",
            ),
            ("speed", "A fast body can pass a thin shape between two steps."),
            (
                "joints",
                "Shapes on one body never meet, and a joint may turn off the contacts of its two bodies.",
            ),
            ("callbacks", "A filter callback or a pre-solve callback may refuse the contact."),
            ("handler", pair.handler_advice()),
        ]
    };
    text.heading("If the two do not meet in the game, check these causes, which a recording cannot show:");
    for (topic, advice) in steps {
        text.plain(format!("  {topic:<10} {advice}\n"));
    }
}

/// What one object does with each of its partners.
fn write_list<'g>(text: &mut Styled, object: &Object, pairs: impl Iterator<Item = Pair<'g>>) {
    let mut names: IndexMap<Verdict, IndexSet<&str>> = IndexMap::new();
    let mut stopped: IndexMap<&str, Pair<'g>> = IndexMap::new();
    for pair in pairs {
        let judgement = pair.judge();
        if judgement.is_stopped_by_the_engine() {
            stopped.entry(pair.b.title()).or_insert(pair);
        }
        if judgement.verdict() != Verdict::None || judgement.fails(Check::Filters) {
            names.entry(judgement.verdict()).or_default().insert(pair.b.title());
        }
    }
    names.sort_keys();
    text.toned(Tone::Heading, object.with_place()).plain("\n");
    if names.keys().all(|&verdict| verdict == Verdict::None) {
        text.plain("  ").toned(Tone::No, "meets nothing").plain("\n");
    }
    for (verdict, names) in names {
        let names = abridged(names.into_iter().map(visible).collect());
        text.plain("  ")
            .toned(verdict.tone(), format!("{:<14}", verb(verdict, object)))
            .plain(format!("  {names}\n"));
    }
    write_stopped(text, &stopped);
}

fn verb(verdict: Verdict, object: &Object) -> &'static str {
    match verdict {
        Verdict::Collide => "collides with",
        Verdict::Overlap => "overlaps",
        Verdict::Hit if object.is_query => "hits",
        Verdict::Hit => "is found by",
        Verdict::None => "filtered out",
        Verdict::Unknown => "may meet",
    }
}

fn write_stopped(text: &mut Styled, stopped: &IndexMap<&str, Pair<'_>>) {
    if !stopped.is_empty() {
        text.plain("  The filters allow these, but another check fails:\n");
    }
    for (name, pair) in stopped.iter().take(MAX_STOPPED_PAIRS) {
        let faults: Vec<String> = pair.judge().faults().map(|fault| pair.describe(fault).message).collect();
        text.plain(format!("    {}: {}\n", visible(name), faults.join("; ")));
    }
    if stopped.len() > MAX_STOPPED_PAIRS {
        text.plain(format!("    … and {} more\n", stopped.len() - MAX_STOPPED_PAIRS));
    }
}
