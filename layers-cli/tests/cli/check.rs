use serde_json::Value;

use crate::{Folder, PLATFORMER};

fn mixed_folder() -> Folder {
    let folder = Folder::with(PLATFORMER);
    folder
        .write("a/broken.layers.toml", "layers = [“x”]")
        .write(
            "b, 100%/layers.toml",
            "layers = [\"벽\", \"50% ghost\"]\ndefault_layer = false\npairs.collide.\"벽\" = \"벽\"",
        )
        .write("b, 100%/other.toml", "not a layer file")
        .write("ignored/layers.toml", "not checked")
        .write(".gitignore", "ignored/");
    folder
}

#[test]
fn every_format_goes_on_past_a_broken_file() {
    for format in ["human", "short", "json", "github"] {
        let ran = mixed_folder().run(&format!("check --format {format}"));
        assert_eq!(ran.status, 1);
        assert!((ran.stdout.clone() + &ran.stderr).ends_with("Checked 3 files: 1 error, 1 warning\n"));
        // Windows parts folders with a backslash, which JSON doubles.
        let shown = ["a", "100%"].iter().fold(ran.stdout, |shown, folder| {
            shown
                .replace(&format!(r"{folder}\\"), &format!("{folder}/"))
                .replace(&format!(r"{folder}\"), &format!("{folder}/"))
        });
        insta::assert_snapshot!(format, shown);
    }
}

#[test]
fn warnings_pass_unless_denied() {
    let folder = Folder::with("layers = \"a\"");
    assert_eq!(folder.run("check --format json").json()[0]["severity"], "warning");
    let denied = folder.run("check --format json --deny-warnings");
    assert_eq!(
        (denied.status, &serde_json::from_str::<Value>(&denied.stdout).unwrap()[0]["severity"]),
        (1, &"error".into())
    );
    assert_eq!(folder.pipe(PLATFORMER, "check - --format json --deny-warnings").ok(), "[]\n");
}

#[test]
fn finding_nothing_is_a_failure() {
    Folder::new().run("check").fails(2, &["found no layer file"]);
    let ran = Folder::with(PLATFORMER).run("check gone.toml layers.toml .");
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (2, "Checked 1 file: 0 errors, 0 warnings; 1 could not be read\n")
    );
}

#[test]
fn a_label_far_into_a_line_is_drawn_short_and_placed_right() {
    let line = format!("pairs.collide.a = [\"a\",{}\"벽\", \"\\u001b[2J\"] # \u{202e}", " ".repeat(70_000));
    let shown = Folder::with(&format!("layers = \"a\"\n{line}")).run("check").stdout;
    assert!(shown.contains("[layers.toml:2:70024]") && shown.contains("[layers.toml:2:70029]"), "{shown}");
    assert!(
        shown.lines().all(|line| line.chars().count() < 160) && !shown.contains(['\u{1b}', '\u{202e}']),
        "{shown}"
    );
}

#[test]
fn a_flood_is_counted() {
    let shown = Folder::with(&format!(
        "default_layer = false\nlayers = \"a\"\npairs.collide.a = [{}]",
        "\"b\",".repeat(130)
    ))
    .run("check")
    .stdout;
    assert_eq!(shown.matches("error[unknown-name]").count(), 100);
    assert!(shown.ends_with("… and 30 more problems not shown\n\nChecked 1 file: 130 errors, 0 warnings\n"));
}

#[test]
fn an_annotation_names_the_file_from_the_top_of_the_repository() {
    let folder = Folder::new();
    folder.write(".git/HEAD", "").write("game/data/layers.toml", "layers = \"a\"").write("tools/x", "");
    for (place, path) in [("game", "."), ("tools", "../game/data/layers.toml"), ("", "game")] {
        let mut command = folder.command(&["check", path, "--format", "github"]);
        let said = crate::Ran::from(command.current_dir(folder.path(place)).output().unwrap()).ok();
        assert!(said.starts_with("::warning file=game/data/layers.toml,"), "{said}");
    }
}

#[test]
fn a_read_only_file_does_not_stop_the_fixes_of_the_others() {
    const TWICE: &str = "default_layer = false\nlayers = ['a', 'b']\n[pairs.collide]\na = ['b', 'b']\n";
    let folder = Folder::new();
    folder.write("a.layers.toml", TWICE).write("b.layers.toml", TWICE);
    let mut permissions = folder.path("a.layers.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.layers.toml"), permissions).unwrap();
    let ran = folder.run("check --fix --format json");
    assert!(ran.status == 2 && ran.stderr.contains("a.layers.toml: it is read-only"), "{}", ran.stderr);
    let left: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(left[0]["file"].as_str().unwrap().ends_with("a.layers.toml") && left[1].is_null());
    assert_eq!(folder.read("b.layers.toml"), TWICE.replace("'b', 'b'", "'b'"));
}
