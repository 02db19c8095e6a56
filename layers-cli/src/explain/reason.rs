//! What decided a pair, in a sentence and at a place in the file.

use layers_compiler::Compiled;
use layers_compiler::internal::Span;
use layers_compiler::internal::model::{Model, Rule};
use layers_compiler::internal::prose::{quoted, string_literal, toml_key};

pub struct Reason {
    pub sentence: String,
    pub span: Option<Span>,
}

/// Why two layers or states collide or not.
pub fn between(compiled: &Compiled, f: usize, g: usize) -> Reason {
    let model = compiled.model();
    let (a, b) = (model.layer_of(f), model.layer_of(g));
    let dropped = || dropped(model, f, b).or_else(|| dropped(model, g, a));
    compiled
        .matrix()
        .partners(a)
        .contains(b)
        .then(dropped)
        .flatten()
        .unwrap_or_else(|| between_layers(compiled, a, b))
}

pub fn between_layers(compiled: &Compiled, a: usize, b: usize) -> Reason {
    let (model, decision) = (compiled.model(), compiled.matrix().decision(a, b));
    if let Some(group) = decision.group.map(|group| &model.groups[group]) {
        let sentence = format!(
            "Both are in the group {}, whose members {} collide.",
            quoted(&group.declared.name),
            group.rule_word()
        );
        return Reason { sentence, span: Some(group.declared.span) };
    }
    match &decision.rule {
        Some(rule) => Reason {
            sentence: format!("The deciding rule is {}.", rule_text(model, rule)),
            span: Some(rule.value.span),
        },
        None => Reason {
            sentence: "No rule covers this pair, and a pair with no rule does not collide.".to_owned(),
            span: None,
        },
    }
}

/// Why `filter` has dropped `layer`, if it is a state that has.
pub fn dropped(model: &Model, filter: usize, layer: usize) -> Option<Reason> {
    let state = model.state(filter).filter(|state| !state.keeps.contains(layer))?;
    let name = quoted(&state.declared.name);
    Some(match state.ignores.iter().find(|entry| entry.layers.contains(layer)) {
        Some(entry) => Reason {
            sentence: format!("The state {name} ignores {}.", quoted(&model.side_name(entry.side))),
            span: Some(entry.span),
        },
        None => Reason {
            sentence: format!("The `only` of the state {name} leaves out {}.", quoted(model.name(layer))),
            span: Some(state.only.first().map_or(state.declared.span, |entry| entry.span)),
        },
    })
}

/// A rule on its own, much as the file spells it.
pub fn rule_text(model: &Model, rule: &Rule) -> String {
    let key = toml_key(&model.side_name(rule.key.side));
    let value = string_literal(&model.side_name(rule.value.side));
    let is_empty_list = |layer: usize| {
        model.layers[layer].own_list.is_some_and(|list| list.value && list.span == rule.value.span)
    };
    match (rule.owner, rule.collide) {
        (None, true) => format!("[pairs.collide] {key} = {value}"),
        (None, false) => format!("[pairs.ignore] {key} = {value}"),
        (Some(_), true) => format!("[layers.{key}] collides_with = {value}"),
        (Some(layer), false) if is_empty_list(layer) => format!("[layers.{key}] collides_with = []"),
        (Some(_), false) => format!("[layers.{key}] ignores = {value}"),
    }
}
