//! Layers that do nothing, and states that try to do more than their layer.

use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::engine::GroupRule;
use crate::base::prose::{quoted, toml_key};
use crate::matrix::Matrix;
use crate::resolve::model::{Model, OwnList, Side};

pub(super) fn inert(model: &Model, matrix: &Matrix, report: &mut Report) {
    // Game code may bring any two layers together with such a group.
    if model.groups.iter().any(|group| !group.is_fixed() && group.rule == GroupRule::Always) {
        return;
    }
    let queried = model.queried();
    for (id, layer) in model.layers.entries() {
        let says_so = layer.own_list.is_some_and(|list| list.value == OwnList::Empty);
        if matrix.partners(id).is_empty() && !queried.contains(id) && !says_so {
            report.add(Code::InertLayer, layer.declared.span, || {
                let name = &layer.declared.name;
                Finding::new(
                    format!("{} collides with nothing, and no query hits it", quoted(name)),
                    "passes through everything",
                    format!(
                        "Say what it collides with under [pairs.collide]. If nothing is right, write \
                         `collides_with = []` under [layers.{}].",
                        toml_key(name)
                    ),
                )
            });
        }
    }
}

pub(super) fn widening_states(model: &Model, matrix: &Matrix, report: &mut Report) {
    for state in &model.states {
        for entry in &state.only {
            let Side::Layer(partner) = entry.side else { continue };
            if matrix.partners(state.layer).contains(partner) {
                continue;
            }
            report.add(Code::StateWidens, entry.span, || {
                let [name, layer, partner] =
                    [&state.declared.name, model.name(state.layer), model.name(partner)].map(quoted);
                Finding::new(
                    format!(
                        "the state {name} cannot collide with {partner}, because its layer {layer} does not"
                    ),
                    "a state can only drop partners",
                    format!(
                        "Remove {partner} here. If {name} must meet it and {layer} must not, make {name} a \
                         layer of its own instead of a state: put both in a set, give the set the partners \
                         that they share, and pair {name} with {partner}."
                    ),
                )
                .also(model.declared(state.layer).span, format!("does not collide with {partner}"))
            });
        }
    }
}
