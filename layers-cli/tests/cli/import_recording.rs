//! `layers import recording`, and what tables share with it: sensors, queries, sets and states.

use layers_testkit::{Numbers, Rng, TARGETS, Target, bits, box2d_rule};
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

/// Shared categories, mixed sensors, shapes with no filter, and ids in group indexes.
fn untidy_shapes(rng: &mut Rng, target: Target) -> Vec<(Numbers, bool)> {
    let every_bit = u64::MAX >> (64 - target.bits);
    let mut shapes = Vec::new();
    for _ in 0..rng.usize(1..12) {
        let mask = [every_bit, 0, rng.u64(..64), rng.u64(..64), every_bit & !rng.u64(..64)][rng.usize(..5)];
        let (category, is_sensor) = (1 << rng.u8(..6), rng.u8(..4) == 0);
        let sign = if target.always_groups && rng.u8(..4) > 0 { -1 } else { 1 };
        match rng.u8(..8) {
            0 if target.unfiltered.0 != 0 => shapes.push((target.unfiltered, is_sensor)),
            1 if target.never_groups => shapes.push(((category, mask, sign * rng.i64(1..4)), is_sensor)),
            2 if target.never_groups => {
                shapes.extend((0..rng.i64(2..6)).map(|id| ((category, mask, sign * id), is_sensor)))
            }
            _ => shapes.push(((category, mask, 0), is_sensor)),
        }
    }
    shapes
}

#[test]
fn any_recording_keeps_its_categories_and_passes_the_audit_against_its_own_import() {
    for seed in 0..240 {
        let (rng, target) = (&mut Rng::with_seed(seed), TARGETS[seed as usize % TARGETS.len()]);
        let shapes = untidy_shapes(rng, target);
        let mut log = String::new();
        for &((category, mask, group), sensor) in &shapes {
            let label = rng.choice([None, Some("Hero"), Some("Bat 1"), Some("Bat 2"), Some("3")]).flatten();
            log += &seen(
                target.name,
                category,
                mask,
                json!({ "label": label, "sensor": sensor, "group": group }),
            );
        }
        let folder = Folder::new();
        let said = folder.write("game.log", &log).run("import recording game.log -o layers.toml").stderr;
        let context = format!(
            "seed {seed}\n{log}{said}{}",
            std::fs::read_to_string(folder.path("layers.toml")).unwrap_or_default()
        );
        let audit = folder.run("audit game.log --against layers.toml --deny-warnings --format short");
        assert_eq!(audit.status, 0, "{}{context}", audit.stdout);

        // Each shape has a filter with its own category, and those filters give the game's pairs.
        let output = folder.run("build --deny-warnings").json();
        let entries = ["layers", "states"].iter().flat_map(|key| output[key].as_object().unwrap().values());
        let generated: Vec<(Numbers, &Value)> = entries.map(|entry| (numbers(entry), entry)).collect();
        let filtered = || shapes.iter().filter(|(shape, _)| *shape != target.unfiltered);
        for &(shape, is_sensor) in filtered() {
            let fits = |(own, entry): &(Numbers, &Value)| {
                let group = |filter: Numbers| {
                    if own.2 == 0 {
                        0
                    } else {
                        filter.2.abs() * if target.always_groups { filter.2.signum() } else { -1 }
                    }
                };
                let meets = |filter: Numbers, other: Numbers| {
                    box2d_rule((filter.0, filter.1, group(filter)), (other.0, other.1, group(other)))
                };
                own.0 == shape.0
                    && (entry["mixedSensor"] == true || (entry["sensor"] == true) == is_sensor)
                    && filtered().all(|&(other, _)| meets(*own, other) == meets(shape, other))
            };
            assert!(generated.iter().any(fits), "{shape:?}\n{context}");
        }
    }
}

#[test]
fn a_category_that_cannot_be_kept_is_the_first_thing_that_is_said() {
    let shape = |category, label: &str| {
        seen("planck", category, 0x17, json!({ "label": label, "at": ["game.js:7"] }))
    };
    let (said, output) =
        imported(&[shape(1, "Wall"), shape(2, "Hero"), shape(6, "Boss")].concat(), "recording");
    let new = bits(&output["layers"]["boss"]["categoryBits"]);
    assert!(
        said.starts_with(&format!("warning: the category of `boss` changes from 0x6 to {new:#X}")),
        "{said}"
    );
    assert!(
        said.contains("will stop matching. See game.js:7") && !said.contains("No category changes"),
        "{said}"
    );
}

