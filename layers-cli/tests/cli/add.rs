//! `layers add`.

use layers_testkit::{bits, known};
use serde_json::Value;

use crate::{Folder, random_cases};

#[test]
fn a_name_that_exists_or_a_layer_past_the_room_is_refused() {
    let full = known::loners(16, "").toml;
    let folder = Folder::with(&full);
    folder.run("add Layer-3").fails(1, &["layer_3"]);
    folder.run("add one_more").fails(1, &["17"]);
    folder.run("add one_more --like layer_3").fails(1, &["17"]);
    folder.run("add one_more --like layer_99").fails(1, &["layer_99"]);
    assert_eq!(folder.read("layers.toml"), full);

    let packed = Folder::with(&known::teams(8, "pack = true").toml);
    packed.run("add one_more").ok();
    assert!(packed.run("build").json()["layers"]["one_more"].is_object());
}

#[test]
fn a_copy_is_named_wherever_the_original_is() {
    let folder = Folder::with(
        "default_layer = 'wall'\nteams = 2\n[layers]\nwall = {}\nbat = { bit = 1, sensor = 'mixed', per_team = false, doc = 'Flies' }\n\
         unit.per_team = true\n[sets]\nmonsters = ['bat']\n[pairs.collide]\nwall = ['@monsters', 'unit']\nbat = ['bat', 'unit'] # why\n\
         [pairs.ignore]\nteam1_unit = 'bat'\n[states.hiding]\nlayer = 'unit'\nignores = 'wall'\n[queries.aim]\nhits = 'bat'\n",
    );
    folder.run("add owl --like bat").ok();
    folder.run("add tank --like unit").ok();
    insta::assert_snapshot!(folder.read("layers.toml"));
}

/// In the numbers, every mask has the bit of the copy exactly if it has the bit of the original.
#[test]
fn a_copy_is_treated_like_the_original_and_no_category_moves() {
    let mut copied = 0;
    for (seed, case) in random_cases(100).enumerate().filter(|(seed, _)| seed % 5 != 4) {
        let folder = Folder::with(&case.toml);
        let before = folder.run("build").json();
        let layers = before["layers"].as_object().unwrap();
        let (original, entry) = layers.iter().nth(seed % layers.len()).unwrap();
        if !entry["team"].is_null() {
            continue;
        }
        let ran = folder.run_args(&["add", "the_copy", "--like", original]);
        if ran.stderr.contains("this would give the file a new error") && ran.stderr.contains("bits") {
            continue;
        }
        assert_eq!(ran.status, 0, "{original}\n{}\n{}", case.toml, ran.stderr);
        let after = folder.run("build").json();
        let category = |output: &Value, name: &str| bits(&output["layers"][name]["categoryBits"]);
        assert!(layers.keys().all(|name| category(&before, name) == category(&after, name)));
        for entry in
            ["layers", "states", "queries"].iter().flat_map(|key| after[key].as_object().unwrap().values())
        {
            let accepts = |name| bits(&entry["maskBits"]) & category(&after, name) != 0;
            assert_eq!(accepts(original), accepts("the_copy"), "{}", folder.read("layers.toml"));
        }
        copied += 1;
    }
    assert!(copied > 40, "{copied}");
}
