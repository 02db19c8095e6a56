//! `layers check` against `taplo lint`, which must be on PATH.

use std::fs;
use std::path::Path;
use std::process::Command;

use layers_testkit::{random, repository};

use crate::measure::{self, SCRATCH};

pub fn run() {
    assert!(
        Command::new("taplo").arg("--version").output().is_ok(),
        "this part needs taplo: pip install taplo"
    );
    let folder = Path::new(SCRATCH).join("lint");
    fs::create_dir_all(&folder).unwrap();
    let files: Vec<String> = (0..1000).map(|seed| format!("{seed}.layers.toml")).collect();
    for (seed, file) in (0..).zip(&files) {
        fs::write(folder.join(file), random::noise(seed, "default_layer = false", 13, 0.4).toml).unwrap();
    }
    let schema = format!("file://{}", repository().join("schema/layers.schema.json").display());
    let ours = || {
        let run = measure::succeeding(measure::layers().arg("check").current_dir(&folder));
        assert!(run.printed.contains("Checked 1000 files"));
        run
    };
    let taplo = || {
        measure::succeeding(
            Command::new("taplo")
                .args(["lint", "--no-auto-config", "--schema", &schema])
                .env("RUST_LOG", "error")
                .current_dir(&folder),
        )
    };
    let [ours, taplo] = measure::compare(21, |run| run.millis, [&ours, &taplo]);
    println!(
        "1,000 files of 13 layers: `layers check` {ours:.0} ms, `taplo lint` {taplo:.0} ms, {:.1} times as \
         fast",
        taplo / ours
    );
}
