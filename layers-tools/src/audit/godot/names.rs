//! Where the layers' names and their use disagree.

use layers_compiler::internal::prose::quoted;

use super::survey::{Survey, is_nearly_all, numbers, unless_changed, value, words};
use crate::audit::{Code, Finding};
use crate::godot::{Object, Property, Role, Space};

/// A node with one of these in its name is named for what it looks for.
const LOOKS: [&str; 8] =
    ["detector", "detection", "detect", "sensor", "finder", "check", "checker", "scanner"];

pub fn value_for_number(survey: &Survey<'_>) -> Vec<Finding> {
    let of = |property: Property, key: &'static str| {
        let bits =
            move |object: &Object| if property == Property::Layer { object.layer } else { object.mask };
        let blamed = survey.blamed(
            |object| {
                let name = [words(&object.here.name), words(&object.made_at.name)].concat();
                let looks =
                    object.role == Role::Cast || name.iter().any(|word| LOOKS.contains(&word.as_str()));
                let set_at =
                    if property == Property::Layer { &object.layer_set_at } else { &object.mask_set_at };
                let is_about_it = looks == (property == Property::Mask);
                set_at
                    .as_ref()
                    .filter(|_| is_about_it && suggests_a_number(survey, object.space, &name, bits(object)))
            },
            |object| !object.may_change(property),
        );
        blamed.into_iter().map(move |(spot, object)| {
            let number = bits(object);
            let [has, meant] = [number, value(number)].map(|bits| survey.layers_in_words(object.space, bits));
            let message = format!(
                "`{key}` has the value {number}, which is {has}, and the node's name suggests {meant}"
            );
            let help =
                format!("Tick layer {number} in the Inspector. In the file, its value is {}.", value(number));
            let finding = Finding::new(Code::VALUE_FOR_NUMBER, [survey.place(spot)], message, help);
            unless_changed(finding, survey.project.changed_by(object, property))
        })
    };
    of(Property::Layer, "collision_layer").chain(of(Property::Mask, "collision_mask")).collect()
}

/// Whether a node's name has all the words of layer number `bits`, and none of the layers that `bits` means.
fn suggests_a_number(survey: &Survey<'_>, space: Space, name: &[String], bits: u32) -> bool {
    let layer_words = |number| survey.project.settings.name(space, number).map(words).unwrap_or_default();
    let meant = layer_words(bits);
    !meant.is_empty()
        && meant.iter().all(|word| name.contains(word))
        && !numbers(bits).flat_map(layer_words).any(|word| name.contains(&word))
}

pub fn unnamed_layers(survey: &Survey<'_>) -> Vec<Finding> {
    let settings = &survey.project.settings;
    let mut findings = Vec::new();
    for space in
        Space::ALL.into_iter().filter(|&space| settings.names.keys().any(|(named, _)| *named == space))
    {
        let chosen = |object: &Object| object.space == space && !is_nearly_all(object.layer);
        let used =
            survey.in_play(space).filter(|object| chosen(object)).fold(0, |all, object| all | object.layer);
        let (named, unnamed): (Vec<u32>, Vec<u32>) =
            numbers(used).partition(|&it| settings.name(space, it).is_some());
        for &number in &unnamed {
            let is_on_it = |object: &Object| chosen(object) && object.layer & value(number) != 0;
            let is_sure = |object: &Object| !object.may_change(Property::Layer);
            let mut blamed =
                survey.blamed(|object| object.layer_set_at.as_ref().filter(|_| is_on_it(object)), is_sure);
            blamed.sort_by_key(|(_, object)| !is_sure(object));
            let Some(&(_, first)) = blamed.first() else { continue };
            let is_scanned = survey.in_play(space).any(|it| it.role.scans() && it.mask & value(number) != 0);
            let more = if is_scanned { "" } else { ", and which no scene scans" };
            let message =
                format!("{} is on layer {number}, which has no name{more}", quoted(&first.here.name));
            let help = format!(
                "Move it to the layer that was meant, or name this one in Project Settings, under Layer Names, {} Physics.",
                space.word()
            );
            let places = blamed.iter().map(|(spot, _)| survey.place(spot));
            // Layer 1 is where everything starts, and a project with few names has not set out to name them all.
            let finding = Finding::new(Code::UNNAMED_LAYER, places, message, help)
                .only_a_note_if(number == 1 || unnamed.len() > named.len());
            findings.push(unless_changed(finding, survey.project.changed_by(first, Property::Layer)));
        }
    }
    findings
}

/// A layer that is scanned or named, and that nothing is on.
pub fn empty_layers(survey: &Survey<'_>) -> Vec<Finding> {
    let cause = survey.project.may_use_any_layer();
    let of_layer = |space: Space, number: u32| {
        let scans_it = |it: &Object| {
            it.space == space && it.role.scans() && !is_nearly_all(it.mask) && it.mask & value(number) != 0
        };
        let scanning =
            survey.blamed(|object| object.mask_set_at.as_ref().filter(|_| scans_it(object)), |_| true);
        let layer = survey.layers_in_words(space, value(number));
        let finding = if scanning.is_empty() {
            let name = survey.project.settings.names.get(&(space, number))?;
            let message = format!("no scene puts anything on {} {layer}", space.word());
            let help = "Put on it what belongs there, or clear its name.";
            Finding::new(Code::UNUSED_LAYER, [survey.line("project.godot", name.line)], message, help)
        } else {
            let message = format!("this scans {layer}, and no scene puts anything there");
            let help = "Put on it what should be found, or untick it in the mask.";
            Finding::new(
                Code::UNUSED_MASK_BITS,
                scanning.iter().map(|(spot, _)| survey.place(spot)),
                message,
                help,
            )
        };
        Some(unless_changed(finding.only_a_note_if(true), cause.clone()))
    };
    let empty = |space| numbers(!(survey.layers_of(space, |_| true) | survey.project.layers_of_scripts()));
    Space::ALL
        .into_iter()
        .flat_map(|space| empty(space).filter_map(move |number| of_layer(space, number)))
        .collect()
}
