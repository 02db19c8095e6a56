//! Files that a release accepted, with what that release gave for them.

use std::fs;
use std::path::PathBuf;

use layers_compiler::{Source, compile};
use layers_testkit::{TARGETS, repository};
use serde_json::Value;

use crate::{all_found, json, said};

const RAISED: [&str; 6] =
    ["overruled", "no-effect", "no-default-layer", "suspicious-name", "lost-overlap", "solid-default-layer"];

/// Later releases may add keys.
fn assert_holds_all_of(now: &Value, released: &Value, path: &str) {
    match released.as_object() {
        Some(table) => table
            .iter()
            .for_each(|(key, value)| assert_holds_all_of(&now[key], value, &format!("{path}.{key}"))),
        None => assert_eq!(now, released, "{path}"),
    }
}

/// Each file's name, its text, and what the release gave for it.
fn files(version: u8) -> Vec<(String, String, Value)> {
    let folder = repository().join(format!("testing/released/version-{version}/files"));
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let released = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        (path.display().to_string(), fs::read_to_string(path).unwrap(), released)
    };
    paths.filter(|path| path.extension().unwrap() == "toml").map(read).collect()
}

#[test]
fn released_files_keep_their_numbers_and_their_warnings() {
    for (version, engines) in [(1, &TARGETS[..7]), (2, &TARGETS[..8])] {
        let files = files(version);
        for (name, toml, released) in &files {
            assert_holds_all_of(&json(toml), &released["output"], name);
            let mut warnings: Vec<String> = serde_json::from_value(released["warnings"].clone()).unwrap();
            // Version 1 accused layers that a run-time `always` group may serve.
            if released["output"]["groups"].get("loose_always").is_some() {
                warnings.retain(|warning| !warning.ends_with("inert-layer"));
            }
            // Both accused a layer that is said to ignore everything.
            let is_dropped = |warning: &String| warning.ends_with("inert-layer") && toml.contains("\"*\"");
            let mut now = all_found(toml);
            // These were notes then.
            now.retain(|warning| {
                warnings.contains(warning) || !RAISED.iter().any(|it| warning.ends_with(it))
            });
            warnings.retain(|warning| now.contains(warning) || !is_dropped(warning));
            assert_eq!(now, warnings, "{name}");
        }
        for engine in engines {
            let count =
                files.iter().filter(|(.., released)| released["output"]["engine"] == engine.name).count();
            assert!(count >= 4, "{}", engine.name);
        }
    }
}

#[test]
fn the_version_line_changes_no_output_and_no_diagnostic() {
    for (name, toml, released) in [files(1), files(2)].concat() {
        let body = toml.replace("version = 1\n", "").replace("version = 2\n", "");
        let results = ["# no version", "version = 1", "version = 2"].map(|line| {
            let toml = format!("{line}\n{body}");
            let outcome = compile(&Source::new("layers.toml", &toml));
            (json(&toml), outcome.compiled().unwrap().to_rust(), said(&toml))
        });
        assert_holds_all_of(&results[0].0, &released["output"], &name);
        assert!(results[0] == results[1] && results[1] == results[2], "{name}");
    }
}
