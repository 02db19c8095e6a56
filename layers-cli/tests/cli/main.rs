//! The `layers` binary, and crates that use the macro and the build script, as users run them.

mod add;
mod advice;
mod audit;
mod baseline;
mod build;
mod check;
mod conditions_page;
mod diff;
mod diff_game;
mod diff_since;
mod docs;
mod edit_server;
mod edits;
mod engines;
mod explain;
mod explain_game;
mod fuzz_seeds;
mod gates;
mod generated_api;
mod generated_rust;
mod godot;
// Wine has no git.
mod godot_actors;
#[cfg(not(windows))]
mod godot_diff;
mod godot_explain;
mod godot_game;
mod godot_pairs;
mod godot_signals;
mod import_expressions;
mod import_filters;
mod import_recording;
mod import_unity;
mod in_cargo;
mod logs;
mod lsp;
mod matrix;
mod matrix_game;
mod mix_ups;
mod out_of_bits;
mod output_files;
mod released;
mod teams;
mod usage;
mod watch;
#[cfg(windows)]
mod windows;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const PLATFORMER: &str = include_str!("../../../examples/platformer.layers.toml");
/// Names and docs that would be code, markup or terminal commands if they were not escaped.
const AWKWARD: &str = include_str!("data/awkward.toml");

/// An empty folder to run the binary in.
struct Folder(TempDir);

/// A command that runs until it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("내 게임 ").tempdir().unwrap())
    }

    fn with(toml: &str) -> Self {
        let folder = Self::new();
        folder.write("layers.toml", toml);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_layers"));
        command.args(arguments).current_dir(self.0.path());
        for variable in ["GITHUB_WORKSPACE", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    /// Runs the words of `line`.
    fn run(&self, line: &str) -> Ran {
        self.run_args(&line.split(' ').collect::<Vec<_>>())
    }

    fn run_args(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    fn pipe(&self, input: &str, line: &str) -> Ran {
        let mut command = self.command(&line.split(' ').collect::<Vec<_>>());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    fn fails(self, status: i32, saying: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{}", self.stderr);
        saying
            .iter()
            .for_each(|words| assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr));
    }
}

/// Files with one bit for each layer, and packed ones.
fn random_cases(count: u64) -> impl Iterator<Item = layers_testkit::Case> {
    use layers_testkit::{TARGETS, random};
    (0..count).map(|seed| match TARGETS[seed as usize % TARGETS.len()] {
        target if seed % 5 == 4 => random::packed(seed, target, 16),
        target => random::rules(seed, target),
    })
}
