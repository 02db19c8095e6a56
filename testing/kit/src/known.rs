//! The examples and other fixed cases, with their pairs written out apart from their files.

use crate::case::{Case, Query, RuntimeGroup, Target, square};
use crate::project::repository;

fn example(name: &str, target: Target) -> String {
    let text = std::fs::read_to_string(repository().join(format!("examples/{name}.layers.toml")))
        .expect("the example");
    text.replace("version = 1\n", &format!("version = 1\nengine = \"{}\"\n", target.name))
}

fn query(name: &str, names: &[String], hits: impl Fn(&str) -> bool) -> Query {
    Query { name: name.to_owned(), hits: names.iter().map(|name| hits(name)).collect() }
}

pub fn platformer(target: Target) -> Case {
    const ROWS: [(&str, &str); 11] = [
        ("terrain", "player enemy shot crate limb player_dashing"),
        ("platform", "player enemy crate limb player_dashing"),
        ("player", "terrain platform player enemy spikes shot coin crate player_dashing"),
        ("enemy", "terrain platform player shot crate"),
        ("spikes", "player"),
        ("shot", "terrain player enemy crate"),
        ("coin", "player player_dashing"),
        ("crate", "terrain platform player enemy shot crate limb player_dashing"),
        ("limb", "terrain platform crate limb"),
        ("ladder", ""),
        ("player_dashing", "terrain platform player coin crate player_dashing"),
    ];
    let names = ROWS.map(|(name, _)| name.to_owned()).to_vec();
    let mut toml = example("platformer", target);
    let mut groups = [("ragdoll", 200), ("shooter", 64)]
        .map(|(name, instances)| RuntimeGroup { name: name.into(), always: false, instances })
        .to_vec();
    if !target.never_groups {
        toml.truncate(toml.find("[groups.ragdoll]").expect("the run-time groups come last"));
        groups.clear();
    }
    let queries = vec![
        query("line_of_sight", &names, |name| {
            ["terrain", "crate", "player", "player_dashing"].contains(&name)
        }),
        query("climbable", &names, |name| name == "ladder"),
    ];
    let meets = square(ROWS.len(), |a, b| ROWS[a].1.split(' ').any(|name| name == ROWS[b].0));
    Case {
        label: "platformer".into(),
        toml,
        names,
        layer_count: 10,
        state_layers: vec![2],
        meets,
        queries,
        groups,
    }
}

pub fn team_game(target: Target) -> Case {
    let teams = "red blue green gold teal pink gray lime plum rust".split(' ');
    let mut names = vec!["wall".to_owned(), "pickup".to_owned()];
    names.extend(teams.flat_map(|team| [format!("{team}_unit"), format!("{team}_shot")]));
    names.push("red_unit_shielded".to_owned());
    let one_way = |a: &str, b: &str| {
        let is_rival = a.split('_').next() != b.split('_').next();
        (a == "wall" && b.contains('_'))
            || (a.contains("_unit") && (b == "pickup" || b.contains("_unit")))
            || (a.ends_with("_unit") && b.ends_with("_shot") && is_rival)
    };
    let meets = square(names.len(), |a, b| one_way(&names[a], &names[b]) || one_way(&names[b], &names[a]));
    let queries = vec![query("red_targets", &names, |name| {
        name == "wall" || (name.ends_with("_unit") && name != "red_unit")
    })];
    let toml = example("teams", target).replace("pack = true\n", "pack = true\nmax_bits = 16\n");
    Case {
        label: "team game".into(),
        toml,
        names,
        layer_count: 22,
        state_layers: vec![2],
        meets,
        queries,
        groups: Vec::new(),
    }
}

/// A wall, then a unit and a shot for each team.
pub fn teams(count: usize, settings: &str) -> Case {
    let is_unit = |layer: usize| layer % 2 == 1;
    Case::from_matrix(&format!("{count} teams"), settings, 1 + 2 * count, |a, b| {
        match (is_unit(a), is_unit(b)) {
            _ if a == 0 => b != 0,
            (true, true) => true,
            (false, false) => false,
            _ => (a - 1) / 2 != (b - 1) / 2,
        }
    })
}

/// Layers that each hit only themselves.
pub fn loners(count: usize, settings: &str) -> Case {
    Case::from_matrix(&format!("{count} that hit only themselves"), settings, count, |a, b| a == b)
}
