//! `layers build --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

use crate::{Folder, Running};

const APART: &str = "layers = ['a', 'b']\n[pairs.collide]\na = 'a'\nb = 'b'\n";
const TOGETHER: &str = "layers = ['a', 'b']\n[pairs.collide]\na = ['a', 'b']\n";

struct Watcher {
    lines: Receiver<String>,
    _running: Running,
}

impl Watcher {
    fn start(folder: &Folder) -> Self {
        let mut command = folder.command(&["build", "-o", "out.json", "--watch"]);
        let mut running = Running(command.stderr(Stdio::piped()).spawn().unwrap());
        let (stderr, (sender, lines)) = (running.0.stderr.take().unwrap(), channel());
        std::thread::spawn(move || {
            BufReader::new(stderr).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let watcher = Self { lines, _running: running };
        watcher.says("watching: layers.toml");
        watcher
    }

    #[track_caller]
    fn says(&self, words: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(30)).expect(words).starts_with(words) {}
    }
}

fn mask(folder: &Folder) -> Value {
    serde_json::from_str::<Value>(&folder.read("out.json")).unwrap()["layers"]["a"]["maskBits"].take()
}

fn save_by_renaming(folder: &Folder, text: &str) {
    fs::rename(folder.write("new", text).path("new"), folder.path("layers.toml")).unwrap();
}

#[test]
fn every_kind_of_save_is_followed_and_a_broken_file_changes_nothing() {
    let folder = Folder::with(APART);
    let watcher = Watcher::start(&folder);
    for (text, expected) in [(TOGETHER, 3), (APART, 1)] {
        save_by_renaming(&folder, text);
        watcher.says("built: out.json");
        assert_eq!(mask(&folder), expected);
    }
    save_by_renaming(&folder, "layers = [");
    watcher.says("error[syntax]");
    watcher.says("not built");
    fs::remove_file(folder.path("layers.toml")).unwrap();
    watcher.says("error: cannot read layers.toml");
    assert_eq!(mask(&folder), 1);
    folder.write("layers.toml", TOGETHER);
    watcher.says("built");
    fs::remove_file(folder.path("out.json")).unwrap();
    watcher.says("built");
    assert_eq!(mask(&folder), 3);
}

#[test]
fn a_broken_start_and_an_output_that_is_blocked_for_a_while_are_outlived() {
    let folder = Folder::with("layers = [");
    let watcher = Watcher::start(&folder);
    fs::create_dir(folder.path("out.json")).unwrap();
    save_by_renaming(&folder, TOGETHER);
    watcher.says("error: cannot write out.json");
    fs::remove_dir(folder.path("out.json")).unwrap();
    watcher.says("built");
    assert_eq!(mask(&folder), 3);
}

#[test]
fn a_wrong_command_ends_at_once() {
    let folder = Folder::with(APART);
    folder.run("build --watch").fails(2, &["--output"]);
    folder.run("build --watch -o -").fails(2, &["an output file after -o"]);
    folder.run("build - --watch -o out.json").fails(2, &["an input file"]);
    folder.run("build --watch --check -o out.json").fails(2, &["cannot be used with"]);
    folder.run("build missing.toml --watch -o out.json").fails(2, &["no such file"]);
    folder.run("build --watch -o layers.toml").fails(2, &["the input file"]);
}
