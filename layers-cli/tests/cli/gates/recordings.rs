use std::fs;

use fastrand::Rng;
use layers_testkit::{bits, box2d_rule, corpus};
use serde_json::{Value, json};

use super::Tally;
use crate::Folder;

const DIFF: &str = "diff old.log new.log --fail-on behaviour";

/// The model of Box2D 2: 0 for no collision, 1 for an overlap, 2 for a collision.
fn verdict(a: &Value, b: &Value) -> u8 {
    let numbers = |it: &Value| (bits(&it["category"]), bits(&it["mask"]), it["group"].as_i64().unwrap_or(0));
    let either = |key: &str, value: Value| a[key] == value || b[key] == value;
    if !box2d_rule(numbers(a), numbers(b))
        || !either("body", json!("dynamic"))
        || either("enabled", json!(false))
    {
        0
    } else if either("sensor", json!(true)) {
        1
    } else {
        2
    }
}

/// What one line meets: every line, itself included.
fn partners(lines: &[Value], position: usize) -> Vec<u8> {
    lines.iter().map(|other| verdict(&lines[position], other)).collect()
}

/// It has objects with several variants, numbered labels, no labels, and shared categories.
fn untidy_recording(rng: &mut Rng) -> Vec<Value> {
    let labels = [Some("Hero"), Some("Wall"), Some("Door 1"), Some("Door 2"), Some("Bat"), None, None, None];
    let mut lines: Vec<Value> = Vec::new();
    for (position, label) in labels.into_iter().enumerate() {
        let mut line = json!({
            "engine": "box2d-2", "what": "shape", "shape": "circle", "enabled": true, "label": label,
            "category": format!("{:#x}", 1 << rng.u32(0..5)), "mask": format!("{:#x}", rng.u32(0..32) | rng.u32(0..32)),
            "group": 0, "sensor": rng.u8(0..6) == 0, "body": if rng.u8(0..4) == 0 { "static" } else { "dynamic" },
        });
        if label == Some("Door 2") {
            line = lines.last().unwrap().clone();
            line["label"] = json!(label);
        }
        line["at"] = json!([format!("{}.lua:{}", ["level", "main"][rng.usize(0..2)], position * 10 + 1)]);
        lines.push(line.clone());
        if label != Some("Door 1") && rng.u8(0..3) == 0 {
            line["mask"] = json!(format!("{:#x}", bits(&line["mask"]) ^ rng.u64(1..32)));
            lines.push(line);
        }
    }
    lines
}

fn change_one_thing(line: &mut Value, has_box2d_groups: bool, rng: &mut Rng) {
    match rng.u8(0..8) {
        0 => line["category"] = json!(format!("{:#x}", 1 << rng.u32(0..6))),
        1 => line["sensor"] = json!(line["sensor"] != true),
        2 => line["body"] = json!(if line["body"] == "dynamic" { "static" } else { "dynamic" }),
        3 if has_box2d_groups => line["group"] = json!([-1, 1][rng.usize(0..2)]),
        _ => line["mask"] = json!(format!("{:#x}", bits(&line["mask"]) ^ 1 << rng.u32(0..7))),
    }
}

fn text(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("[game] frame\nlayers-seen {line}\n")).collect()
}

/// The same game after an edit that moves its code, played in another order.
fn moved(lines: &[Value], rng: &mut Rng) -> String {
    let mut lines = lines.to_vec();
    rng.shuffle(&mut lines);
    for frame in lines.iter_mut().filter_map(|line| line.get_mut("at")?.as_array_mut()).flatten() {
        let (file, line) = frame.as_str().unwrap().split_once(':').unwrap();
        let line: usize = line.split(':').next().unwrap().parse().unwrap();
        *frame = json!(format!("{file}:{}", line + 7));
    }
    text(&lines)
}

/// `is_exact` says that the model knows the engine, so that a change with no effect must pass.
fn try_one_change(old: &[Value], is_exact: bool, rng: &mut Rng, tally: &mut Tally) {
    let position = rng.usize(..old.len());
    let mut new = old.to_vec();
    change_one_thing(&mut new[position], is_exact, rng);
    // A variant that does the same as another variant of its object may go, and nothing is lost.
    let is_the_same_object =
        |other: usize| ["label", "at"].iter().all(|key| old[other][key] == old[position][key]);
    let has_a_twin = (0..old.len()).any(|other| {
        other != position && is_the_same_object(other) && partners(old, other) == partners(old, position)
    });
    let has_changed = partners(old, position) != partners(&new, position);
    // An object with no label is known by its category, so with another category it cannot be compared.
    let is_still_known =
        !old[position]["label"].is_null() || old[position]["category"] == new[position]["category"];
    if (has_changed && !has_a_twin) || (!has_changed && is_exact && is_still_known) {
        let folder = Folder::new();
        folder.write("old.log", text(old)).write("new.log", moved(&new, rng));
        tally.expect(has_changed, &folder.run(DIFF), &format!("{}\nbecame\n{}", text(old), new[position]));
    }
}

fn try_moved_lines(lines: &[Value], rng: &mut Rng, tally: &mut Tally) {
    let folder = Folder::new();
    folder.write("old.log", text(lines)).write("new.log", moved(lines, rng));
    tally.expect(false, &folder.run("diff old.log new.log --fail-on numbers"), &text(lines));
}

#[test]
fn diff_fails_exactly_if_a_pair_changed() {
    let mut tally = Tally::default();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let old = untidy_recording(rng);
        try_one_change(&old, true, rng, &mut tally);
        if seed % 10 == 0 {
            try_moved_lines(&old, rng, &mut tally);
        }
    }
    tally.assert_saw_both(80);
}

