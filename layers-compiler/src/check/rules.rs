//! Rules that say the opposite of each other.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Finding, Report};
use crate::model::{Model, Rule};
use crate::prose::quoted;

pub(super) fn contradictions(model: &Model, report: &mut Report) {
    let mut first_said: HashMap<_, &Rule> = HashMap::new();
    let mut reported = HashSet::new();
    for rule in &model.rules {
        let first = *first_said.entry(rule.sides()).or_insert(rule);
        if first.collide != rule.collide && reported.insert(rule.sides()) {
            report.add(Code::Contradiction, rule.value.span, || {
                let [a, b] = [first.key.side, first.value.side].map(|side| quoted(&model.side_name(side)));
                Finding::new(
                    format!("{a} and {b} are said both to collide and to ignore each other"),
                    says(rule),
                    "A pair holds both ways, so it can have only one answer. Delete the entry that is wrong.",
                )
                .also(first.value.span, says(first))
            });
        }
    }
}

pub(super) fn says(rule: &Rule) -> &'static str {
    if rule.collide { "this says they collide" } else { "this says they ignore each other" }
}
