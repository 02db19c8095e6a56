//! Applies the fixes of warnings, where that changes no pair and no number.

use layers_compiler::internal::{Fix, Problem};

use super::changes;
use super::proof::{Edited, Original, is_unchanged};

/// `None` if there is nothing to apply. The remarks say what was done.
pub fn fix(file: Original<'_>) -> Option<Edited> {
    let mut edited = fix_one(file)?;
    // Each step has fewer warnings than the last, so this ends.
    while let Some(mut next) = Original::of(&edited.run).and_then(fix_one) {
        next.remarks.splice(..0, edited.remarks);
        edited = next;
    }
    Some(edited)
}

fn fix_one(file: Original<'_>) -> Option<Edited> {
    let apply = |problem: &Problem, fix: &Fix| {
        let text = changes::apply(&file.text(), &fix.change)?;
        let mut edited = file.prove(&text, &[], |new| is_unchanged(file.view, new)).ok()?;
        edited.remarks.push(format!("{}: {}", problem.code.as_str(), fix.title));
        (edited.run.problems.warnings < file.run.problems.warnings).then_some(edited)
    };
    let mut warnings = file.run.problems.kept.iter().filter(|problem| !problem.is_error());
    warnings.find_map(|problem| problem.fixes.iter().find_map(|fix| apply(problem, fix)))
}
