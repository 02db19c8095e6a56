//! Computes the layers of each set, including the layers of the sets that it contains.

use super::scope::{List, Scope};
use crate::base::bitset::BitSet;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::At;
use crate::base::id::{Id, IdVec, SetId};
use crate::base::prose::{brief, quoted};
use crate::declare::Declared;
use crate::read::value::Names;
use crate::resolve::model::{Set, Side};

type Entries = [(At<String>, Option<Names>)];

pub(super) fn resolve(entries: &Entries, scope: &mut Scope<'_>, report: &mut Report) -> IdVec<SetId, Set> {
    let broken = || List { references: Vec::new(), incomplete: true };
    let lists: IdVec<SetId, List> = entries
        .iter()
        .map(|(_, names)| names.as_ref().map_or_else(broken, |names| scope.list(names, report)))
        .collect();
    let mut walk = Walk { entries, lists: &lists, path: Vec::new(), done: BitSet::EMPTY };
    let mut sets = Vec::new();
    for (set, (name, _)) in lists.ids().zip(entries) {
        walk.visit(set, scope, report);
        let layers = scope.set_layers[set];
        if layers.is_empty() && !scope.incomplete_sets.contains(set) {
            report.add(Code::EmptySet, name.span, || {
                let message = format!("the set {} contains no layers", quoted(&name.value));
                Finding::new(
                    message,
                    "empty",
                    "Rules that use this set do nothing. Add layers to the set, or delete the set.",
                )
            });
        }
        sets.push(Set {
            declared: Declared::new(name, None),
            layers,
            members: lists[set].references.clone(),
        });
    }
    sets.into()
}

/// Visits each set once, depth first. The limit on sets bounds the recursion.
struct Walk<'w> {
    entries: &'w Entries,
    lists: &'w IdVec<SetId, List>,
    path: Vec<SetId>,
    done: BitSet<SetId>,
}

impl Walk<'_> {
    fn visit(&mut self, set: SetId, scope: &mut Scope<'_>, report: &mut Report) {
        if self.done.contains(set) {
            return;
        }
        self.path.push(set);
        let mut incomplete = self.lists[set].incomplete;
        for reference in &self.lists[set].references {
            if let Side::Set(inner) = reference.side {
                if let Some(start) = self.path.iter().position(|&open| open == inner) {
                    report.add(Code::InvalidValue, reference.span, || self.cycle(start));
                    incomplete = true;
                    continue;
                }
                self.visit(inner, scope, report);
                incomplete |= scope.incomplete_sets.contains(inner);
            }
            let layers = scope.layers_of(reference.side);
            scope.set_layers[set] |= layers;
        }
        if incomplete {
            scope.incomplete_sets.insert(set);
        }
        self.path.pop();
        self.done.insert(set);
    }

    fn cycle(&self, start: usize) -> Finding {
        let first = &self.entries[self.path[start].position()].0;
        let circle = self.path[start..].iter().chain(&self.path[start..=start]);
        let circle: Vec<String> =
            circle.map(|&set| format!("@{}", brief(&self.entries[set.position()].0.value))).collect();
        Finding::new(
            format!("the set {} contains itself: {}", quoted(&first.value), circle.join(" holds ")),
            "this entry leads back to the set",
            "Remove this entry, or replace it with the layers that you mean.",
        )
        .also(first.span, "the loop starts here")
    }
}
