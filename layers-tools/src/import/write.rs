//! Spells a game as a layer file that a person would want to keep.

use std::cmp::Reverse;

use layers_compiler::internal::BitSet;
use layers_compiler::internal::DEFAULT_ENGINE;
use layers_compiler::internal::prose::{string_literal, toml_key};

use super::game::Game;

const LINE_WIDTH: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub pack: bool,
    pub allow_useless_groups: bool,
}

pub fn toml(game: &Game, options: Options) -> String {
    let mut head =
        format!("# Imported from {}. A pair works in both directions.\nversion = 1\n", game.origin);
    if game.engine != DEFAULT_ENGINE {
        head += &format!("engine = \"{}\"\n", game.engine.name);
    }
    if options.pack {
        head += "# There are more layers than bits, so layers share them. Test a category with ==, never \
                 with &.\npack = true\n";
    }
    let pairs = std::cmp::min_by_key(listed_pairs(game), all_but_exceptions(game), String::len);
    let mut sections = vec![head, layers(game), pairs];
    sections.extend(states(game));
    sections.extend(groups(game));
    if options.allow_useless_groups {
        sections.push(
            "[lints]\n# A group that changes no pair is kept, since game code may use its \
             index.\nuseless-group = \"allow\"\n"
                .to_owned(),
        );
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

/// The layers that collide with something. The others say `collides_with = []`, which beats a `*`.
fn live_layers(game: &Game) -> BitSet {
    game.layers().iter().filter(|&layer| !game.rows[layer].meets.is_empty()).collect()
}

fn layers(game: &Game) -> String {
    let live = live_layers(game);
    let keys = |layer: usize| -> Vec<String> {
        let inert = (!live.contains(layer)).then(|| "collides_with = []".to_owned());
        game.rows[layer].pin.map(|bit| format!("bit = {bit}")).into_iter().chain(inert).collect()
    };
    if game.layers().iter().all(|layer| keys(layer).is_empty()) {
        return list(game, "layers", game.layers());
    }
    let line = |layer: usize| match keys(layer).join(", ") {
        keys if keys.is_empty() => format!("{} = {{}}\n", key(game, layer)),
        keys => format!("{} = {{ {keys} }}\n", key(game, layer)),
    };
    format!("[layers]\n{}", game.layers().iter().map(line).collect::<String>())
}

/// The live layers whose pair with `layer` no group decides.
fn ruled_partners(game: &Game, layer: usize) -> BitSet {
    let group = game.groups.iter().find(|group| group.members.contains(layer));
    live_layers(game) - group.map_or(BitSet::EMPTY, |group| group.members)
}

/// Nothing collides unless it is listed.
fn listed_pairs(game: &Game) -> String {
    let live = live_layers(game);
    let meets_all = |layer: &usize| (ruled_partners(game, *layer) - game.rows[*layer].meets).is_empty();
    let starred: BitSet = live.iter().filter(meets_all).collect();
    let rest = said_once(game, live - starred, |layer| {
        (ruled_partners(game, layer) - starred) & game.rows[layer].meets
    });
    let lines: String =
        starred.iter().map(|layer| format!("{} = \"*\"\n", key(game, layer))).chain([rest]).collect();
    if lines.is_empty() { lines } else { format!("[pairs.collide]\n{lines}") }
}

/// Everything collides unless it is listed.
fn all_but_exceptions(game: &Game) -> String {
    let exceptions =
        said_once(game, live_layers(game), |layer| ruled_partners(game, layer) - game.rows[layer].meets);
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
        let narrowing = if kept.len() < dropped.len() {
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
        let rule = if group.index > 0 { "always" } else { "never" };
        let index = if group.keeps_index { format!("index = {}\n", group.index) } else { String::new() };
        format!("[groups.{}]\nrule = \"{rule}\"\n{index}{}", group.name, list(game, "members", group.members))
    })
}
