//! Every output and every edit, on good and damaged layer files.

use layers_testkit::{Rng, TARGETS, damaged, known, random};

use crate::comparison::Comparison;

const ON_ANY_FILE: [&str; 4] =
    ["check", "check --format json", "check --format github --deny-warnings", "build"];
const ON_A_GOOD_FILE: [&str; 15] = [
    "build --emit rust",
    "build --emit c",
    "build --emit typescript",
    "build --emit javascript",
    "build --emit java",
    "build --emit csharp",
    "build --emit lua",
    "build --emit python",
    "build --emit rust --with serde --derive a::B,::C,super::D",
    "matrix --format text",
    "matrix --format markdown",
    "matrix --format html",
    "diff last.toml layers.toml",
    "diff last.toml layers.toml --format markdown --fail-on numbers",
    "diff last.toml layers.toml --format json",
];
/// Each is refused for all engines but one.
const WITH: [&str; 5] = ["box2d_rs", "boxdd", "rapier2d", "bevy,bevy_rapier3d", "avian2d,bevy"];

pub fn compare(comparison: &mut Comparison, files: u64) {
    let rng = &mut Rng::with_seed(0);
    for target in TARGETS {
        for case in [known::platformer(target), known::team_game(target)] {
            compare_file(comparison, &case.toml, &case.names, rng);
        }
    }
    for (teams, has_shields) in [(3, true), (16, true), (20, false), (63, false)] {
        let case = known::declared_teams(teams, has_shields, "");
        compare_file(comparison, &case.toml, &case.names, rng);
    }
    for seed in 0..files {
        let target = TARGETS[rng.usize(..TARGETS.len())];
        let case = match seed % 5 {
            _ if seed % 45 == 0 => random::packed(seed, target, 16),
            0 | 1 => random::game(seed, target),
            2 => random::rules(seed, target),
            _ => random::rules(seed, target),
        };
        let toml = if seed % 3 == 0 { case.toml } else { damaged(&case.toml, rng) };
        compare_file(comparison, &toml, &case.names, rng);
    }
}

fn compare_file(comparison: &mut Comparison, toml: &str, names: &[String], rng: &mut Rng) {
    // Without this line, an older build refuses sensors and teams.
    let toml = &format!("version = 2\n{toml}");
    comparison.write("layers.toml", toml);
    let [.., built] = ON_ANY_FILE.map(|line| comparison.line(line));
    if !built.succeeded() {
        return;
    }
    for line in ON_A_GOOD_FILE {
        comparison.line(line);
    }
    for crates in WITH {
        comparison.line(&format!("build --emit rust --with {crates}"));
    }
    for response in ["collide", "overlap", "ignore"] {
        let [a, b] = [(); 2].map(|()| names[rng.usize(..names.len())].as_str());
        comparison.run(&["explain", a, b]);
        comparison.run(&["set", a, b, response]);
    }
    let name = &names[rng.usize(..names.len())];
    comparison.run(&["rename", name, "new name"]);
    comparison.run(&["remove", name]);
    comparison.line("pin");
    comparison.line("check --fix");
    comparison.line(&format!("decode {}", rng.u16(..) & rng.u16(..)));
    comparison.write("last.toml", toml);
}
