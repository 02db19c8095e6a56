//! Finds layers that do nothing, and states that try to meet more than their layer does.

use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Fix, Report};
use crate::base::engine::GroupRule;
use crate::base::prose::{quoted, toml_key};
use crate::base::response::Response;
use crate::matrix::Matrix;
use crate::resolve::model::{Model, Origin, Reference, Side, State};

pub(super) fn inert(model: &Model, matrix: &Matrix, report: &mut Report) {
    // With a run-time `always` group, game code can make any two layers meet.
    if model.groups.iter().any(|group| !group.is_fixed() && group.rule == GroupRule::Always) {
        return;
    }
    let ignoring_all = model
        .rules
        .iter()
        .filter(|rule| rule.response == Response::Ignore && rule.origin != Origin::SameTeam);
    let ignoring_all =
        ignoring_all.fold(LayerSet::EMPTY, |all, rule| match (rule.key.side, rule.value.side) {
            // A rule with `*` on both sides only sets the default. It does not show that any one layer is
            // meant to be inert.
            (Side::All, Side::All) => all,
            (_, Side::All) => all | rule.key.layers,
            (Side::All, _) => all | rule.value.layers,
            _ => all,
        });
    let unexplained = (model.all_layers() - model.queried() - ignoring_all)
        .filter(|id| matrix.partners(id).is_empty() && !model.layers[id].has_empty_row);
    for family in model.families() {
        let Some(first) = (family & unexplained).first() else { continue };
        let declared = model.declared(first);
        report.add(Code::InertLayer, declared.span, || {
            let key = toml_key(declared.written());
            Finding::new(
                format!("{} collides with nothing, and no query hits it", model.listed(family & unexplained)),
                "passes through everything",
                format!(
                    "Under [pairs.collide], say what this layer collides with. If the layer should collide \
                     with nothing, write `{key} = []` there."
                ),
            )
        });
    }
}

/// Each declared state, with the partners of its layer, for all teams together.
pub(super) fn declared_states<'m>(model: &'m Model, matrix: &Matrix) -> Vec<(&'m State, LayerSet)> {
    let partners =
        |copies: &[State]| copies.iter().fold(LayerSet::EMPTY, |all, copy| all | matrix.partners(copy.layer));
    model
        .states
        .chunk_by(|a, b| a.declared.span == b.declared.span)
        .map(|copies| (&copies[0], partners(copies)))
        .collect()
}

/// The name of a state's layer, as the state writes it.
pub(super) fn layer_name<'m>(model: &'m Model, state: &State) -> &'m str {
    if state.declared.copy.is_some() {
        model.declared(state.layer).written()
    } else {
        model.name(state.layer)
    }
}

/// The entries of `only` that name no partner of the state's layer.
pub(super) fn widening(state: &State, partners: LayerSet) -> impl Iterator<Item = &Reference> {
    state
        .only
        .value
        .iter()
        .filter(move |entry| entry.side.is_by_name() && (entry.layers & partners).is_empty())
}

pub(super) fn widening_states(model: &Model, matrix: &Matrix, report: &mut Report) {
    for (state, partners) in declared_states(model, matrix) {
        for entry in widening(state, partners) {
            report.add(Code::StateWidens, entry.span, || {
                let [name, layer, partner] =
                    [state.declared.written(), layer_name(model, state), &model.side_name(entry.side)]
                        .map(quoted);
                Finding::new(
                    format!(
                        "the state {name} cannot collide with {partner}, because its layer {layer} does not"
                    ),
                    "a state cannot add collisions to its layer",
                    format!(
                        "Remove {partner} here. If {name} must meet {partner} and {layer} must not, change \
                         {name} from a state to a layer. Then put both layers in a set, give the set the \
                         pairs that they share, and add a pair of {name} and {partner}."
                    ),
                )
                .also(model.declared(state.layer).span, format!("does not collide with {partner}"))
                .fix(Fix::RemoveEntry(entry.span))
            });
        }
    }
}
