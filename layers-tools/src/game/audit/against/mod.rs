//! Compares each shape of a game with a layer file, by testing the shape against the generated filters.

mod groups;
mod inactive_pair;
mod never_seen;
mod shapes;
mod undeclared_pair;
mod undeclared_query;

use layers_compiler::internal::{Engine, FilterItem, FilterSet, View};

use self::shapes::Judge;
use super::Finding;
use crate::error::{Error, Result};
use crate::game::{Game, ObjectKind};

pub struct Comparison {
    pub findings: Vec<Finding>,
    /// For each kind, the layers and states that the kind matches.
    pub matches: Vec<FilterSet>,
}

pub fn compare(game: &Game, file: View<'_>) -> Result<Comparison> {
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
            Err(finding) => findings.push(*finding),
        }
    }
    let declared = declared_shapes(game, file, &matches);
    findings.extend(undeclared_pair::find(game, file, &declared));
    findings.extend(groups::overriding(game, file, &declared));
    findings.extend(groups::undeclared(file, &declared));
    findings.extend(inactive_pair::find(game, file, &matches));
    findings.extend(undeclared_query::find(game, file));
    findings.extend(never_seen::find(game, file, &matches));
    Ok(Comparison { findings, matches })
}

/// A kind of shape, and what the file says that it is.
struct Declared<'g> {
    shape: &'g ObjectKind,
    filter: FilterItem<'g>,
}

/// A shape that differs from the file counts as the layer of its category. Its pairs with other shapes may be wrong
/// in ways that its own finding does not show.
fn declared_shapes<'g>(game: &'g Game, file: View<'g>, matches: &[FilterSet]) -> Vec<Declared<'g>> {
    let layers = file.layers();
    let mut declared = Vec::new();
    for (shape, filters) in game.kinds.iter().zip(matches) {
        if shape.is_query || shape.is_a_librarys_sensor() {
            continue;
        }
        let by_category = || match file.default_layer() {
            Some(layer) if game.is_unfiltered(shape) => Some(file.filter(layer)),
            _ => layers.iter().find(|layer| layer.numbers.category == shape.filter.category).copied(),
        };
        let filter = filters.first().map(|id| file.filter(id)).or_else(by_category);
        declared.extend(filter.map(|filter| Declared { shape, filter }));
    }
    declared
}

fn have_the_same_rule(a: &Engine, b: &Engine) -> bool {
    a.unfiltered == b.unfiltered
        && a.unfiltered_static == b.unfiltered_static
        && a.groups == b.groups
        && a.mutual_queries == b.mutual_queries
}
