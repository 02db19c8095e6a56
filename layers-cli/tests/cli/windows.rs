//! What only Windows does. The other tests run there too.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use crate::{Folder, PLATFORMER};

const SHARE_READING: u32 = 1;

/// As a virus scanner, a sync tool or a spreadsheet does.
fn hold_open(folder: &Folder, name: &str) -> File {
    File::options().read(true).share_mode(SHARE_READING).open(folder.path(name)).unwrap()
}

#[test]
fn a_file_that_is_held_for_a_moment_is_waited_for() {
    let folder = Folder::with(PLATFORMER);
    let held = hold_open(&folder, "layers.toml");
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(700));
        drop(held);
    });
    folder.run("rename coin gem").ok();
    assert!(folder.read("layers.toml").contains("gem"));
}

#[test]
fn a_file_that_stays_held_is_left_whole_and_the_cause_is_named() {
    let folder = Folder::with(PLATFORMER);
    folder.write("out.json", "old");
    let _held = ["layers.toml", "out.json"].map(|name| hold_open(&folder, name));
    folder.run("rename coin gem").fails(2, &["layers.toml", "another program has the file open"]);
    folder.run("build -o out.json").fails(2, &["out.json", "another program has the file open"]);
    assert_eq!([folder.read("layers.toml"), folder.read("out.json")], [PLATFORMER, "old"]);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn paths_may_have_backslashes_and_wildcards() {
    let folder = Folder::new();
    folder.write("층 [1]/a.toml", PLATFORMER).write("층 [1]/B.TOML", "layers = [");
    folder.run_args(&["build", r".\층 [1]\a.toml", "-o", r"new folder\결과.json"]).ok();
    assert!(folder.read("new folder/결과.json").contains("maskBits"));
    folder.run_args(&["build", r"층 [1]\a.toml", "-o", "층 [1]/A.TOML"]).fails(2, &["the input file"]);
    let checked = folder.run_args(&["check", r"층 [1]\*.toml", "--format", "github"]);
    assert!(checked.stdout.starts_with("::error file=층 [1]/B.TOML,"), "{}", checked.stdout);
    assert!(checked.stderr.starts_with("Checked 2 files"), "{}", checked.stderr);
    folder.run("audit *.log").fails(2, &["*.log"]);
}

#[test]
fn a_checkout_with_crlf_is_fresh() {
    let folder = Folder::with(PLATFORMER);
    for name in ["layers.h", "layers.rs", "layers.json"] {
        folder.write("layers.toml", PLATFORMER).run(&format!("build -o {name}")).ok();
        folder.write(name, folder.read(name).replace('\n', "\r\n"));
        folder.write("layers.toml", PLATFORMER.replace('\n', "\r\n"));
        folder.run(&format!("build -o {name} --check")).ok();
    }
}
