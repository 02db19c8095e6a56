//! Edits of the largest files that the limits allow.

use layers_testkit::Rng;

use crate::measure;

fn names(prefix: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    format!("{:?}", numbers.into_iter().map(|n| format!("{prefix}{n}")).collect::<Vec<_>>())
}

fn rows(count: usize, mut row: impl FnMut(usize) -> String) -> String {
    (0..count).map(|n| row(n) + "\n").collect()
}

pub fn run() {
    let mut rng = Rng::with_seed(1);
    let head = format!("default_layer = false\nengine = \"box2d-3\"\nlayers = {}\n", names("l", 0..63));
    let sets = rows(128, |n| format!("s{n} = {}", names("l", rng.choose_multiple(0..63, 30))));
    let paired = format!(
        "{head}[sets]\n{sets}[pairs.collide]\n{}",
        rows(128, |n| format!("\"@s{n}\" = {}", names("@s", 0..128)))
    );
    let repeated = format!(
        "{head}[pairs.collide]\n{}",
        rows(63, |n| format!("l{n} = {}", names("l", (0..2200).map(|n| n % 63))))
    );
    let long_doc = format!(
        "default_layer = false\npack = true\nteams = 63\npairs.collide.unit = \"unit\"\n\
         [layers]\nunit = {{ per_team = true, doc = \"{}\" }}\n",
        "a ".repeat(440_000)
    );
    println!("| File | Command | Size | Time | Memory |\n|---|---|--:|--:|--:|");
    for (label, text, command) in [
        ("128 sets, all paired", &paired, "remove s3"),
        ("128 sets, all paired", &paired, "remove l3"),
        ("128 sets, all paired", &paired, "set l1 l2 ignore"),
        ("138,600 entries, most of them repeated", &repeated, "check --fix"),
        ("138,600 entries, most of them repeated", &repeated, "rename l3 a"),
        ("138,600 entries, most of them repeated", &repeated, "set l1 l2 ignore"),
        ("138,600 entries, most of them repeated", &repeated, "pin"),
        ("A long `doc` on a layer of 63 teams", &long_doc, "rename unit tank"),
        ("A long `doc` on a layer of 63 teams", &long_doc, "build --emit rust"),
        ("A long `doc` on a layer of 63 teams", &long_doc, "build --emit json"),
    ] {
        let once = |_| {
            measure::succeeding(measure::layers().args(command.split(' ')).arg(measure::scratch_file(text)))
        };
        let run = measure::median((0..3).map(once).collect(), |run| run.millis);
        let size = text.len().div_ceil(1000);
        println!("| {label} | `{command}` | {size} KB | {:.0} ms | {:.0} MB |", run.millis, run.megabytes);
    }
}
