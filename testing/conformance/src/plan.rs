//! What every engine is asked. `build.rs` uses this too.

use layers_testkit::{Case, Target, known, random};

/// The platformer comes first.
pub fn cases(target: Target) -> Vec<Case> {
    let mut cases = vec![known::platformer(target), known::team_game(target)];
    cases.extend((0..16).map(|seed| random::rules(seed, target)));
    cases.extend((0..3).map(|seed| random::packed(seed, target, 16)));
    cases.push(random::packed(3, target, target.bits));
    cases
}

/// A layer or a state, perhaps in an instance of a run-time group.
pub struct Shape<'c> {
    pub filter: usize,
    pub name: &'c str,
    pub instance: Option<(&'c str, usize)>,
}

/// Every filter; then, for each run-time group, two in its first instance and one in its last.
pub fn shapes(case: &Case) -> Vec<Shape<'_>> {
    let shape = |filter: usize, instance| Shape { filter, name: &case.names[filter], instance };
    let mut shapes: Vec<Shape<'_>> = (0..case.names.len()).map(|filter| shape(filter, None)).collect();
    let last = case.names.len() - 1;
    for group in &case.groups {
        shapes.extend(
            [(0, 0), (last, 0), (last, group.instances - 1)]
                .map(|(filter, n)| shape(filter, Some((&group.name, n)))),
        );
    }
    shapes
}
