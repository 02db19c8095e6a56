//! The human format: every check for a few pairs, or short lists for many pairs.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, count, visible};

use super::{Alike, Pairs, Question};
use crate::answer::{Check, Verdict};
use crate::error::Result;
use crate::game::explain::human::{MAX_FULL_ANSWERS, MAX_LISTS, MAX_STOPPED_PAIRS};
use crate::game::godot::{Fault, Judgement, Pair, PhysicsNode, Role};
use crate::styled::{Styled, Tone};

const MAX_SCRIPT_LINES: usize = 6;

/// Pairs that are equal in all these fields share one answer.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    judgement: Judgement,
    roles: [Role; 2],
    mask: u32,
    layer: u32,
}

impl<'p> Question<'p> {
    /// If some pairs do not have the `expected` verdict, only those pairs are shown.
    pub fn human(&self, expected: Option<Verdict>) -> Result<Styled> {
        let mut text = Styled::default();
        let is_unexpected =
            |pairs: &Pairs<'_, '_>| expected.is_some_and(|verdict| verdict != pairs.judgement.verdict());
        let unexpected = alike_answers(self.pairs().filter(is_unexpected));
        let answers = alike_answers(self.pairs());
        if !unexpected.is_empty() {
            self.write_answers(&mut text, &unexpected[..unexpected.len().min(MAX_FULL_ANSWERS)]);
        } else if self.has_b && answers.len() <= MAX_FULL_ANSWERS {
            self.write_answers(&mut text, &answers);
            if let Some(pairs) = answers.iter().flatten().find(|pairs| pairs.judgement.faults.is_empty()) {
                write_next_steps(&mut text, pairs.a.traits.role);
            }
        } else if self.a.len() <= MAX_LISTS {
            self.a.iter().for_each(|group| self.write_list(&mut text, group));
            text.plain("To see every check, name two nodes.\n");
        } else if let Some(verdict) = expected {
            text.plain(format!(
                "All {} have the verdict `{}`.\n",
                count(self.tally(verdict).pairs, "pair"),
                verdict.word()
            ));
        } else {
            return Err(self.too_many());
        }
        Ok(text)
    }

    fn write_answers(&self, text: &mut Styled, answers: &[Vec<Pairs<'_, 'p>>]) {
        for (position, alike) in answers.iter().enumerate() {
            text.plain(if position == 0 { "" } else { "\n" });
            let pair = self.first_of(&alike[0]);
            self.write_answer(text, pair);
            self.write_others(text, pair, alike);
            write_reverse(text, pair);
            write_possible_changes(text, pair);
        }
        if answers.len() > 1 {
            text.plain("\nThere are several answers, because the names match several nodes.\n");
        }
    }

    fn write_answer(&self, text: &mut Styled, pair: Pair<'_>) {
        let answer = pair.answer();
        let untold = answer.verdict == Verdict::Collide && answer.reported == Some(false);
        let told = if untold { ", but the game is not told" } else { "" };
        text.toned(answer.verdict.tone(), answer.verdict.headline(pair.a.role == Role::Cast));
        text.plain(format!(": {} and {}{told}\n\n", self.with_place(pair.a), self.with_place(pair.b)));
        answer.write_checks(text);
        answer.write_why_they_meet(text);
    }

    fn write_others(&self, text: &mut Styled, shown: Pair<'_>, alike: &[Pairs<'_, 'p>]) {
        let nodes = alike.iter().flat_map(|pairs| pairs.a.nodes.iter().chain(&pairs.b.nodes));
        let others = nodes.filter(|&&node| !std::ptr::eq(node, shown.a) && !std::ptr::eq(node, shown.b));
        let others: IndexSet<String> = others.map(|node| self.with_place(node)).collect();
        if !others.is_empty() {
            let amount = count(alike.iter().map(Pairs::count).sum::<usize>() - 1, "more pair");
            text.plain(format!(
                "\nThe answer is the same for {amount}, with {}.\n",
                abridged(others.into_iter().collect())
            ));
        }
    }

    /// What one group of nodes does with its partners, in both directions.
    fn write_list(&self, text: &mut Styled, group: &Alike<'p>) {
        let mut rows: BTreeMap<(bool, Verdict), IndexSet<String>> = BTreeMap::new();
        let mut stopped = Vec::new();
        for other in &self.b {
            for (is_reversed, a, b) in [(false, group, other), (true, other, group)] {
                let pairs = self.pairs_of(a, b);
                if b.traits.role != Role::Cast && pairs.judgement.verdict() != Verdict::None {
                    rows.entry((is_reversed, pairs.judgement.verdict())).or_default().extend(titles(other));
                } else if b.traits.role != Role::Cast
                    && !is_reversed
                    && is_stopped_by_a_switch(&pairs.judgement)
                {
                    stopped.push(pairs);
                }
            }
        }
        text.toned(Tone::Heading, abridged(group.nodes.iter().map(|node| self.with_place(node)).collect()))
            .plain("\n");
        if rows.is_empty() {
            text.plain("  ").toned(Tone::No, "meets nothing").plain("\n");
        }
        for ((is_reversed, verdict), names) in rows {
            let verb = format!("{:<14}", verdict.directed_verb(is_reversed));
            text.plain("  ")
                .toned(verdict.tone(), verb)
                .plain(format!("  {}\n", abridged(names.into_iter().collect())));
        }
        self.write_stopped(text, &stopped);
        text.plain("\n");
    }

