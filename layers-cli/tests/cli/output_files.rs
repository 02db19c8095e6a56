//! What `-o` must not destroy, and what its extension promises.

use crate::{Folder, PLATFORMER};

#[cfg(unix)]
fn shell(folder: &Folder, script: &str) -> crate::Ran {
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_layers")])
        .current_dir(folder.path(""))
        .output()
        .unwrap()
        .into()
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_written_where_it_stands() {
    let folder = Folder::with(PLATFORMER);
    let json = folder.run("build").ok();
    for (path, number) in [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)] {
        let script =
            format!("{{ echo two >&{number}; \"$0\" build -o {path}; echo end >&{number}; }} {number}>>log");
        shell(folder.write("log", "one\n"), &script).ok();
        assert_eq!(folder.read("log"), format!("one\ntwo\n{json}end\n"), "{path}");
    }
}

#[test]
fn no_layer_file_is_replaced_by_an_output() {
    for (name, text) in [
        ("other.toml", "[layers.a]"),
        ("notes.txt", "# mine\nlayers = [\"a\","),
        ("x.md", "\"layers\".a = {}"),
    ] {
        let folder = Folder::with(PLATFORMER);
        for command in ["build", "matrix"] {
            folder.write(name, text).run(&format!("{command} -o {name}")).fails(2, &["it is a layer file"]);
            assert_eq!(folder.read(name), text);
        }
    }
    let folder = Folder::with(PLATFORMER);
    for line in [
        "build -o a.toml",
        "build -o a.ts",
        "build -o a.h",
        "matrix -o a.txt",
        "matrix -o a.md",
        "matrix -o a.html",
    ] {
        folder.run(line).ok();
        folder.run(line).ok();
    }
}

#[cfg(unix)]
#[test]
fn no_input_is_replaced_however_it_is_named() {
    let (folder, table) = (Folder::with(PLATFORMER), "name,category,mask\na,1,1\n");
    folder.write("t.csv", table).write("bits.txt", "A = 1");
    std::fs::hard_link(folder.path("t.csv"), folder.path("same.csv")).unwrap();
    for line in [
        "build - -o layers.toml < layers.toml",
        "import filters - -o t.csv --force < t.csv",
        "import filters t.csv -o same.csv --force",
        "import filters t.csv --constants bits.txt -o bits.txt --force",
    ] {
        shell(&folder, &format!("\"$0\" {line}")).fails(2, &["it is the input file"]);
    }
    assert_eq!([folder.read("layers.toml"), folder.read("t.csv")], [PLATFORMER, table]);
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_stays_a_link() {
    let folder = Folder::with(PLATFORMER);
    for (link, target) in [("a.json", "made.json"), ("b.json", "gone/made.json"), ("c.json", "c.json")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
        let status = folder.run(&format!("build -o {link}")).status;
        assert_eq!((status, folder.path(link).is_symlink()), (if link == "c.json" { 2 } else { 0 }, true));
    }
    assert!(folder.read("made.json").contains("maskBits") && folder.path("gone/made.json").exists());
}

#[test]
fn a_languages_extension_gets_that_language_or_an_error() {
    let folder = Folder::with(PLATFORMER);
    for name in ["x.cpp", "x.CC", "x.inl"] {
        folder.run(&format!("build -o {name}")).ok();
        assert!(folder.read(name).contains("#define LAYERS_FILTER_COIN"));
    }
    for line in
        ["build -o x.kt", "build -o x.gd", "build -o x.GO", "matrix -o x.rs", "import filters t.csv -o x.h"]
    {
        folder.run(line).fails(2, &["does not write"]);
        assert!(!folder.path(line.rsplit(' ').next().unwrap()).exists());
    }
    folder.run("build --format json -o x.kt").ok();
    assert_eq!(folder.read("x.kt"), folder.run("build --emit json").ok());
}
