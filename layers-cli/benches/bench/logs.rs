//! `layers audit` on a gigabyte of log, beside `grep -F` finding the same lines.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::measure;

const GAME: &str = include_str!("../../../examples/game.log");

pub fn run() {
    let noise: String = (0..1000)
        .map(|frame| format!("[12:00:{:02}] frame {frame}: player at 10.5, 3.25, 61 fps\n", frame % 60))
        .collect();
    println!("| 1 GB of | `layers audit` | Memory | `grep -F` | Ratio |\n|---|--:|--:|--:|--:|");
    for (label, block) in [
        ("A game's output, with a probe's lines in it", noise + GAME),
        ("Only a probe's lines", GAME.to_owned()),
    ] {
        let path = Path::new(measure::SCRATCH).join("huge.log");
        let mut log = BufWriter::new(File::create(&path).unwrap());
        (0..1_000_000_000 / block.len()).for_each(|_| log.write_all(block.as_bytes()).unwrap());
        log.flush().unwrap();
        let audit = || measure::succeeding(measure::layers().arg("audit").arg(&path));
        let grep = || measure::succeeding(Command::new("grep").args(["-F", "-c", "layers-seen"]).arg(&path));
        let [own, greps] = measure::compare(5, |run| run.millis, [&audit, &grep]);
        println!(
            "| {label} | {own:.0} ms | {:.0} MB | {greps:.0} ms | {:.1} |",
            audit().megabytes,
            own / greps
        );
        fs::remove_file(path).unwrap();
    }
}

/// `explain` beside `audit`, on the most kinds that a recording may have.
pub fn explain() {
    let path = Path::new(measure::SCRATCH).join("kinds.log");
    let line = |n: u64| {
        let keys =
            json!({ "label": format!("k{n}x"), "body": "dynamic", "shape": "circle", "enabled": true });
        layers_testkit::recording::line("planck", 1 << (n % 16), 0xFFFF ^ (n << 4), keys)
    };
    fs::write(&path, (0..1000).map(line).collect::<String>()).unwrap();
    println!("| With 1,000 kinds | Time | Memory |\n|---|--:|--:|");
    for command in ["audit", "explain k1x k2x", "explain k1x", "explain * * --expect collide"] {
        let run = || measure::once(measure::layers().args(command.split(' ')).arg(&path));
        let median = measure::median((0..5).map(|_| run()).collect(), |run| run.millis);
        println!("| `layers {command}` | {:.0} ms | {:.0} MB |", median.millis, median.megabytes);
    }
}
