//! Answers "why don't these two collide?", and the opposite question, for a recording or a table.

mod find;
pub mod godot;
mod human;

use std::collections::HashMap;

use layers_compiler::internal::prose::quoted;

use super::conditions::Pair;
use super::{Game, Object};
use crate::answer::{PairAnswer, Tally, Verdict};
use crate::error::{Error, ErrorKind, Result};

/// More pairs than this would take over a second to judge.
const MAX_PAIRS: usize = 5_000_000;
/// Each pair is about a kilobyte of JSON.
const MAX_JSON_PAIRS: usize = 50_000;

/// The objects that the user asked about.
pub struct Question<'g> {
    game: &'g Game,
    a: Vec<&'g Object>,
    b: Vec<&'g Object>,
    /// False if the user named only A, and so asked what A meets.
    has_b: bool,
}

impl<'g> Question<'g> {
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

    pub fn tally(&self, expected: Verdict) -> Tally {
        Tally::of(self.pairs().map(|pair| pair.judge().verdict()), expected)
    }

    /// The answers for JSON. If the user named no B, only the pairs that may meet are returned.
    pub fn answers(&self) -> Result<Vec<PairAnswer>> {
        let pairs = self.pairs().filter(|pair| self.has_b || pair.judge().verdict() != Verdict::None);
        let pairs: Vec<Pair<'_>> = pairs.take(MAX_JSON_PAIRS + 1).collect();
        if pairs.len() > MAX_JSON_PAIRS {
            return Err(self.too_many());
        }
        Ok(pairs.into_iter().map(Pair::answer).collect())
    }

    /// Each pair once, even if both names match both of its objects.
    fn pairs(&self) -> impl Iterator<Item = Pair<'g>> {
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

    fn too_many(&self) -> Error {
        too_many(self.a.len(), self.b.len()).help(
            "Use a more specific name. `layers audit` lists the names, and `layers matrix` draws all pairs as a grid.",
        )
    }
}

/// Where each of `objects` is in `list`.
fn positions(objects: &[&Object], list: &[&Object]) -> Vec<Option<usize>> {
    let by_address: HashMap<*const Object, usize> =
        list.iter().map(|&object| std::ptr::from_ref(object)).zip(0..).collect();
    objects.iter().map(|&object| by_address.get(&std::ptr::from_ref(object)).copied()).collect()
}

fn too_many(a: usize, b: usize) -> Error {
    Error::of(
        ErrorKind::Undecided,
        format!("the names match {a} and {b} objects, which is too many pairs to show"),
    )
}
