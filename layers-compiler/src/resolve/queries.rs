//! Finds the layers that each query may hit, and the layer or state that it moves.

use super::model::{Query, State, union};
use super::required::required;
use super::scope::Scope;
use super::symbols::{Role, Symbol};
use crate::base::bitset::{FilterSet, LayerSet};
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::At;
use crate::base::id::{FilterId, Id};
use crate::base::name::{lookup_key, near_miss};
use crate::base::prose::{quoted, string_literal};
use crate::declare::Declared;
use crate::read::file;
use crate::read::value::WhichTeam;

pub(super) fn resolve(
    name: &At<String>,
    entry: &file::Query,
    copies: &[Declared],
    states: &[State],
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> Option<Vec<Query>> {
    let ignores = scope.optional_list(&entry.ignores, report);
    let (hit_list, offered, movers) = match (entry.moves.given(), entry.hits.given()) {
        (Some(moves), Some(hits)) => {
            report.add(Code::InvalidValue, moves.span, || {
                Finding::new(
                    format!("the query {} cannot have both `moves` and `hits`", quoted(&name.value)),
                    "finds the layers that block this layer",
                    "For a character controller, keep `moves`, and use `ignores` to remove layers. For a \
                     ray, keep `hits`.",
                )
                .also(hits.span, "finds these")
            });
            return None;
        }
        (Some(moves), None) => (
            At { value: Vec::new(), span: moves.span },
            scope.all_layers(),
            movers(moves, states, scope, report)?,
        ),
        (None, _) if entry.moves.is_broken() => return None,
        (None, _) => {
            let help = "List the layers that the query finds, like: hits = [\"terrain\"]";
            let written = required(&entry.hits, "hits", name, help, report)?;
            let references = scope.list(&written.value, report).references;
            let offered = union(&references);
            (At { value: references, span: written.span }, offered, FilterSet::EMPTY)
        }
    };
    let query = |(position, declared): (usize, &Declared)| {
        let own = declared.team().map(|team| scope.team_layers[team]);
        let left_out = match (entry.team.value(), own) {
            (Some(WhichTeam::Others), Some(own)) => own,
            (Some(WhichTeam::Own), Some(own)) => scope.all_copies() - own,
            _ => LayerSet::EMPTY,
        };
        Query {
            declared: declared.clone(),
            candidates: offered - union(&ignores) - left_out,
            // Each team's query moves its own copy, if the mover has copies.
            mover: movers.iter().nth(position).or(movers.first()),
            hit_list: hit_list.clone(),
            ignores: ignores.clone(),
            team_key: entry.team.given().map(|which| which.span),
        }
    };
    Some(copies.iter().enumerate().map(query).collect())
}

/// The layer or state that `text` names, or each team's copy of it.
fn movers(
    text: &At<String>,
    states: &[State],
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> Option<FilterSet> {
    let key = lookup_key(&text.value);
    let ids = || (scope.all_layers().len()..).map(FilterId::at).zip(states);
    let named = |name: fn(&Declared) -> &str| -> FilterSet {
        ids().filter(|(_, state)| lookup_key(name(&state.declared)) == key).map(|(id, _)| id).collect()
    };
    let (one, family) = (named(|declared| &declared.name), named(Declared::written));
    if let Some(first) = (one | family).first() {
        let symbol = if one.is_empty() { Symbol::PerTeam(first) } else { Symbol::Filter(first) };
        scope.symbols.add(text.span, symbol, Role::Refers);
        return Some(one | family);
    }
    let declared = scope.roster.states.iter().flatten();
    let state_names: Vec<&str> = declared.flat_map(|state| [state.written(), &state.name]).collect();
    match near_miss(&text.value, &state_names).filter(|_| !scope.layers.contains_key(&key)) {
        // The state is declared, but has an error of its own.
        Some(state) if lookup_key(state) == key => None,
        Some(state) => {
            report.add(Code::UnknownName, text.span, || {
                let message = format!("there is no layer or state called {}", quoted(&text.value));
                Finding::new(message, "unknown name", format!("Did you mean {}?", quoted(state)))
                    .respell(text.span, Some(string_literal(state)))
            });
            None
        }
        None => {
            let help =
                "Name one layer or state here, and add a separate query for each other layer or state.";
            let layers = scope.one_layer(text, "a query moves one layer or state, not", help, report)?;
            Some(layers.iter().map(FilterId::from).collect())
        }
    }
}
