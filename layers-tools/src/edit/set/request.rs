//! Which pairs a request means, and whether those pairs can have the requested response.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Cause, Draft, LayerId, Response};

use crate::edit::EditRemark;
use crate::edit::names::{NameKind, Named};
use crate::edit::proof::Shape;
use crate::edit::teams::Teams;
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub view: Draft<'a>,
    /// If one side is a state, that side is first.
    pub sides: [Named<'a>; 2],
    pub wanted: Response,
    /// The response that a new rule says. With a sensor, `collide` also gives an overlap.
    pub written: Response,
    pub teams: Teams,
}

impl<'a> Request<'a> {
    pub fn shapes(&self, side: usize) -> Vec<Shape<'a>> {
        let name = self.sides[side].name;
        let is_named =
            |shape: &Shape<'_>| shape.name == name || shape.copy.is_some_and(|copy| copy.of == name);
        self.view.filters().into_iter().filter(is_named).collect()
    }

    pub fn all_pairs(&self) -> Vec<(Shape<'a>, Shape<'a>)> {
        let others = self.shapes(1);
        self.shapes(0).into_iter().flat_map(|a| others.iter().map(move |&b| (a, b))).collect()
    }

    pub fn is_meant(&self, (a, b): &(Shape<'_>, Shape<'_>)) -> bool {
        let are_teammates = a.copy.zip(b.copy).is_some_and(|(a, b)| a.team == b.team);
        let has_a_same_team_rule = || self.view.is_decided_within_team(a.layer, b.layer);
        let names_two_copies = self.sides.iter().all(|side| side.copy_of.is_some());
        match self.sides[0].kind {
            _ if self.teams == Teams::Same => are_teammates,
            NameKind::Layer if self.teams == Teams::Others => !are_teammates,
            NameKind::State if self.wanted == Response::Ignore => true,
            NameKind::State => self.view.filter(a.layer).response_to(b.layer) == self.wanted,
            _ => names_two_copies || !has_a_same_team_rule(),
        }
    }

    /// Whether the request means only the pairs within a team, or only the pairs between teams.
    fn is_split_by_team(&self) -> bool {
        let pairs = self.all_pairs();
        let are_teammates = |(a, b): &(Shape<'_>, Shape<'_>)| {
            self.view.filter(a.layer).copy.zip(b.copy).map(|(a, b)| a.team == b.team)
        };
        pairs.iter().any(|pair| self.is_meant(pair))
            && [true, false].iter().any(|&side| {
                pairs.iter().all(|pair| are_teammates(pair) == Some(self.is_meant(pair) == side))
            })
    }

    /// For two layers, each pair is listed in both orders.
    pub fn pairs(&self) -> Vec<(Shape<'a>, LayerId)> {
        let mut meant = self.all_pairs();
        // A response that a state cannot have stays in the request, and is refused later.
        if self.teams == Teams::Same || self.sides[0].kind == NameKind::Layer || self.is_split_by_team() {
            meant.retain(|pair| self.is_meant(pair));
        }
        meant
            .into_iter()
            .flat_map(|(a, b)| {
                [(a, b.layer), (b, a.layer)].into_iter().take(if a.is_state() { 1 } else { 2 })
            })
            .collect()
    }

    pub fn remarks(&self) -> Vec<EditRemark> {
        let stays = |pair: &(Shape<'_>, Shape<'_>)| {
            !self.is_meant(pair) && pair.0.response_to(pair.1.layer) != self.wanted
        };
        let Some((a, b)) = self.all_pairs().into_iter().find(stays) else { return Vec::new() };
        if a.is_state() {
            let layer = self.view.filter(a.layer);
            return vec![EditRemark::StateFollowsLayer {
                state: a.written().to_owned(),
                layer: layer.name.to_owned(),
                other: b.name.to_owned(),
                response: layer.response_to(b.layer),
            }];
        }
        if self.teams == Teams::Any { vec![EditRemark::SameTeamRuleStays] } else { Vec::new() }
    }

    pub fn refuse_the_impossible(&self, pairs: &[(Shape<'_>, LayerId)]) -> Result {
        let refuse = |message: String, help: &str| Err(Error::new(message).help(help));
        let [a, b] = self.sides.map(|side| quoted(side.name));
        if self.sides[1].kind == NameKind::State {
            return refuse(
                format!("{a} and {b} are both states"),
                "A state can ignore only whole layers. Name one state, and the layer of the other state.",
            );
        }
        if self.sides[0].kind == NameKind::State {
            self.sides[0].unless_a_copy()?;
        }
        if self.teams == Teams::Same && (pairs.is_empty() || self.sides[0].kind == NameKind::State) {
            return refuse(
                format!("--same-team needs two per-team layers, and {a} and {b} are not both per-team"),
                "Remove the option.",
            );
        }
        for (shape, layer) in pairs {
            let (own, meets) = (self.view.filter(shape.layer), self.wanted != Response::Ignore);
            let sensor = [own, self.view.filter(*layer)].into_iter().find(|layer| layer.is_sensor);
            if self.wanted == Response::Collide
                && let Some(sensor) = sensor
            {
                return refuse(
                    format!("{} is a sensor, so it never blocks", quoted(sensor.name)),
                    "To let the two meet, use `overlap`.",
                );
            } else if shape.is_state() && meets && own.response_to(*layer) != self.wanted {
                let message = format!(
                    "a state cannot add collisions to its layer, and the layers {} and {} {}",
                    quoted(own.name),
                    quoted(self.view.name(*layer)),
                    own.response_to(*layer).verb()
                );
                return refuse(message, "Set the pair of the two layers first.");
            } else if let Cause::Group { name, .. } = self.view.cause(shape.layer, *layer)
                && !shape.is_state()
                && own.partners.contains(*layer) != meets
            {
                let message = format!("the group {} decides the pair of {a} and {b}", quoted(name));
                return refuse(
                    message,
                    "A group overrides every rule. Remove one of the two layers from the `members` of the group.",
                );
            }
        }
        Ok(())
    }
}
