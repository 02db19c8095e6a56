//! Spells a game as a layer file that a person would want to keep.

use std::cmp::Reverse;

use layers_compiler::internal::prose::{string_literal, toml_key};
use layers_compiler::internal::{BitSet, Code, DEFAULT_ENGINE};

use super::game::Game;

const LINE_WIDTH: usize = 100;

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

/// Every pair is under `[pairs]`, and no rule is there only to undo another's `*`.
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
    let mut sections = vec![head, layers(game, options), pairs(game)];
    sections.extend(states(game));
    sections.extend(groups(game));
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

/// `key = [...]`, over several lines if it is long.
fn list(game: &Game, key: &str, rows: BitSet) -> String {
    let names: Vec<String> = rows.iter().map(|row| string_literal(&game.rows[row].name)).collect();
    let one_line = format!("{key} = [{}]\n", names.join(", "));
    if one_line.chars().count() <= LINE_WIDTH {
        return one_line;
    }
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut().filter(|line| line.chars().count() + name.chars().count() + 2 <= LINE_WIDTH) {
            Some(line) => *line += &format!(" {name},"),
            None => lines.push(format!("    {name},")),
        }
    }
    format!("{key} = [\n{}\n]\n", lines.join("\n"))
}

/// One layer a line, so that two people's additions merge.
fn layers(game: &Game, options: &Options) -> String {
    let line = |layer: usize| {
        let is_kept = |bit: &u32| *bit == 0 || (options.keeps_pins && *bit < options.budget);
        let mut keys: Vec<String> =
            game.rows[layer].pin.filter(is_kept).map(|bit| format!("bit = {bit}")).into_iter().collect();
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

fn pairs(game: &Game) -> String {
    let inert = game.layers().filter(|layer| game.rows[layer].meets.is_empty());
    if inert.is_empty() {
        return std::cmp::min_by_key(listed_pairs(game), all_but_exceptions(game), String::len);
    }
    let listed = Some(listed_pairs(game)).filter(|text| !text.is_empty());
    let empty_lists = inert.iter().map(|layer| list(game, &key(game, layer), BitSet::EMPTY));
    listed.unwrap_or_else(|| "[pairs.collide]\n".to_owned()) + &empty_lists.collect::<String>()
}

/// The layers whose pair with `layer` no group decides.
fn ruled_partners(game: &Game, layer: usize) -> BitSet {
    let group = game.groups.iter().find(|group| group.members.contains(layer));
    game.layers() - group.map_or(BitSet::EMPTY, |group| group.members)
}

/// Nothing collides unless it is listed.
fn listed_pairs(game: &Game) -> String {
    let starred = game.layers().filter(|layer| (game.layers() - game.rows[layer].meets).is_empty());
    let rest = said_once(game, game.layers() - starred, |layer| {
        (ruled_partners(game, layer) - starred) & game.rows[layer].meets
    });
    let lines: String =
        starred.iter().map(|layer| format!("{} = \"*\"\n", key(game, layer))).chain([rest]).collect();
    if lines.is_empty() { lines } else { format!("[pairs.collide]\n{lines}") }
}

/// Everything collides unless it is listed.
fn all_but_exceptions(game: &Game) -> String {
    let exceptions =
        said_once(game, game.layers(), |layer| ruled_partners(game, layer) - game.rows[layer].meets);
    let heading = if exceptions.is_empty() { "" } else { "\n[pairs.ignore]\n" };
    format!("[pairs.collide]\n\"*\" = \"*\"\n{heading}{exceptions}")
}

/// Puts each pair under the busier of its layers, which gives the fewest lines.
fn said_once(game: &Game, layers: BitSet, partners: impl Fn(usize) -> BitSet) -> String {
    let mut unsaid: Vec<(usize, BitSet)> = layers.iter().map(|layer| (layer, partners(layer))).collect();
    let mut lines = Vec::new();
    while let Some(&(layer, partners)) = unsaid
        .iter()
        .filter(|(_, rest)| !rest.is_empty())
        .max_by_key(|(layer, rest)| (rest.len(), Reverse(*layer)))
    {
        lines.push((layer, list(game, &key(game, layer), partners)));
        unsaid.retain(|(other, _)| *other != layer);
        unsaid.iter_mut().for_each(|(_, rest)| *rest = *rest - BitSet::one(layer));
    }
    lines.sort();
    lines.into_iter().map(|(_, line)| line).collect()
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
        format!("[groups.{}]\nrule = \"{rule}\"\n{index}{}", group.name, list(game, "members", group.members))
    })
}
