//! `layers import recording`, and what tables share with it: sensors, queries, sets and states.

use layers_testkit::{Numbers, Rng, TARGETS, bits, box2d_rule};
use serde_json::{Value, json};

use crate::Folder;
use crate::audit::seen;

/// What the import said, and its file compiled.
fn imported(source: &str, command: &str) -> (String, Value) {
    let folder = Folder::new();
    let ran = folder.pipe(source, &format!("import {command} - -o layers.toml"));
    assert_eq!(ran.status, 0, "{}\n{source}", ran.stderr);
    assert_eq!(folder.run("check").ok().lines().count(), 1, "{}", folder.read("layers.toml"));
    (ran.stderr, folder.run("build").json())
}

fn numbers(entry: &Value) -> Numbers {
    (bits(&entry["categoryBits"]), bits(&entry["maskBits"]), entry["groupIndex"].as_i64().unwrap_or(0))
}

#[test]
fn random_recordings_keep_their_pairs_sensors_and_queries() {
    for seed in 0..160 {
        let (mut rng, target) = (Rng::with_seed(seed), TARGETS[seed as usize % TARGETS.len()]);
        let mask =
            |rng: &mut Rng| [target.unfiltered.1, 0, rng.u64(..64), 0xFFFF & !rng.u64(..64)][rng.usize(..4)];
        let mut log = String::new();
        for _ in 0..rng.usize(1..12) {
            let category =
                [1 << rng.u8(..6), 1 << rng.u8(..6), rng.u64(..64), target.unfiltered.0][rng.usize(..4)];
            let more = json!({ "label": format!("kind{}", rng.alphabetic()), "sensor": rng.u8(..4) == 0 });
            let more = if rng.bool() { more } else { json!({ "label": format!("c{category}x") }) };
            log += &seen(target.name, category, mask(&mut rng), more);
        }
        (0..rng.usize(..3)).for_each(|_| {
            log += &seen(target.name, rng.u64(1..64), mask(&mut rng), json!({ "what": "query" }))
        });
        let (audit, (said, output)) =
            (Folder::new().pipe(&log, "audit - --format json").json(), imported(&log, "recording"));
        let entry = |kind: &Value| {
            let (name, usual) =
                (kind["name"].as_str().unwrap(), format!("{}_usual", kind["name"].as_str().unwrap()));
            let tables = [
                &output["states"][&usual],
                &output["layers"][name],
                &output["states"][name],
                &output["queries"][name],
            ];
            tables.into_iter().find(|entry| !entry.is_null()).unwrap().clone()
        };
        let before = |kind: &Value| (bits(&kind["category"]), bits(&kind["mask"]), 0);
        let kinds = audit["seen"].as_array().unwrap();
        for (a, b) in
            kinds.iter().flat_map(|a| kinds.iter().filter(|b| b["what"] == "shape").map(move |b| (a, b)))
        {
            let is_one_way = a["what"] == "query" && !target.mutual_queries;
            let rule = |a: Numbers, b: Numbers| if is_one_way { a.1 & b.0 != 0 } else { box2d_rule(a, b) };
            assert_eq!(
                rule(numbers(&entry(a)), numbers(&entry(b))),
                rule(before(a), before(b)),
                "{a} {b}\n{log}{said}"
            );
            assert_eq!(entry(b)["sensor"] == true, b["sensor"]);
        }
    }
}

/// Each kind has a bit of its own and a list of partners, an open mask, or a mask like `~COIN`.
#[test]
fn a_shape_that_was_not_played_still_meets_the_recorded_shapes_as_it_did() {
    let mut checked = 0;
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let target = TARGETS[seed as usize % TARGETS.len()];
        let every_bit = u64::MAX >> (64 - target.bits);
        let mut positions: Vec<u32> = (0..12).collect();
        rng.shuffle(&mut positions);
        positions.truncate(rng.usize(3..10));
        let mut kinds = Vec::new();
        for position in &positions {
            let some = positions.iter().filter(|_| rng.u8(..3) == 0).fold(0, |all, other| all | 1 << other);
            kinds.push((1 << position, [some, some, every_bit, every_bit & !some][rng.usize(..4)], 0));
        }
        let (recorded, left_out) = kinds.split_at(rng.usize(1..kinds.len()));
        let name = |kind: &Numbers| format!("k{}x", kind.0.ilog2());
        let log: String = recorded
            .iter()
            .map(|kind| seen(target.name, kind.0, kind.1, json!({ "label": name(kind) })))
            .collect();
        let constants: String = kinds
            .iter()
            .map(|kind| format!("#define {}_BIT {}\n", name(kind).to_uppercase(), kind.0))
            .collect();

        let has_constants = rng.bool();
        let folder = Folder::new();
        let options = if has_constants { " --constants bits.h" } else { "" };
        let ran = folder
            .write("bits.h", &constants)
            .pipe(&log, &format!("import recording - -o layers.toml{options}"));
        assert!(
            ran.status == 0 && ran.stderr.contains("was not recorded will pass through"),
            "{}",
            ran.stderr
        );
        let output = folder.run("build").json();
        let layers = output["layers"].as_object().unwrap();
        let generated = |category| layers.values().map(numbers).find(|layer| layer.0 == category);
        for absent in left_out {
            let is_open = |mask: u64| mask >> 12 != 0;
            let is_named = recorded.iter().any(|kind| (kind.1 & absent.0 != 0) != is_open(kind.1));
            if !(has_constants || is_named) {
                continue;
            }
            let context = format!("seed {seed}, {absent:?}\n{log}{}", folder.read("layers.toml"));
            let kept = generated(absent.0).expect(&context);
            for before in recorded {
                let after = generated(before.0).expect(&context);
                assert_eq!(box2d_rule(*absent, after), box2d_rule(*absent, *before), "{context}");
                assert_eq!(box2d_rule(kept, after), before.1 & absent.0 != 0, "{context}");
                checked += 1;
            }
        }
    }
    assert!(checked > 400, "{checked}");
}

