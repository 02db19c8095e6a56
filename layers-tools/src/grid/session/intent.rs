//! What each action means to change. The page asks about every other effect.

use layers_compiler::internal::{Draft, Fix, LayerSet, Response};

use super::action::{Cell, Edit};
use super::effects::{Effect, Side};
use crate::edit::{Field, FixKind, Meanings, NameKind, New, Teams};

#[derive(Clone, Copy)]
pub enum Intent<'a> {
    Edits(&'a [Edit]),
    Fix(&'a FixKind),
    /// The designer asked for a whole version of the file, as with Undo.
    Version,
}

impl Intent<'_> {
    pub fn edits(&self) -> &[Edit] {
        if let Self::Edits(edits) = self { edits } else { &[] }
    }

    /// The effects that the designer did not ask for.
    pub fn surprises<'v>(&self, mut effects: Vec<Effect<'v>>, new: Draft<'v>) -> Vec<Effect<'v>> {
        let meanings = std::cell::LazyCell::new(|| Meanings::of(new));
        let layers_of = |name: &str| meanings.layers_of(name);
        effects.retain(|effect| match self {
            Self::Edits(edits) => !edits.iter().any(|edit| edit.means(effect, new, &layers_of)),
            Self::Fix(fix) => !fix_means(fix, effect),
            Self::Version => false,
        });
        effects
    }
}

/// A button that names two layers does not name their copies, so it asks about those.
fn fix_means(fix: &FixKind, effect: &Effect<'_>) -> bool {
    let Effect::Pair { own, other, .. } = effect else { return false };
    match fix {
        FixKind::Suggested(Fix::AddPair { names: [a, b], is_same_team: true, .. }) => {
            is_pair_of([a, b], Teams::Same, own, other)
        }
        FixKind::Suggested(Fix::AddPair { names: [a, b], .. }) | FixKind::Settle { names: [a, b], .. } => {
            [[a, b], [b, a]].iter().any(|[a, b]| own.name == *a && other.name == *b)
        }
        _ => false,
    }
}

fn is_pair_of([a, b]: [&str; 2], teams: Teams, own: &Side<'_>, other: &Side<'_>) -> bool {
    let are_teammates = own.team.zip(other.team).map(|(a, b)| a == b);
    (teams == Teams::Any || are_teammates.is_none_or(|same| same == (teams == Teams::Same)))
        && [[a, b], [b, a]].iter().any(|[a, b]| own.is_called(a) && other.is_called(b))
}

impl Cell {
    fn shows(&self, own: &Side<'_>, other: &Side<'_>) -> bool {
        is_pair_of([&self.row, &self.column], self.teams, own, other)
    }
}

impl Edit {
    /// The match has no catch-all arm for edits, so a new kind of edit must say what it means.
    fn means(&self, effect: &Effect<'_>, new: Draft<'_>, layers_of: &dyn Fn(&str) -> LayerSet) -> bool {
        let pair = match effect {
            Effect::Pair { own, other, was, now, .. } => Some((own, other, *was, *now)),
            _ => None,
        };
        let of_layers = pair.filter(|(own, ..)| own.kind == NameKind::Layer);
        let is_in = |side: &Side<'_>, layers: LayerSet| side.layer.is_some_and(|it| layers.contains(it));
        // Friendly fire is a choice of its own, which a rule for many pairs does not make.
        let follows_rule = |[a, b]: [&str; 2], meets: bool| {
            let [a, b] = [a, b].map(layers_of);
            of_layers.is_some_and(|(own, other, _, now)| {
                now.meets() == meets
                    && !effect.starts_friendly_fire()
                    && ((is_in(own, a) && is_in(other, b)) || (is_in(own, b) && is_in(other, a)))
            })
        };
        let is_within_group = |name: &str| {
            let members = new.groups().into_iter().find(|it| it.name == name).map(|it| it.members);
            of_layers.zip(members).is_some_and(|((own, other, ..), all)| is_in(own, all) && is_in(other, all))
        };
        let is_row_of =
            |name: &str, kind| pair.is_some_and(|(own, ..)| own.kind == kind && own.declared == name);
        match self {
            Self::Set { a, b, teams, cell, .. } => pair.is_some_and(|(own, other, was, _)| {
                // With no cell, this is a button for an overlap that the engine cannot give.
                let is_named =
                    *teams != Teams::Any || was == Response::Overlap || own.team.or(other.team).is_none();
                own.kind != NameKind::Query
                    && cell
                        .as_ref()
                        .map_or(is_named && is_pair_of([a, b], *teams, own, other), |it| it.shows(own, other))
            }),
            Self::Hit { query, layer, cell, .. } => {
                is_row_of(query, NameKind::Query)
                    && pair.is_some_and(|(own, other, ..)| {
                        cell.as_ref().map_or(other.is_called(layer), |it| it.shows(own, other))
                    })
            }
            Self::Rule { a, b, response } => follows_rule([a, b], response.meets()),
            Self::Row { name, kind: NameKind::Layer, all } => follows_rule([name, "*"], *all),
            Self::Row { name, kind, .. } => is_row_of(name, *kind),
            Self::Sensor { name, .. } => match effect {
                Effect::Sensor { layer, .. } => layer == name,
                _ => of_layers.is_some_and(|(own, other, was, now)| {
                    was.meets() && now.meets() && (own.is_called(name) || other.is_called(name))
                }),
            },
            Self::Member { name, .. } => pair.is_some_and(|(own, other, ..)| {
                let members = layers_of(name);
                !effect.starts_friendly_fire() && (is_in(own, members) || is_in(other, members))
            }),
            Self::Join { name, group, on } => match effect {
                Effect::Member { group: changed, layer, .. } => changed == group && layer == name,
                _ => *on && is_within_group(group),
            },
            Self::Declare { name, new: New::Group { .. } } => is_within_group(name.trim()),
            Self::Field { name, field: Field::Always(_) } => {
                matches!(effect, Effect::GroupRule { group, .. } if group == name) || is_within_group(name)
            }
            Self::Field { name, field: Field::Instances(_) } => {
                matches!(effect, Effect::Instances { group, .. } | Effect::Member { group, .. } if group == name)
            }
            Self::Field { name, field: Field::Team(_) } => is_row_of(name, NameKind::Query),
            Self::Remove { name, kind } => {
                matches!(effect, Effect::Removal { kind: gone, name: named } if gone == kind && named == name)
            }
            Self::Merge { name, .. } => {
                matches!(effect, Effect::Removal { kind: NameKind::Layer, name: named } if named == name)
            }
            Self::Field { field: Field::Bit(_) | Field::Index(_) | Field::PerTeam(_), .. }
            | Self::Add { .. }
            | Self::Copy { .. }
            | Self::Declare { .. }
            | Self::Rename { .. }
            | Self::Describe { .. }
            | Self::Move { .. }
            | Self::Setting { .. }
            | Self::Pin
            | Self::Unpin => false,
        }
    }
}
