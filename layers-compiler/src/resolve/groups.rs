//! Checks each group on its own.

use super::required::required;
use super::scope::Scope;
use crate::base::diagnostic::{Code, Finding, Report, Subject};
use crate::base::document::At;
use crate::base::engine::GroupRule;
use crate::base::prose::quoted;
use crate::declare::Declared;
use crate::read::file;
use crate::resolve::model::{self, Group};

pub(super) fn resolve(
    name: &At<String>,
    entry: &file::Group,
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> Option<Group> {
    let shown = quoted(&name.value);
    let mut usable = !entry.members.is_broken();
    let mut member_list = Vec::new();
    if let Some(members) = entry.members.given() {
        let list = scope.list(&members.value, report);
        usable = !model::union(&list.references).is_empty();
        if !usable && !list.incomplete {
            report.add(Code::InvalidValue, members.span, || {
                let help =
                    "Name at least one layer. If game code assigns this group to shapes, delete `members`.";
                Finding::new(format!("the group {shown} has no members"), "this contains no layer", help)
            });
        }
        member_list = list.references;
    }
    let mut instances = entry.instances.given().copied();
    if let Some((count, members)) = instances.zip(entry.members.given()) {
        instances = None;
        report.add(Code::InvalidValue, count.span, || {
            Finding::new(
                format!("the group {shown} cannot have both `members` and `instances`"),
                "makes many groups, which game code assigns to shapes",
                "Keep `members` if all shapes of those layers are in one group. Keep `instances` if each \
                 ragdoll or car has its own group.",
            )
            .also(members.span, "makes one group of whole layers")
        });
    }
    if let Some(count) = instances.take_if(|count| count.value < 1) {
        report.add(Code::InvalidValue, count.span, || {
            let help = "Write the largest number that can exist at the same time. For one instance, delete the line.";
            Finding::new(
                format!("the group {shown} cannot have {} instances", count.value),
                "must be 1 or more",
                help,
            )
        });
    }
    let help = "Add rule = \"never\" if the shapes of the group pass through each other, or rule = \
        \"always\" if they collide.";
    let rule = required(&entry.rule, "rule", name, help, report)?;
    let mut pin = entry.index.given().copied();
    if let Some(index) =
        pin.take_if(|index| index.value == 0 || GroupRule::of_index(index.value) != rule.value)
    {
        report.add(Code::GroupConflict, index.span, || {
            let sign = if rule.value == GroupRule::Always { "positive" } else { "negative" };
            let meaning = match index.value {
                0 => "0 means no group",
                1.. => "a positive index means always collide",
                _ => "a negative index means never collide",
            };
            let help =
                format!("Choose a {sign} index, or delete the line so that `layers` chooses an index.");
            Finding::new(format!("the group {shown} cannot have the index {}", index.value), meaning, help)
                .about(Subject::GroupIndex)
                .also(rule.span, format!("needs a {sign} index"))
        });
    }
    let members = model::union(&member_list);
    usable.then(|| Group {
        declared: Declared::new(name, entry.doc.value()),
        rule: rule.value,
        members,
        member_list,
        instances,
        pin,
    })
}
