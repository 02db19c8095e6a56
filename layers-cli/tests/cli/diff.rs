use std::collections::BTreeSet;

use layers_testkit::{Target, bits, random};
use serde_json::Value;

use crate::{Folder, PLATFORMER};

fn edited(from: &str, to: &str) -> Folder {
    assert!(PLATFORMER.contains(from));
    Folder::with(&PLATFORMER.replace(from, to))
}

#[test]
fn each_format_has_a_snapshot() {
    let new = PLATFORMER
        .replace("\ncoin = {}", "\ngem = {}")
        .replace("\"coin\"", "\"gem\"")
        .replace("shot = [\"terrain\", \"enemy\", \"crate\"]", "shot = [\"terrain\", \"enemy\", \"limb\"]")
        .replace("hits = \"ladder\"", "hits = [\"ladder\", \"crate\"]")
        .replace("instances = 200", "instances = 100");
    for format in ["human", "markdown", "json"] {
        insta::assert_snapshot!(
            format,
            Folder::with(&new).pipe(PLATFORMER, &format!("diff - layers.toml --format {format}")).ok()
        );
    }
}

#[test]
fn fail_on_tells_behaviour_from_numbers() {
    for (from, to, statuses) in [
        ("Solid level", "Hard level", [0, 0]),
        ("[sets]", "[sets]\nextra = \"coin\"", [0, 0]),
        ("coin = {", "coin = { bit = 12 }\n# {", [0, 1]),
        ("default_layer = \"terrain\"", "default_layer = \"platform\"", [1, 1]),
        ("[sets]", "[pairs.overlap]\ncoin = \"crate\"\n[sets]", [1, 1]),
        ("instances = 64", "instances = 65", [0, 1]),
        ("enemy = [\"crate\"]", "", [1, 1]),
        ("hits = \"ladder\"", "hits = \"*\"", [1, 1]),
        ("[groups.shooter]", "[groups.gunner]", [1, 1]),
        ("\"never\"\ninstances = 64", "\"always\"\ninstances = 64", [1, 1]),
    ] {
        let status =
            |kind| edited(from, to).pipe(PLATFORMER, &format!("diff - layers.toml --fail-on {kind}")).status;
        assert_eq!(["behaviour", "numbers"].map(status), statuses, "{to}");
    }
}

#[test]
fn a_state_that_a_query_starts_to_hit_is_behaviour() {
    let file = |layer| {
        format!(
            "layers = [\"a\", \"b\"]\nstates.s = {{ layer = \"{layer}\", only = [] }}\nqueries.q.hits = \"b\""
        )
    };
    let ran = Folder::with(&file("b")).pipe(&file("a"), "diff - layers.toml --fail-on behaviour");
    assert!(ran.status == 1 && ran.stdout.contains("query q, states: now with s"), "{}", ran.stdout);
}

#[test]
fn a_rename_does_not_hide_a_pair_that_changed_with_it() {
    let renamed =
        PLATFORMER.replace("crate", "barrel").replace("spikes", "thorns").replace("enemy = [\"barrel\"]", "");
    let diff = Folder::with(&renamed).pipe(PLATFORMER, "diff - layers.toml --format json").json();
    let mut renames: Vec<String> =
        diff["renamed"].as_array().unwrap().iter().map(|it| format!("{} {}", it["old"], it["new"])).collect();
    renames.sort();
    assert_eq!(renames, ["\"crate\" \"barrel\"", "\"spikes\" \"thorns\""]);
    assert_eq!(
        (&diff["stopped"], &diff["changed"]),
        (&serde_json::json!([["enemy", "barrel"]]), &serde_json::json!([]))
    );

    let file = |name: &str, partner: &str| {
        format!("layers = [\"a\", \"b\", \"{name}\"]\npairs.collide.{name} = \"{partner}\"")
    };
    let unrelated = Folder::with(&file("lava", "b")).pipe(&file("coin", "a"), "diff - layers.toml").ok();
    assert!(unrelated.contains("+ layer lava") && !unrelated.contains("Renamed"), "{unrelated}");
}

