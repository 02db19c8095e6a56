//! A layer was not in the recording, so nothing about it was checked.

use std::collections::HashSet;

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{FilterSet, View};

use crate::game::audit::shared::agreeing;
use crate::game::audit::{Code, Finding};
use crate::game::{Game, Location};

/// `matches` has the layers and states that each kind matches.
pub fn find(game: &Game, file: View<'_>, matches: &[FilterSet]) -> Option<Finding> {
    let matched = matches.iter().fold(FilterSet::EMPTY, |all, filters| all | *filters);
    // A shape that differs from its layer already has its own finding.
    let categories: HashSet<u64> =
        game.shapes().filter(|shape| !game.is_unfiltered(shape)).map(|shape| shape.filter.category).collect();
    let mut unseen = file.layers();
    unseen.retain(|layer| !matched.contains(layer.id) && !categories.contains(&layer.numbers.category));
    if unseen.is_empty() || !game.is_recorded() {
        return None;
    }
    let message = format!(
        "{} {} not in the recording, and could not be checked",
        abridged(unseen.iter().map(|layer| quoted(layer.name)).collect()),
        agreeing(&unseen, "was", "were")
    );
    let help = "Play until such a shape appears. If it never appears, the shape may be missing its filter, \
        or the game may not use the layer.";
    let locations = unseen.iter().map(|layer| Location {
        label: Some(layer.name.to_owned()),
        ..Location::new(file.document().name(), file.line_of(layer.layer))
    });
    Some(Finding::new(Code::NeverSeen, locations, message, help))
}
