//! The keys, keywords and names that are valid at a place. Keys and keywords come from the schema.

use std::sync::LazyLock;

use layers_compiler::internal::name::lookup_key;
use layers_compiler::internal::prose::is_bare_key;
use layers_compiler::internal::{Draft, Key, LayerSet, Span, layer_file_schema};
use serde_json::Value;

use super::cursor::{Slot, cursor};
use crate::edit::quoted_like;

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(&layer_file_schema()).unwrap_or_default());

pub struct Suggestion {
    pub label: String,
    /// The text has quotes if it needs them.
    pub text: String,
    pub doc: Option<String>,
    pub is_name: bool,
}

#[derive(Default)]
pub struct Suggestions {
    /// The text that each completion would replace.
    pub span: Span,
    pub items: Vec<Suggestion>,
}

pub fn complete(text: &str, offset: usize, view: Option<Draft<'_>>) -> Suggestions {
    let Some(cursor) = cursor(text, offset) else { return Suggestions::default() };
    let (path, typed): (Vec<&str>, _) =
        (cursor.path.iter().map(String::as_str).collect(), &text[cursor.word.start..cursor.word.end]);
    let is_key = matches!(cursor.slot, Slot::Header | Slot::Key);
    let suggestion = |label: String, doc: Option<&str>, is_name| {
        let is_bare = is_key && is_bare_key(&label) && !typed.starts_with(['"', '\'']);
        let text = if is_bare { label.clone() } else { quoted_like(typed, &label) };
        Suggestion { label, text, doc: doc.map(String::from), is_name }
    };
    let mut items = Vec::new();
    for schema in schemas_at(&path) {
        if is_key {
            let keys = schema["properties"].as_object().into_iter().flatten();
            let fits = |value: &Value| {
                cursor.slot == Slot::Key || forms(value).iter().any(|form| form["type"] == "object")
            };
            items.extend(
                keys.filter(|(_, value)| fits(value))
                    .map(|(key, value)| suggestion(key.clone(), value["description"].as_str(), false)),
            );
        } else if cursor.slot == Slot::Value {
            let both = [Value::Bool(true), Value::Bool(false)];
            let is_boolean = schema["type"] == "boolean" && schema.get("const").is_none();
            let booleans = if is_boolean { &both[..] } else { &[] };
            for keyword in
                schema["enum"].as_array().into_iter().flatten().chain(schema.get("const")).chain(booleans)
            {
                items.push(match keyword.as_str() {
                    Some(word) => suggestion(word.to_owned(), None, false),
                    None => Suggestion {
                        text: keyword.to_string(),
                        ..suggestion(keyword.to_string(), None, false)
                    },
                });
            }
        }
    }
    if let Some(view) = view
        && cursor.slot != Slot::Header
    {
        items.extend(names(view, &path, is_key).into_iter().map(|(name, doc)| suggestion(name, doc, true)));
    }
    Suggestions { span: cursor.word, items }
}

/// `schema`, and each alternative that it allows.
fn forms(schema: &Value) -> Vec<&Value> {
    let target = schema["$ref"].as_str().and_then(|path| SCHEMA.pointer(path.trim_start_matches('#')));
    let alternatives =
        ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    [schema].into_iter().chain(target.into_iter().chain(alternatives).flat_map(forms)).collect()
}

fn schemas_at(path: &[&str]) -> Vec<&'static Value> {
    path.iter().fold(forms(&SCHEMA), |tables, key| {
        let values = tables
            .into_iter()
            .filter_map(|table| table["properties"].get(key).or(table.get("additionalProperties")));
        values.flat_map(forms).collect()
    })
}

fn names<'a>(view: Draft<'a>, path: &[&str], is_key: bool) -> Vec<(String, Option<&'a str>)> {
    let all = view.all_layers();
    let copies = all.filter(|layer| view.filter(layer).copy.is_some());
    let partners = |state: &str| {
        let is_it = |name| lookup_key(name) == lookup_key(state);
        let states = view.states().into_iter().filter(|it| is_it(it.written()));
        states.map(|it| view.filter(it.layer).partners).reduce(|a, b| a | b).unwrap_or(all)
    };
    // In a row under `[pairs]`, the key that is being typed is a reference too.
    let key = if is_key { Key::at(&[path, &[""]].concat()).filter(|key| key.rows) } else { Key::at(path) };
    let Some(key) = key.filter(|key| key.reference || key.references) else { return Vec::new() };
    let valid = match path {
        ["pairs", "same_team", ..] => copies,
        ["default_layer"] => all - copies,
        ["states", state, _] if key.references => partners(state),
        _ => all,
    };
    let mut names: Vec<(String, Option<&str>)> = Vec::new();
    for layer in
        view.filters().iter().filter(|it| valid.contains(it.layer) && (key.names_states || !it.is_state()))
    {
        let declared = layer.copy.map(|copy| copy.of).filter(|of| names.iter().all(|(name, _)| name != of));
        names.extend(declared.into_iter().chain([layer.name]).map(|name| (name.to_owned(), layer.doc)));
    }
    if key.references {
        let is_itself = |name: &str| matches!(path, ["sets", set] if lookup_key(set) == lookup_key(name));
        let fits = |layers: LayerSet| valid == all || !(layers & valid).is_empty();
        let sets = view
            .sets()
            .into_iter()
            .chain(view.teams())
            .filter(|set| fits(set.layers) && !is_itself(set.name));
        names.extend(sets.map(|set| (format!("@{}", set.name), None)).chain([("*".to_owned(), None)]));
    }
    names
}
