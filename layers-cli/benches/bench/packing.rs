//! How long packing takes, in the release binary and inside the macro.

use layers_testkit::{Case, Target, corpus, known, random};

use crate::measure::{self, Run};

const PACK: &str = "pack = true";
const WIDE: &str = "pack = true\nengine = \"box2d-3\"";

fn verdict(run: &Run) -> &'static str {
    match run.success {
        true => "packed",
        false if run.printed.contains("it is impossible") => "impossible",
        false if run.printed.contains("no way was found") => "not found",
        false => panic!("{}", run.printed),
    }
}

fn row(case: &Case, bits: usize) {
    let run = measure::check(&case.toml);
    let project = measure::macro_project("packed", &case.toml);
    let runs = (0..5).map(|_| measure::check_after_touch(&project)).collect();
    let macro_time = measure::median(runs, |run| run.millis).millis;
    let (label, layers) = (&case.label, case.layer_count);
    println!(
        "| {label} | {layers} | {bits} | {} | {:.0} ms | {:.0} MB | {macro_time:.0} ms |",
        verdict(&run),
        run.millis,
        run.megabytes
    );
}

pub fn run() {
    println!(
        "| File | Layers | Bits | Result | `layers check` | Memory | `cargo check` with the macro \
         |\n|---|--:|--:|---|--:|--:|--:|"
    );
    let games = corpus::folder().map(|_| corpus::unity_matrices()).unwrap_or_default();
    // A matrix with every pair on is no work to pack.
    let edited = games.iter().map(|game| game.case(PACK)).filter(|case| case.meets.concat().contains(&false));
    if let Some(largest) = edited.max_by_key(|case| case.layer_count) {
        row(&largest, 16);
    }
    row(&known::team_game(Target::BOX2D), 16);
    row(&known::declared_teams(63, false, ""), 16);
    row(&known::teams(32, PACK), 16);
    row(&known::teams(63, PACK), 16);

    // Random pairs are the worst case, so the slowest of many such files shows the upper limit.
    let mut runs = Vec::new();
    for (settings, bits) in [(PACK, 16), ("pack = true\nengine = \"rapier\"", 32), (WIDE, 64)] {
        for size in [bits + 2, bits + 8, bits * 3 / 2, 100, 128] {
            for chance in [0.02, 0.1, 0.3, 0.5, 0.9, 0.98] {
                let mut case = random::noise(1, settings, size, chance);
                if size == 100 {
                    (0..28).for_each(|n| case.add_state(n, &[n + 1, n + 2]));
                    (0..128).for_each(|n| case.add_query(&(n % 3..size).step_by(3).collect::<Vec<_>>()));
                }
                let run =
                    measure::once(measure::layers().arg("check").arg(measure::scratch_file(&case.toml)));
                eprintln!(
                    "{}, {size} layers, {bits} bits: {}, {:.0} ms, {:.0} MB",
                    case.label,
                    verdict(&run),
                    run.millis,
                    run.megabytes
                );
                runs.push(run);
            }
        }
    }
    let worst = |by: fn(&Run) -> f64| runs.iter().map(by).fold(0.0, f64::max);
    let packed = runs.iter().filter(|run| run.success).count();
    println!(
        "| worst of {} files of random pairs | 18 to 128 | 16 to 64 | {packed} packed | {:.0} ms | {:.0} MB \
         | |",
        runs.len(),
        worst(|run| run.millis),
        worst(|run| run.megabytes)
    );
}
