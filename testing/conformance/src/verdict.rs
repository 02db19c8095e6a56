//! Compares what an engine did with what the files declare.

use layers_testkit::{Case, TARGETS, Target, pairs};

use crate::plan;

/// What to run, and whether to spoil it first by flipping bit 0 of the platformer's player's mask.
pub struct Trial<'c> {
    pub cases: &'c [Case],
    pub sabotage: bool,
}

/// Each question with its right answer: every two shapes, and then every query on every shape.
fn questions(case: &Case) -> Vec<(String, bool)> {
    let shapes = case.shapes();
    let mut questions = Vec::new();
    for (a, b) in pairs(&shapes) {
        questions.push((
            format!("pair {} {:?} and {} {:?}", a.name, a.instance, b.name, b.instance),
            case.shapes_meet(a, b),
        ));
    }
    for query in &case.queries {
        questions.extend(
            shapes
                .iter()
                .map(|shape| (format!("ray {} at {}", query.name, shape.name), query.hits[shape.filter])),
        );
    }
    questions
}

pub fn rays<Q: Copy, F: Copy>(queries: &[Q], shapes: &[F]) -> Vec<(Q, F)> {
    queries.iter().flat_map(|&query| shapes.iter().map(move |&shape| (query, shape))).collect()
}

/// The questions that `answers` gets wrong.
fn mismatches(cases: &[Case], answers: Vec<bool>) -> Vec<String> {
    let labelled =
        |case| questions(case).into_iter().map(|(what, right)| (format!("{}: {what}", case.label), right));
    let asked: Vec<_> = cases.iter().flat_map(labelled).collect();
    assert_eq!(answers.len(), asked.len());
    asked
        .into_iter()
        .zip(answers)
        .filter(|((_, right), answer)| right != answer)
        .map(|((what, _), _)| what)
        .collect()
}

/// For the rule as it is generated: `observe` answers for each engine's cases, with no engine.
pub fn assert_rule_holds(observe: impl Fn(&Trial<'_>) -> Vec<bool>) {
    for target in TARGETS {
        let cases = plan::cases(target);
        assert_eq!(cases.iter().any(Case::needs_an_always_group), target.always_groups);
        assert_eq!(
            mismatches(&cases, observe(&Trial { cases: &cases, sabotage: false })),
            [""; 0],
            "{}",
            target.name
        );
    }
}

/// `observe` answers the questions of all cases, in order.
pub fn assert_conforms(label: &str, engine: &str, observe: impl Fn(&Trial<'_>) -> Vec<bool>) {
    let cases = plan::cases(Target::named(engine));
    let mismatches = |trial: Trial<'_>| mismatches(trial.cases, observe(&trial));
    assert_eq!(mismatches(Trial { cases: &cases, sabotage: false }), [""; 0]);
    let caught = mismatches(Trial { cases: &cases[..1], sabotage: true });
    assert_eq!(caught.first().map(String::as_str), Some("platformer: pair terrain None and player None"));

    let count =
        |kind: &str| cases.iter().flat_map(questions).filter(|(what, _)| what.starts_with(kind)).count();
    let (pairs, rays) = (count("pair"), count("ray"));
    println!(
        "{label}: {} files, {pairs} pairs, {rays} ray casts, no mismatch; a flipped bit was caught",
        cases.len()
    );
    let docs = include_str!("../../../docs/engines.md").replace(',', "");
    let row = docs.lines().find(|line| {
        line.starts_with(&format!("| {label}")) && line.ends_with(&format!("| {pairs} | {rays} |"))
    });
    assert!(row.is_some(), "docs/engines.md has other counts for {label}");
}
