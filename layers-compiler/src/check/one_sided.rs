//! Pairs that one layer asks for and the other's own lists refuse.
//!
//! Typed as raw masks, such a pair passes through in silence. Here it collides, with a warning.

use crate::bitset::BitSet;
use crate::diagnostic::{Code, Finding, Report};
use crate::matrix::{Matrix, decide};
use crate::model::{Model, Rule, Side};
use crate::prose::{list, quoted, string_literal, toml_key};

/// Askers shown at their source line; the message names them all.
const LABELLED_ASKERS: usize = 4;

pub(super) fn pairs(model: &Model, matrix: &Matrix, report: &mut Report) {
    let said_for_both =
        |rule: &&Rule| rule.owner.is_none() && rule.collide && rule.sides() != (Side::All, Side::All);
    let mutual: Vec<&Rule> = model.rules.iter().filter(said_for_both).collect();
    let mut own_rules = vec![Vec::new(); model.layers.len()];
    for rule in &model.rules {
        if let Some(owner) = rule.owner {
            own_rules[owner].push(rule);
        }
    }
    for (layer, own) in own_rules.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
        let settled = mutual.iter().fold(BitSet::one(layer), |all, rule| all | rule.partners_of(layer));
        let own_list = model.layers[layer].own_list;
        // Where this layer's lists say no to `asker`, if they do.
        let refusal = |asker: usize| match decide(own.iter().copied(), layer, asker) {
            Some(rule) => (!rule.collide).then_some(rule.value.span),
            None => own_list.map(|list| list.span),
        };
        let open = (matrix.partners(layer) - settled).iter();
        let askers: BitSet = open
            .filter(|&asker| matrix.decision(layer, asker).group.is_none() && refusal(asker).is_some())
            .collect();
        if let Some(span) = askers.first().and_then(refusal) {
            report.add(Code::OneSidedPair, span, || describe(model, matrix, layer, askers));
        }
    }
}

fn describe(model: &Model, matrix: &Matrix, layer: usize, askers: BitSet) -> Finding {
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
            "If they should collide, {accept}.\n\
             If they should not, add {} to the `ignores` of {named}, and take it out of any `collides_with` there.\n\
             Or say the pair once, for both sides, under [pairs.collide]: {} = [{strings}]",
            string_literal(model.name(layer)),
            toml_key(model.name(layer)),
        ),
    );
    let mut labelled = Vec::new();
    for asker in askers.iter().take(LABELLED_ASKERS) {
        if let Some(rule) =
            matrix.decision(layer, asker).rule.filter(|rule| !labelled.contains(&rule.value.span))
        {
            labelled.push(rule.value.span);
            finding = finding.also(
                rule.value.span,
                format!("this makes {} collide with {name}", quoted(model.name(asker))),
            );
        }
    }
    finding
}
