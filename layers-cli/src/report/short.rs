//! One line a diagnostic, in the form that editors jump to.

use layers_compiler::internal::Problems;

pub fn short(problems: &Problems) -> String {
    problems.kept.iter().map(|problem| problem.headline() + "\n").collect()
}
