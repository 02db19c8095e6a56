//! Runs one command with both builds, and keeps the differences.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::Value;

/// The keys of JSON output whose values are wording or judgement, and so may change.
const MAY_CHANGE: [&str; 6] = ["message", "help", "description", "title", "findings", "seen"];

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    EveryByte,
    /// The exit status, and every key and value of JSON output.
    Promised,
}

pub struct Comparison {
    old: PathBuf,
    new: PathBuf,
    strictness: Strictness,
    folder: PathBuf,
    runs: usize,
    /// Each difference, after its command, and how often it was found.
    differences: BTreeMap<String, usize>,
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    /// The status, both streams, and `layers.toml` after the command.
    everything: String,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.status == Some(0)
    }
}

impl Comparison {
    pub fn new(old: PathBuf, new: PathBuf, strictness: Strictness) -> Self {
        let folder = env::temp_dir().join(format!("layers-compare-{}", std::process::id()));
        fs::create_dir(&folder).expect("a new folder");
        let comparison = Self { old, new, strictness, folder, runs: 0, differences: BTreeMap::new() };
        comparison.write("layers.toml", "");
        comparison
    }

    pub fn is_strict(&self) -> bool {
        self.strictness == Strictness::EveryByte
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).expect("a writable folder");
    }

    /// Runs the words of `line`.
    pub fn line(&mut self, line: &str) -> Outcome {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// Gives what the old build did.
    pub fn run(&mut self, arguments: &[&str]) -> Outcome {
        let old = self.run_one(&self.old, arguments);
        let new = self.run_one(&self.new, arguments);
        self.runs += 1;
        let differences = match self.strictness {
            Strictness::EveryByte => changed_lines(&old.everything, &new.everything),
            Strictness::Promised => broken_promises(&old, &new),
        };
        let fix = if arguments.contains(&"--fix") { " --fix" } else { "" };
        for difference in differences {
            *self.differences.entry(format!("{}{fix}: {difference}", arguments[0])).or_default() += 1;
        }
        old
    }

    /// What the command does to `layers.toml` is undone.
    fn run_one(&self, binary: &Path, arguments: &[&str]) -> Outcome {
        let file = self.folder.join("layers.toml");
        let before = fs::read_to_string(&file).expect("the layer file");
        let mut command = Command::new(binary);
        command.args(arguments).current_dir(&self.folder);
        if self.runs.is_multiple_of(2) {
            command.env("CLICOLOR_FORCE", "1");
        }
        let output = command.output().expect("the binary runs");
        let stdout = String::from_utf8(output.stdout).expect("text");
        let stderr = String::from_utf8(output.stderr).expect("text");
        let after = fs::read_to_string(&file).expect("the layer file");
        if after != before {
            self.write("layers.toml", &before);
        }
        let everything = format!("{}\n{stdout}\nstderr:\n{stderr}\nfile:\n{after}", output.status);
        Outcome { status: output.status.code(), stdout, everything }
    }

    pub fn finish(self) -> ExitCode {
        fs::remove_dir_all(&self.folder).expect("our own folder");
        for (difference, times) in &self.differences {
            println!("{times:>6} {difference}");
        }
        println!("{} runs of each, {} distinct differences", self.runs, self.differences.len());
        let intended = include_str!("../../../released/differences.txt");
        let is_intended =
            |difference: &String| !self.is_strict() && intended.lines().any(|line| line == difference);
        if self.differences.keys().all(is_intended) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

fn changed_lines(old: &str, new: &str) -> Vec<String> {
    if old == new {
        return Vec::new();
    }
    let lines = [lines_only_in(old, new, '-'), lines_only_in(new, old, '+')].concat();
    if lines.is_empty() { vec!["the order of lines".to_owned()] } else { lines }
}

fn lines_only_in(these: &str, those: &str, sign: char) -> Vec<String> {
    let mut unmatched: Vec<&str> = those.lines().collect();
    let mut lines = Vec::new();
    for line in these.lines() {
        match unmatched.iter().position(|other| *other == line) {
            Some(position) => _ = unmatched.remove(position),
            None => lines.push(format!("{sign} {line}")),
        }
    }
    lines
}

fn broken_promises(old: &Outcome, new: &Outcome) -> Vec<String> {
    let mut broken = Vec::new();
    if old.status != new.status {
        broken.push(format!("the status was {:?}, and is {:?}", old.status, new.status));
    }
    if let Ok(old_json) = serde_json::from_str::<Value>(&old.stdout) {
        let new_json = serde_json::from_str(&new.stdout).unwrap_or_default();
        add_lost_values(&old_json, &new_json, "JSON", &mut broken);
    }
    broken
}

/// A later release may add keys.
fn add_lost_values(old: &Value, new: &Value, path: &str, lost: &mut Vec<String>) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                match new.get(key) {
                    None => lost.push(format!("{path}.{key} is gone")),
                    Some(_) if MAY_CHANGE.contains(&key.as_str()) => {}
                    Some(new_value) => add_lost_values(value, new_value, &format!("{path}.{key}"), lost),
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (old_item, new_item) in old.iter().zip(new) {
                add_lost_values(old_item, new_item, &format!("{path}[]"), lost);
            }
        }
        (Value::Array(old), Value::Array(new))
            if old.len() < new.len() && new.iter().all(Value::is_object) =>
        {
            let kind = |item: &Value| {
                item.get("code").or(item.get("field")).map(Value::to_string).unwrap_or_default()
            };
            let count =
                |items: &[Value], wanted: &String| items.iter().filter(|it| kind(it) == *wanted).count();
            let more = new.iter().map(kind).filter(|it| count(new, it) > count(old, it));
            lost.extend(more.map(|kind| format!("{path} has more items of {kind}")));
        }
        _ if old != new => lost.push(format!("{path} has another value")),
        _ => {}
    }
}