#[test]
fn a_layer_has_a_name_that_is_true_of_all_its_shapes_and_lists_stay_lists() {
    let shape = |category, label: &str| seen("chipmunk", category, 0x7, json!({ "label": label }));
    let ray = seen("chipmunk", 1, 0x6, json!({ "what": "query", "label": "aim" }));
    let log = [
        shape(1, "Battleship"),
        shape(1, "Torpedo"),
        shape(2, "Rock 1"),
        shape(2, "Rock 2"),
        shape(4, "Mine"),
    ]
    .concat();
    let file = Folder::new().pipe(&log, "import recording -").ok();
    assert!(
        file.contains("bit_0 = { bit = 0, doc = \"Seen on Battleship and Torpedo\" }\nrock = { bit = 1 }"),
        "{file}"
    );
    assert!(!file.contains('*'), "{file}");
    let file = Folder::new().pipe(&(log.replacen("\"0x7\"", "\"0x6\"", 2) + &ray), "import recording -").ok();
    assert!(
        file.contains("like_rock = [\"rock\", \"mine\"]") && file.contains("hits = \"@like_rock\""),
        "{file}"
    );
}

#[test]
fn one_car_gets_a_warning_that_two_cars_would_not_meet() {
    let car = |group: i32| seen("box2d-2", 2, 2, json!({ "label": "Car", "group": group }));
    let folder = Folder::new();
    let said = folder.pipe(&car(-1), "import recording - -o layers.toml").stderr;
    assert!(said.contains("now never collide") && !said.contains("none differs"), "{said}");
    assert!(folder.read("layers.toml").contains("# If each object should have its own index"));
}

#[test]
fn the_user_can_say_which_constants_are_the_categories() {
    let folder =
        Folder::with("default_layer = false\nlayers = ['ground', 'marble']\npairs.collide.ground = 'marble'");
    let log =
        [(1, 2), (2, 5), (4, 2), (6, 0)].map(|(category, mask)| seen("box2d-2", category, mask, json!({})));
    folder.write("game.log", log.concat());
    folder.write(
        "defs.h",
        "enum Thing { WALL = 1, BALL = 2, SHOT = 4 };\nenum Picture { HERO, TITLE, HELP };\n",
    );
    let import = |options: &str| folder.run(&format!("import recording game.log --constants {options}"));
    assert!(import("defs.h").stderr.contains("--categories Thing or --categories Picture"));
    assert!(import("defs.h --categories Thing").ok().contains("ball = { bit = 1 }"));
    assert!(import("defs.h --categories *LL").ok().contains("wall = { bit = 0 }"));
    assert!(import("layers.toml").ok().contains("marble = { bit = 1 }"));
    import("defs.h --categories Things").fails(2, &["matches no enum", "--categories Thing"]);
    assert!(folder.run("explain WALL BALL game.log --constants defs.h").ok().contains("wall (game.log:1)"));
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
        assert_eq!(ran.status, 0, "{}", ran.stderr);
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
fn what_was_not_played_is_marked_in_the_file() {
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
fn an_index_that_another_category_hands_out_is_a_run_time_group_too() {
    let shape =
        |category, label, group| seen("box2d-2", category, 0xFFFF, json!({ "label": label, "group": group }));
    let log =
        [shape(2, "enemy", -1), shape(4, "limb", -1), shape(4, "limb", -3), shape(8, "rope", -2)].concat();
    let (said, output) = imported(&log, "recording");
    assert_eq!(["enemy", "limb", "rope"].map(|name| numbers(&output["layers"][name]).2), [0, 0, -2]);
    assert!(
        said.contains("shapes of `enemy` and `limb`") && said.contains("`each_enemy` and `each_enemy_2`"),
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
    let groups = output["groups"].as_object().unwrap();
    assert!(
        groups["each_ship"]["instances"].as_u64() >= Some(3) && groups["never_7"]["groupIndex"] == 7,
        "{groups:?}"
    );
}

#[test]
fn a_table_keeps_sensors_and_queries_and_makes_states_of_rows_that_share_a_category() {
    let table = "name,category,mask,sensor,what\nwall,1,ALL\nhero,2,1\nzone,1,2,yes\nledge,1,2\ndead_hero,2,0\nsight,,3,,query\nTotal,7,5\n";
    let (said, output) = imported(table, "filters");
    assert_eq!(output["layers"].as_object().unwrap().keys().collect::<Vec<_>>(), ["wall", "hero"]);
    assert_eq!(
        (&output["states"]["zone"]["mixedSensor"], &output["states"]["dead_hero"]["layer"]),
        (&true.into(), &"hero".into())
    );
    assert_eq!(output["queries"]["sight"]["maskBits"].as_u64().unwrap(), 3);
    assert!(said.contains("row of totals") && said.contains("No category changes"), "{said}");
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
            said.contains("warning: a generated mask has only the partners of its layer"),
            is_told,
            "{said}"
        );
    }
    let (_, output) =
        imported(&format!("{table}ray,4,16,query"), "filters --engine rapier --no-default-layer");
    assert!(box2d_rule(numbers(&output["queries"]["ray"]), numbers(&output["layers"]["ground"])));
}
