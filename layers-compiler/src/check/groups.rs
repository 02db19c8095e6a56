//! Groups against the engine, each other and the rules.

use std::collections::HashSet;

use super::rules::says;
use crate::diagnostic::{Code, Finding, Report};
use crate::matrix::Matrix;
use crate::model::{Model, Side};
use crate::prose::{list, quoted};

/// A fixed group can live in the masks, but one that game code hands out needs the engine's help.
pub(super) fn unsupported(model: &Model, report: &mut Report) {
    let engine = model.settings.engine;
    for group in model.groups.iter().filter(|group| !group.is_fixed() && !engine.has_group(group.collide)) {
        report.add(Code::Unsupported, group.declared.span, || {
            let lacks = if engine.has_group(false) { "has only \"never\" groups" } else { "has no group index" };
            Finding::new(
                format!("the engine \"{}\" {lacks}, so game code cannot hand out {}", engine.name, quoted(&group.declared.name)),
                "a run-time group",
                "If whole layers form the group, list them in `members`, which works in every engine. Otherwise delete the group, and ask a programmer to decide these pairs in the engine's contact callback.",
            )
        });
    }
}

pub(super) fn shared_members(model: &Model, report: &mut Report) {
    for (position, group) in model.groups.iter().enumerate() {
        let mut unreported = group.members;
        for earlier in &model.groups[..position] {
            let shared = unreported & earlier.members;
            let Some(layer) = shared.first() else { continue };
            unreported = unreported - shared;
            report.add(Code::GroupConflict, group.place_of(layer), || {
                let (first, second) = (quoted(&earlier.declared.name), quoted(&group.declared.name));
                let layers = list(model.names(shared).map(quoted), "and");
                Finding::new(
                    format!("{layers} cannot be in two groups, {first} and {second}"),
                    format!("also in {second}"),
                    "A shape can be in one group only. Take the layer out of one, and say those pairs under [pairs.collide] or [pairs.ignore] instead.",
                )
                .also(earlier.place_of(layer), format!("in {first}"))
            });
        }
    }
}

/// Naming both layers of a pair asserts it, so a group may not quietly reverse it.
pub(super) fn opposed_rules(model: &Model, report: &mut Report) {
    let mut reported = HashSet::new();
    for rule in &model.rules {
        let (Side::Layer(a), Side::Layer(b)) = (rule.key.side, rule.value.side) else { continue };
        let Some(group) = model.fixed_group_of(a).map(|group| &model.groups[group]) else { continue };
        if group.members.contains(b) && group.collide != rule.collide && reported.insert(rule.sides()) {
            report.add(Code::GroupConflict, rule.value.span, || {
                let (name, rule_word) = (quoted(&group.declared.name), group.rule_word());
                Finding::new(
                    format!("the group {name} says that {} and {} {rule_word} collide, but a rule says the opposite", quoted(model.name(a)), quoted(model.name(b))),
                    says(rule),
                    "A group overrides every rule, so this one would do nothing. Delete it, or take one of the layers out of the group.",
                )
                .also(group.place_of(b), format!("members of {name} {rule_word} collide"))
            });
        }
    }
}

pub(super) fn useless(model: &Model, matrix: &Matrix, report: &mut Report) {
    for group in model.groups.iter().filter(|group| group.is_fixed()) {
        let holds_anyway =
            |a| group.members.iter().all(|b| matrix.decision(a, b).rules_say_collide() == group.collide);
        if group.members.iter().all(holds_anyway) {
            report.add(Code::UselessGroup, group.declared.span, || {
                Finding::new(
                    format!("the group {} changes nothing", quoted(&group.declared.name)),
                    format!("its members {} collide even without it", group.rule_word()),
                    "Delete it, or check its `members` and `rule`. If game code needs its index, put useless-group = \"allow\" under [lints].",
                )
            });
        }
    }
}
