//! Checks the groups against the engine, against each other and against the rules.

use super::rules::says;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::engine::GroupRule;
use crate::base::id::Id;
use crate::base::prose::quoted;
use crate::matrix::Matrix;
use crate::resolve::model::Model;

/// A fixed group can be written into the masks. A run-time group needs the engine's group index.
pub(super) fn unsupported(model: &Model, report: &mut Report) {
    let engine = model.settings.engine;
    for group in model.groups.iter().filter(|group| !group.is_fixed() && !engine.has_group(group.rule)) {
        report.add(Code::Unsupported, group.declared.span, || {
            let lacks = if engine.has_group(GroupRule::Never) {
                "has only \"never\" groups"
            } else {
                "has no group index"
            };
            let name = quoted(&group.declared.name);
            Finding::new(
                format!(
                    "the engine \"{}\" {lacks}, so game code cannot assign {name} to shapes",
                    engine.name
                ),
                "a run-time group",
                "If the group consists of whole layers, list the layers in `members`. That works in every \
                 engine. Otherwise delete the group, and ask a programmer to decide these pairs in the \
                 engine's contact callback.",
            )
        });
    }
}

pub(super) fn shared_members(model: &Model, report: &mut Report) {
    for (id, group) in model.groups.entries() {
        let mut unreported = group.members;
        for earlier in model.groups.iter().take(id.position()) {
            let shared = unreported & earlier.members;
            let Some(layer) = shared.first() else { continue };
            unreported = unreported - shared;
            report.add(Code::GroupConflict, group.place_of(layer), || {
                let (first, second) = (quoted(&earlier.declared.name), quoted(&group.declared.name));
                let layers = model.listed(shared);
                Finding::new(
                    format!("{layers} cannot be in two groups, {first} and {second}"),
                    format!("also in {second}"),
                    "A shape can be in only one group. Remove the layer from one of the groups, and write \
                     those pairs under [pairs.collide] or [pairs.ignore] instead.",
                )
                .also(earlier.place_of(layer), format!("in {first}"))
            });
        }
    }
}

/// A rule that names both layers states what the pair does, so a group must not silently reverse that rule.
pub(super) fn opposed_rules(model: &Model, report: &mut Report) {
    let mut reported = Vec::new();
    for rule in model.rules.iter() {
        let is_by_name = rule.key.side.is_by_name() && rule.value.side.is_by_name();
        let Some((a, b)) = rule.key.layers.first().zip(rule.value.layers.first()).filter(|_| is_by_name)
        else {
            continue;
        };
        let Some(group) = model.fixed_group_of(a).map(|group| &model.groups[group]) else { continue };
        let holds_both = ((rule.key.layers | rule.value.layers) - group.members).is_empty();
        if holds_both
            && group.response().meets() != rule.response.meets()
            && !reported.contains(&rule.sides())
        {
            reported.push(rule.sides());
            report.add(Code::GroupConflict, rule.value.span, || {
                let (name, rule_word) = (quoted(&group.declared.name), group.rule.word());
                let pair =
                    format!("{} and {}", model.listed(rule.key.layers), model.listed(rule.value.layers));
                Finding::new(
                    format!(
                        "the group {name} says that {pair} {rule_word} collide, but a rule says the opposite"
                    ),
                    says(rule),
                    "A group overrides every rule, so this rule would do nothing. Delete the rule, or \
                     remove one of the layers from the group.",
                )
                .also(group.place_of(b), format!("members of {name} {rule_word} collide"))
            });
        }
    }
}

pub(super) fn useless(model: &Model, matrix: &Matrix, report: &mut Report) {
    for group in model.groups.iter().filter(|group| group.is_fixed()) {
        let holds_anyway = |a| {
            group
                .members
                .iter()
                .all(|b| matrix.decision(a, b).by_rules(model).meets() == group.response().meets())
        };
        if group.members.iter().all(holds_anyway) {
            report.add(Code::UselessGroup, group.declared.span, || {
                Finding::new(
                    format!("the group {} changes nothing", quoted(&group.declared.name)),
                    format!("its members {} collide even without the group", group.rule.word()),
                    "Delete the group, or check its `members` and `rule`. If game code needs the index of \
                     the group, write useless-group = \"allow\" under [lints].",
                )
            });
        }
    }
}
