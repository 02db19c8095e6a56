//! A question about a recording or a table.

mod answers;
mod find;
mod variants;

use std::collections::HashMap;

use layers_compiler::internal::prose::quoted;

use self::answers::Writer;
use super::present::{Answer, List, MAX_FULL_ANSWERS, MAX_JSON_PAIRS, MAX_PAIRS, Question, too_many};
use crate::answer::{PairAnswer, Tally, Verdict};
use crate::error::{Error, Result};
use crate::game::conditions::Pair;
use crate::game::{BodyType, Game, Object};

pub struct Objects<'g> {
    game: &'g Game,
    a: Vec<&'g Object>,
    b: Vec<&'g Object>,
    /// False if the user named only A, and so asked what A meets.
    has_b: bool,
}

impl<'g> Objects<'g> {
    pub fn new(game: &'g Game, a: &str, b: Option<&str>) -> Result<Self> {
        let question = Self {
            game,
            a: find::objects(game, a)?,
            b: find::objects(game, b.unwrap_or("*"))?,
            has_b: b.is_some(),
        };
        if question.a.len() * question.b.len() > MAX_PAIRS {
            return Err(question.too_many());
        }
        if question.a.iter().chain(&question.b).all(|object| object.is_query) {
            return Err(Error::new("a query finds shapes, and never another query").help(format!(
                "Name a shape after {}. Or name only the query, to see everything that it hits.",
                quoted(a)
            )));
        }
        Ok(question)
    }

    /// Each pair once, even if both names match both of its objects.
    fn named_pairs(&self) -> impl Iterator<Item = Pair<'g>> {
        let positions_in_a = positions(&self.b, &self.a);
        let is_in_b: Vec<bool> = positions(&self.a, &self.b).iter().map(Option::is_some).collect();
        let all = (0..self.a.len()).flat_map(|row| (0..self.b.len()).map(move |column| (row, column)));
        let first_of_each = all.filter(move |&(row, column)| {
            !(is_in_b[row] && positions_in_a[column].is_some_and(|earlier| earlier < row))
        });
        first_of_each
            .map(|(row, column)| Pair { game: self.game, a: self.a[row], b: self.b[column] })
            .filter(|pair| !(pair.a.is_query && pair.b.is_query))
    }

    /// A character controller moves a kinematic body by casts, so other rules decide what stops that body.
    fn controller_pairs(&self) -> Vec<Pair<'g>> {
        let mut pairs = Vec::new();
        for (movers, others) in [(&self.a, &self.b), (&self.b, &self.a)] {
            let is_named = |cast: &Object| self.a.iter().chain(&self.b).any(|it| std::ptr::eq(*it, cast));
            for cast in self.game.queries().flat_map(|kind| &kind.objects) {
                if self.has_b && movers.iter().any(|mover| may_move(cast, mover)) && !is_named(cast) {
                    let obstacles = others.iter().filter(|other| !other.is_query && !may_move(cast, other));
                    pairs.extend(obstacles.map(|&b| Pair { game: self.game, a: cast, b }));
                }
            }
        }
        pairs
    }

    /// A controller that is stopped is a collision, so it counts against `none`.
    fn expected_pairs(&self, expected: Verdict) -> impl Iterator<Item = Pair<'g>> {
        let controllers = if expected == Verdict::None { self.controller_pairs() } else { Vec::new() };
        controllers.into_iter().chain(self.named_pairs())
    }
}

impl Question for Objects<'_> {
    fn pairs(&self) -> Result<Vec<PairAnswer>> {
        let named = self.named_pairs().filter(|pair| self.has_b || pair.judge().verdict() != Verdict::None);
        let pairs: Vec<Pair<'_>> = named.chain(self.controller_pairs()).take(MAX_JSON_PAIRS + 1).collect();
        if pairs.len() > MAX_JSON_PAIRS {
            return Err(self.too_many());
        }
        Ok(pairs.into_iter().map(Pair::answer).collect())
    }

    fn tally(&self, expected: Verdict) -> Tally {
        Tally::of(self.expected_pairs(expected).map(|pair| pair.judge().verdict()), expected)
    }

    fn unexpected(&self, expected: Verdict) -> Vec<Answer> {
        Writer::new(self.game)
            .answers(self.expected_pairs(expected).filter(|pair| pair.judge().verdict() != expected))
    }

    fn answers(&self) -> Option<Vec<Answer>> {
        if !self.has_b {
            return None;
        }
        let writer = Writer::new(self.game);
        let mut answers = writer.answers(self.controller_pairs().into_iter());
        for answer in &mut answers {
            let effect = if answer.pair.verdict == Verdict::Hit { "is stopped" } else { "is not stopped" };
            answer.remarks.push(format!(
                "A character controller that moves with this cast {effect}. The answer below is only about contacts and events."
            ));
        }
        answers.extend(writer.answers(self.named_pairs()));
        if answers.len() > MAX_FULL_ANSWERS {
            return None;
        }
        Some(answers)
    }

    fn list_count(&self) -> usize {
        self.a.len()
    }

    fn lists(&self) -> Vec<List> {
        let writer = Writer::new(self.game);
        self.a.iter().map(|a| writer.list(a, &self.b)).collect()
    }

    fn too_many(&self) -> Error {
        too_many(self.a.len(), self.b.len()).help(
            "Use a more specific name. `layers audit` lists the names, and `layers matrix` draws all pairs as a grid.",
        )
    }
}

/// Whether a cast may be the controller of a body. A recording does not link the two, so this goes by the label or the
/// category. The probe for Rapier in Rust calls every cast `cast`.
fn may_move(cast: &Object, body: &Object) -> bool {
    let has_its_label = cast.location.label.is_some() && cast.location.label == body.location.label;
    let belongs_to_it = has_its_label || cast.filter.category == body.filter.category;
    let is_its_controller = match cast.switches.shape.as_deref() {
        Some("controller") => belongs_to_it || (cast.switches.tests_no_masks && cast.title() == "controller"),
        Some("cast") => belongs_to_it,
        _ => false,
    };
    is_its_controller && body.body == Some(BodyType::Kinematic) && !body.is_sensor
}

/// Where each of `objects` is in `list`.
fn positions(objects: &[&Object], list: &[&Object]) -> Vec<Option<usize>> {
    let by_address: HashMap<*const Object, usize> =
        list.iter().map(|&object| std::ptr::from_ref(object)).zip(0..).collect();
    objects.iter().map(|&object| by_address.get(&std::ptr::from_ref(object)).copied()).collect()
}
