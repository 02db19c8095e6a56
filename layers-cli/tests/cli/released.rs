//! Recordings that a release's probes printed, with the objects that the release read from them.

use std::fs;

use layers_testkit::repository;
use serde_json::Value;

use crate::Folder;

#[test]
fn released_recordings_open_whole() {
    let entries = fs::read_dir(repository().join("testing/released/recordings")).unwrap();
    let logs: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "log")
        .collect();
    assert_eq!(logs.len(), 16);
    for log in logs {
        let folder = Folder::new();
        folder.write("game.log", fs::read(&log).unwrap());
        let released: Vec<Value> =
            serde_json::from_slice(&fs::read(log.with_extension("json")).unwrap()).unwrap();
        let audit = folder.run("audit game.log --format json").json();
        let seen = audit["seen"].as_array().unwrap();
        assert_eq!(seen.len(), released.len(), "{log:?}");
        for (now, then) in seen.iter().zip(&released) {
            // Later releases may add keys.
            for (key, value) in then.as_object().unwrap() {
                assert_eq!(&now[key], value, "{key} in {log:?}");
            }
        }
        folder.run("import recording game.log").ok();
    }
}

#[test]
fn released_baselines_accept_what_they_accepted() {
    let released = repository().join("testing/released/baselines");
    for (baseline, sources) in [
        ("recording.json", "game.log"),
        ("against.json", "game.log --against layers.toml"),
        ("godot.json", "godot"),
    ] {
        let audit = |more: &str| {
            let line = format!("audit {sources} --deny-warnings --format json{more}");
            let output =
                Folder::new().command(&line.split(' ').collect::<Vec<_>>()).current_dir(&released).output();
            let findings =
                serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()["findings"].take();
            findings.as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
        };
        // A code that the release did not have is rightly new.
        let text = fs::read_to_string(released.join(baseline)).unwrap();
        let known = |codes: Vec<String>| codes.iter().filter(|code| text.contains(*code)).count();
        assert!(known(audit("")) >= 2, "{baseline}");
        assert_eq!(known(audit(&format!(" --baseline {baseline}"))), 0, "{baseline}");
    }
}
