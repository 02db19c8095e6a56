//! The examples and other fixed cases, with their pairs written out apart from their files.

use crate::case::{Case, Query, RuntimeGroup, Target, square};
use crate::project::repository;

fn example(name: &str, target: Target) -> String {
    let text = std::fs::read_to_string(repository().join(format!("examples/{name}.layers.toml")))
        .expect("the example");
    let text = format!("engine = \"{}\"\n{text}", target.name);
    // Where a shape with no filter has every category, it meets more than a wall does.
    let line = text.lines().find(|line| line.starts_with("default_layer")).expect("a default layer");
    if target.default_is_bit_0() { text.clone() } else { text.replace(line, "default_layer = false") }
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
        default_layer: target.default_is_bit_0().then_some(0),
        ..Case::default()
    }
}

pub fn team_game(target: Target) -> Case {
    let teams = "red blue green gold teal pink gray lime plum rust".split(' ');
    let mut names = vec!["wall".to_owned(), "pickup".to_owned()];
    names.extend(
        ["unit", "shot"].iter().flat_map(|kind| teams.clone().map(move |team| format!("{team}_{kind}"))),
    );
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
        default_layer: target.default_is_bit_0().then_some(0),
        ..Case::default()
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

/// A wall, and for each team a unit and a shot; with `shields`, also a shield, a dash and an aim.
pub fn declared_teams(count: usize, shields: bool, settings: &str) -> Case {
    let mut toml = format!(
        "pack = true\ndefault_layer = false\nteams = {count}\n{settings}\nlayers.wall = \
         {{}}\nlayers.unit.per_team = true\nlayers.shot.per_team = true\npairs.collide.wall = ['unit', \
         'shot']\npairs.collide.unit = ['unit', 'shot']\npairs.same_team.ignore.unit = 'shot'\n"
    );
    let mut kinds = vec!["unit", "shot"];
    if shields {
        toml += "layers.shield.per_team = true\npairs.collide.shield = \
                 'shot'\npairs.same_team.ignore.shield = 'shot'\nstates.dashing = { layer = 'unit', ignores \
                 = 'shot' }\nqueries.aim = { hits = ['wall', 'unit', 'shield'], team = 'others' }\n";
        kinds.extend(["shield", "dashing"]);
    }
    let mut filters = vec![("wall", 0)];
    filters.extend(kinds.iter().flat_map(|&kind| (1..=count).map(move |team| (kind, team))));
    let one_way = |(a, own): (&str, usize), (b, other): (&str, usize)| match (a, b) {
        ("wall" | "unit" | "dashing", "unit" | "dashing") | ("wall", "shot") => true,
        ("unit" | "shield", "shot") => own != other,
        _ => false,
    };
    let aim = |team| Query {
        name: format!("team{team}_aim"),
        hits: filters.iter().map(|&(kind, other)| kind != "shot" && other != team).collect(),
    };
    let states = if shields { count } else { 0 };
    Case {
        label: format!(
            "{count} declared teams{}",
            if shields { ", with shields, a dash and an aim" } else { "" }
        ),
        toml,
        names: filters
            .iter()
            .map(|&(kind, team)| if team == 0 { kind.into() } else { format!("team{team}_{kind}") })
            .collect(),
        layer_count: filters.len() - states,
        state_layers: (1..=states).collect(),
        meets: square(filters.len(), |a, b| {
            one_way(filters[a], filters[b]) || one_way(filters[b], filters[a])
        }),
        queries: (1..=states).map(aim).collect(),
        ..Case::default()
    }
}

/// Layers that each hit only themselves.
pub fn loners(count: usize, settings: &str) -> Case {
    Case::from_matrix(&format!("{count} that hit only themselves"), settings, count, |a, b| a == b)
}

/// Keywords and Korean for names, on the bits where a signed number turns negative.
pub fn awkward(target: Target) -> Case {
    let names = ["플레이어", "class", "end", "None", "int", "default", "filter", "named", "state", "3d 적"];
    let mut case =
        Case::from_matrix("awkward", &format!("engine = \"{}\"", target.name), names.len(), |a, b| {
            (a + b) % 3 != 1
        });
    for (layer, bit) in [15, 31, 63].into_iter().enumerate().filter(|&(_, bit)| bit < target.bits) {
        case.pin(layer, bit);
    }
    case.add_query(&[0, 1, 2, 9]);
    for (plain, name) in case.names.iter_mut().zip(names) {
        case.toml =
            case.toml.replace(&format!("\"{plain}\""), plain).replace(plain.as_str(), &format!("\"{name}\""));
        *plain = name.to_owned();
    }
    case
}
