//! Compares what an engine did with what the files declare.
//!
//! A harness gives a digit for each question of each case, in this order:
//!
//! 1. Every two shapes: 0 for no contact, 1 if it is reported and they are pushed apart, 2 if it is
//!    only reported, and 3 if they are pushed apart in silence.
//! 2. Every query on every shape: 1 if it finds it.
//! 3. Every shape beside one that was given no filter: 1 if a contact is reported. Where no layer can stand for
//!    such a shape, 1 if the pair does as the default filters in the docs say.

use layers_testkit::{Case, Shape, TARGETS, Target, known, pairs, plan};

/// What to run, and whether to spoil it first by flipping bit 0 of the platformer's player's mask.
pub struct Trial<'c> {
    pub cases: &'c [Case],
    pub sabotage: bool,
}

struct Question {
    kind: &'static str,
    what: String,
    /// `None` where the file promises nothing.
    right: Option<u8>,
}

/// What a harness says of two shapes.
pub fn digit(is_reported: bool, is_pushed: bool) -> u8 {
    [[0, 3], [2, 1]][usize::from(is_reported)][usize::from(is_pushed)]
}

/// `sensors_need_masks` is for an engine in which no group can override a sensor's masks.
fn questions(case: &Case, target: Target, sensors_need_masks: bool) -> Vec<Question> {
    let shapes = case.shapes();
    let pair = |(a, b): (Shape<'_>, Shape<'_>)| {
        let (sensors, response) =
            ([a, b].iter().filter(|shape| case.is_sensor(shape.filter)).count(), case.response(a, b));
        let is_only_by_group = !case.meets[a.filter][b.filter];
        let kind = match (response, sensors) {
            (2, 2) => "two sensors",
            (_, 1..) if a.instance.is_some() && a.instance == b.instance => "sensor in a group",
            (2, _) => "overlap",
            _ => "pair",
        };
        let what = format!("{} {:?} and {} {:?}", a.name, a.instance, b.name, b.instance);
        Question {
            kind,
            what,
            right: Some(if sensors > 0 && is_only_by_group && sensors_need_masks { 0 } else { response }),
        }
    };
    let mut questions: Vec<Question> = pairs(&shapes).into_iter().map(pair).collect();
    for query in &case.queries {
        questions.extend(shapes.iter().map(|shape| Question {
            kind: "ray",
            what: format!("{} at {}", query.name, shape.name),
            right: Some(query.hits[shape.filter].into()),
        }));
    }
    questions.extend(shapes.iter().map(|shape| Question {
        kind: "unfiltered",
        what: shape.name.to_owned(),
        right: match case.default_layer {
            Some(layer) => Some(case.meets[layer][shape.filter].into()),
            None => (!target.has_default_layer).then_some(1),
        },
    }));
    questions
}

pub fn rays<Q: Copy, F: Copy>(queries: &[Q], shapes: &[F]) -> Vec<(Q, F)> {
    queries.iter().flat_map(|&query| shapes.iter().map(move |&shape| (query, shape))).collect()
}

fn mismatches(cases: &[Case], ask: impl Fn(&Case) -> Vec<Question>, answers: Vec<u8>) -> Vec<String> {
    let asked: Vec<_> =
        cases.iter().flat_map(|case| ask(case).into_iter().map(move |question| (case, question))).collect();
    assert_eq!(answers.len(), asked.len());
    let wrong = asked
        .into_iter()
        .zip(answers)
        .filter(|((_, question), answer)| question.right.is_some_and(|right| right != *answer));
    wrong
        .map(|((case, Question { kind, what, .. }), answer)| {
            format!("{}: {kind} {what} gave {answer}", case.label)
        })
        .take(20)
        .collect()
}

/// For the rule as it is generated: `observe` answers for each engine's cases, with no engine and so
/// with no shape that lacks a filter.
pub fn assert_rule_holds(observe: impl Fn(&Trial<'_>) -> Vec<u8>) {
    assert_rule_holds_within(64, observe);
}

/// The same, for a language whose numbers hold only `bits`.
pub fn assert_rule_holds_within(bits: usize, observe: impl Fn(&Trial<'_>) -> Vec<u8>) {
    let ask = |case: &Case| {
        questions(case, Target::BOX2D, false)
            .into_iter()
            .filter(|question| question.kind != "unfiltered")
            .collect()
    };
    for target in TARGETS.into_iter().filter(|target| target.bits <= bits) {
        let mut cases = plan::cases(target);
        cases.push(known::awkward(target));
        assert_eq!(cases.iter().any(Case::needs_an_always_group), target.always_groups);
        assert_eq!(
            mismatches(&cases, ask, observe(&Trial { cases: &cases, sabotage: false })),
            [""; 0],
            "{}",
            target.name
        );
    }
}

/// `observe` answers the questions of all cases, in order.
pub fn assert_conforms(label: &str, engine: &str, observe: impl Fn(&Trial<'_>) -> Vec<u8>) {
    let target = Target::named(engine);
    let (cases, ask) = (plan::cases(target), |case: &Case| questions(case, target, engine == "box2d-3"));
    let mismatches = |trial: Trial<'_>| mismatches(trial.cases, ask, observe(&trial));
    assert_eq!(mismatches(Trial { cases: &cases, sabotage: false }), [""; 0]);
    let caught = mismatches(Trial { cases: &cases[..1], sabotage: true });
    assert_eq!(
        caught.first().map(String::as_str),
        Some("platformer: pair terrain None and player None gave 0")
    );

    let asked: Vec<Question> =
        cases.iter().flat_map(ask).filter(|question| question.right.is_some()).collect();
    let [plain, overlaps, two_sensors, grouped, rays, unfiltered] =
        ["pair", "overlap", "two sensors", "sensor in a group", "ray", "unfiltered"]
            .map(|kind| asked.iter().filter(|question| question.kind == kind).count());
    assert!(two_sensors > 0 && unfiltered > 0 && (grouped > 0 || !target.never_groups));
    let overlaps = overlaps + two_sensors;
    let counts = format!("| {} | {overlaps} | {rays} | {unfiltered} |", plain + overlaps + grouped);
    println!("{label}: {} files {counts} no mismatch; a flipped bit was caught", cases.len());
    let docs = include_str!("../../../docs/testing.md").replace(',', "");
    let row = docs.lines().find(|line| line.starts_with(&format!("| {label}")) && line.ends_with(&counts));
    assert!(row.is_some(), "docs/testing.md has other counts for {label}");
}
