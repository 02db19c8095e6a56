//! Runs two builds of `layers` side by side, and lists the commands whose output or status differs.
//!
//! `cargo run -p layers-testkit --example compare -- OLD NEW [FILES]`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use layers_testkit::{Rng, TARGETS, corpus, damaged, known, random};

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

struct Comparison {
    binaries: [PathBuf; 2],
    folder: PathBuf,
    runs: usize,
    /// Each line that only one side printed, after the command, and how often.
    differences: BTreeMap<String, usize>,
}

impl Comparison {
    /// Whether the old build succeeded. What a command does to `layers.toml` is compared, and then undone.
    fn run(&mut self, arguments: &[&str]) -> bool {
        let file = self.folder.join("layers.toml");
        let before = fs::read_to_string(&file).expect("the layer file");
        let [old, new] = self.binaries.each_ref().map(|binary| {
            let mut command = Command::new(binary);
            command
                .args(arguments)
                .current_dir(&self.folder)
                .envs(self.runs.is_multiple_of(2).then_some(("CLICOLOR_FORCE", "1")));
            let output = command.output().expect("the binary runs");
            let [stdout, stderr] =
                [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).expect("text"));
            let after = fs::read_to_string(&file).expect("the layer file");
            if after != before {
                fs::write(&file, &before).expect("a writable folder");
            }
            (
                output.status.success(),
                format!("{}\n{stdout}\nstderr:\n{stderr}\nfile:\n{after}", output.status),
            )
        });
        self.runs += 1;
        if old != new {
            let only_in = |these: &str, those: &str, sign: char| -> Vec<String> {
                let mut rest: Vec<&str> = those.lines().collect();
                let is_unmatched = |line: &&str| {
                    rest.iter().position(|other| other == line).map(|at| rest.remove(at)).is_none()
                };
                these.lines().filter(is_unmatched).map(|line| format!("{sign} {line}")).collect()
            };
            let lines = [only_in(&old.1, &new.1, '-'), only_in(&new.1, &old.1, '+')].concat();
            for line in if lines.is_empty() { vec!["the order of lines".to_owned()] } else { lines } {
                let fix = if arguments.contains(&"--fix") { " --fix" } else { "" };
                *self.differences.entry(format!("{}{fix}: {line}", arguments[0])).or_default() += 1;
            }
        }
        old.0
    }

    fn line(&mut self, line: &str) -> bool {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    fn file(&mut self, toml: &str, names: &[String], rng: &mut Rng) {
        fs::write(self.folder.join("layers.toml"), toml).expect("a writable folder");
        let [.., compiles] = ON_ANY_FILE.map(|line| self.line(line));
        if compiles {
            for line in ON_A_GOOD_FILE {
                self.line(line);
            }
            for crates in WITH {
                self.line(&format!("build --emit rust --with {crates}"));
            }
            for response in ["collide", "overlap", "ignore"] {
                let [a, b] = [(); 2].map(|()| names[rng.usize(..names.len())].as_str());
                self.run(&["explain", a, b]);
                self.run(&["set", a, b, response]);
            }
            let name = &names[rng.usize(..names.len())];
            self.run(&["rename", name, "new name"]);
            self.run(&["remove", name]);
            self.line("pin");
            self.line("check --fix");
            self.line(&format!("decode {}", rng.u16(..) & rng.u16(..)));
            fs::write(self.folder.join("last.toml"), toml).expect("a writable folder");
        }
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let binaries = [0, 1].map(|n| Path::new(&arguments[n]).canonicalize().expect("OLD and NEW are programs"));
    let files = arguments.get(2).map_or(3000, |count| count.parse().expect("FILES is a number"));
    let folder = env::temp_dir().join(format!("layers-compare-{}", std::process::id()));
    fs::create_dir(&folder).expect("a new folder");
    let mut comparison = Comparison { binaries, folder, runs: 0, differences: BTreeMap::new() };
    let rng = &mut Rng::with_seed(0);

    // The engines that every release of version 2 has.
    let released = &TARGETS[..8];
    for case in
        released.iter().copied().flat_map(|target| [known::platformer(target), known::team_game(target)])
    {
        comparison.file(&case.toml, &case.names, rng);
    }
    for (teams, has_shields) in [(3, true), (16, true), (20, false), (63, false)] {
        let case = known::declared_teams(teams, has_shields, "");
        comparison.file(&case.toml, &case.names, rng);
    }
    for (kind, path) in ["filters", "unity"]
        .into_iter()
        .filter(|_| corpus::folder().is_some())
        .flat_map(|kind| corpus::entries(kind).into_iter().map(move |path| (kind, path)))
    {
        for &target in released {
            comparison.run(&["import", kind, &path.to_string_lossy(), "--engine", target.name]);
        }
    }
    for seed in 0..files {
        let target = released[seed as usize % released.len()];
        let case = match seed % 5 {
            _ if seed % 45 == 0 => random::packed(seed, target, 16),
            0 | 1 => random::game(seed, target),
            2 => random::rules(seed, target).upgraded(),
            _ => random::rules(seed, target),
        };
        let toml = if seed % 3 == 0 { case.toml } else { damaged(&case.toml, rng) };
        comparison.file(&toml, &case.names, rng);
    }
    for line in
        ["--help", "schema", "schema output", "init -", "completions bash", "build --help", "import --help"]
    {
        comparison.line(line);
    }

    fs::remove_dir_all(&comparison.folder).expect("our own folder");
    comparison.differences.iter().for_each(|(line, times)| println!("{times:>6} {line}"));
    println!("{} runs of each, {} distinct lines differ", comparison.runs, comparison.differences.len());
    if comparison.differences.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
