//! One line a diagnostic, in the form that editors jump to.

use layers_compiler::Outcome;

pub fn short(outcome: &Outcome) -> String {
    outcome.diagnostics().iter().map(|diagnostic| diagnostic.headline() + "\n").collect()
}
