//! The one check that every change passes before it is saved. It compares the whole file before and after, and asks
//! about everything that the action did not mean to change.

use layers_compiler::internal::{Draft, Response, Run, Snapshot};

use super::action::{Choice, Edit, Request};
use super::effects::{self, Effect};
use super::intent::Intent;
use super::planning::apply;
use super::question::{self, Past, Question};
use crate::edit::{EditRemark, Teams, When};

/// Shows that a change has passed the check. Only `check` can make this value, and the history takes no change without
/// it.
pub struct Checked(());

pub struct Proposal<'a> {
    /// `None` if there is no file.
    pub old: Option<&'a Snapshot>,
    pub new: &'a Snapshot,
    pub intent: Intent<'a>,
    pub remarks: &'a [EditRemark],
    pub past: Past<'a>,
}

/// Returns the first question that the designer has not yet answered. An answer counts only for what its question
/// showed, so the button of one question cannot agree to anything else.
pub fn check(proposal: &Proposal<'_>, request: &Request) -> Result<Checked, Box<Question>> {
    let Proposal { old, new, intent, past, .. } = *proposal;
    let unanswered = |question: Question| {
        let question = question.with_topics();
        if request.has_answered(&question.topics, question.is_packed) { None } else { Some(question) }
    };
    let question = match (old, intent) {
        (None, _) => past
            .lost
            .filter(|lost| lost.text() != new.document().text())
            .map(|_| question::about_a_lost_file())
            .and_then(unanswered),
        (Some(_), Intent::Version) => None,
        (Some(now), _) => now.run().draft().zip(new.run().draft()).and_then(|(old, view)| {
            let (now, new, edits) = (now.run(), new.run(), intent.edits());
            question::about_purpose(old, edits).and_then(unanswered).or_else(|| {
                let effects = about_effects(proposal, now, [old, view]).and_then(unanswered);
                let numbers =
                    question::about_numbers_with_choices(now, new, past, edits, |all| apply(now, all).ok());
                question::joined(effects, numbers.and_then(unanswered))
            })
        }),
    };
    question.map_or(Ok(Checked(())), |question| Err(question.into()))
}

fn about_effects(proposal: &Proposal<'_>, now: &Run, [old, new]: [Draft<'_>; 2]) -> Option<Question> {
    let edits = proposal.intent.edits();
    let is_a_rename = matches!(edits, [Edit::Rename { .. }]);
    let mut surprises = proposal.intent.surprises(effects::between(old, new, is_a_rename), new);
    // The question about the purpose of the group has said this already.
    if question::about_purpose(old, edits).is_some() {
        surprises.retain(|effect| !matches!(effect, Effect::Instances { now: None, .. }));
    }
    let is_a_removal = matches!(edits, [.., Edit::Remove { .. }]);
    let losses =
        proposal.remarks.iter().filter(|it| is_a_removal && !matches!(it, EditRemark::AlsoRemoved { .. }));
    let mut paragraphs: Vec<String> = losses.map(|remark| remark.sentence(When::Planned)).collect();
    if surprises.is_empty() && paragraphs.is_empty() {
        return None;
    }
    if let [Edit::Set { cell: Some(_), .. } | Edit::Hit { cell: Some(_), .. }] = edits {
        paragraphs.push("The file cannot change only this cell, because a state or a query has one setting for all teams.".to_owned());
    }
    if !surprises.is_empty() {
        paragraphs.push("This will change too:".to_owned());
    }
    let mut pairs: Vec<String> = surprises.iter().map(Effect::sentence).collect();
    pairs.dedup();
    let mut choices = question::for_emptied_groups(old, new, edits);
    choices.extend(without_friendly_fire(now, edits, &surprises));
    let title = if is_a_removal { "More will be removed" } else { "More will change" };
    Some(Question { paragraphs, pairs, choices, ..Question::warning(title, "") })
}

fn without_friendly_fire(now: &Run, edits: &[Edit], surprises: &[Effect<'_>]) -> Option<Choice> {
    let mut pairs = Vec::new();
    for effect in surprises.iter().filter(|effect| effect.starts_friendly_fire()) {
        if let Effect::Pair { own, other, .. } = effect
            && !pairs.contains(&[own.declared, other.declared])
        {
            pairs.push([own.declared, other.declared]);
        }
    }
    let keep_apart = pairs.iter().map(|[a, b]| Edit::Set {
        a: (*a).to_owned(),
        b: (*b).to_owned(),
        response: Response::Ignore,
        teams: Teams::Same,
        cell: None,
    });
    let all: Vec<Edit> = edits.iter().cloned().chain(keep_apart).collect();
    if edits.is_empty() || pairs.is_empty() || apply(now, &all).is_err() {
        return None;
    }
    Some(Choice::of("Do it, but keep friendly fire off", all))
}
