//! Takes something out of the file, with every reference to it.

use std::collections::{HashMap, HashSet};

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Draft, FilterId, LayerSet, Span};

use super::lists::{Additions, Rows, take_out_where};
use super::lost_partners::drop_lost_partners;
use super::names::{Meanings, NameKind, Named, is_same, key_of, layers_of, reference_key, spell_out_teams};
use super::proof::{Edited, Original, pairs_are};
use super::remark::EditRemark;
use super::text::{Path, Statement, Text, path_of};
use crate::error::{Error, Result};

/// The warnings that a removal may cause in the rest of the file.
const IMPLIED: [Code; 7] = [
    Code::InertLayer,
    Code::EmptySet,
    Code::NoEffect,
    Code::UselessGroup,
    Code::NoDefaultLayer,
    Code::OneSidedPair,
    Code::Overruled,
];

/// Also removes everything that cannot exist without the removed item. A removed set is replaced by its
/// members, so that no pair changes.
pub fn remove(file: Original<'_>, name: &str, kind: Option<NameKind>) -> Result<Edited> {
    let (view, mut text) = (file.view, file.text());
    let named = Named::declared(view, name, kind)?;
    if named.kind == NameKind::Layer
        && view.default_layer().is_some_and(|layer| view.name(layer) == named.name)
    {
        return Err(Error::new(format!("{} is the default layer", quoted(named.name)))
            .help("First set `default_layer` to another layer, or to `false`."));
    }
    match named.kind {
        NameKind::Team => spell_out_teams(&mut text, view),
        NameKind::Set => write_members_beside(&mut text, view, named.name),
        _ => {}
    }
    let dependents = dependents(view, named);
    let spellings: HashSet<String> =
        named.references(view).iter().map(|(spelling, _)| reference_key(spelling)).collect();
    let is_gone = |name: &str| spellings.contains(&reference_key(name));
    let rows = text.statements.iter().filter(|row| row.row_key().is_some_and(|key| is_gone(&key.text)));
    let mut paths: HashSet<Path> = rows.map(Statement::owned_keys).collect();
    paths.extend(
        dependents.iter().map(|(kind, name)| path_of(&[kind.table(), &key_of(&text, kind.table(), name)])),
    );
    let (table, key) = (named.kind.table(), key_of(&text, named.kind.table(), named.name));
    text.delete_comment_above(table, &key);
    match text.find(&[table]).filter(|list| !list.items().is_empty()) {
        Some(list) => {
            let goes = list.items().iter().map(|item| item.text == key).collect();
            text.remove_items(HashMap::from([(list.owned_keys(), goes)]));
        }
        None => _ = paths.insert(path_of(&[table, &key])),
    }
    text.delete_all(&paths);
    take_out_where(&mut text, |_, item| is_gone(&item.text));
    let went_too = |&(kind, name): &(NameKind, &str)| EditRemark::AlsoRemoved { kind, name: name.to_owned() };
    let remarks = dependents.iter().map(went_too).chain(drop_lost_partners(&mut text)).collect();
    let group =
        view.groups().into_iter().find(|group| (NameKind::Group, group.name) == (named.kind, named.name));
    let edited = file.prove(&text, &IMPLIED, |new| {
        pairs_are(view, new, |shape, layer, was| {
            let is_freed = group
                .is_some_and(|group| group.members.contains(shape.layer) && group.members.contains(layer));
            if is_freed {
                return None;
            }
            Some(was)
        })
    })?;
    Ok(edited.with_remarks(remarks))
}

/// The states of a removed layer, the queries that move the layer, and the groups that have no other member.
fn dependents<'a>(view: Draft<'a>, named: Named<'a>) -> Vec<(NameKind, &'a str)> {
    let layers = match named.kind {
        NameKind::Layer => layers_of(view, named.name),
        NameKind::Team => layers_of(view, &format!("@{}", named.name)),
        _ => LayerSet::EMPTY,
    };
    let goes = |filter: FilterId| {
        let filter = view.filter(filter);
        layers.contains(filter.layer) || (named.kind == NameKind::State && filter.written() == named.name)
    };
    let states =
        view.states().into_iter().map(|it| (NameKind::State, it.written(), layers.contains(it.layer)));
    let queries = view
        .queries()
        .into_iter()
        .map(|it| (NameKind::Query, it.copy.map_or(it.name, |copy| copy.of), it.mover.is_some_and(goes)));
    let groups = view
        .groups()
        .into_iter()
        .map(|it| (NameKind::Group, it.name, !it.members.is_empty() && (it.members - layers).is_empty()));
    // A declaration is removed only if all of its copies are removed.
    let all: Vec<_> = states.chain(queries).chain(groups).collect();
    let declarations = all.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    declarations
        .filter(|copies| copies.iter().all(|copy| copy.2))
        .map(|copies| (copies[0].0, copies[0].1))
        .collect()
}

/// Writes the members of the set wherever the set is used, so that the set can then be removed.
fn write_members_beside(text: &mut Text, view: Draft<'_>, set: &str) {
    let (rows, meanings, mut additions) = (Rows::of(text), Meanings::of(view), Additions::default());
    let lists: HashMap<Span, &Statement> = text
        .lists_of_references()
        .flat_map(|list| list.items().iter().map(move |item| (item.span, list)))
        .collect();
    for rule in view.rules_without_set(set) {
        match (&rule.key, lists.get(&rule.entry)) {
            (Some(key), _) => {
                additions.add(&rows.path(&[&["pairs"], &rule.table[..]].concat(), key), &rule.value)
            }
            (None, Some(list)) => additions.add(&list.keys(), &rule.value),
            (None, None) => {}
        }
    }
    let (reference, members) = (format!("@{set}"), text.find(&["sets", &key_of(text, "sets", set)]));
    for list in text
        .lists_of_references()
        .filter(|list| list.items().iter().any(|item| is_same(&item.text, &reference)))
    {
        let wanted = match list.keys()[..] {
            ["pairs" | "layers", ..] => continue,
            // A state's lists may name only what its layer meets.
            ["states", state, _] => {
                let copies = view.states().into_iter().filter(|it| is_same(it.written(), state));
                copies.fold(LayerSet::EMPTY, |all, it| all | view.filter(it.layer).partners)
            }
            _ => view.all_layers(),
        };
        for member in members.iter().flat_map(Statement::items) {
            if !(meanings.layers_of(&member.text) & wanted).is_empty() {
                additions.add(&list.keys(), &member.text);
            }
        }
    }
    additions.apply(text);
}
