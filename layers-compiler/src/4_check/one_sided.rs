//! Pairs that one layer asks for and the other's own lists refuse.
//!
//! Typed as raw masks, such a pair passes through in silence. Here it collides, with a warning.

use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::id::{IdVec, LayerId, RuleId};
use crate::base::prose::{list, quoted, string_literal, toml_key};
use crate::matrix::{Matrix, decide};
use crate::resolve::model::{Model, Origin, Rule, Side};

/// Askers shown at their source line; the message names them all.
const LABELLED_ASKERS: usize = 4;

pub(super) fn pairs(model: &Model, matrix: &Matrix, report: &mut Report) {
    let said_for_both = |rule: &&Rule| {
        rule.origin == Origin::Pairs && rule.response.meets() && rule.sides() != (Side::All, Side::All)
    };
    let mutual: Vec<&Rule> = model.rules.iter().filter(said_for_both).collect();
    let mut own_rules: IdVec<LayerId, Vec<RuleId>> = vec![Vec::new(); model.layers.len()].into();
    for (id, rule) in model.rules.entries() {
        if let Some(owner) = rule.owner() {
            own_rules[owner].push(id);
        }
    }
    for (layer, own) in own_rules.entries().filter(|(_, own)| !own.is_empty()) {
        let settled = mutual.iter().fold(LayerSet::one(layer), |all, rule| all | rule.partners_of(layer));
        let own_list = model.layers[layer].own_list;
        // Where this layer's lists say no to `asker`, if they do.
        let refusal = |asker: LayerId| match decide(model, own, layer, asker).map(|rule| &model.rules[rule]) {
            Some(rule) => (!rule.response.meets()).then_some(rule.value.span),
            None => own_list.map(|list| list.span),
        };
        let askers = (matrix.partners(layer) - settled)
            .those(&|asker| matrix.decision(layer, asker).group.is_none() && refusal(asker).is_some());
        if let Some(span) = askers.first().and_then(refusal) {
            report.add(Code::OneSidedPair, span, || describe(model, matrix, layer, askers));
        }
    }
}

fn describe(model: &Model, matrix: &Matrix, layer: LayerId, askers: LayerSet) -> Finding {
    let name = quoted(model.name(layer));
    let named = list(model.names(askers).map(quoted), "and");
    let strings = model.names(askers).map(string_literal).collect::<Vec<_>>().join(", ");
    let them = if askers.len() == 1 { "it" } else { "them" };
    let accept = match model.layers[layer].own_list {
        Some(_) => format!("add {strings} to the `collides_with` of {name}"),
        None => format!("change the `ignores` of {name} so that it does not cover {them}"),
    };
    let mut finding = Finding::new(
        format!("{name} collides with {named}, although its own lists leave {them} out"),
        format!("{name} says no here"),
        format!(
            "If they should collide, {accept}.\nIf they should not, add {} to the `ignores` of {named}, and \
             take it out of any `collides_with` there.\nOr say the pair once, for both sides, under \
             [pairs.collide]: {} = [{strings}]",
            string_literal(model.name(layer)),
            toml_key(model.name(layer)),
        ),
    );
    let mut labelled = Vec::new();
    for asker in askers.iter().take(LABELLED_ASKERS) {
        let rule = matrix.decision(layer, asker).rule.map(|rule| &model.rules[rule]);
        if let Some(rule) = rule.filter(|rule| !labelled.contains(&rule.value.span)) {
            labelled.push(rule.value.span);
            finding = finding.also(
                rule.value.span,
                format!("this makes {} collide with {name}", quoted(model.name(asker))),
            );
        }
    }
    finding
}