#[test]
fn a_new_layer_never_gets_a_bit_that_the_game_names() {
    let shape = |category, mask, more| seen("matter", category, mask, more);
    let log = [
        shape(1, 0xFFFF_FFFF, json!({ "label": "ground" })),
        shape(1, 0xFFFF_FFFF, json!({ "label": "note", "sensor": true })),
        shape(2, 0x25, json!({ "label": "hero" })),
    ];
    let folder = Folder::new();
    folder
        .write("game.log", log.concat())
        .write("bits.ts", "enum C { Ground = 1, Hero = 2, Claw = 4, Boss = 8 }");
    let ran = folder.run("import recording game.log --constants bits.ts");
    insta::assert_snapshot!(ran.stdout + "\n" + &ran.stderr);
}

#[test]
fn a_fixed_group_is_kept_beside_groups_that_have_its_index() {
    let shape =
        |category, label, group| seen("box2d-2", category, 0xFFFF, json!({ "label": label, "group": group }));
    let log =
        [shape(2, "enemy", -1), shape(4, "limb", -1), shape(4, "limb", -2), shape(4, "limb", -3)].concat();
    let (said, output) = imported(&log, "recording");
    let [enemy, limb] = ["enemy", "limb"].map(|name| numbers(&output["layers"][name]));
    assert!(!box2d_rule(enemy, enemy) && box2d_rule(enemy, limb) && box2d_rule(limb, limb));
    assert!(
        said.contains("one object of `limb` has that index too") && output["groups"]["each_limb"].is_object(),
        "{said}"
    );
}

#[test]
fn a_short_list_is_preferred_to_a_star_with_many_exceptions() {
    let others: String =
        (1..9).map(|bit| format!("other{bit},{},{}\n", 1 << bit, (1 << bit) | i32::from(bit < 3))).collect();
    let file =
        Folder::new().pipe(&format!("name,category,mask\nwall,1,ALL\n{others}"), "import filters -").ok();
    assert!(file.contains(r#"wall = ["wall", "other1", "other2"]"#) && !file.contains("ignore"), "{file}");
}

#[test]
fn forms_of_one_thing_keep_their_numbers_so_that_the_game_passes_as_it_is() {
    let shape = |category, mask, label: &str| seen("matter", category, mask, json!({ "label": label }));
    let feet = seen("matter", 8, 2, json!({ "label": "Hero", "sensor": true, "part": true }));
    let log = [
        shape(2, 12, "Wall"),
        shape(4, 2, "Bat"),
        shape(4, 8, "Bat"),
        shape(8, 2, "Hero"),
        shape(8, 6, "Hero"),
        feet,
    ]
    .concat();
    let folder = Folder::new();
    folder.write("game.log", log).run("import recording game.log -o layers.toml").ok();
    insta::assert_snapshot!(folder.read("layers.toml"));
    folder.run("audit game.log --against layers.toml --deny-warnings").ok();
}

#[test]
fn many_indexes_on_one_kind_become_a_run_time_group() {
    let each = |category, indexes: &[u64]| {
        indexes
            .iter()
            .map(|it| seen("chipmunk", category, 14, json!({ "group": it, "label": "Ship" })))
            .collect::<String>()
    };
    let (_, output) = imported(
        &[each(2, &[1 << 40, 1 << 41, 1 << 42, 0]), each(4, &[1 << 41]), each(8, &[7])].concat(),
        "recording",
    );
    assert_eq!(output["layers"].as_object().unwrap().len(), 3);
    assert_eq!(
        [&output["groups"]["each_ship"]["instances"], &output["groups"]["never_7"]["groupIndex"]],
        [1000, 7]
    );
}

#[test]
fn a_table_keeps_sensors_and_queries_and_makes_a_state_only_by_name() {
    let table = "name,category,mask,sensor,what\nwall,1,ALL\nhero,2,1\nzone,1,2,yes\nledge,1,2\ndead_hero,2,0\nsight,,3,,query\nTotal,7,5\n";
    let (said, output) = imported(table, "filters");
    assert_eq!(
        output["layers"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["wall", "hero", "zone", "ledge"]
    );
    assert_eq!(
        (&output["layers"]["zone"]["sensor"], &output["states"]["dead_hero"]["layer"]),
        (&true.into(), &"hero".into())
    );
    assert_eq!(output["queries"]["sight"]["maskBits"].as_u64().unwrap().count_ones(), 4);
    assert!(
        said.contains("row of totals")
            && said.contains("`zone` and `ledge`, because bit 0 (value 0x1) goes to `wall`"),
        "{said}"
    );
    for (from, to, saying) in [("yes", "maybe", "yes or no"), ("query", "querry", "Did you mean")] {
        Folder::new().pipe(&table.replace(from, to), "import filters -").fails(1, &[saying]);
    }
}

#[test]
fn narrowed_masks_are_told_of_where_queries_are_mutual() {
    let table = "name,category,mask,what\nground,16,ALL\nhero,2,16\n";
    for (engine, is_told) in [("rapier", true), ("avian", false)] {
        let (said, _) = imported(table, &format!("filters --engine {engine} --no-default-layer"));
        assert_eq!(
            said.contains("warning: the masks of `ground` now contain only the layers that they meet"),
            is_told,
            "{said}"
        );
    }
    let (_, output) =
        imported(&format!("{table}ray,4,16,query"), "filters --engine rapier --no-default-layer");
    assert!(box2d_rule(numbers(&output["queries"]["ray"]), numbers(&output["layers"]["ground"])));
}
