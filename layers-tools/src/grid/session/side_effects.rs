//! Finds the pairs that a click changes in addition to its own cell. This can happen because a state or a
//! query is declared once for all teams.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{CopyItem, Draft, Id, LayerId, LayerSet, Response};

use super::action::{Cell, Edit};
use crate::edit::Teams;

/// A layer, a state or a query.
#[derive(Clone, Copy)]
struct Side<'a> {
    name: &'a str,
    declared: &'a str,
    team: Option<CopyItem<'a>>,
}

impl<'a> Side<'a> {
    fn of_layer(view: Draft<'a>, layer: LayerId) -> Self {
        let layer = view.filter(layer);
        Self { name: layer.name, declared: layer.written(), team: layer.copy }
    }

    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.declared == name
    }
}

impl Cell {
    fn shows(&self, a: Side<'_>, b: Side<'_>) -> bool {
        let are_teammates = a.team.zip(b.team).map(|(a, b)| a.team == b.team);
        let is_on_this_board =
            self.teams == Teams::Any || are_teammates.is_none_or(|same| same == (self.teams == Teams::Same));
        is_on_this_board
            && [(a, b), (b, a)]
                .iter()
                .any(|(row, column)| row.is_called(&self.row) && column.is_called(&self.column))
    }
}

/// Returns a sentence for each other pair that will change. A state or a controller that only follows its
/// layer does not count.
pub fn of(old: Draft<'_>, new: Draft<'_>, edit: &Edit) -> Vec<String> {
    let (Edit::Set { cell: Some(cell), .. } | Edit::Hit { cell: Some(cell), .. }) = edit else {
        return Vec::new();
    };
    let mut sentences = Vec::new();
    for (before, after) in old.filters().iter().zip(new.filters()) {
        let layer = Side::of_layer(new, after.layer);
        let own = Side { name: after.name, declared: after.written(), ..layer };
        for other in (differing(before.partners, after.partners)
            | differing(before.overlaps(), after.overlaps()))
        .iter()
        {
            let partner = Side::of_layer(new, other);
            let comes_twice = !after.is_state() && other.position() < after.layer.position();
            if !comes_twice && !cell.shows(own, partner) && !cell.shows(layer, partner) {
                let verb = match after.response_to(other) {
                    Response::Collide => "collide with",
                    Response::Overlap => "overlap",
                    Response::Ignore => "pass through",
                };
                sentences.push(format!("{} will {verb} {}", quoted(own.name), quoted(partner.name)));
            }
        }
    }
    for (before, after) in old.queries().iter().zip(new.queries()) {
        let own = Side {
            name: after.name,
            declared: after.copy.map_or(after.name, |copy| copy.of),
            team: after.copy,
        };
        let mover = after.mover.map(|mover| new.filter(mover));
        for other in differing(before.hits, after.hits).iter() {
            let partner = Side::of_layer(new, other);
            let follows = mover
                .is_some_and(|mover| old.filter(mover.id).response_to(other) != mover.response_to(other));
            let is_the_row = matches!(edit, Edit::Hit { .. }) && cell.shows(own, partner);
            if !follows && !is_the_row {
                let verb = match (mover.is_some(), after.hits.contains(other)) {
                    (true, true) => "be stopped by",
                    (true, false) => "move through",
                    (false, true) => "find",
                    (false, false) => "miss",
                };
                sentences.push(format!("{} will {verb} {}", quoted(own.name), quoted(partner.name)));
            }
        }
    }
    sentences
}

fn differing(a: LayerSet, b: LayerSet) -> LayerSet {
    (a - b) | (b - a)
}
