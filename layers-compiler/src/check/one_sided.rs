//! Finds pairs that one layer (the *asker*) lists, and that the other layer's own lists refuse.
//!
//! With raw masks, such a pair silently passes through. In a layer file the pair collides, and there is a
//! warning.

use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::id::{IdVec, LayerId, RuleId};
use crate::base::prose::{list, quoted, string_literal, toml_key};
use crate::base::response::Response;
use crate::matrix::{Matrix, decide};
use crate::resolve::model::{Model, Origin, Rule, Side};

/// How many askers are shown with their source line. The message names all askers.
const LABELLED_ASKERS: usize = 4;

/// Returns, for each layer, the askers that were reported.
pub(super) fn pairs(model: &Model, matrix: &Matrix, report: &mut Report) -> IdVec<LayerId, LayerSet> {
    let said_for_both = |rule: &&Rule| {
        let is_for_all = rule.origin == Origin::Pairs
            && rule.response == Response::Collide
            && rule.sides() == (Side::All, Side::All);
        !rule.is_own() && rule.response.meets() && !is_for_all
    };
    let mutual: Vec<&Rule> = model.rules.iter().filter(said_for_both).collect();
    let mut own_rules: IdVec<LayerId, Vec<RuleId>> = vec![Vec::new(); model.layers.len()].into();
    for (id, rule) in model.rules.entries().filter(|(_, rule)| rule.is_own()) {
        for owner in rule.key.layers.iter() {
            own_rules[owner].push(id);
        }
    }
    // The place where the lists of `layer` refuse `asker`, if they do.
    let refusal = |layer: LayerId, asker: LayerId| match decide(model, &own_rules[layer], layer, asker) {
        Some(rule) => {
            Some(&model.rules[rule]).filter(|rule| !rule.response.meets()).map(|rule| rule.value.span)
        }
        None => model.layers[layer].own_list.map(|list| list.span),
    };
    let askers_of = |layer: LayerId| {
        if own_rules[layer].is_empty() {
            return LayerSet::EMPTY;
        }
        let settled =
            mutual.iter().fold(model.layers[layer].family, |all, rule| all | model.reach(rule, layer));
        (matrix.partners(layer) - settled)
            .filter(|asker| matrix.decision(layer, asker).group.is_none() && refusal(layer, asker).is_some())
    };
    let askers: IdVec<LayerId, LayerSet> = model.layers.ids().map(askers_of).collect();
    for family in model.families() {
        let Some(layer) = family.iter().find(|&layer| !askers[layer].is_empty()) else { continue };
        let all = family.iter().fold(LayerSet::EMPTY, |all, copy| all | askers[copy]);
        if let Some(span) = askers[layer].first().and_then(|asker| refusal(layer, asker)) {
            report.add(Code::OneSidedPair, span, || describe(model, matrix, layer, all));
        }
    }
    askers
}

fn describe(model: &Model, matrix: &Matrix, layer: LayerId, askers: LayerSet) -> Finding {
    let written = model.declared(layer).written();
    let (name, named) = (quoted(written), list(model.in_words(askers, None, quoted), "and"));
    let strings = model.in_words(askers, None, string_literal);
    let (count, strings) = (strings.len(), strings.join(", "));
    let them = if count == 1 { "it" } else { "them" };
    let accept = match model.layers[layer].own_list {
        Some(_) => format!("add {strings} to the `collides_with` of {name}"),
        None => format!("change the `ignores` of {name} so that it does not include {them}"),
    };
    let mut finding = Finding::new(
        format!("{name} collides with {named}, although the lists of {name} leave {them} out"),
        format!("{name} does not allow the pair here"),
        format!(
            "If the layers should collide, {accept}.\n\
             If they should not collide, add {} to the `ignores` of {named}, and remove it from any \
             `collides_with` there.\n\
             Or write the pair once, for both layers, under [pairs.collide]: {} = [{strings}]",
            string_literal(written),
            toml_key(written),
        ),
    );
    let mut labelled = Vec::new();
    for asker in model
        .families()
        .into_iter()
        .filter_map(|family| (family & askers & matrix.partners(layer)).first())
        .take(LABELLED_ASKERS)
    {
        let rule = matrix.decision(layer, asker).rule.map(|rule| &model.rules[rule]);
        if let Some(rule) = rule.filter(|rule| !labelled.contains(&rule.value.span)) {
            labelled.push(rule.value.span);
            finding = finding.also(
                rule.value.span,
                format!(
                    "this makes {} collide with {name}",
                    model.listed(model.layers[asker].family & askers)
                ),
            );
        }
    }
    finding
}
