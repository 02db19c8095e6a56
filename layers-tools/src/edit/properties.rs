//! Changes the doc or the sensor flag of one declaration.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Response};

use super::names::{NameKind, Named, key_of, layers_of};
use super::proof::{Edited, Original, is_unchanged, pairs_are};
use super::text::quoted_like;
use crate::error::{Error, Result};

/// An empty `doc` deletes the key.
pub fn describe(file: Original<'_>, name: &str, kind: Option<NameKind>, doc: &str) -> Result<Edited> {
    let (named, mut text) = (Named::declared(file.view, name, kind)?, file.text());
    if matches!(named.kind, NameKind::Set | NameKind::Team) {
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

/// The layer still meets the same layers afterwards.
pub fn mark_sensor(file: Original<'_>, layer: &str, is_sensor: bool) -> Result<Edited> {
    let (named, mut text) = (Named::declared(file.view, layer, Some(NameKind::Layer))?, file.text());
    let path = ["layers", &key_of(&text, "layers", named.name), "sensor"];
    match (text.find(&path), is_sensor) {
        (None, true) => text.put(&path, "true"),
        (Some(flag), true) => text.replace(flag.value_span, "true"),
        (Some(flag), false) if text.at(flag.value_span) != "false" => text.delete(&path),
        (_, false) => {}
    }
    let own = layers_of(file.view, named.name);
    file.prove(&text, &[Code::Overruled, Code::NoEffect, Code::NoDefaultLayer], |new| {
        pairs_are(file.view, new, |shape, layer, was| match was {
            _ if !own.contains(shape.layer) && !own.contains(layer) => Some(was),
            Response::Collide if is_sensor => Some(Response::Overlap),
            // The pair may still be an overlap, because of a rule or because the other layer is a sensor.
            Response::Overlap if !is_sensor => None,
            _ => Some(was),
        })
    })
}
