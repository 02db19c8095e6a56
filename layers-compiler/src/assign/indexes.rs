//! A range of group indexes for each group.

use crate::base::diagnostic::{Code, Finding, Report, Subject};
use crate::base::document::Span;
use crate::base::engine::{Engine, GroupRule, Groups};
use crate::base::id::{GroupId, IdVec};
use crate::base::prose::quoted;
use crate::resolve::model::{Group, Model};

/// A range of indexes that are all positive or all negative. The range has their absolute values.
struct Reserved<'m> {
    group: &'m Group,
    near: i128,
    far: i128,
}

impl<'m> Reserved<'m> {
    fn new(group: &'m Group, near: i128) -> Self {
        Self { group, near, far: near + i128::from(group.instance_count()) - 1 }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.group.rule == other.group.rule && self.near <= other.far && other.near <= self.far
    }

    fn place(&self) -> Span {
        self.group.pin.or(self.group.instances).map_or(self.group.declared.span, |value| value.span)
    }

    fn sign(&self) -> &'static str {
        if self.group.rule == GroupRule::Never { "-" } else { "" }
    }

    fn describe(&self) -> String {
        let sign = self.sign();
        let name = quoted(&self.group.declared.name);
        if self.near == self.far {
            format!("{name} takes {sign}{}", self.near)
        } else {
            format!("{name} takes {sign}{} to {sign}{}", self.near, self.far)
        }
    }
}

/// The first index of each group, as the output has it.
pub(super) fn for_groups(model: &Model, report: &mut Report) -> IdVec<GroupId, i32> {
    let engine = model.settings.engine;
    let mut order: Vec<_> =
        model.groups.entries().filter(|(_, group)| engine.has_group(group.rule)).collect();
    order.sort_by_key(|(_, group)| group.pin.is_none());
    let mut indexes: IdVec<GroupId, i32> = vec![0; model.groups.len()].into();
    let mut taken: Vec<Reserved<'_>> = Vec::new();
    for (id, group) in order {
        let mut range = Reserved::new(group, group.pin.map_or(1, |pin| i128::from(pin.value).abs()));
        while let Some(other) = taken.iter().find(|other| group.pin.is_none() && other.overlaps(&range)) {
            range = Reserved::new(group, other.far + 1);
        }
        if range.far > engine.farthest_index(group.rule) {
            report.add(Code::GroupConflict, range.place(), || out_of_range(engine, &range));
        } else if let Some(other) = taken.iter().find(|other| other.overlaps(&range)) {
            report.add(Code::GroupConflict, range.place(), || overlap(other, &range));
        } else {
            let is_negative = group.rule == GroupRule::Never && engine.groups == Groups::Signed;
            indexes[id] = i32::try_from(if is_negative { -range.near } else { range.near }).unwrap_or(0);
            taken.push(range);
        }
    }
    indexes
}

fn out_of_range(engine: &Engine, range: &Reserved<'_>) -> Finding {
    let sign = range.sign();
    Finding::new(
        format!(
            "the group {} does not fit: the last group index of \"{}\" is {sign}{}",
            quoted(&range.group.declared.name),
            engine.name,
            engine.farthest_index(range.group.rule)
        ),
        range.describe(),
        "Use a smaller number of `instances`, in this group or in another group. Or choose an `index` that \
         is nearer to zero.",
    )
    .about(Subject::GroupIndex)
}

fn overlap(first: &Reserved<'_>, second: &Reserved<'_>) -> Finding {
    let (a, b) = (quoted(&first.group.declared.name), quoted(&second.group.declared.name));
    Finding::new(
        format!(
            "the groups {a} and {b} would have the same index, so the engine would treat them as one group"
        ),
        second.describe(),
        "Change one `index`, or delete that line so that `layers` chooses a free index.",
    )
    .about(Subject::GroupIndex)
    .also(first.place(), first.describe())
}
