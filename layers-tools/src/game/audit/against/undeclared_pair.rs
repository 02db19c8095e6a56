//! The engine lets two recorded shapes meet, and the file says that they do not. Each of the two may still match the
//! generated filters, if both masks accept too much.

use indexmap::IndexMap;
use layers_compiler::internal::View;
use layers_compiler::internal::prose::abridged;

use super::Declared;
use super::groups::is_an_instance;
use crate::answer::Verdict;
use crate::game::audit::shared::{locations, names, pair_key};
use crate::game::audit::{Code, Finding};
use crate::game::conditions::judge;
use crate::game::{Game, Object, ObjectKind};

/// One finding for the pairs that the masks let through, and one for each shared group that lets pairs through.
pub fn find(game: &Game, file: View<'_>, declared: &[Declared<'_>]) -> Vec<Finding> {
    let samples: Vec<Vec<&Object>> = declared.iter().map(|it| it.shape.samples()).collect();
    let mut by_group: IndexMap<Option<i128>, Vec<[&ObjectKind; 2]>> = IndexMap::new();
    for (row, a) in declared.iter().enumerate() {
        for (column, b) in declared.iter().enumerate().skip(row) {
            if a.filter.meets.contains(b.filter.id) || has_its_own_finding(game, file, a, b) {
                continue;
            }
            let mut pairs = samples[row].iter().flat_map(|&a| samples[column].iter().map(move |&b| (a, b)));
            let meets = |&(a, b): &(&Object, &Object)| {
                let is_meant = a.filter.group == b.filter.group && is_an_instance(file, a.filter.group);
                judge(game, a, b).verdict() != Verdict::None && (!is_meant || a.filter.masks_agree(b.filter))
            };
            if let Some((object, other)) = pairs.find(meets) {
                let group =
                    if object.filter.masks_agree(other.filter) { None } else { Some(object.raw_group) };
                by_group.entry(group).or_default().push([a.shape, b.shape]);
            }
        }
    }
    by_group.iter().map(|(group, pairs)| describe(*group, pairs)).collect()
}

/// Whether one of the two also meets the generated filter of the other. That is an `undeclared-filter`.
fn has_its_own_finding(game: &Game, file: View<'_>, a: &Declared<'_>, b: &Declared<'_>) -> bool {
    [(a, b), (b, a)].iter().any(|(own, other)| {
        let is_the_default_layer = game.is_unfiltered(own.shape) && file.default_layer().is_some();
        !is_the_default_layer && game.engine.collides(own.shape.filter, other.filter.numbers)
    })
}

fn describe(group: Option<i128>, pairs: &[[&ObjectKind; 2]]) -> Finding {
    let listed =
        abridged(pairs.iter().map(|[a, b]| format!("{} with {}", names(&[a]), names(&[b]))).collect());
    let (cause, help) = match group {
        None => (
            "both masks accept more than the generated masks".to_owned(),
            "Give these shapes their generated filters. Or, if the game is right, add these pairs to the layer file.",
        ),
        Some(index) => (
            format!("they share the group {index}"),
            "A shared group overrides the masks. Give these shapes their generated filters. Or, if you want this \
             group, declare it under [groups].",
        ),
    };
    let message =
        format!("these shapes meet, although the layer file keeps them apart, because {cause}: {listed}");
    let shapes = pairs.concat();
    Finding::new(Code::UndeclaredPair, locations(&shapes), message, help)
        .about(&shapes)
        .with_pairs(pairs.iter().map(|[a, b]| pair_key(a, "meets", b)))
}
