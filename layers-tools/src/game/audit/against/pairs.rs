//! Checks pairs of shapes. Two shapes may each match the layer file, and still do the wrong thing with each
//! other.

use layers_compiler::internal::prose::abridged;
use layers_compiler::internal::{FilterId, FilterSet, View};

use crate::game::audit::shared::{group_by, locations, names};
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind};
use crate::remark::Remark;

/// A kind of shape, and the layer or state that the kind matches.
pub struct Matched<'g> {
    shape: &'g ObjectKind,
    declared: FilterId,
    declared_partners: FilterSet,
}

pub fn matched<'g>(game: &'g Game, file: View<'_>, matches: &[FilterSet]) -> Vec<Matched<'g>> {
    let mut matched = Vec::new();
    for (shape, filters) in game.kinds.iter().zip(matches) {
        if let Some(declared) = filters.first()
            && !game.is_unfiltered(shape)
        {
            matched.push(Matched { shape, declared, declared_partners: file.filter(declared).meets });
        }
    }
    matched
}

/// Every unordered pair of the items, including the pair of an item with itself.
fn each_pair<T>(items: &[T]) -> impl Iterator<Item = [&T; 2]> {
    items.iter().enumerate().flat_map(|(position, a)| items[position..].iter().map(move |b| [a, b]))
}

fn in_words([a, b]: [&Matched<'_>; 2]) -> String {
    format!("{} with {}", names(&[a.shape]), names(&[b.shape]))
}

/// Finds group indexes that the file does not declare, and that turn a declared pair off or an undeclared
/// pair on.
pub fn overridden_by_groups(game: &Game, file: View<'_>, matched: &[Matched<'_>]) -> Vec<Finding> {
    let grouped = matched
        .iter()
        .filter(|it| it.shape.filter.group != 0 && !is_an_instance(file, it.shape.filter.group));
    let mut findings = Vec::new();
    for members in group_by(grouped, |it| it.shape.filter.group).values() {
        let mut pairs = Vec::new();
        for [&a, &b] in each_pair(members) {
            if game.engine.collides(a.shape.filter, b.shape.filter)
                != a.declared_partners.contains(b.declared)
            {
                pairs.push([a, b]);
            }
        }
        if !pairs.is_empty() {
            findings.push(describe_group(game, &pairs));
        }
    }
    findings
}

/// Whether this index belongs to a run-time group of the file. Such a group is meant to override pairs.
fn is_an_instance(file: View<'_>, index: i32) -> bool {
    file.groups().iter().any(|group| {
        let instance = (i64::from(index) - i64::from(group.numbers.first)) * i64::from(group.numbers.step);
        group.instances.is_some_and(|instances| (0..instances).contains(&instance))
    })
}

fn describe_group(game: &Game, pairs: &[[&Matched<'_>; 2]]) -> Finding {
    let first = pairs[0][0].shape;
    let effect = if game.engine.collides(first.filter, first.filter) {
        "makes shapes collide that the layer file keeps apart"
    } else {
        "turns off a collision that the layer file declares"
    };
    let listed = abridged(pairs.iter().copied().map(in_words).collect());
    let message = format!("the shared group {} {effect}: {listed}", first.objects[0].raw_group);
    let help = "A shared group overrides the masks. Give these shapes their generated filters. Or, if you \
        want this group, declare it under [groups].";
    let shapes: Vec<&ObjectKind> = pairs.iter().flatten().map(|it| it.shape).collect();
    Finding::new(Code::GroupOverridesMasks, locations(&shapes), message, help).about(&shapes)
}

/// Finds two shapes whose masks both accept too much. Each behaves correctly with the generated filters, but
/// the two meet each other.
pub fn extra_pairs(game: &Game, matched: &[Matched<'_>]) -> Option<Remark> {
    let mut pairs = Vec::new();
    for [a, b] in each_pair(matched) {
        let masks_decide = game.engine.group_override(a.shape.filter, b.shape.filter).is_none();
        let is_declared = a.declared_partners.contains(b.declared);
        let is_extra = masks_decide && a.shape.filter.masks_agree(b.shape.filter) && !is_declared;
        if is_extra && (a.shape.may_move() || b.shape.may_move()) {
            pairs.push(in_words([a, b]));
        }
    }
    if pairs.is_empty() {
        return None;
    }
    Some(Remark::Note(format!(
        "some shapes match the file, but their masks accept more than the generated masks do. So these \
         shapes meet each other, although the file does not say so: {}.",
        abridged(pairs)
    )))
}
