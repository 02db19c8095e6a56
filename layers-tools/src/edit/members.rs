//! Adds a layer to a set, a group or a query, or removes it.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Draft, LayerSet};

use super::lists::{Additions, add_once, take_out_entries, take_out_where};
use super::lost_partners::drop_lost_partners;
use super::names::{Meanings, NameKind, Named, is_same, key_of, layers_of, look_up};
use super::proof::{Edited, Original, pairs_change_only_for, pairs_stay};
use super::text::{Statement, Text};
use crate::error::{Error, Result};

/// `member` is a layer, or another set with its `@`. The member's pairs follow the set's rules, and no other
/// pair changes.
pub fn set_member(file: Original<'_>, set: &str, member: &str, is_member: bool) -> Result<Edited> {
    let set = look_up(file.view, set, &[NameKind::Set])?.name;
    let member = match member.starts_with('@') {
        true => format!("@{}", look_up(file.view, member, &[NameKind::Set])?.name),
        false => look_up(file.view, member, &[NameKind::Layer])?.name.to_owned(),
    };
    let (own, mut text) = (layers_of(file.view, &member), file.text());
    let held = layers_of(file.view, &format!("@{set}")) & own;
    let path = ["sets", &key_of(&text, "sets", set)];
    if is_member && (held != own || member.starts_with('@')) {
        add_once(&mut text, &path, &member);
    } else if !is_member && member.starts_with('@') {
        take_out_where(&mut text, |list, item| list.is_at(&path) && is_same(&item.text, &member));
    } else if !is_member {
        let (meanings, mut entries) = (Meanings::of(file.view), Vec::new());
        for entry in text.find(&path).iter().flat_map(|list| list.items()) {
            let brought = meanings.layers_of(&entry.text);
            if (brought & own).is_empty() {
                continue;
            }
            if entry.text.trim().starts_with(['@', '*']) || !(brought - own).is_empty() {
                let [layer, set, entry] = [&member, &format!("@{set}"), &entry.text].map(|name| quoted(name));
                return Err(Error::new(format!("{layer} is in {set} through {entry}")).help(format!(
                    "Remove the layer from {entry}, or list the members of {set} one by one."
                )));
            }
            entries.push(entry.span);
        }
        take_out_entries(&mut text, entries);
    }
    prove_for(own, file, text)
}

/// Changes the members of a fixed group. A run-time group that is given a member becomes a fixed group.
pub fn group_member(file: Original<'_>, group: &str, layer: &str, is_member: bool) -> Result<Edited> {
    let (group, layer) =
        (look_up(file.view, group, &[NameKind::Group])?, look_up(file.view, layer, &[NameKind::Layer])?);
    let (own, mut text) = (layers_of(file.view, layer.name), file.text());
    let key = key_of(&text, "groups", group.name);
    let members = covered(&text, file.view, &["groups", &key, "members"]);
    if is_member && !(own - members).is_empty() {
        add_once(&mut text, &["groups", &key, "members"], layer.name);
        text.assign(&["groups", &key, "instances"], None);
    } else if !is_member && !members.is_empty() && (members - own).is_empty() {
        return Err(Error::new(format!(
            "{} is the last member of {}",
            quoted(layer.name),
            quoted(group.name)
        )));
    } else if !is_member {
        take_out_layers(&mut text, file.view, &["groups", &key, "members"], own);
    }
    prove_for(own, file, text)
}

fn prove_for(own: LayerSet, file: Original<'_>, mut text: Text) -> Result<Edited> {
    let remarks = drop_lost_partners(&mut text);
    let edited = file.prove(&text, Code::WARNINGS, |new| pairs_change_only_for(own, file.view, new))?;
    Ok(edited.with_remarks(remarks))
}

/// A query with a mover hits only what blocks the mover, so it can only leave out some of those layers.
pub fn query_hit(file: Original<'_>, query: &str, layer: &str, is_hit: bool) -> Result<Edited> {
    let (view, mut text) = (file.view, file.text());
    let (query, layer) =
        (Named::declared(view, query, Some(NameKind::Query))?, look_up(view, layer, &[NameKind::Layer])?);
    let (own, key) = (layers_of(view, layer.name), key_of(&text, "queries", query.name));
    let [hits, ignores] = ["hits", "ignores"].map(|list| ["queries", &key, list]);
    let moves = text.find(&hits).is_none();
    if is_hit {
        take_out_layers(&mut text, view, &ignores, own);
        if !moves && !(own - covered(&text, view, &hits)).is_empty() {
            add_once(&mut text, &hits, layer.name);
        }
    } else {
        take_out_where(&mut text, |list, item| list.is_at(&hits) && is_same(&item.text, layer.name));
        let offered = if moves { own } else { own & covered(&text, view, &hits) };
        if !(offered - covered(&text, view, &ignores)).is_empty() {
            add_once(&mut text, &ignores, layer.name);
        }
    }
    file.prove(&text, Code::WARNINGS, |new| {
        let copies =
            new.queries().into_iter().filter(|it| it.copy.map_or(it.name, |copy| copy.of) == query.name);
        if copies.map(|copy| copy.hits & own).all(LayerSet::is_empty) == is_hit {
            return Err(Error::new(format!("{} cannot find {}", quoted(query.name), quoted(layer.name)))
                .help(
                    "The query of a character controller finds only the layers that block the moving layer.",
                ));
        }
        pairs_stay(view, new, Some(query.name))
    })
}

/// The layers that a list stands for.
fn covered(text: &Text, view: Draft<'_>, path: &[&str]) -> LayerSet {
    let (meanings, list) = (Meanings::of(view), text.find(path));
    list.iter()
        .flat_map(Statement::items)
        .fold(LayerSet::EMPTY, |all, item| all | meanings.layers_of(&item.text))
}

/// An entry that also stands for other layers is replaced by those other layers.
fn take_out_layers(text: &mut Text, view: Draft<'_>, path: &[&str], layers: LayerSet) {
    let (meanings, list) = (Meanings::of(view), text.find(path));
    let brought = list.iter().flat_map(Statement::items).map(|item| meanings.layers_of(&item.text));
    let rest =
        brought.filter(|it| !(*it & layers).is_empty()).fold(LayerSet::EMPTY, |all, it| all | it) - layers;
    let mut additions = Additions::default();
    for layer in rest.iter().map(|layer| view.filter(layer)) {
        let is_whole_family = (meanings.layers_of(layer.written()) - rest).is_empty();
        additions.add(path, if is_whole_family { layer.written() } else { layer.name });
    }
    additions.apply(text);
    take_out_where(text, |list, item| {
        list.is_at(path) && !(meanings.layers_of(&item.text) & layers).is_empty()
    });
}
