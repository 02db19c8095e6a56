//! Chooses which pairs of parts an answer shows, and in which order.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, count, visible};

use super::{Alike, Directed, Meeting};
use crate::answer::{Check, Verdict};
use crate::game::explain::present::{Answer, List, MAX_FULL_ANSWERS};
use crate::game::godot::{Fault, PhysicsNode, Project, Role};

/// The parts that meet come first. If none does, the pair that is nearest to meeting comes first, with its fixes.
pub fn of(meetings: &[&Meeting<'_, '_>]) -> Vec<Answer> {
    let forward = || meetings.iter().filter_map(|it| it.forward.as_ref());
    let backward = || meetings.iter().filter_map(|it| it.backward.as_ref());
    let mut found: Vec<&Directed<'_, '_>> =
        forward().chain(backward()).filter(|it| it.verdict() != Verdict::None).collect();
    found.sort_by_key(|it| (!it.verdict().meets(), it.a.traits.role == Role::Area && it.is_passive()));

    // B's side of a pair is worth showing only if A's part is there to be met.
    let sides = meetings.iter().filter_map(|it| match (&it.forward, &it.backward) {
        (Some(forward), Some(backward)) if forward.is_passive() && !backward.is_passive() => Some(backward),
        (forward, backward) => forward.as_ref().or(backward.as_ref()),
    });
    let mut missed: Vec<&Directed<'_, '_>> = sides.filter(|it| it.verdict() == Verdict::None).collect();
    missed.sort_by_key(|it| {
        (
            is_impossible(it),
            it.is_passive(),
            !it.a.traits.listens(),
            it.finding.judgement.faults.len(),
            !has_a_fitting_name(it),
        )
    });
    let kept = missed.iter().filter(|it| !is_impossible(it)).count().max(usize::from(found.is_empty()));
    missed.truncate(kept);

    // A fix is shown if the direction that the user asked about does not work.
    let a_meets = forward().any(|it| it.verdict() != Verdict::None);
    let needs_a_fix = found.is_empty()
        || (!a_meets
            && missed
                .first()
                .is_some_and(|first| !first.is_passive() && forward().any(|it| std::ptr::eq(it, *first))));
    let (found_count, mut seen) = (found.len(), IndexSet::new());
    let mut answers = Vec::new();
    for (position, pairs) in found.into_iter().chain(missed).enumerate() {
        if seen.insert([pairs.a, pairs.b].map(|group| std::ptr::from_ref(group.nodes[0]))) {
            answers.push(answer(pairs, position == 0 || (position == found_count && needs_a_fix)));
        }
    }
    shorten(answers)
}

/// Keeps the answers with checks, and the first of the others.
fn shorten(mut answers: Vec<Answer>) -> Vec<Answer> {
    let (total, mut position) = (answers.len(), 0);
    answers.retain(|answer| {
        position += 1;
        answer.shows_checks || position < MAX_FULL_ANSWERS
    });
    let hidden = total - answers.len();
    if hidden > 0
        && let Some(last) = answers.last_mut()
    {
        last.condition += &format!(
            "\n… and {}. Name a part, such as `Enemy/HurtBox`, to see its checks.",
            count(hidden, "more pair")
        );
    }
    answers
}

/// Whether no setting can make the two meet.
fn is_impossible(pairs: &Directed<'_, '_>) -> bool {
    pairs.finding.judgement.faults.iter().any(|fault| fault.check() == Check::Bodies)
        && pairs.a.traits.role != Role::Rigid
        || pairs.finding.judgement.faults.contains(&Fault::BodyAgainstArea)
}

/// An area that is there to be hit is usually named so.
fn has_a_fitting_name(pairs: &Directed<'_, '_>) -> bool {
    pairs.pair.b.location.name.to_lowercase().contains("hurt")
}