#[test]
fn another_layer_on_bit_0_is_said() {
    let file = |layers: &str| format!("layers = {layers}\npairs.collide.terrain = 'platform'");
    let said = Folder::with(&file("['platform', 'terrain']"))
        .pipe(&file("['terrain', 'platform']"), "diff - layers.toml")
        .ok();
    assert!(
        said.contains("a shape with no filter now meets terrain, and no longer meets platform"),
        "{said}"
    );
    assert!(
        said.contains(
            "bit 0, which is the category of a shape with no filter, moves from terrain to platform"
        ),
        "{said}"
    );
}

#[test]
fn a_broken_side_is_reported() {
    edited("[sets]", "[sets").pipe(PLATFORMER, "diff - layers.toml").fails(1, &["layers.toml:"]);
    Folder::new().run("diff - -").fails(2, &["only one"]);
}

#[test]
fn agrees_with_the_emitted_numbers() {
    for seed in 0..25 {
        let case = |seed| {
            if seed % 6 == 0 {
                random::packed(seed, Target::BOX2D, 16)
            } else {
                random::rules(seed, Target::BOX2D)
            }
        };
        let (old, new, folder) = (case(seed), case(seed + 1), Folder::new());
        folder.write("old", &old.toml).write("new", &new.toml);
        let diff = folder.run("diff old new --format json").json();
        let [old_numbers, new_numbers] = [(&old, "build old"), (&new, "build new")]
            .map(|(case, line)| case.numbers(&folder.run(line).json()));
        let common = || {
            let renames = diff["renamed"].as_array().unwrap();
            let was = |f: usize| {
                renames
                    .iter()
                    .find(|it| it["new"] == new.names[f])
                    .map_or(new.names[f].as_str(), |it| it["old"].as_str().unwrap())
            };
            (0..new.names.len())
                .filter_map(|f| Some((old.names.iter().position(|name| name == was(f))?, f)))
                .collect::<Vec<_>>()
                .into_iter()
        };

        let mut expected = BTreeSet::new();
        for (old_f, f) in common() {
            for (old_g, g) in common().filter(|&(_, g)| g >= f) {
                let [before, after] =
                    [(old_numbers[old_f], old_numbers[old_g]), (new_numbers[f], new_numbers[g])]
                        .map(|(a, b)| layers_testkit::box2d_rule(a, b));
                expected.extend((before != after).then(|| {
                    format!("{} {} {}", if after { "started" } else { "stopped" }, new.names[f], new.names[g])
                }));
            }
            let (before, after) = (old_numbers[old_f], new_numbers[f]);
            for (field, before, after) in
                [("categoryBits", before.0, after.0), ("maskBits", before.1, after.1)]
            {
                expected
                    .extend((before != after).then(|| format!("{} {field} {before} {after}", new.names[f])));
            }
        }
        expected.extend(
            new.names.iter().filter(|name| !old.names.contains(name)).map(|name| format!("added {name}")),
        );
        expected.extend(
            old.names.iter().filter(|name| !new.names.contains(name)).map(|name| format!("removed {name}")),
        );

        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let filters = |key: &str| {
            diff[key]
                .as_array()
                .unwrap()
                .iter()
                .filter(|item| item["kind"] == "layer" || item["kind"] == "state")
        };
        let mut found = BTreeSet::new();
        for key in ["started", "stopped"] {
            found.extend(
                diff[key]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|pair| format!("{key} {} {}", text(&pair[0]), text(&pair[1]))),
            );
        }
        for key in ["added", "removed"] {
            found.extend(filters(key).map(|item| format!("{key} {}", text(&item["name"]))));
        }
        let moved = filters("numbers").filter(|change| change["field"] != "groupIndex");
        found.extend(moved.map(|change| {
            format!(
                "{} {} {} {}",
                text(&change["name"]),
                text(&change["field"]),
                bits(&change["old"]),
                bits(&change["new"])
            )
        }));
        assert_eq!(found, expected);
    }
}
