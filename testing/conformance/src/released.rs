//! Programs that were written against a release, on today's output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use layers_testkit::repository;

use crate::tools::{c_compiler, emit, here, javac, mcs, run, scratch, tsc};

/// A new folder with one of a release's programs, and today's output for one of its files.
fn prepare(version: u8, file: &str, program: &str, output: &str) -> PathBuf {
    let released = repository().join(format!("testing/released/version-{version}"));
    let folder = scratch(&format!("released-{version}-{program}"));
    emit(&fs::read_to_string(released.join("files").join(file)).unwrap(), &folder.join(output));
    fs::copy(released.join(program), folder.join(program)).unwrap();
    folder
}

fn run_c(folder: &Path) -> String {
    let [c, cpp] = ["c", "c++"].map(|language| {
        run(c_compiler(language).args(["-o", "names", "-x", language, "names.c"]).current_dir(folder));
        run(&mut Command::new(folder.join("names")))
    });
    assert_eq!(c, cpp);
    c
}

fn run_typescript(folder: &Path) -> String {
    tsc(folder, &["names.ts".to_owned()]);
    run(Command::new("node").arg(folder.join("out/names.js")))
}

#[test]
fn programs_written_against_version_1_still_work() {
    let folder = prepare(1, "box2d-2-platformer.toml", "names.c", "layers.h");
    // The upgrade step of the changelog: the program renames its own items that now have a generated name.
    let program = fs::read_to_string(folder.join("names.c")).unwrap();
    fs::write(
        folder.join("names.c"),
        program.replace("layers_blocks, layers_is_sensor", "own_blocks, own_is_sensor"),
    )
    .unwrap();
    run_c(&folder);
    let folder = prepare(1, "box2d-2-platformer.toml", "names.ts", "layers.ts");
    let program = fs::read_to_string(folder.join("names.ts")).unwrap();
    let with_new_names = program
        .replace("\"collides from", "\"blocks collides from")
        .replace("instance layers", "instance isSensor layers");
    fs::write(folder.join("names.ts"), with_new_names).unwrap();
    run_typescript(&folder);
}

#[test]
fn programs_written_against_version_2_print_what_they_did() {
    type Runner = fn(&Path) -> String;
    let languages: [(&str, &str, Runner); 7] = [
        ("names.c", "layers.h", run_c),
        ("names.ts", "layers.ts", run_typescript),
        ("names.mjs", "layers.mjs", |folder| run(Command::new("node").arg(folder.join("names.mjs")))),
        ("Names.java", "Layers.java", |folder| {
            run(javac(folder).args(["Layers.java", "Names.java"]));
            run(Command::new("java").arg("Names").current_dir(folder))
        }),
        ("Names.cs", "Layers.cs", |folder| {
            run(mcs(folder).args(["Layers.cs", "Names.cs"]));
            run(Command::new("mono").arg("out.exe").current_dir(folder))
        }),
        ("names.lua", "layers.lua", |folder| {
            run(Command::new("lua5.4").arg("names.lua").current_dir(folder))
        }),
        ("names.py", "layers.py", |folder| {
            run(Command::new(here(".venv/bin/python")).arg(folder.join("names.py")))
        }),
    ];
    for (program, output, runner) in languages {
        let printed = runner(&prepare(2, "game.toml", program, output));
        assert_eq!(printed, include_str!("../../released/version-2/printed.txt"), "{program}");
    }
}
