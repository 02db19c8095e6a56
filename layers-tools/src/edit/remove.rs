//! Takes something out of the file, with every reference to it.

use layers_compiler::internal::Code;
use layers_compiler::internal::prose::quoted;

use super::lists::{add_once, add_to_row, take_out};
use super::names::{Kind, Named, is_same, key_of, spell_out_teams};
use super::outline::Statement;
use super::proof::{Edited, Original, pairs_are};
use super::text::Text;
use crate::error::{Error, Result};

/// What the rest of the file may be left with.
const IMPLIED: [Code; 6] = [
    Code::InertLayer,
    Code::EmptySet,
    Code::NoEffect,
    Code::UselessGroup,
    Code::NoDefaultLayer,
    Code::Overruled,
];

/// A layer takes its states with it. A set leaves its members in its place, so that no pair changes.
pub fn remove(file: Original<'_>, name: &str, kind: Option<Kind>) -> Result<Edited> {
    let (view, mut text) = (file.view, file.text());
    let named = Named::declared(view, name, kind)?;
    if named.kind == Kind::Layer && view.default_layer().is_some_and(|layer| view.name(layer) == named.name) {
        return Err(Error::new(format!("{} is the default layer", quoted(named.name)))
            .help("First give `default_layer` another layer, or `false`."));
    }
    if named.kind == Kind::Team {
        spell_out_teams(&mut text, view);
    }
    let (table, key) = (named.kind.table(), key_of(&text, named.kind.table(), named.name));
    let members = text.find(&["sets", &key]).filter(|_| named.kind == Kind::Set);
    let members: Vec<String> =
        members.iter().flat_map(Statement::items).map(|item| item.text.clone()).collect();
    match text.find(&[table]).and_then(|list| list.items().iter().position(|item| item.text == key)) {
        Some(position) => text.remove_item(&[table], position),
        None => text.delete(&[table, &key]),
    }
    for (spelling, _) in named.references(view) {
        replace_references(&mut text, &spelling, &members);
    }
    let group = view.groups().into_iter().find(|group| (Kind::Group, group.name) == (named.kind, named.name));
    file.prove(&text, &IMPLIED, |new| {
        pairs_are(view, new, |shape, layer, was| {
            let is_freed = group
                .is_some_and(|group| group.members.contains(shape.layer) && group.members.contains(layer));
            (!is_freed).then_some(was)
        })
    })
}

fn replace_references(text: &mut Text, spelling: &str, members: &[String]) {
    let is_its_row = |list: &Statement| list.row_key().is_some_and(|key| is_same(&key.text, spelling));
    let mentions =
        |list: &&Statement| is_its_row(list) || list.items().iter().any(|item| is_same(&item.text, spelling));
    loop {
        let Some(list) =
            text.lists_of_references().filter(|list| list.path.len() > 1).find(mentions).cloned()
        else {
            return;
        };
        let path = list.keys();
        if let ["states", state, "layer"] = path[..] {
            text.delete(&["states", state]);
        } else if is_its_row(&list) {
            for (member, item) in
                members.iter().flat_map(|member| list.items().iter().map(move |item| (member, item)))
            {
                add_to_row(text, &path[..path.len() - 1], member, &item.text);
            }
            text.delete(&path);
        } else {
            members.iter().for_each(|member| add_once(text, &path, member));
            take_out(text, &path, spelling);
        }
    }
}
