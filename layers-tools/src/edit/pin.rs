//! Writes today's bits and indexes into the file.

use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{Edit, GroupRule};

use super::names::key_of;
use super::proof::{Edited, Original, is_unchanged};
use super::text::Text;
use crate::error::{Error, Result};

pub fn pin(file: Original<'_>) -> Result<Edited> {
    let Some(view) = file.view.numbered() else {
        return Err(Error::new("the file is out of bits, so it has no numbers to pin"));
    };
    if view.packed() {
        return Err(Error::new("the file is packed, so it cannot be pinned")
            .help("A pin gives a layer a bit of its own, and there are too few. Store names, not numbers."));
    }
    let mut pins: Vec<([&str; 3], i64)> = Vec::new();
    for layer in view.layers().iter().filter(|layer| layer.copy.is_none()) {
        pins.push((["layers", layer.name, "bit"], layer.numbers.category.trailing_zeros().into()));
    }
    let mut text = file.text();
    if !pins.is_empty() {
        text.make_layers_tables();
    }
    // An engine with no such group gives it the index 0.
    for group in view.groups().iter().filter(|group| group.numbers.first != 0) {
        let distance = i64::from(group.numbers.first).abs();
        let index = if group.rule == GroupRule::Never { -distance } else { distance };
        pins.push((["groups", group.name, "index"], index));
    }
    text.apply(&Vec::from_iter(pins.into_iter().flat_map(|(path, value)| putting_once(&text, path, value))));
    let mut edited = file.prove(&text, &[], |new| is_unchanged(file.view, new))?;
    let loose: Vec<String> = view.per_team_layers().iter().map(|family| quoted(family.name)).collect();
    if !loose.is_empty() {
        let names = list(loose, "and");
        edited
            .remarks
            .push(format!("A per-team layer takes no pin, so the copies of {names} can still move."));
    }
    Ok(edited)
}

fn putting_once(text: &Text, [table, name, key]: [&str; 3], value: i64) -> Vec<Edit> {
    let name = key_of(text, table, name);
    match text.find(&[table, &name, key]) {
        Some(_) => Vec::new(),
        None => text.putting(&[table, &name], &[(key, value.to_string())]),
    }
}
