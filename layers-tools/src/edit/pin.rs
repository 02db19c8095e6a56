//! Writes today's bits and indexes into the file.

use layers_compiler::internal::GroupRule;
use layers_compiler::internal::prose::{list, quoted};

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
    let mut text = file.text();
    for layer in view.layers().iter().filter(|layer| layer.copy.is_none()) {
        put_once(&mut text, ["layers", layer.name, "bit"], layer.numbers.category.trailing_zeros().into());
    }
    // An engine with no such group gives it the index 0.
    for group in view.groups().iter().filter(|group| group.numbers.first != 0) {
        let distance = i64::from(group.numbers.first).abs();
        let index = if group.rule == GroupRule::Never { -distance } else { distance };
        put_once(&mut text, ["groups", group.name, "index"], index);
    }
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

fn put_once(text: &mut Text, [table, name, key]: [&str; 3], value: i64) {
    let path = [table, &key_of(text, table, name), key];
    if text.find(&path).is_none() {
        text.put(&path, &value.to_string());
    }
}
