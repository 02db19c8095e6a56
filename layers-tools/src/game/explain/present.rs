//! The human format: every check for a few pairs, or short lists for many pairs.

use std::hash::Hash;

use indexmap::IndexMap;
use layers_compiler::internal::prose::{abridged, count};

use crate::answer::{PairAnswer, Tally, Verdict};
use crate::error::{Error, ErrorKind, Result};
use crate::styled::{Styled, Tone};

/// More pairs than this would take over a second to judge.
pub(super) const MAX_PAIRS: usize = 5_000_000;
/// Each pair is about a kilobyte of JSON.
pub(super) const MAX_JSON_PAIRS: usize = 50_000;
pub(super) const MAX_FULL_ANSWERS: usize = 8;
const MAX_LISTS: usize = 60;
const MAX_STOPPED_PAIRS: usize = 12;

/// The objects that the user asked about, in any kind of game.
pub trait Question {
    /// For JSON. If the user named no B, only the pairs that may meet.
    fn pairs(&self) -> Result<Vec<PairAnswer>>;
    fn tally(&self, expected: Verdict) -> Tally;
    /// The pairs that make `--expect` fail. It may stop after `MAX_FULL_ANSWERS`.
    fn unexpected(&self, expected: Verdict) -> Vec<Answer>;
    /// `None` if the user named no B, or if there are too many different answers.
    fn answers(&self) -> Option<Vec<Answer>>;
    fn list_count(&self) -> usize;
    fn lists(&self) -> Vec<List>;
    fn too_many(&self) -> Error;
}

/// The answer for one pair, which stands for all pairs that have the same answer.
pub struct Answer {
    pub(super) pair: PairAnswer,
    /// Names with places.
    pub(super) sides: [String; 2],
    pub(super) is_query: bool,
    /// The end of the first line, such as ", but the game is not told".
    pub(super) condition: String,
    /// If false, only the first line is printed.
    pub(super) shows_checks: bool,
    pub(super) more_pairs: usize,
    /// The other objects of those pairs.
    pub(super) others: Vec<String>,
    /// Paragraphs to print after the checks.
    pub(super) remarks: Vec<String>,
    /// The causes that no setting shows, each with a topic. Empty unless the settings let the two touch.
    pub(super) next_steps: Vec<(&'static str, String)>,
}

/// What one object does with each of its partners.
pub struct List {
    pub(super) heading: String,
    /// Each row has a verb and names.
    pub(super) rows: Vec<(Verdict, &'static str, Vec<String>)>,
    /// The partners that the filters allow and another check stops, each with the cause.
    pub(super) stopped: Vec<[String; 2]>,
}

/// If some pairs do not have the `expected` verdict, only those pairs are shown.
pub fn human(question: &dyn Question, expected: Option<Verdict>) -> Result<Styled> {
    let mut text = Styled::default();
    let unexpected = expected.map(|verdict| question.unexpected(verdict)).unwrap_or_default();
    if !unexpected.is_empty() {
        write_answers(&mut text, &unexpected[..unexpected.len().min(MAX_FULL_ANSWERS)]);
    } else if let Some(answers) = question.answers() {
        write_answers(&mut text, &answers);
        write_next_steps(&mut text, &answers);
    } else if question.list_count() <= MAX_LISTS {
        question.lists().iter().for_each(|list| write_list(&mut text, list));
        text.plain("To see every check, name two objects.\n");
    } else if let Some(verdict) = expected {
        text.plain(format!(
            "All {} have the verdict `{}`.\n",
            count(question.tally(verdict).pairs, "pair"),
            verdict.word()
        ));
    } else {
        return Err(question.too_many());
    }
    Ok(text)
}

/// Groups the pairs that have the same answer. Stops as soon as there are too many groups to show.
pub(super) fn alike<P, K: Hash + Eq>(pairs: impl Iterator<Item = P>, key: impl Fn(&P) -> K) -> Vec<Vec<P>> {
    let mut groups: IndexMap<K, Vec<P>> = IndexMap::new();
    for pair in pairs {
        groups.entry(key(&pair)).or_default().push(pair);
        if groups.len() > MAX_FULL_ANSWERS {
            break;
        }
    }
    groups.into_values().collect()
}

pub(super) fn too_many(a: usize, b: usize) -> Error {
    Error::of(
        ErrorKind::Undecided,
        format!("the names match {a} and {b} objects, which is too many pairs to show"),
    )
}

fn write_answers(text: &mut Styled, answers: &[Answer]) {
    for (position, answer) in answers.iter().enumerate() {
        let Answer { pair, sides: [a, b], condition, .. } = answer;
        let follows_a_line = position > 0 && !answers[position - 1].shows_checks && !answer.shows_checks;
        text.plain(if position == 0 || follows_a_line { "" } else { "\n" });
        text.toned(pair.verdict.tone(), pair.verdict.headline(answer.is_query));
        text.plain(format!(": {a} and {b}{condition}\n"));
        if !answer.shows_checks {
            continue;
        }
        pair.write_checks(text.plain("\n"));
        if !answer.others.is_empty() {
            let (amount, others) = (count(answer.more_pairs, "more pair"), abridged(answer.others.clone()));
            text.plain(format!("\nThe answer is the same for {amount}, with {others}.\n"));
        }
        for remark in &answer.remarks {
            text.plain(format!("\n{remark}\n"));
        }
    }
}

/// Most users ask because two objects do not meet, so the advice on keeping them apart comes last.
fn write_next_steps(text: &mut Styled, answers: &[Answer]) {
    let shown = || answers.iter().filter(|answer| answer.shows_checks);
    if let Some(answer) = shown().find(|answer| !answer.next_steps.is_empty()) {
        text.heading(
            "If the two do not meet in the game, check these causes, which the settings do not show:",
        );
        for (topic, advice) in &answer.next_steps {
            text.plain(format!("  {topic:<8} {advice}\n"));
        }
    }
    let mut helps: Vec<&str> = shown().filter_map(|answer| answer.pair.why_they_meet()).collect();
    helps.dedup();
    for help in helps {
        text.plain(format!("\n{help}\n"));
    }
}

fn write_list(text: &mut Styled, List { heading, rows, stopped }: &List) {
    text.toned(Tone::Heading, heading).plain("\n");
    if rows.iter().all(|(verdict, ..)| *verdict == Verdict::None) {
        text.plain("  ").toned(Tone::No, "meets nothing").plain("\n");
    }
    for (verdict, verb, names) in rows {
        text.plain("  ")
            .toned(verdict.tone(), format!("{verb:<14}"))
            .plain(format!("  {}\n", abridged(names.clone())));
    }
    if !stopped.is_empty() {
        text.plain("  The filters allow these, but another check fails:\n");
    }
    for [names, cause] in stopped.iter().take(MAX_STOPPED_PAIRS) {
        text.plain(format!("    {names}: {cause}\n"));
    }
    if stopped.len() > MAX_STOPPED_PAIRS {
        text.plain(format!("    … and {} more\n", stopped.len() - MAX_STOPPED_PAIRS));
    }
    text.plain("\n");
}
