//! Finds rules that contradict each other, or that the engine cannot follow.

use crate::base::diagnostic::{Code, Finding, Report, Subject};
use crate::base::engine::Overlaps;
use crate::base::id::RuleId;
use crate::base::prose::quoted;
use crate::matrix::Matrix;
use crate::resolve::model::{Model, Origin, Rule};

pub(super) fn contradictions(model: &Model, report: &mut Report) {
    let subject = |rule: &Rule| (rule.sides(), rule.origin == Origin::SameTeam);
    let mut rules: Vec<&Rule> = model.rules.iter().collect();
    rules.sort_by_key(|rule| subject(rule));
    for same_sides in rules.chunk_by(|a, b| subject(a) == subject(b)) {
        let first = same_sides[0];
        let Some(opposite) = same_sides.iter().find(|rule| rule.response != first.response) else { continue };
        report.add(Code::Contradiction, opposite.value.span, || {
            let sides = model.quoted_sides(first);
            let (one, another) = (first.response.verb(), opposite.response.verb());
            Finding::new(
                format!("one rule makes {sides} {one}, and another rule makes them {another}"),
                says(opposite),
                "A pair works in both directions, so the two rules are about the same pair. Delete the \
                 entry that is wrong.",
            )
            .also(first.value.span, says(first))
        });
    }
}

pub(super) fn says(rule: &Rule) -> String {
    format!("this rule says that they {}", rule.response.verb())
}

pub(super) fn unsupported_overlaps(model: &Model, matrix: &Matrix, report: &mut Report) {
    let (engine, solid) = (model.settings.engine, model.all_layers() - model.sensors());
    if engine.overlaps != Overlaps::SensorsOnly || model.settings.in_doubt {
        return;
    }
    let mut reported: Vec<RuleId> = Vec::new();
    for a in solid.iter() {
        for b in (matrix.partners(a) & matrix.passes(a) & solid).iter() {
            let Some(rule) = matrix.decision(a, b).rule.filter(|rule| !reported.contains(rule)) else {
                continue;
            };
            reported.push(rule);
            report.add(Code::Unsupported, model.rules[rule].value.span, || {
                let names = [a, b].map(|layer| model.declared(layer).written().to_owned());
                let (a, b) = (quoted(&names[0]), quoted(&names[1]));
                Finding::new(
                    format!(
                        "the engine \"{}\" cannot report {a} and {b} without making them block each other",
                        engine.name
                    ),
                    "an overlap, but neither layer is a sensor",
                    format!(
                        "If one of the two layers never blocks anything, give that layer `sensor = true`. \
                         Otherwise add a new layer with `sensor = true`, and pair the new layer with {b}. \
                         Then ask a programmer to give each {a} a second shape on the new layer."
                    ),
                )
                .about(Subject::SolidOverlap(names))
            });
        }
    }
}