fn answer(pairs: &Directed<'_, '_>, shows_checks: bool) -> Answer {
    let Directed { pair, finding, .. } = pairs;
    let mut condition = pair.condition(finding);
    if !shows_checks
        && let (Verdict::None, Some(&fault)) = (finding.verdict(), finding.judgement.faults.first())
    {
        condition += &format!(": {}", pair.message(fault));
    }
    let others =
        pairs.a.nodes[1..].iter().chain(&pairs.b.nodes[1..]).map(|node| with_place(pair.project, node));
    let can_touch = finding.verdict() != Verdict::None
        && finding.judgement.faults.iter().all(|fault| fault.check() == Check::Events);
    Answer {
        pair: pair.answer(),
        sides: [pair.a, pair.b].map(|node| with_place(pair.project, node)),
        is_query: pair.a.role == Role::Cast,
        condition,
        shows_checks,
        more_pairs: pairs.count() - 1,
        others: others.collect::<IndexSet<String>>().into_iter().collect(),
        remarks: pair.changes_in_play(finding).into_iter().collect(),
        next_steps: if can_touch && finding.doubt.is_none() { next_steps(pair.a.role) } else { Vec::new() },
    }
}

fn next_steps(role: Role) -> Vec<(&'static str, String)> {
    let shape = ("shape", "The shape may differ from the art. Turn on Debug > Visible Collision Shapes.");
    let one_way = ("one way", "A shape with One Way Collision stops a body from one side only.");
    let handler =
        ("handler", "The connected function may test a group, a class or a name that does not match.");
    let steps = match role {
        Role::Cast => vec![
            ("reach", "The cast may be too short, start inside the shape, or stop at a nearer shape."),
            shape,
        ],
        Role::Area => vec![
            ("speed", "A fast node can pass a thin shape between two steps. Use a RayCast or a ShapeCast."),
            (
                "movement",
                "An area misses a static body that is moved by its `position`. Use an AnimatableBody.",
            ),
            handler,
            shape,
        ],
        Role::Rigid => vec![
            ("speed", "A fast body can pass a thin shape between two steps. Turn on Continuous CD."),
            ("movement", "A character that walks into a resting body gives that body no signal."),
            handler,
            shape,
            one_way,
        ],
        _ => {
            vec![("movement", "Setting `position` ignores collisions. Use `move_and_slide`."), shape, one_way]
        }
    };
    steps.into_iter().map(|(topic, advice)| (topic, advice.to_owned())).collect()
}

/// What one group of parts does with its partners, in both directions.
pub fn list<'q, 'p: 'q>(
    project: &Project,
    group: &Alike<'_>,
    meetings: impl Iterator<Item = Meeting<'q, 'p>>,
) -> List {
    let titles = |group: &Alike<'_>| -> Vec<String> {
        group.nodes.iter().map(|node| visible(&node.location.title())).collect()
    };
    let mut rows: BTreeMap<(bool, Verdict), IndexSet<String>> = BTreeMap::new();
    let mut stopped: IndexMap<String, IndexSet<String>> = IndexMap::new();
    for Meeting { forward, backward } in meetings {
        if let Some(pairs) = backward.filter(|pairs| pairs.verdict() != Verdict::None) {
            rows.entry((true, pairs.verdict())).or_default().extend(titles(pairs.a));
        }
        let Some(pairs) = forward else { continue };
        let faults = &pairs.finding.judgement.faults;
        if pairs.verdict() != Verdict::None {
            rows.entry((false, pairs.verdict())).or_default().extend(titles(pairs.b));
        } else if !faults.iter().any(|fault| *fault == Fault::NotScanned || fault.check() == Check::Bodies) {
            let messages: Vec<String> = faults.iter().map(|&fault| pairs.pair.message(fault)).collect();
            stopped.entry(messages.join("; ")).or_default().extend(titles(pairs.b));
        }
    }
    let row = |((is_reversed, verdict), names): ((bool, Verdict), IndexSet<String>)| {
        (verdict, verdict.directed_verb(is_reversed), names.into_iter().collect())
    };
    List {
        heading: abridged(group.nodes.iter().map(|node| with_place(project, node)).collect()),
        rows: rows.into_iter().map(row).collect(),
        stopped: stopped
            .into_iter()
            .map(|(cause, names)| [abridged(names.into_iter().collect()), cause])
            .collect(),
    }
}

fn with_place(project: &Project, node: &PhysicsNode) -> String {
    format!("{} ({})", visible(&node.location.title()), project.place(&node.location))
}
