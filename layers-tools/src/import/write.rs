//! Writes a game's set-up as a layer file that a person would want to keep.

use layers_compiler::internal::prose::{string_literal, toml_key, visible};
use layers_compiler::internal::{BitSet, Code, DEFAULT_ENGINE};

use super::setup::{Group, Query, Row, Setup};
use super::{pairs, toml};

pub struct Options {
    /// How many bits may be used.
    pub budget: u32,
    pub pack: bool,
    /// Whether the layers keep their bits. Bit 0 is always kept, because shapes with no filter have that bit.
    pub keeps_pins: bool,
    /// Whether the engine can keep the promise of `default_layer`.
    pub names_default: bool,
    /// Warnings to allow, each with the reason.
    pub allowed: Vec<(Code, &'static str)>,
}

pub fn toml(setup: &Setup, options: &Options) -> String {
    let mut head = format!("# Imported from {}. A pair works in both directions.\n", setup.origin);
    if setup.is_partial {
        head +=
            "# A recording shows only what was played. Add any layer that is missing with `layers add`.\n";
    }
    if setup.engine != DEFAULT_ENGINE {
        head += &format!("engine = \"{}\"\n", setup.engine.name);
    }
    head += &match setup.default_row {
        Some(row) if options.names_default => {
            format!("default_layer = {}\n", string_literal(&setup.rows[row].name))
        }
        _ if setup.has_shapes_with_no_filter => String::new(),
        _ => "default_layer = false\n".to_owned(),
    };
    if options.budget < setup.engine.bits {
        head += &format!("max_bits = {}\n", options.budget);
    }
    if options.pack {
        head += "# There are more layers than bits, so layers share bits. Test a category with ==, never \
            with &.\n\
            pack = true\n";
    }
    let mut sections = vec![head, layers(setup, options), unknown_pairs(setup) + &pairs::toml(setup)];
    sections.extend(setup.rows.iter().filter_map(|row| state(setup, row)));
    sections.extend(setup.groups.iter().map(|one| group(setup, one)));
    sections.extend(setup.queries.iter().map(|one| query(setup, one)));
    if !options.allowed.is_empty() {
        let line = |(code, why): &(Code, &str)| format!("# {why}\n{} = \"allow\"\n", code.as_str());
        sections.push(format!("[lints]\n{}", options.allowed.iter().map(line).collect::<String>()));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn list(setup: &Setup, key: &str, rows: BitSet) -> String {
    toml::list(key, rows.iter().map(|row| setup.rows[row].name.as_str()))
}

/// Each layer has its own line, so that git can merge the additions of two people.
fn layers(setup: &Setup, options: &Options) -> String {
    let mut text = "[layers]\n".to_owned();
    for layer in setup.layers().iter() {
        let keys = layer_keys(setup, layer, options);
        let table = if keys.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", keys.join(", ")) };
        let comment = if setup.rows[layer].is_unseen {
            " # Not played: check its pairs and its sensor flag"
        } else {
            ""
        };
        text += &format!("{} = {table}{comment}\n", toml_key(&setup.rows[layer].name));
    }
    text
}

/// A recording has neither mask of a pair of layers that were not played.
fn unknown_pairs(setup: &Setup) -> String {
    let unseen: Vec<&str> =
        setup.rows.iter().filter(|row| row.is_unseen).map(|row| row.name.as_str()).collect();
    if unseen.is_empty() {
        return String::new();
    }
    let mut text =
        "These pairs are not known, because neither layer was played. For now they do not collide:"
            .to_owned();
    for (position, name) in unseen.iter().enumerate() {
        text += &format!("\n  {name} with {}", unseen[position..].join(", "));
    }
    comment(&text)
}

fn comment(text: &str) -> String {
    text.lines().map(|line| format!("# {}\n", visible(line))).collect()
}

fn layer_keys(setup: &Setup, layer: usize, options: &Options) -> Vec<String> {
    let row = &setup.rows[layer];
    let mut keys = Vec::new();
    if let Some(bit) = row.pin.filter(|&bit| bit == 0 || (options.keeps_pins && bit < options.budget)) {
        keys.push(format!("bit = {bit}"));
    }
    if row.is_sensor {
        keys.push("sensor = true".to_owned());
    }
    if row.is_mixed {
        keys.push("sensor = \"mixed\"".to_owned());
    }
    keys.extend(row.doc.iter().map(|doc| format!("doc = {}", string_literal(doc))));
    keys
}

/// `None` for a layer.
fn state(setup: &Setup, row: &Row) -> Option<String> {
    let layer = &setup.rows[row.state_of?];
    let kept = row.meets & setup.layers();
    let dropped = (layer.meets - row.meets) & setup.layers();
    let narrowing = if dropped.is_empty() {
        String::new()
    } else if kept.len() < dropped.len() || [layer.wants_all, row.wants_all] == [Some(true), Some(false)] {
        list(setup, "only", kept)
    } else {
        list(setup, "ignores", dropped)
    };
    let doc = row.doc.as_ref().map(|doc| format!("doc = {}\n", string_literal(doc))).unwrap_or_default();
    Some(format!(
        "[states.{}]\n{doc}layer = {}\n{narrowing}",
        toml_key(&row.name),
        string_literal(&layer.name)
    ))
}

fn group(setup: &Setup, group: &Group) -> String {
    let mut text = group
        .comment
        .as_deref()
        .map(|text| comment(&format!("In the recording, {text}")))
        .unwrap_or_default();
    text += &format!("[groups.{}]\nrule = \"{}\"\n", toml_key(&group.name), group.rule.word());
    if let Some(index) = group.index {
        text += &format!("index = {index}\n");
    }
    match group.instances {
        Some(instances) => text + &format!("instances = {instances}\n"),
        None => text + &list(setup, "members", group.members),
    }
}

fn query(setup: &Setup, query: &Query) -> String {
    let hits = query.hits & setup.layers();
    let missed = setup.layers() - query.hits;
    let lines = match setup.set_of(query) {
        Some(set) => format!("hits = {}\n", string_literal(&format!("@{}", set.name))),
        None if query.wants_all && missed.is_empty() => "hits = \"*\"\n".to_owned(),
        None if query.wants_all && missed.len() < hits.len() => {
            format!("hits = \"*\"\n{}", list(setup, "ignores", missed))
        }
        None => list(setup, "hits", hits),
    };
    format!("[queries.{}]\n{lines}", toml_key(&query.name))
}
