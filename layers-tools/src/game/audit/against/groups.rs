//! Group indexes that the layer file does not declare.

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Filter, GroupItem, View};

use super::Declared;
use crate::game::audit::shared::{agreeing, group_by, locations, names, pair_key, titles};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind};

/// Finds the indexes that turn a declared pair off.
pub fn overriding(game: &Game, file: View<'_>, declared: &[Declared<'_>]) -> Vec<Finding> {
    let mut members: IndexMap<i32, Vec<&Declared<'_>>> = IndexMap::new();
    for it in declared {
        for index in indexes(it.shape).filter(|&index| !is_an_instance(file, index)) {
            members.entry(index).or_default().push(it);
        }
    }
    let mut by_index = Vec::new();
    for (index, members) in members {
        let mut pairs = Vec::new();
        for (position, a) in members.iter().enumerate() {
            let filter = Filter { group: index, ..a.shape.filter };
            // A shape that misses a generated filter through its index already has its own finding.
            let is_fixed = file.groups().iter().any(|group| group.numbers.first == index);
            if !is_fixed && !game.engine.collides(filter, filter) {
                let missed = members[position..].iter().filter(|b| a.filter.meets.contains(b.filter.id));
                pairs.extend(missed.map(|b| [a.shape, b.shape]));
            }
        }
        if !pairs.is_empty() {
            by_index.push((index, pairs));
        }
    }
    // The indexes of a run-time group all turn off the same pairs.
    let same_pairs =
        group_by(by_index, |(_, pairs)| pairs.concat().iter().map(|it| &it.name).collect::<Vec<_>>());
    same_pairs.values().map(|found| describe_override(found[0].0, &found[0].1)).collect()
}

/// The indexes of a kind, without 0.
fn indexes(shape: &ObjectKind) -> impl Iterator<Item = i32> {
    shape.run_time_indexes.iter().copied().chain([shape.filter.group]).filter(|&index| index != 0)
}

/// Whether this index belongs to a run-time group of the file. Such a group is meant to override pairs.
pub fn is_an_instance(file: View<'_>, index: i32) -> bool {
    file.groups().iter().any(|group| group.members.is_empty() && has_index(group, index))
}

fn has_index(group: &GroupItem<'_>, index: i32) -> bool {
    let instance = (i64::from(index) - i64::from(group.numbers.first)) * i64::from(group.numbers.step);
    (0..group.instances.unwrap_or(1)).contains(&instance)
}

fn describe_override(index: i32, pairs: &[[&ObjectKind; 2]]) -> Finding {
    let listed =
        abridged(pairs.iter().map(|[a, b]| format!("{} with {}", names(&[a]), names(&[b]))).collect());
    let shapes = pairs.concat();
    let object = shapes[0].objects.iter().find(|object| object.filter.group == index);
    let index = object.map_or(index.into(), |object| object.raw_group);
    let message =
        format!("the shared group {index} turns off a collision that the layer file declares: {listed}");
    let help = "A shared group overrides the masks. Give these shapes their generated filters. Or, if you \
                want this group, declare it under [groups].";
    Finding::new(Code::GroupOverridesMasks, locations(&shapes), message, help)
        .about(&shapes)
        .with_pairs(pairs.iter().map(|[a, b]| pair_key(a, "misses", b)))
}

/// Finds the members of a fixed group that have an index of no group. The game then gives each object its own
/// index, and the rule that the file wrote into the masks is not what the game means.
pub fn undeclared(file: View<'_>, declared: &[Declared<'_>]) -> Vec<Finding> {
    let groups = file.groups();
    let is_unknown = |&index: &i32| !groups.iter().any(|group| has_index(group, index));
    let mut findings = Vec::new();
    for group in &groups {
        let members = declared.iter().filter(|it| group.members.contains(it.filter.layer)).map(|it| it.shape);
        let shapes: Vec<&ObjectKind> =
            members.filter(|shape| indexes(shape).any(|it| is_unknown(&it))).collect();
        if shapes.is_empty() {
            continue;
        }
        let unknown: IndexSet<i32> =
            shapes.iter().flat_map(|shape| indexes(shape)).filter(is_unknown).collect();
        let name = quoted(group.name);
        let message = format!(
            "{} {} in the fixed group {name}, but the game uses an index that no group of the file has: {}",
            names(&shapes),
            agreeing(&titles(&shapes), "is", "are"),
            abridged(unknown.iter().map(i32::to_string).collect())
        );
        let help = format!(
            "The members of a fixed group {} collide, whatever their indexes are. If each object should have its \
             own index, replace the `members` of {name} with `instances`, and write the pairs of those layers under \
             [pairs]. Otherwise give these shapes their generated filters.",
            group.rule.word()
        );
        findings.push(Finding::new(Code::UndeclaredGroup, locations(&shapes), message, help).about(&shapes));
    }
    findings
}
