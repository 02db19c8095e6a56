//! Writes today's bits and indexes into the file.

use layers_compiler::internal::{Code, Draft, Edit, GroupRule};

use super::names::key_of;
use super::proof::{Edited, Original, Shape, is_unchanged, pairs_stay};
use super::remark::EditRemark;
use super::text::Text;
use crate::error::{Error, Result};

pub fn pin(file: Original<'_>) -> Result<Edited> {
    let Some(view) = file.view.numbered() else {
        return Err(Error::new("the file has more layers than bits, so it has no numbers to pin"));
    };
    if view.packed() {
        return Err(Error::new("the file is packed, so it cannot be pinned").help(
            "A pinned layer needs its own bit, and there are not enough bits. In saved data, store names \
             and not numbers.",
        ));
    }
    pin_what_fits(file)
}

/// Each layer's bit; in a file that is out of bits, the one that it has once the file fits. None if they are
/// shared.
pub fn bits_of(view: Draft<'_>) -> Vec<(&str, u32)> {
    let is_packed = view.packed().unwrap_or(view.may_pack());
    let layers = if is_packed { Vec::new() } else { view.layers() };
    let pinned: Vec<u32> = layers.iter().filter_map(|layer| view.pin(layer.layer)).collect();
    let mut free = (0..view.budget()).filter(|bit| !pinned.contains(bit));
    let bit = |layer: &Shape<'_>| {
        layer
            .numbers
            .map(|numbers| numbers.category.trailing_zeros())
            .or_else(|| view.pin(layer.layer).or_else(|| free.next()))
    };
    layers
        .iter()
        .map(|layer| layer.name)
        .zip(layers.iter().map(bit))
        .filter_map(|(name, bit)| Some((name, bit?)))
        .collect()
}

/// The same, but also for a file that is out of bits.
pub fn pin_what_fits(file: Original<'_>) -> Result<Edited> {
    let (view, layers) = (file.view, file.view.layers());
    let is_a_copy = |name: &str| layers.iter().any(|layer| layer.name == name && layer.copy.is_some());
    let bits = bits_of(view).into_iter().filter(|(name, _)| !is_a_copy(name));
    let mut pins: Vec<([&str; 3], i64)> =
        bits.map(|(name, bit)| (["layers", name, "bit"], bit.into())).collect();
    let mut text = file.text();
    if !pins.is_empty() {
        text.make_layers_tables();
    }
    // An engine with no such group gives it the index 0.
    for group in
        view.numbered().iter().flat_map(|view| view.groups()).filter(|group| group.numbers.first != 0)
    {
        let distance = i64::from(group.numbers.first).abs();
        let index = if group.rule == GroupRule::Never { -distance } else { distance };
        pins.push((["groups", group.name, "index"], index));
    }
    text.apply(
        &pins.into_iter().flat_map(|(path, value)| putting_once(&text, path, value)).collect::<Vec<_>>(),
    );
    let mut edited = file.prove(&text, &[], |new| is_unchanged(file.view, new))?;
    let loose: Vec<String> = view.per_team_layers().iter().map(|family| family.name.to_owned()).collect();
    if !loose.is_empty() {
        edited.remarks.push(EditRemark::NotPinned(loose));
    }
    Ok(edited)
}

/// Takes away the `bit` of each layer, so that the layers can share bits.
pub fn unpin(file: Original<'_>) -> Result<Edited> {
    let mut text = file.text();
    for layer in file.view.layers().iter().filter(|layer| file.view.pin(layer.layer).is_some()) {
        text.assign(&["layers", &key_of(&text, "layers", layer.name), "bit"], None);
    }
    file.prove(&text, Code::WARNINGS, |new| pairs_stay(file.view, new, None))
}

fn putting_once(text: &Text, [table, name, key]: [&str; 3], value: i64) -> Vec<Edit> {
    let name = key_of(text, table, name);
    match text.find(&[table, &name, key]) {
        Some(_) => Vec::new(),
        None => text.putting(&[table, &name], &[(key, value.to_string())]),
    }
}
