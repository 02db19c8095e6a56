//! Jolt's one number, in the languages that no harness takes to Jolt.

use std::fs;
use std::process::Command;

use crate::tools::{emit, javac, mcs, python_with, run, scratch};

/// Its top bit makes a Java `short` negative.
const FILE: &str = "engine = 'jolt'\ndefault_layer = false\nlayers.wall = {}\nlayers.top.bit = 15\n\
                    pairs.collide.top = '*'\nqueries.aim.hits = 'wall'";

#[test]
fn each_language_puts_the_mask_above_the_category() {
    let folder = scratch("object-layer");
    for name in ["layers.py", "layers.lua", "layers.rs", "Layers.java", "Layers.cs"] {
        emit(FILE, &folder.join(name));
    }
    let write = |name: &str, code: &str| fs::write(folder.join(name), code).unwrap();
    let start =
        |program: &str, arguments: &[&str]| run(Command::new(program).args(arguments).current_dir(&folder));
    write(
        "main.rs",
        "mod layers; fn main() { println!(\"{:x} {:x}\", layers::TOP.object_layer(), layers::query::AIM.object_layer()); }",
    );
    write(
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.printf(\"%x %x\", Layers.TOP.objectLayer(), Layers.Query.AIM.objectLayer()); } }",
    );
    write(
        "Main.cs",
        "class P { static void Main() { System.Console.Write(\"{0:x} {1:x}\", Layers.Top.ObjectLayer, Layers.Query.Aim.ObjectLayer); } }",
    );
    start("clippy-driver", &["--edition=2021", "-Dwarnings", "main.rs"]);
    run(javac(&folder).args(["Main.java", "Layers.java"]));
    run(mcs(&folder).args(["Main.cs", "Layers.cs"]));
    let python = "import layers as l; print(f'{l.TOP.object_layer:x} {l.query.AIM.object_layer:x}')";
    let lua = "local l = require 'layers'; print(('%x %x'):format(l.objectLayer(l.TOP), l.objectLayer(l.query.AIM)))";
    let printed = [
        start("./main", &[]),
        start("java", &["Main"]),
        start("mono", &["out.exe"]),
        run(python_with(7).args(["-c", python]).current_dir(&folder)),
        start("lua5.4", &["-e", lua]),
    ];
    assert_eq!(printed.each_ref().map(|text| text.trim()), ["80018000 1ffff"; 5]);
}
