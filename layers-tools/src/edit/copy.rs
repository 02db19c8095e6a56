//! Declares a new layer that behaves like an existing one.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Draft, LayerId};

use super::add::declare_layer;
use super::lists::Additions;
use super::names::{NameKind, Named, check_new_name, is_same, key_of};
use super::proof::{Edited, Original, pairs_are};
use super::text::{Statement, Text};
use crate::error::{Error, Result};

/// The new layer comes last, so that no number moves. It is named wherever a list or a rule names `other`.
pub fn add_like(file: Original<'_>, name: &str, other: &str) -> Result<Edited> {
    let (name, mut text) = (name.trim(), file.text());
    let other = Named::declared(file.view, other, Some(NameKind::Layer))?.name;
    check_new_name(file.view, NameKind::Layer, name, None)?;
    let spellings = spellings(file.view, other, name);

    let own_key = key_of(&text, "layers", other);
    let is_copied = |it: &&Statement| {
        it.path.len() == 3 && it.is_under(&["layers", &own_key]) && !["bit", "doc"].contains(&it.keys()[2])
    };
    let keys: Vec<Statement> = text.statements.iter().filter(is_copied).cloned().collect();
    let values: Vec<(&str, String)> = keys.iter().map(|it| (it.keys()[2], value_of(&text, it))).collect();
    declare_layer(&mut text, name);
    for (key, value) in values {
        text.put(&["layers", name, key], &value);
    }
    copy_rows(&mut text, &spellings);
    add_to_lists(&mut text, &spellings);

    // The copy gets every warning that the original has.
    file.prove(&text, Code::WARNINGS, |new| {
        pairs_are(file.view, new, |_, _, was| Some(was))?;
        check_alike(new, &spellings)
    })
}

/// Each way to name the original, with the same way to name the copy. A per-team layer also has one for each team.
fn spellings(view: Draft<'_>, original: &str, copy: &str) -> Vec<[String; 2]> {
    let mut all = vec![[original.to_owned(), copy.to_owned()]];
    for layer in view.layers().iter().filter(|layer| layer.written() == original) {
        all.extend(layer.copy.map(|it| [layer.name.to_owned(), format!("{}_{copy}", it.team_name)]));
    }
    all
}

/// The value without its comments.
fn value_of(text: &Text, statement: &Statement) -> String {
    if statement.format_key().is_some_and(|key| key.references) {
        text.new_list(&statement.items().iter().map(|item| item.text.clone()).collect::<Vec<_>>())
    } else {
        text.at(statement.value_span).to_owned()
    }
}

fn copy_rows(text: &mut Text, spellings: &[[String; 2]]) {
    let mut additions = Additions::default();
    for row in &text.statements {
        let Some([_, copy]) =
            row.row_key().and_then(|key| spellings.iter().find(|it| is_same(&it[0], &key.text)))
        else {
            continue;
        };
        let mut path = row.keys();
        path.pop();
        path.push(copy);
        row.items().iter().for_each(|item| additions.add(&path, &item.text));
    }
    additions.apply(text);
}

fn add_to_lists(text: &mut Text, spellings: &[[String; 2]]) {
    let mut additions = Additions::default();
    for list in text.statements.iter().filter(|it| it.format_key().is_some_and(|key| key.references)) {
        for [original, copy] in spellings {
            if list.items().iter().any(|item| is_same(&item.text, original)) {
                additions.add(&list.keys(), copy);
            }
        }
    }
    additions.apply(text);
}

/// Every layer, state, query and set must treat the copy as it treats the original.
fn check_alike(new: Draft<'_>, spellings: &[[String; 2]]) -> Result {
    let layers = new.layers();
    let id = |name: &String| layers.iter().find(|layer| is_same(layer.name, name)).map(|layer| layer.layer);
    let pairs: Vec<[LayerId; 2]> = spellings.iter().filter_map(|[a, b]| Some([id(a)?, id(b)?])).collect();
    for [original, copy] in pairs {
        let shape = new
            .filters()
            .into_iter()
            .find(|it| it.response_to(original) != it.response_to(copy))
            .map(|it| it.name);
        let query = new
            .queries()
            .into_iter()
            .find(|it| it.hits.contains(original) != it.hits.contains(copy))
            .map(|it| it.name);
        if let Some(name) = shape.or(query) {
            let message = format!(
                "{} would not treat the copy as it treats {}",
                quoted(name),
                quoted(new.name(original))
            );
            return Err(Error::new(message)
                .help("The file was not changed. Add the layer without --like, and set its pairs."));
        }
    }
    Ok(())
}
