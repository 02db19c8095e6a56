//! Files that a release accepted, with what that release gave for them.

use std::fs;

use layers_testkit::{TARGETS, repository};
use serde_json::Value;

use crate::{found, json};

/// Later releases may add keys.
fn assert_holds_all_of(now: &Value, released: &Value, path: &str) {
    match released.as_object() {
        Some(table) => table
            .iter()
            .for_each(|(key, value)| assert_holds_all_of(&now[key], value, &format!("{path}.{key}"))),
        None => assert_eq!(now, released, "{path}"),
    }
}

#[test]
fn version_1_files_keep_their_numbers_and_their_warnings() {
    let mut engines = Vec::new();
    for entry in fs::read_dir(repository().join("testing/released/version-1/files")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "toml" {
            continue;
        }
        let released: Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let (toml, name) = (fs::read(&path).unwrap(), path.display().to_string());
        assert_holds_all_of(&json(&toml), &released["output"], &name);
        let mut warnings: Vec<String> = serde_json::from_value(released["warnings"].clone()).unwrap();
        // That release accused layers that a run-time `always` group may serve.
        if released["output"]["groups"].get("loose_always").is_some() {
            warnings.retain(|warning| !warning.ends_with("inert-layer"));
        }
        assert_eq!(found(&toml), warnings, "{name}");
        // The same text means the same in version 2.
        let text = String::from_utf8(toml).unwrap().replace("version = 1\n", "");
        assert_holds_all_of(&json(format!("version = 2\n{text}")), &released["output"], &name);
        engines.push(released["output"]["engine"].clone());
    }
    for target in &TARGETS[..7] {
        assert!(engines.iter().filter(|engine| *engine == target.name).count() >= 4, "{}", target.name);
    }
}
