//! Rules that say the opposite of each other.

use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::prose::quoted;
use crate::resolve::model::{Model, Rule};

pub(super) fn contradictions(model: &Model, report: &mut Report) {
    let mut rules: Vec<&Rule> = model.rules.iter().collect();
    rules.sort_by_key(|rule| rule.sides());
    for same_sides in rules.chunk_by(|a, b| a.sides() == b.sides()) {
        let first = same_sides[0];
        let Some(opposite) = same_sides.iter().find(|rule| rule.response != first.response) else { continue };
        report.add(Code::Contradiction, opposite.value.span, || {
            let [a, b] = [first.key.side, first.value.side].map(|side| quoted(&model.side_name(side)));
            Finding::new(
                format!("one rule makes {a} and {b} collide, and another makes them ignore each other"),
                says(opposite),
                "A pair holds both ways, so it can have only one answer. Delete the entry that is wrong.",
            )
            .also(first.value.span, says(first))
        });
    }
}

pub(super) fn says(rule: &Rule) -> &'static str {
    if rule.response.meets() { "this says they collide" } else { "this says they ignore each other" }
}