#[test]
#[ignore = "needs the corpus that LAYERS_CORPUS names"]
fn diff_fails_on_changes_to_real_recordings() {
    let (mut tally, rng) = (Tally::default(), &mut Rng::with_seed(0));
    for path in corpus::entries("recordings") {
        let log = fs::read_to_string(path).unwrap();
        let entries = log.lines().filter_map(|line| line.split_once("layers-seen "));
        let lines = entries.map(|(_, json)| serde_json::from_str::<Value>(json).unwrap());
        let shapes: Vec<Value> = lines.filter(|line| line["what"] == "shape").collect();
        try_moved_lines(&shapes, rng, &mut tally);
        (0..100).for_each(|_| try_one_change(&shapes, false, rng, &mut tally));
    }
    println!("{} changes failed the gate", tally.failed);
    assert!(tally.failed > 100 && tally.passed > 0);
}

#[test]
fn expect_passes_only_if_every_variant_and_numbered_sibling_has_the_verdict() {
    let mut tally = Tally::default();
    for seed in 0..80 {
        let lines = untidy_recording(&mut Rng::with_seed(seed));
        let called = |name| {
            lines.iter().filter(move |line| line["label"].as_str().is_some_and(|it| it.starts_with(name)))
        };
        let all_collide = called("Hero").all(|hero| called("Door").all(|door| verdict(hero, door) == 2));
        let ran =
            Folder::new().write("game.log", text(&lines)).run("explain Hero Door game.log --expect collide");
        tally.expect(!all_collide, &ran, &text(&lines));
    }
    tally.assert_saw_both(10);
}

#[test]
fn against_fails_exactly_if_the_recorded_pairs_are_not_those_of_the_file() {
    let mut tally = Tally::default();
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let pairs: Vec<[usize; 2]> =
            (0..5).flat_map(|a| (a..5).map(move |b| [a, b])).filter(|_| rng.bool()).collect();
        let is_declared = |a: usize, b: usize| pairs.contains(&[a.min(b), a.max(b)]);
        let mut masks: Vec<u64> =
            (0..5).map(|a| (0..5).filter(|&b| is_declared(a, b)).map(|b| 1 << b).sum()).collect();
        let mut file =
            "default_layer = false\nlayers = ['l0', 'l1', 'l2', 'l3', 'l4']\n[pairs.collide]\n".to_owned();
        for a in 0..5 {
            let partners: Vec<String> =
                pairs.iter().filter(|pair| pair[0] == a).map(|pair| format!("l{}", pair[1])).collect();
            file += &format!("l{a} = {partners:?}\n");
        }
        let [a, b] = [rng.usize(0..5), rng.usize(0..5)];
        match rng.u8(0..4) {
            // Both masks accept too much. Each alone would be harmless.
            0 => [masks[a], masks[b]] = [masks[a] | 1 << b, masks[b] | 1 << a],
            1 => masks[a] = 0xFFFF,
            _ => masks[a] ^= 1 << b,
        }
        let line = |layer: usize| {
            json!({
                "engine": "box2d-2", "what": "shape", "shape": "circle", "enabled": true, "body": "dynamic",
                "category": format!("{:#x}", 1 << layer), "mask": format!("{:#x}", masks[layer]), "at": [format!("main.lua:{layer}")],
            })
        };
        let lines: Vec<Value> = (0..5).map(line).collect();
        let differs =
            (0..5).any(|a| (0..5).any(|b| (verdict(&lines[a], &lines[b]) == 2) != is_declared(a, b)));
        let folder = Folder::with(&file);
        let ran = folder
            .write("game.log", moved(&lines, rng))
            .run("audit game.log --against layers.toml --deny-warnings");
        tally.expect(differs, &ran, &(file + &text(&lines)));
    }
    tally.assert_saw_both(25);
}

#[test]
fn no_gate_passes_a_recording_that_lost_lines() {
    let good = crate::explain_game::circle("Hero", 2, 2, json!({}));
    for loss in ["layers-seen {\"engine\":\"box\n", "layers-seen {\"lost\":\"Raise MAX_LINES.\"}\n"] {
        let folder = Folder::new();
        folder.write("old.log", &good).write("new.log", good.clone() + loss);
        for gate in [
            "diff old.log new.log --fail-on moved --allow-unseen",
            "audit new.log --deny-warnings",
            "explain Hero Hero new.log --expect collide",
        ] {
            assert_eq!(folder.run(gate).status, 1, "{gate}");
            folder.run(&gate.replace("new.log", "old.log")).ok();
        }
    }
}

#[test]
fn a_place_that_takes_the_filter_of_another_variant_never_passes() {
    let line = |label: &str, category: &str, mask: &str, at: &str| json!({ "engine": "box2d-2", "what": "shape", "body": "dynamic", "label": label, "category": category, "mask": mask, "at": [at] });
    let with_bridge = |category| {
        let world =
            [("0x2", "a:1"), ("0x4", "a:2"), (category, "a:3")].map(|(it, at)| line("World", it, "0x1", at));
        text(&[&world[..], &[line("Tank", "0x1", "0x2", "b:1")]].concat())
    };
    let folder = Folder::new();
    folder.write("old.log", with_bridge("0x8")).write("new.log", with_bridge("0x2"));
    let ran = folder.run(DIFF);
    assert!(ran.stdout.contains("made at fewer places"), "{}", ran.stdout);
    Tally::default().expect(true, &ran, "the bridge now stops the tank");
}
