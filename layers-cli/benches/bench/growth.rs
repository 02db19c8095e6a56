//! Each command at two sizes. The large input is ten times the small one.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::json;

use crate::{godot, measure};

/// Writes the inputs `old` and `new` of one size into a folder.
type Writer = fn(&Path, usize);

const JOBS: [(&str, usize, Writer, &[&str]); 4] = [
    (
        "layers",
        6,
        layer_files,
        &[
            "check new",
            "build new",
            "build new --emit rust",
            "build new --emit typescript",
            "diff old new",
            "explain l1 * new",
            "matrix new --format html",
        ],
    ),
    (
        "places in 50 kinds",
        1000,
        places,
        &[
            "diff old new",
            "diff old new --format json",
            "audit new",
            "explain ax * new",
            "matrix new",
            "import recording new",
        ],
    ),
    (
        "kinds",
        10,
        kinds,
        &["diff old new", "audit new", "explain ax * new", "matrix new", "import recording new"],
    ),
    (
        "Godot scenes",
        300,
        scenes,
        &["diff old new", "audit new", "explain Scene1 Scene2 new", "explain Scene1 * new"],
    ),
];

pub fn run() {
    println!("| Input | Command | Small | Large | Ratio | Memory, large |\n|---|---|--:|--:|--:|--:|");
    for (what, size, write, commands) in JOBS {
        let folders = [size, size * 10].map(|size| {
            let folder = Path::new(measure::SCRATCH).join(format!("growth-{size}"));
            fs::create_dir_all(&folder).unwrap();
            write(&folder, size);
            folder
        });
        for command in commands {
            let [small, large] = folders.each_ref().map(|folder| {
                let run =
                    || measure::succeeding(measure::layers().args(command.split(' ')).current_dir(folder));
                measure::median((0..5).map(|_| run()).collect(), |run| run.millis)
            });
            println!(
                "| {size} {what} | `{command}` | {:.0} ms | {:.0} ms | {:.1} | {:.0} MB |",
                small.millis,
                large.millis,
                large.millis / small.millis,
                large.megabytes
            );
        }
        folders.iter().for_each(|folder| fs::remove_dir_all(folder).unwrap());
    }
}

/// Random pairs. In the new file, a tenth of the pairs differ.
fn layer_files(folder: &Path, count: usize) {
    for version in ["old", "new"] {
        let (rng, names) =
            (&mut Rng::with_seed(1), (0..count).map(|at| format!("l{at}")).collect::<Vec<_>>());
        let mut text =
            format!("engine = 'box2d-3'\ndefault_layer = false\nlayers = {names:?}\n[pairs.collide]\n");
        for (at, name) in names.iter().enumerate() {
            let meets =
                |other: &&String| *other == name || rng.bool() != (rng.u8(..10) == 0 && version == "new");
            text += &format!("{name} = {:?}\n", names[at..].iter().filter(meets).collect::<Vec<_>>());
        }
        fs::write(folder.join(version), text).unwrap();
    }
}

fn places(folder: &Path, count: usize) {
    recordings(folder, count, 50);
}

fn kinds(folder: &Path, count: usize) {
    recordings(folder, count, count);
}

/// Each place has its own label. In the new recording, a tenth of the kinds have another mask.
fn recordings(folder: &Path, places: usize, kinds: usize) {
    let rng = &mut Rng::with_seed(1);
    let masks: Vec<u64> = (0..kinds).map(|_| rng.u64(..0x10000)).collect();
    for version in ["old", "new"] {
        let line = |place: usize| {
            let kind = place % kinds;
            let label: String =
                place.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
            let keys = json!({ "label": label + "x", "body": "dynamic", "shape": "circle", "enabled": true, "at": [format!("{kind}.js:{place}")] });
            let change = if version == "new" && kind.is_multiple_of(10) { 0x11 } else { 0 };
            layers_testkit::recording::line("planck", 1 << (kind % 16), masks[kind] ^ change, keys)
        };
        fs::write(folder.join(version), (0..places).map(line).collect::<String>()).unwrap();
    }
}

/// In the new project, a tenth of the scenes have another layer.
fn scenes(folder: &Path, count: usize) {
    for version in ["old", "new"] {
        let project = folder.join(version);
        fs::create_dir_all(&project).unwrap();
        fs::write(project.join("project.godot"), "config_version=5\n").unwrap();
        for number in 0..count {
            let edits = usize::from(version == "new" && number.is_multiple_of(10));
            let text = godot::scene(number).replacen("collision_layer = ", "collision_layer = 1", edits);
            fs::write(project.join(format!("{number}.tscn")), text).unwrap();
        }
    }
}
