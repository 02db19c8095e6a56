use std::fs;

use crate::{Folder, PLATFORMER};

#[test]
fn each_language_has_a_snapshot_and_follows_the_extension() {
    let folder = Folder::with(PLATFORMER);
    for (language, file) in
        [("json", "out.txt"), ("rust", "out.rs"), ("c", "out.h"), ("typescript", "out.ts")]
    {
        assert_eq!(folder.run(&format!("build -o {file}")).ok(), "");
        assert_eq!(folder.pipe(PLATFORMER, &format!("build - --emit {language}")).ok(), folder.read(file));
        insta::assert_snapshot!(language, folder.read(file));
    }
}

#[test]
fn check_catches_a_stale_or_missing_file_and_writes_nothing() {
    let folder = Folder::with(PLATFORMER);
    folder.run("build -o out.h --check").fails(1, &["out.h is missing"]);
    folder.run("build -o out.h").ok();
    let crlf = folder.read("out.h").replace('\n', "\r\n");
    folder.write("out.h", &crlf).run("build -o out.h --check").ok();
    folder
        .write("layers.toml", PLATFORMER.replace("coin", "gem"))
        .run("build -o out.h --check")
        .fails(1, &["out.h is out of date"]);
    assert_eq!(folder.read("out.h"), crlf);
}

#[test]
fn an_unchanged_file_is_not_written_again() {
    let folder = Folder::with(PLATFORMER);
    folder.run("build -o out.json").ok();
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    fs::File::options().write(true).open(folder.path("out.json")).unwrap().set_modified(long_ago).unwrap();
    folder.run("build -o out.json").ok();
    assert_eq!(fs::metadata(folder.path("out.json")).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn the_outputs_folder_is_made_but_not_by_a_check() {
    let folder = Folder::with(PLATFORMER);
    assert_eq!(folder.run("build -o gen/c/layers.h --check").status, 1);
    assert!(!folder.path("gen").exists());
    folder.run("build -o gen/c/layers.h").ok();
    assert!(folder.read("gen/c/layers.h").contains("LAYERS_FILTER_COIN"));
}

#[test]
fn no_failure_damages_a_file() {
    let folder = Folder::with("layers = \"a\"");
    folder.write("out.json", "old").write("broken.toml", "layers = [");
    folder.run("build broken.toml -o out.json").fails(1, &["syntax"]);
    folder.run("build --deny-warnings -o out.json").fails(1, &["error[inert-layer]"]);
    folder.run("build -o ./layers.toml").fails(2, &["it is the input file"]);
    folder.run("build -o out.json/below.json").fails(2, &["out.json"]);
    folder.run("build -o .").fails(2, &["it is a folder"]);
    let mut permissions = fs::metadata(folder.path("out.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out.json"), permissions).unwrap();
    folder.run("build -o out.json").fails(2, &["read-only"]);
    assert_eq!([folder.read("out.json"), folder.read("layers.toml")], ["old", "layers = \"a\""]);
}

/// A limit on file size stops the write halfway: with an error as a full disk does, or else with
/// a signal as an interrupt does.
#[cfg(unix)]
#[test]
fn a_write_that_stops_halfway_leaves_the_old_file_whole() {
    for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let folder = Folder::with(PLATFORMER);
        folder.write("out.rs", "old");
        let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" build -o out.rs");
        let ended = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_layers")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!((ended.status.code(), folder.read("out.rs").as_str()), (status, "old"));
        assert!(
            status.is_none() || fs::read_dir(folder.path("")).unwrap().count() == 2,
            "a temporary file is left"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_its_targets_mode_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(PLATFORMER);
    folder.write("real.json", "old");
    fs::set_permissions(folder.path("real.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.json", folder.path("link.json")).unwrap();
    folder.run("build -o link.json").ok();
    assert!(folder.path("link.json").is_symlink() && folder.read("real.json").contains("categoryBits"));
    assert_eq!(fs::metadata(folder.path("real.json")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn check_names_other_options() {
    let folder = Folder::with(crate::PLATFORMER);
    folder.run("build -o a.rs --with serde --derive my::Trait").ok();
    folder.run("build -o a.rs --with serde --derive my::Trait --check").ok();
    folder
        .run("build -o a.rs --check")
        .fails(1, &["`--with serde --derive my::Trait`", "this command has no options"]);
}

#[test]
fn events_are_turned_on_only_with_the_key_and_no_output_drops_them_in_silence() {
    let file = |engine: &str, key: &str| {
        Folder::with(&format!(
            "engine = '{engine}'\n{key}\ndefault_layer = false\nlayers = ['a']\npairs.collide.a = 'a'"
        ))
    };
    for (engine, options, name) in [
        ("rapier", "rust --with rapier2d", "COLLISION_EVENTS"),
        ("rapier", "rust --with bevy_rapier2d,bevy", "ActiveEvents"),
        ("avian", "rust --with avian2d,bevy", "CollisionEventsEnabled"),
        ("box2d-3", "rust --with boxdd", "enable_contact_events"),
        ("box2d-3", "c", "enableSensorEvents"),
        ("rapier-js", "typescript", "events | collisionEvents"),
        ("matter", "json", "\"events\": true"),
    ] {
        let command = format!("build --emit {options}");
        let with_the_key = file(engine, "events = true").run(&command);
        assert!(
            with_the_key.stdout.contains(name) && !with_the_key.stderr.contains("turns events on"),
            "{name}"
        );
        assert!(!file(engine, "").run(&command).ok().contains(name), "{name}");
    }
    for output in ["python", "rust"] {
        assert!(
            file("box2d-3", "events = true")
                .run(&format!("build --emit {output}"))
                .stderr
                .contains("nothing that turns events on")
        );
    }
    for (engine, has_the_key) in [("rapier", true), ("box2d-3", true), ("planck", false)] {
        let folder = Folder::new();
        folder.run(&format!("init --engine {engine}")).ok();
        assert_eq!(folder.read("layers.toml").contains("events = true"), has_the_key);
    }
}
