//! The advice of `explain` gives the pair the verdict that it promises, and changes no pair that it does not name.

use fastrand::Rng;
use layers_testkit::{Numbers, box2d_rule};
use serde_json::json;

use crate::Folder;
use crate::explain_game::circle;

const NAMES: [&str; 5] = ["Ship", "Drone", "Shot", "Rock", "Net"];

fn named_in(text: &str) -> Vec<usize> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter_map(|word| NAMES.iter().position(|name| *name == word)).collect()
}

fn value_in(text: &str) -> u64 {
    let digits = text.split_once("(value 0x").unwrap().1.split(')').next().unwrap();
    u64::from_str_radix(digits, 16).unwrap()
}

/// Does what one sentence says, as a reader would. `bit` is what "that bit" means.
fn follow(sentence: &str, game: &mut [Numbers], bit: &mut u64) {
    for step in sentence.split("; ").flat_map(|step| step.split(", and ")) {
        if let Some((mover, category)) = step.split_once("a category of its own") {
            *bit = value_in(category);
            game[named_in(mover)[0]].0 = *bit;
        } else if let Some((bits, owners)) = step.split_once(" to the mask") {
            let bits = if bits.ends_with("that bit") { *bit } else { value_in(bits) };
            named_in(owners).into_iter().for_each(|owner| game[owner].1 |= bits);
        } else if let Some((bits, owners)) = step.split_once(" from the mask") {
            let bits = if bits.ends_with("that bit") { *bit } else { value_in(bits) };
            named_in(owners).into_iter().for_each(|owner| game[owner].1 &= !bits);
        }
    }
}

fn changed_pairs(before: &[Numbers], after: &[Numbers]) -> Vec<[usize; 2]> {
    let all = (0..NAMES.len()).flat_map(|a| (a..NAMES.len()).map(move |b| [a, b]));
    all.filter(|&[a, b]| box2d_rule(before[a], before[b]) != box2d_rule(after[a], after[b])).collect()
}

#[test]
fn following_a_help_line_changes_only_the_pairs_that_it_names() {
    let mut plans = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let game =
            NAMES.map(|_| (1 << rng.u32(0..3), [0xFFFF, rng.u64(0..8), rng.u64(0..8)][rng.usize(0..3)], 0));
        let log: String =
            NAMES.iter().zip(game).map(|(name, it)| circle(name, it.0, it.1, json!({}))).collect();
        let mut asked = [rng.usize(0..5), rng.usize(0..5)];
        let answer = Folder::new()
            .pipe(&log, &format!("explain {} {} - --format json", NAMES[asked[0]], NAMES[asked[1]]))
            .json();
        let help = answer["pairs"][0]["checks"][2]["help"].as_str().unwrap();
        asked.sort_unstable();

        let (simple, plan) =
            help.split_once(" To change only this pair").map_or((help, None), |(a, b)| (a, Some(b)));
        let simple = simple.split(" Removing ").next().unwrap();
        let (simple, effects) = simple.split_once("That would also").unwrap_or((simple, ""));
        for (advice, effects) in [(simple, effects)].into_iter().chain(plan.map(|plan| (plan, ""))) {
            let (mut after, mut bit) = (game, 0);
            advice.split(". ").for_each(|sentence| follow(sentence, &mut after, &mut bit));
            let mut promised: Vec<[usize; 2]> = named_in(effects)
                .chunks(2)
                .map(|it| [it[0].min(it[1]), it[0].max(it[1])])
                .chain([asked])
                .collect();
            promised.sort_unstable();
            assert_eq!(changed_pairs(&game, &after), promised, "seed {seed}: {help}\n{game:x?}");
            plans += usize::from(bit != 0);
        }
    }
    assert!(plans > 40, "{plans}");
}

#[test]
fn one_name_means_labels_siblings_and_constants_and_variants_are_told_apart() {
    let made = |label, category, mask, more: serde_json::Value| {
        let mut keys = json!({ "at": [format!("src/{label}.ts:3").to_lowercase().replace(' ', "_")] });
        keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        circle(label, category, mask, keys)
    };
    let log = [
        made("Hero", 1, 6, json!({})),
        made("Enemy 2", 2, 1, json!({})),
        made("Ghost", 2, 0, json!({})),
        made("Ledge", 4, 1, json!({})),
        made("Ledge", 4, 1, json!({ "sensor": true })),
    ];
    let folder = Folder::new();
    folder
        .write("game.log", log.concat())
        .write("bits.h", "enum Category { HERO = 1, ENEMY = 2, LEDGE = 4 };");
    let said = folder.run("explain Hero ENEMY game.log --constants bits.h").ok();
    assert!(said.contains("and Enemy 2 (") && said.contains("and Ghost ("), "{said}");
    let said = folder.run("explain Hero Ledge game.log").ok();
    assert!(
        said.contains("ledge.ts:3; seen first, solid)") && said.contains("ledge.ts:3; seen later, a sensor)"),
        "{said}"
    );
    assert!(folder.run("explain Hero src/ghost game.log").ok().starts_with("no collision: Hero"));
}

#[test]
fn a_controller_is_answered_for_and_the_next_steps_are_given_with_events_off() {
    let collider = |label: &str, category, body: &str| {
        let keys = json!({ "label": label, "body": body, "shape": "ball", "enabled": true, "events": false, "active_types": 15 });
        crate::audit::seen("rapier", category, 7, keys)
    };
    let cast =
        crate::audit::seen("rapier", 2, 1, json!({ "what": "query", "shape": "controller", "skips": [] }));
    let log = [
        collider("Wall", 1, "static"),
        collider("Hero", 2, "kinematic"),
        collider("Ball", 4, "dynamic"),
        cast,
    ]
    .concat();
    let folder = Folder::new();
    folder.write("game.log", log);
    assert!(folder.run("explain Hero Wall game.log").ok().starts_with("hit: "));
    assert_eq!(folder.run("explain Hero Wall game.log --expect none").status, 1);
    let said = folder.run("explain Ball Wall game.log").ok();
    let order = ["events are off", "ccd_enabled(true)", "movement", "handler", "To keep the two apart"]
        .map(|words| said.find(words).expect(&said));
    assert!(order.is_sorted() && said.lines().count() <= 24, "{said}");
}
