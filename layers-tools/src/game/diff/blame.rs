//! Finds the pairs that changed, and the edit that changed each pair.

use std::collections::HashSet;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::{Block, Cause, Edit, Names, Outcome};

/// Objects that have the same settings in the old version, and the same settings in the new version.
pub(super) struct Class<S> {
    pub old: S,
    pub new: S,
    pub names: Names,
    /// `None` if nothing was done to the objects themselves.
    pub edit: Option<Edit>,
    /// False if the two settings are equal, so that a pair of two such classes need not be judged.
    pub may_differ: bool,
}

/// How one kind of game decides a pair.
pub(super) trait Rules {
    type Settings;
    /// Whether the pair of A with B differs from the pair of B with A.
    const IS_DIRECTED: bool;

    fn old_outcome(&self, a: &Self::Settings, b: &Self::Settings) -> Outcome;

    fn new_outcome(&self, a: &Self::Settings, b: &Self::Settings) -> Outcome {
        self.old_outcome(a, b)
    }

    /// The cause of a changed pair in which neither object was edited.
    fn other_cause(&self) -> Edit;
}

/// Each edit is in the result. An edit that changed no pair has no blocks.
pub(super) fn causes<R: Rules>(rules: &R, classes: &[Class<R::Settings>]) -> Vec<Cause> {
    let mut edits: IndexSet<Rc<Edit>> = IndexSet::new();
    let edit_ids: Vec<Option<usize>> =
        classes.iter().map(|class| Some(edits.insert_full(Rc::new(class.edit.clone()?)).0)).collect();
    let of_objects = edits.len();
    let other_cause = edits.insert_full(Rc::new(rules.other_cause())).0;
    let all: Vec<usize> = (0..classes.len()).collect();
    let differing: Vec<usize> = all.iter().copied().filter(|&id| classes[id].may_differ).collect();

    let mut blocks: IndexMap<[usize; 2], Vec<Block>> = IndexMap::new();
    for (a_id, a) in classes.iter().enumerate() {
        for &b_id in if a.may_differ { &all } else { &differing } {
            let b = &classes[b_id];
            if !R::IS_DIRECTED && b_id < a_id {
                continue;
            }
            let (old, new) = (rules.old_outcome(&a.old, &b.old), rules.new_outcome(&a.new, &b.new));
            if old.behaviour() == new.behaviour() {
                continue;
            }
            let (key, is_of_b) = match blame(rules, [a, b], [edit_ids[a_id], edit_ids[b_id]], old) {
                [Some(of_a), Some(of_b)] => ([of_a.min(of_b), of_a.max(of_b)], false),
                [Some(of_a), None] => ([of_a; 2], false),
                [None, Some(of_b)] => ([of_b; 2], true),
                [None, None] => ([other_cause; 2], false),
            };
            let [a, b] = if is_of_b && !R::IS_DIRECTED { [b, a] } else { [a, b] }.map(|it| it.names.clone());
            let is_triangle = !R::IS_DIRECTED && a_id == b_id;
            blocks.entry(key).or_default().push(Block { a, b, is_triangle, old, new });
        }
    }
    let blamed: HashSet<usize> = blocks.keys().flatten().copied().collect();
    blocks.extend((0..of_objects).filter(|id| !blamed.contains(id)).map(|id| ([id; 2], Vec::new())));
    blocks.sort_keys();
    let cause = |(ids, blocks): ([usize; 2], Vec<Block>)| Cause {
        edits: IndexSet::from(ids).iter().map(|&id| edits[id].clone()).collect(),
        blocks,
    };
    blocks.into_iter().map(cause).collect()
}

/// Which of the two edits changed the pair. If only one would have changed it alone, the other is not to blame.
fn blame<R: Rules>(
    rules: &R,
    [a, b]: [&Class<R::Settings>; 2],
    edits: [Option<usize>; 2],
    old: Outcome,
) -> [Option<usize>; 2] {
    if edits.contains(&None) {
        return edits;
    }
    let changes_it = |a, b| rules.old_outcome(a, b).behaviour() != old.behaviour();
    match (changes_it(&a.new, &b.old), changes_it(&a.old, &b.new)) {
        (true, false) => [edits[0], None],
        (false, true) => [None, edits[1]],
        _ => edits,
    }
}