    fn write_stopped(&self, text: &mut Styled, stopped: &[Pairs<'_, 'p>]) {
        let mut by_cause: IndexMap<String, IndexSet<String>> = IndexMap::new();
        for pairs in stopped {
            let messages: Vec<String> =
                pairs.judgement.faults.iter().map(|&fault| self.first_of(pairs).message(fault)).collect();
            by_cause.entry(messages.join("; ")).or_default().extend(titles(pairs.b));
        }
        if !by_cause.is_empty() {
            text.plain("  It scans the layers of these, but another check fails:\n");
        }
        let hidden = by_cause.len().saturating_sub(MAX_STOPPED_PAIRS);
        for (cause, names) in by_cause.into_iter().take(MAX_STOPPED_PAIRS) {
            text.plain(format!("    {}: {cause}\n", abridged(names.into_iter().collect())));
        }
        if hidden > 0 {
            text.plain(format!("    … and {hidden} more\n"));
        }
    }

    fn first_of(&self, pairs: &Pairs<'_, 'p>) -> Pair<'p> {
        Pair { project: self.project, a: pairs.a.nodes[0], b: pairs.b.nodes[0] }
    }

    fn with_place(&self, node: &PhysicsNode) -> String {
        format!("{} ({})", visible(&node.location.title()), self.project.place(&node.location))
    }
}

fn titles(group: &Alike<'_>) -> Vec<String> {
    group.nodes.iter().map(|node| visible(&node.location.title())).collect()
}

fn is_stopped_by_a_switch(judgement: &Judgement) -> bool {
    !judgement.faults.iter().any(|fault| *fault == Fault::NotScanned || fault.check() == Check::Bodies)
}

/// Groups the pairs that have the same answer. Stops as soon as there are too many groups to show.
fn alike_answers<'q, 'p>(all: impl Iterator<Item = Pairs<'q, 'p>>) -> Vec<Vec<Pairs<'q, 'p>>> {
    let mut answers: IndexMap<Likeness, Vec<Pairs<'q, 'p>>> = IndexMap::new();
    for pairs in all {
        let (a, b) = (&pairs.a.traits, &pairs.b.traits);
        let likeness = Likeness {
            judgement: pairs.judgement.clone(),
            roles: [a.role, b.role],
            mask: a.mask(),
            layer: b.layer(),
        };
        answers.entry(likeness).or_default().push(pairs);
        if answers.len() > MAX_FULL_ANSWERS {
            break;
        }
    }
    answers.into_values().collect()
}

fn write_reverse(text: &mut Styled, pair: Pair<'_>) {
    if pair.a.role == Role::Cast {
        return;
    }
    let [a, b] = [pair.a, pair.b].map(|node| visible(&node.location.title()));
    let reverse = match pair.reversed().judge().verdict() {
        Verdict::None => format!("{b} is not stopped by {a}, and does not detect {a}"),
        verdict => format!("{b} {} {a}", verdict.directed_verb(false)),
    };
    text.plain(format!("\nIn the other direction: {reverse}.\n"));
}

fn write_possible_changes(text: &mut Styled, pair: Pair<'_>) {
    let changes = pair.possible_changes();
    if !changes.is_empty() {
        text.heading(
            "This is the answer when the scene starts. These lines may change the answer during play:",
        );
    }
    for change in changes.iter().take(MAX_SCRIPT_LINES) {
        text.plain(format!("  {} {}\n", change.place, change.effect));
    }
    if changes.len() > MAX_SCRIPT_LINES {
        text.plain(format!("  … and {} more\n", changes.len() - MAX_SCRIPT_LINES));
    }
}

fn write_next_steps(text: &mut Styled, role: Role) {
    let position = ("position", "Turn on Debug > Visible Collision Shapes, to see where the shapes are.");
    let speed = ("speed", "A fast node can pass a thin shape between two steps.");
    let one_way = ("one way", "A shape with One Way Collision stops a body from one side only.");
    let handler =
        ("handler", "The connected function may test a group, a class or a name that does not match.");
    let steps = match role {
        Role::Cast => vec![
            position,
            ("reach", "The cast may be too short, start inside the shape, or stop at a nearer shape."),
        ],
        Role::Area => vec![position, speed, handler],
        Role::Rigid => vec![
            position,
            speed,
            one_way,
            ("freeze", "A frozen or sleeping body reports no new contact."),
            handler,
        ],
        _ => vec![
            position,
            one_way,
            ("movement", "Setting `position` ignores collisions. Use `move_and_slide`."),
        ],
    };
    text.heading("If the two do not meet in the game, check these causes, which this answer does not cover:");
    for (topic, advice) in steps {
        text.plain(format!("  {topic:<10} {advice}\n"));
    }
}
