//! Changes what one declaration says of itself: its doc, its sensor flag or its members.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Response};

use super::lists::{add_once, take_out_entries};
use super::lost_partners::drop_lost_partners;
use super::names::{Kind, Meanings, Named, key_of, layers_of, look_up};
use super::proof::{Edited, Original, is_unchanged, pairs_are, pairs_change_only_for};
use super::text::quoted_like;
use crate::error::{Error, Result};

/// What pairs that come and go with a member may leave behind.
const IMPLIED_BY_MEMBERS: [Code; 7] = [
    Code::InertLayer,
    Code::EmptySet,
    Code::NoEffect,
    Code::UselessGroup,
    Code::NoDefaultLayer,
    Code::OneSidedPair,
    Code::Overruled,
];

/// An empty `doc` deletes the key.
pub fn describe(file: Original<'_>, name: &str, kind: Option<Kind>, doc: &str) -> Result<Edited> {
    let (named, mut text) = (Named::declared(file.view, name, kind)?, file.text());
    if matches!(named.kind, Kind::Set | Kind::Team) {
        let message = format!("{} is a {}, which has no `doc`", quoted(named.name), named.kind.word());
        return Err(Error::new(message).help("Write a comment above it instead."));
    }
    let (table, doc) = (named.kind.table(), doc.trim());
    let path = [table, &key_of(&text, table, named.name), "doc"];
    match text.find(&path) {
        None if doc.is_empty() => {}
        None => text.put(&path, &text.string(doc)),
        Some(_) if doc.is_empty() => text.delete(&path),
        Some(old) if old.items().iter().any(|old| old.text.trim() == doc) => {}
        Some(old) => text.replace(old.value_span, quoted_like(text.at(old.value_span), doc)),
    }
    file.prove(&text, &[], |new| is_unchanged(file.view, new))
}

/// The layer goes on meeting what it met.
pub fn mark_sensor(file: Original<'_>, layer: &str, is_sensor: bool) -> Result<Edited> {
    let (named, mut text) = (Named::declared(file.view, layer, Some(Kind::Layer))?, file.text());
    let path = ["layers", &key_of(&text, "layers", named.name), "sensor"];
    match (text.find(&path), is_sensor) {
        (None, true) => text.put(&path, "true"),
        (Some(flag), true) => text.replace(flag.value_span, "true"),
        (Some(flag), false) if text.at(flag.value_span) == "true" => text.delete(&path),
        (_, false) => {}
    }
    let own = layers_of(file.view, named.name);
    file.prove(&text, &[Code::Overruled], |new| {
        pairs_are(file.view, new, |shape, layer, was| match was {
            _ if !own.contains(shape.layer) && !own.contains(layer) => Some(was),
            Response::Collide if is_sensor => Some(Response::Overlap),
            // A rule, or the other layer, may still make it an overlap.
            Response::Overlap if !is_sensor => None,
            _ => Some(was),
        })
    })
}

/// The layer's pairs follow the set's rules. No other pair changes.
pub fn set_member(file: Original<'_>, set: &str, layer: &str, is_member: bool) -> Result<Edited> {
    let (set, layer) =
        (look_up(file.view, set, &[Kind::Set])?.name, look_up(file.view, layer, &[Kind::Layer])?.name);
    let (own, mut text) = (layers_of(file.view, layer), file.text());
    let held = layers_of(file.view, &format!("@{set}")) & own;
    let path = ["sets", &key_of(&text, "sets", set)];
    if is_member && held != own {
        add_once(&mut text, &path, layer);
    } else if !is_member {
        let (meanings, mut entries) = (Meanings::of(file.view), Vec::new());
        for entry in text.find(&path).iter().flat_map(|list| list.items()) {
            let brought = meanings.layers_of(&entry.text);
            if (brought & own).is_empty() {
                continue;
            }
            if entry.text.trim().starts_with(['@', '*']) || !(brought - own).is_empty() {
                let [layer, set, entry] = [layer, &format!("@{set}"), &entry.text].map(quoted);
                return Err(Error::new(format!("{layer} is in {set} through {entry}"))
                    .help(format!("Take it out of {entry}, or list the members of {set} one by one.")));
            }
            entries.push(entry.span);
        }
        take_out_entries(&mut text, entries);
    }
    let remarks = drop_lost_partners(&mut text);
    let edited = file.prove(&text, &IMPLIED_BY_MEMBERS, |new| pairs_change_only_for(own, file.view, new))?;
    Ok(Edited { remarks, ..edited })
}
