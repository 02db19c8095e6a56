//! Finds declarations that change nothing.

use super::layers::{declared_states, layer_name, widening};
use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Fix, Report, Subject};
use crate::base::prose::quoted;
use crate::matrix::Matrix;
use crate::resolve::model::{Model, Origin, Query, Reference, State, union};

pub(super) fn all(model: &Model, matrix: &Matrix, report: &mut Report) {
    states(model, matrix, report);
    let copies = model.teams.iter().fold(LayerSet::EMPTY, |all, team| all | team.layers);
    if let Some(team) = model.teams.first().filter(|_| copies.is_empty()) {
        report.add(Code::NoEffect, team.name.span, || {
            let help =
                "If each team needs its own copy of a layer, give that layer `per_team = true`. Otherwise \
                 delete `teams`.";
            Finding::new("no layer is per-team, so `teams` does nothing", "not used", help).about(Subject::Teams)
        });
    }
    queries(model, matrix, copies, report);
    if !copies.is_empty() {
        same_team_rules(model, report);
    }
}

/// An empty set has a warning of its own.
fn has_an_empty_set(list: &[Reference]) -> bool {
    list.iter().any(|entry| entry.layers.is_empty())
}

fn states(model: &Model, matrix: &Matrix, report: &mut Report) {
    for (state, partners) in declared_states(model, matrix) {
        let (name, layer) = (state.declared.written(), layer_name(model, state));
        let mut idle = state
            .ignores
            .iter()
            .filter(|entry| !entry.layers.is_empty() && (entry.layers & partners).is_empty());
        if !(partners - state.keeps).is_empty() {
            for entry in idle {
                let describe = || {
                    let message = format!(
                        "the state {} ignores {}, which {} does not meet anyway",
                        quoted(name),
                        quoted(&model.side_name(entry.side)),
                        quoted(layer)
                    );
                    idle_entry(message, model, matrix, state, entry)
                };
                // `check --fix` keeps the entry if a sensor meets the listed layer. That sensor may be a
                // hurtbox on the same body, and the entry may be meant for the hurtbox.
                if (partners_of(matrix, entry.layers) & model.sensors()).is_empty() {
                    report.add_removable(Code::NoEffect, entry.span, describe);
                } else {
                    report.add(Code::NoEffect, entry.span, || describe().fix(Fix::RemoveEntry(entry.span)));
                }
            }
        } else if let Some(entry) = idle.next() {
            report.add(Code::NoEffect, entry.span, || {
                let message = format!(
                    "the state {} changes nothing: {} does not meet {} anyway",
                    quoted(name),
                    quoted(layer),
                    model.listed(union(&state.ignores))
                );
                idle_entry(message, model, matrix, state, entry)
            });
        } else if !has_an_empty_set(&state.ignores) && widening(state, partners).next().is_none() {
            report.add(Code::NoEffect, state.declared.span, || {
                Finding::new(
                    format!(
                        "the state {} changes nothing, so it is the same as its layer {}",
                        quoted(name),
                        quoted(layer)
                    ),
                    "changes nothing",
                    "List the layers that the state passes through in `ignores`, or the layers that it \
                     still meets in `only`. Or delete the state.",
                )
                .also(model.declared(state.layer).span, "its layer")
            });
        }
    }
}

fn partners_of(matrix: &Matrix, layers: LayerSet) -> LayerSet {
    layers.iter().fold(LayerSet::EMPTY, |all, layer| all | matrix.partners(layer))
}

fn idle_entry(message: String, model: &Model, matrix: &Matrix, state: &State, entry: &Reference) -> Finding {
    let meeters = partners_of(matrix, entry.layers);
    let name = quoted(&model.side_name(entry.side));
    let help = match meeters.is_empty() {
        true => format!("Nothing meets {name}. Add the pair that is missing, or delete this entry."),
        false => format!(
            "{name} is met only by {}. If you want such an object to pass through {name}, make this a \
             state of that layer. Otherwise delete this entry.",
            model.listed(meeters)
        ),
    };
    Finding::new(message, "changes nothing", help)
        .also(model.declared(state.layer).span, format!("does not meet {name}"))
}

/// The layers that the copies of a query would hit without the query's `ignores` and `team`.
pub(super) fn offered(model: &Model, matrix: &Matrix, copies: &[Query]) -> LayerSet {
    let movers = copies.iter().filter_map(|copy| copy.mover);
    movers.fold(union(&copies[0].hit_list.value), |all, mover| all | matrix.blockers(model, mover))
}

fn queries(model: &Model, matrix: &Matrix, team_copies: LayerSet, report: &mut Report) {
    for copies in model.queries.chunk_by(|a, b| a.declared.span == b.declared.span) {
        let (query, name) = (&copies[0], || quoted(copies[0].declared.written()));
        let named = offered(model, matrix, copies) - union(&query.ignores);
        let hits_nothing = copies.iter().all(|copy| matrix.hits(model, copy).is_empty());
        if let Some(mover) = query.mover.filter(|_| offered(model, matrix, copies).is_empty()) {
            report.add(Code::NoEffect, query.hit_list.span, || {
                let mover = quoted(model.declared(mover).written());
                Finding::new(
                    format!("the query {} hits nothing, because nothing blocks {mover}", name()),
                    "passes through everything",
                    format!(
                        "Let {mover} collide with the layers that should stop it. Nothing blocks a sensor, \
                         and an overlap does not block."
                    ),
                )
            });
        } else if hits_nothing && !has_an_empty_set(&query.hit_list.value) {
            report.add(Code::NoEffect, query.hit_list.span, || {
                let help = if query.mover.is_some() {
                    "Remove a layer from `ignores`, or delete `team`. Or delete the query."
                } else {
                    "List the layers that the query should find in `hits`, and check that `ignores` and \
                     `team` do not remove all of them. Or delete the query."
                };
                let finding =
                    Finding::new(format!("the query {} hits nothing", name()), "no layer is left", help);
                match query.ignores.first().map(|entry| entry.span).or(query.team_key) {
                    Some(span) => finding.also(span, "this removes layers"),
                    None => finding,
                }
            });
        } else if let Some(span) =
            query.team_key.filter(|_| !team_copies.is_empty() && (named & team_copies).is_empty())
        {
            report.add(Code::NoEffect, span, || {
                let message =
                    format!("the query {} hits no per-team layer, so its `team` does nothing", name());
                let help = if query.mover.is_some() {
                    "Delete `team`."
                } else {
                    "Add a per-team layer to `hits`, or delete `team`."
                };
                Finding::new(message, "changes nothing", help)
                    .about(Subject::TeamOfQuery(query.declared.written().to_owned()))
                    .also(query.hit_list.span, "none of these layers is per-team")
            });
        }
    }
}

fn same_team_rules(model: &Model, report: &mut Report) {
    for rule in model.rules.iter().filter(|rule| rule.origin == Origin::SameTeam) {
        let covers_nothing = rule.key.layers.iter().all(|layer| model.reach(rule, layer).is_empty());
        if covers_nothing && !has_an_empty_set(&[rule.key, rule.value]) {
            report.add(Code::NoEffect, rule.value.span, || {
                Finding::new(
                    format!(
                        "{} are never in the same team, so this rule does nothing",
                        model.quoted_sides(rule)
                    ),
                    "applies to no pair",
                    format!(
                        "Give both layers `per_team = true`. If the rule has nothing to do with teams, \
                         move the rule to [pairs.{}].",
                        rule.response.word()
                    ),
                )
                .fix(Fix::RemoveEntry(rule.value.span))
            });
        }
    }
}
