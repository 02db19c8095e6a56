//! Spells a game as a layer file that a person would want to keep.

use layers_compiler::internal::prose::{string_literal, toml_key};
use layers_compiler::internal::{BitSet, Code, DEFAULT_ENGINE};

use super::game::Game;
use super::{pairs, toml};

pub struct Options {
    /// How many bits may be used.
    pub budget: u32,
    pub pack: bool,
    /// Bit 0 is kept even so, since shapes with no filter have it.
    pub keeps_pins: bool,
    /// Whether the engine can keep the promise of `default_layer`.
    pub names_default: bool,
    /// Warnings to allow, each with the reason.
    pub allowed: Vec<(Code, &'static str)>,
}

pub fn toml(game: &Game, options: &Options) -> String {
    let mut head =
        format!("# Imported from {}. A pair works in both directions.\nversion = 2\n", game.origin);
    if game.engine != DEFAULT_ENGINE {
        head += &format!("engine = \"{}\"\n", game.engine.name);
    }
    head += &match game.default_row {
        Some(row) if options.names_default => {
            format!("default_layer = {}\n", string_literal(&game.rows[row].name))
        }
        Some(_) if game.unfiltered.is_some() => String::new(),
        _ => "default_layer = false\n".to_owned(),
    };
    if options.budget < game.engine.bits {
        head += &format!("max_bits = {}\n", options.budget);
    }
    if options.pack {
        head += "# There are more layers than bits, so layers share them. Test a category with ==, never \
                 with &.\npack = true\n";
    }
    let mut sections = vec![head, layers(game, options), pairs::toml(game)];
    sections.extend(states(game));
    sections.extend(groups(game));
    sections.extend(queries(game));
    if !options.allowed.is_empty() {
        let line = |(code, why): &(Code, &str)| format!("# {why}\n{} = \"allow\"\n", code.as_str());
        sections.push(format!("[lints]\n{}", options.allowed.iter().map(line).collect::<String>()));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn key(game: &Game, row: usize) -> String {
    toml_key(&game.rows[row].name)
}

fn list(game: &Game, key: &str, rows: BitSet) -> String {
    toml::list(key, rows.iter().map(|row| game.rows[row].name.as_str()))
}

/// One layer a line, so that two people's additions merge.
fn layers(game: &Game, options: &Options) -> String {
    let line = |layer: usize| {
        let is_kept = |bit: &u32| *bit == 0 || (options.keeps_pins && *bit < options.budget);
        let mut keys: Vec<String> =
            game.rows[layer].pin.filter(is_kept).map(|bit| format!("bit = {bit}")).into_iter().collect();
        keys.extend(game.rows[layer].is_sensor.then(|| "sensor = true".to_owned()));
        if game.rows[layer].is_added && game.default_row == Some(layer) {
            keys.push("doc = \"Shapes that are given no filter\"".to_owned());
        }
        match keys.join(", ") {
            keys if keys.is_empty() => format!("{} = {{}}\n", key(game, layer)),
            keys => format!("{} = {{ {keys} }}\n", key(game, layer)),
        }
    };
    format!("[layers]\n{}", game.layers().iter().map(line).collect::<String>())
}

fn states(game: &Game) -> impl Iterator<Item = String> {
    game.rows.iter().filter_map(|state| {
        let layer = &game.rows[state.state_of?];
        let (kept, dropped) = (state.meets & game.layers(), (layer.meets - state.meets) & game.layers());
        let narrowing = if dropped.is_empty() {
            String::new()
        } else if kept.len() < dropped.len() {
            list(game, "only", kept)
        } else {
            list(game, "ignores", dropped)
        };
        Some(format!(
            "[states.{}]\nlayer = {}\n{narrowing}",
            toml_key(&state.name),
            string_literal(&layer.name)
        ))
    })
}

fn groups(game: &Game) -> impl Iterator<Item = String> {
    game.groups.iter().map(|group| {
        let rule = group.rule.word();
        let index = group.index.map(|index| format!("index = {index}\n")).unwrap_or_default();
        let who = group
            .instances
            .map_or_else(|| list(game, "members", group.members), |it| format!("instances = {it}\n"));
        format!("[groups.{}]\nrule = \"{rule}\"\n{index}{who}", toml_key(&group.name))
    })
}

fn queries(game: &Game) -> impl Iterator<Item = String> {
    game.queries.iter().map(|query| {
        let (hits, missed) = (query.hits & game.layers(), game.layers() - query.hits);
        let lines = match missed.len() {
            0 => "hits = \"*\"\n".to_owned(),
            few if few * 3 < hits.len() => format!("hits = \"*\"\n{}", list(game, "ignores", missed)),
            _ => list(game, "hits", hits),
        };
        format!("[queries.{}]\n{lines}", toml_key(&query.name))
    })
}
