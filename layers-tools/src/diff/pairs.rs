//! The pairs that changed. A pair that changed for every team is listed once.

use layers_compiler::internal::{Draft, FilterId};
use serde::{Serialize, Serializer};

/// In JSON, `[name, name]` for each.
#[derive(Default)]
pub struct Pairs {
    names: Vec<[String; 2]>,
    /// Two names, and which teams' copies of them are meant.
    pub in_words: Vec<([String; 2], &'static str)>,
}

impl Serialize for Pairs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.names.serialize(serializer)
    }
}

impl Pairs {
    pub fn new(view: Draft<'_>, pairs: &[[FilterId; 2]]) -> Self {
        let names = |pair: [FilterId; 2]| pair.map(|filter| view.name(filter).to_owned());
        // The declared names, and whether two copies are of one team.
        let class = |pair: [FilterId; 2]| {
            let [a, b] = pair.map(|filter| view.filter(filter));
            let is_same_team = a.copy.zip(b.copy).map(|(a, b)| a.team == b.team);
            ([a, b].map(|it| it.written()), [a, b].map(|it| it.copy.is_some()), is_same_team)
        };
        let (teams, mut classes) = (view.teams().len(), Vec::<(_, Vec<[FilterId; 2]>)>::new());
        for &pair in pairs {
            let own = class(pair);
            match classes.iter_mut().rev().find(|(other, _)| *other == own) {
                Some((_, members)) => members.push(pair),
                None => classes.push((own, vec![pair])),
            }
        }
        let mut in_words = Vec::new();
        for ((written @ [a, b], are_copies, is_same_team), members) in classes {
            let (all, scope) = match is_same_team {
                _ if are_copies == [false; 2] => (1, ""),
                None => (teams, ", in every team"),
                Some(true) => (teams, ", of the same team"),
                Some(false) => (teams * (teams - 1) / if a == b { 2 } else { 1 }, ", of different teams"),
            };
            if members.len() == all {
                in_words.push((written.map(String::from), scope));
            } else {
                in_words.extend(members.into_iter().map(|pair| (names(pair), "")));
            }
        }
        Self { names: pairs.iter().copied().map(names).collect(), in_words }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}
