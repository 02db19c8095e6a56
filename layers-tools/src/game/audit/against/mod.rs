//! Compares each shape of a game with a layer file, by testing the shape against the generated filters.

mod inactive_pair;
mod never_seen;
mod pairs;
mod shapes;
mod undeclared_query;

use layers_compiler::internal::{Engine, FilterSet, View};

use self::shapes::Judge;
use super::Finding;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::remark::Remark;

pub struct Comparison {
    pub findings: Vec<Finding>,
    /// For each kind, the layers and states that the kind matches.
    pub matches: Vec<FilterSet>,
}

pub fn compare(game: &Game, file: View<'_>, remarks: &mut Vec<Remark>) -> Result<Comparison> {
    if !have_the_same_rule(game.engine, file.engine()) {
        let engine = game.engine.name;
        let message = format!(
            "the game runs on {engine}, and {} is for {}",
            file.document().name(),
            file.engine().name
        );
        return Err(
            Error::new(message).help(format!("Write engine = \"{engine}\" at the top of the layer file."))
        );
    }
    let judge = Judge::new(game, file);
    let mut findings = Vec::new();
    let mut matches = vec![FilterSet::EMPTY; game.kinds.len()];
    for (position, shape) in
        game.kinds.iter().enumerate().filter(|(_, kind)| !kind.is_query && !kind.is_a_librarys_sensor())
    {
        match judge.passes_as(shape) {
            Ok(filters) => matches[position] = filters,
            Err(finding) => findings.push(finding),
        }
    }
    let matched = pairs::matched(game, file, &matches);
    findings.extend(pairs::overridden_by_groups(game, file, &matched));
    remarks.extend(pairs::extra_pairs(game, &matched));
    findings.extend(inactive_pair::find(game, file, &matches));
    findings.extend(undeclared_query::find(game, file));
    findings.extend(never_seen::find(game, file, &matches));
    Ok(Comparison { findings, matches })
}

fn have_the_same_rule(a: &Engine, b: &Engine) -> bool {
    a.unfiltered == b.unfiltered
        && a.unfiltered_static == b.unfiltered_static
        && a.groups == b.groups
        && a.mutual_queries == b.mutual_queries
}
