//! `layers audit` and `layers probe`. The probes themselves are run by `testing/conformance`.

pub use layers_testkit::recording::line as seen;
use layers_testkit::{Case, TARGETS, bits, corpus, random};
use serde_json::{Value, json};

use crate::Folder;

const AGAINST: &str = " --against layers.toml --allow never-seen";
pub const GAME: &str = include_str!("../../../examples/game.log");

pub fn shape(category: u64, mask: u64, label: &str) -> String {
    seen("box2d-2", category, mask, json!({ "label": label, "body": "dynamic" }))
}

pub fn audit(folder: &Folder, log: impl AsRef<[u8]>, options: &str) -> Value {
    let ran = folder.write("game.log", log).run(&format!("audit game.log --format json{options}"));
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr))
}

/// Each as `severity code`.
pub fn findings(audit: &Value) -> Vec<String> {
    let said = |it: &Value| format!("{} {}", it["severity"].as_str().unwrap(), it["code"].as_str().unwrap());
    audit["findings"].as_array().unwrap().iter().map(said).collect()
}

#[test]
fn each_format_and_exit_status() {
    let folder = Folder::new();
    folder.write("game.log", GAME);
    let formats = ["human", "short", "github", "json"]
        .map(|it| folder.run(&format!("audit game.log --format {it}")).ok());
    insta::assert_snapshot!(formats.join("\n"));
    assert_eq!(folder.run("audit game.log --deny-warnings").status, 1);
    folder.run("audit game.log --deny-warnings --allow unfiltered --allow one-sided").ok();
    folder.run("audit game.log --allow unfilterd").fails(2, &["unfiltered"]);
    for nothing in ["", "Loading\n", "name,category,mask\n", "layers-seen {\"eng"] {
        folder.write("empty.log", nothing).run("audit game.log empty.log").fails(2, &["empty.log"]);
    }
}

#[test]
fn kinds_are_limited_and_group_indexes_are_not() {
    let folder = Folder::new();
    let kinds: String = (1..=1001).map(|mask| shape(1, mask, "a")).collect();
    folder.write("game.log", kinds).run("audit game.log").fails(1, &["game.log:1001", "1000 kinds"]);
    let limbs: String = (1..20_000).map(|n| seen("box2d-2", 2, 2, json!({ "group": -n }))).collect();
    let found = audit(&folder, limbs, "");
    assert!(findings(&found).is_empty() && found["seen"][1].is_null());
}

#[test]
fn a_label_stays_text() {
    let label = "\x1B[2J\n::error::x%0A\" = 1\u{202E}";
    let folder = Folder::new();
    let place = json!({ "label": label, "at": [format!("{label},x.lua:3")] });
    assert_eq!(audit(&folder, seen("box2d-2", 0, 1, place), "")["seen"][0]["label"], label);
    for format in ["human", "short", "github"] {
        let shown = folder.run(&format!("audit game.log --format {format}")).ok();
        assert!(!shown.contains(['\x1B', '\u{202E}']) && !shown.contains("\n::"), "{shown}");
    }
    folder.run("import recording game.log -o layers.toml").ok();
    folder.run("check --deny-warnings").ok();

    folder
        .write("game.log", seen("box2d-2", 0, 1, json!({ "label": "##[error]x", "at": [" ::error::x:3"] })));
    for format in ["human", "short"] {
        let shown = folder.run(&format!("audit game.log --format {format}")).ok();
        assert!(
            !shown.contains("##[") && !shown.lines().any(|line| line.trim().starts_with("::")),
            "{shown}"
        );
    }
}

#[test]
fn a_shape_is_placed_by_the_first_frame_that_tells_it_apart() {
    let places = |stacks: &[&[&str]]| {
        let line = |(bit, at): (usize, _)| seen("box2d-2", 1 << bit, 0, json!({ "at": at }));
        let found = audit(&Folder::new(), stacks.iter().enumerate().map(line).collect::<String>(), "");
        found["seen"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(places(&[&["lib:1", "a:5"], &["lib:1", "b:6"], &["lib:9", "c:7"]]), ["a:5", "b:6", "c:7"]);
    let in_one_file =
        places(&[&["g:1", "g:5", "m:1"], &["g:1", "g:6", "m:1"], &["g:8", "m:1"], &["g:9", "m:1"]]);
    assert_eq!(in_one_file, ["g:5", "g:6", "g:8", "g:9"]);
    assert_eq!(places(&[&["C:\\a b.py:3:14"], &[]]), ["C:\\a b.py:3", "game.log:2"]);
}

#[test]
fn one_cause_is_one_finding_and_what_is_meant_is_none() {
    let grouped = |engine, group: i64| seen(engine, 2, 0xFFFF, json!({ "group": group }));
    for (log, expected) in [
        (
            [shape(2, 16, "a"), shape(4, 16, "b"), shape(8, 16, "c"), shape(16, 1, "stale")].concat(),
            &["warning one-sided"][..],
        ),
        ([shape(2, 4, "hero"), shape(2, 1, "dash"), shape(4, 2, "bat")].concat(), &[]),
        ((1..8).map(|n| shape(n, 0x7FFF, "")).collect(), &["warning several-bits"]),
        (
            [shape(0x12, 0x10, "bat"), shape(0x14, 0x10, "rat"), shape(0x18, 0x10, "cat")].concat(),
            &["note several-bits"],
        ),
        ([shape(2, 0x22, "a"), shape(4, 0x24, "b")].concat(), &["warning unused-mask-bits"]),
        ([shape(1, 0xFFFF, "a"), shape(1, 0xFFFF, "b"), shape(2, 1, "c")].concat(), &[]),
        ([shape(1, 0xFFFF, "a"), shape(2, 1, "c")].concat(), &["warning unfiltered"]),
        ([shape(1, 1, "wall"), shape(0, 1, "coin")].concat(), &["warning no-category"]),
        ([shape(1, 1, "wall"), shape(0, 0, "beam")].concat(), &["note no-category"]),
        (grouped("box2d-2", -1), &["note group-overrides-masks"]),
        (grouped("matter", i32::MIN.into()), &["warning group-overrides-masks"]),
        (
            seen("chipmunk", 0xFFFF_FFFF, 0xFFFF_FFFF, json!({ "sensor": true }))
                + &seen("chipmunk", 2, 0xFFFF_FFFF, json!({})),
            &[],
        ),
    ] {
        assert_eq!(findings(&audit(&Folder::new(), &log, "")), expected, "{log}");
    }
}

#[test]
fn findings_use_the_games_names_for_its_bits() {
    let log = [shape(2, 12, ""), shape(4, 1, "")].concat();
    for (file, source) in [
        (
            "Bits.java",
            "class G { static final short LIVES = 4, W = 400, HERO_BIT = 2, BAT_BIT = 4, COIN_BIT = 8, HERO_MASK = 4; }",
        ),
        ("bits.lua", "HERO_BIT = 2\nBAT_BIT = 3\nCOIN_BIT = 4"),
    ] {
        let found = audit(Folder::new().write(file, source), &log, &format!(" --constants {file}"));
        assert_eq!(findings(&found), ["warning one-sided", "note unused-mask-bits"]);
        assert!(
            found["findings"][0]["help"].as_str().unwrap().contains("add `HERO_BIT` to the mask of `bat`"),
            "{found:#}"
        );
    }
}

#[test]
fn a_constants_name_stays_with_its_category() {
    let folder = Folder::new();
    folder.write("bits.py", "BULLET_BIT = 4\nWALL_BIT = 8\n");
    let log = [shape(2, 8, "Bullet"), shape(4, 8, ""), shape(8, 6, "")].concat();
    let found = audit(&folder, log, " --constants bits.py");
    let names: Vec<&Value> = found["seen"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["bullet_2", "bullet", "wall"]);
}

/// The lines that a game gives if it uses each filter of `case`, as `change` leaves it.
fn played(case: &Case, engine: &str, output: &Value, change: impl Fn(usize, u64) -> u64) -> String {
    let line = |(filter, (category, mask, group))| {
        seen(
            engine,
            category,
            change(filter, mask),
            json!({ "group": group, "sensor": case.is_sensor(filter) }),
        )
    };
    case.numbers(output).into_iter().enumerate().map(line).collect()
}

#[test]
fn generated_filters_pass_and_a_dropped_partner_does_not() {
    let mut caught = 0;
    for (seed, target) in (0..48).map(|seed| (seed, TARGETS[seed as usize / 2 % TARGETS.len()])) {
        let case = random::game(seed, target);
        let folder = Folder::with(&case.toml);
        let output = folder.run("build").json();
        let against = |log| findings(&audit(&folder, log, " --against layers.toml"));
        assert_eq!(against(played(&case, target.name, &output, |_, mask| mask)), [""; 0], "{}", case.toml);
        let has_no_twin = !case.state_layers.contains(&0) && case.numbers(&output)[0].2 == 0;
        if has_no_twin && case.meets[0].contains(&true) {
            let log = played(&case, target.name, &output, |filter, mask| if filter == 0 { 0 } else { mask });
            assert_eq!(against(log), ["warning undeclared-state"], "{}", case.toml);
            caught += 1;
        }
    }
    assert!(caught > 10, "{caught}");
}

#[test]
fn shapes_are_judged_by_what_they_do() {
    let file = "default_layer = 'wall'\nlayers = ['wall', 'hero', 'bat', 'owl']\n\
                pairs.collide = { wall = ['hero', 'bat', 'owl'], hero = 'bat', bat = 'bat' }\n\
                groups = { flock = { rule = 'always', members = 'owl' }, limbs = { rule = 'never', instances = 9 } }";
    let folder = Folder::with(file);
    let with_groups = |groups: &[i32]| {
        groups.iter().map(|group| seen("box2d-2", 2, 5, json!({ "group": group }))).collect()
    };
    for (log, expected) in [
        (seen("box2d-2", 1, 0xFFFF, json!({ "body": "static" })), &[][..]),
        (shape(1, 0xFFFF, "two of these would meet"), &["error undeclared-pair"]),
        (seen("planck", 2, 0xFFFD, json!({})), &[]),
        (with_groups(&[-1, -2, -9]), &[]),
        (with_groups(&[1, 2, 3]), &["error undeclared-filter"]),
        (seen("box2d-2", 1, 0xFFFF, json!({ "sensor": true, "body": "static" })), &["error sensor-mismatch"]),
    ] {
        assert_eq!(findings(&audit(&folder, &log, AGAINST)), expected, "{log}");
    }
    let ran = folder.write("game.log", shape(2, 0xFFFF, "Hero")).run("audit game.log --against layers.toml");
    assert!(
        ran.stdout.contains("Never seen\n  `wall`, `bat` and `owl`")
            && ran.stdout.contains("`Hero` with `Hero`")
    );
    folder
        .write("game.log", seen("rapier", 2, 1, json!({})))
        .run("audit game.log --against layers.toml")
        .fails(1, &["engine = \"rapier\""]);
    folder.write("layers.toml", file.replace("'wall'\n", "false\n"));
    assert_eq!(
        findings(&audit(&folder, shape(1, 0xFFFF, ""), AGAINST)),
        ["error undeclared-filter", "error undeclared-pair"]
    );
}

#[test]
fn a_shared_group_that_changes_a_declared_pair_is_reported() {
    let file =
        "default_layer = false\nlayers = ['hero', 'bat', 'owl']\npairs.collide.hero = ['bat', 'owl']\n";
    let in_group = |group: i32, shapes: [(u64, u64); 2]| {
        shapes.map(|(category, mask)| seen("box2d-2", category, mask, json!({ "group": group }))).concat()
    };
    let (hero_and_bat, bat_and_owl) = ([(1, 6), (2, 1)], [(2, 1), (4, 1)]);
    let folder = Folder::with(file);
    let turned_off = audit(&folder, in_group(-1, hero_and_bat), AGAINST);
    assert_eq!(findings(&turned_off), ["warning group-overrides-masks"]);
    assert!(turned_off["findings"][0]["message"].as_str().unwrap().ends_with("declares: `hero` with `bat`"));
    assert_eq!(findings(&audit(&folder, in_group(1, bat_and_owl), AGAINST)), ["error undeclared-pair"]);
    assert_eq!(findings(&audit(&folder, in_group(-1, bat_and_owl), AGAINST)), [""; 0]);
    folder.write("layers.toml", format!("{file}groups.rider = {{ rule = 'never', instances = 4 }}"));
    assert_eq!(findings(&audit(&folder, in_group(-1, hero_and_bat), AGAINST)), [""; 0]);
}

#[test]
fn minus_one_in_a_table_is_every_bit_of_the_engine() {
    let file = "engine = 'matter'\ndefault_layer = false\nlayers = { wall = {}, hero = {}, top.bit = 15, ghost.bit = 20 }\n\
                pairs.collide = { wall = '*', hero = ['top', 'ghost'] }";
    let folder = Folder::with(file);
    folder.write("game.csv", "name,category,mask\nhero,2,-3\ntop,-32768,3\n");
    assert_eq!(findings(&folder.run("audit game.csv --against layers.toml --format json").json()), [""; 0]);
    let all = Folder::new()
        .pipe("name,category,mask\nwall,2,-1\n", "audit - --engine box2d-3 --format json")
        .json();
    assert_eq!(all["seen"][0]["mask"], "0xffffffffffffffff");
}

#[test]
fn constants_name_the_categories_only_if_one_family_explains_them() {
    let unlabelled =
        [(1, 0xFFFE), (2, 0xD), (4, 3), (8, 1)].map(|(category, mask)| shape(category, mask, "")).concat();
    let two_enums = "const Kind = { WALL: 1, PLAYER: 2, BAT: 4, COIN: 8 }\nconst Side = { UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8 }";
    let named_enum = two_enums.replace("Kind", "Category");
    for (file, source, log, asker, saying) in [
        (
            "a.h",
            "enum Layer { WALL, PLAYER, BAT, COIN };",
            GAME,
            "player",
            "`Layer` (a.h:1, read as bit positions)",
        ),
        ("a.h", "enum Layer { WALL, HERO, BAT, COIN };", &unlabelled, "hero", "bit positions"),
        ("a.js", two_enums, GAME, "player", "come from `Kind`"),
        ("a.js", two_enums, &unlabelled, "category_2", "equally well"),
        ("a.js", &named_enum, &unlabelled, "player", "come from `Category`"),
        ("a.js", two_enums.lines().last().unwrap(), GAME, "player", "Choose with --categories Side"),
        (
            "A.java",
            "class A { int SCALE = 2, LIVES = 8; short WALL = 1, PLAYER = 2, BAT = 4, COIN = 8; }",
            GAME,
            "player",
            "`A`",
        ),
        (
            "a.lua",
            "return { WALL = 1, PLAYER = 2, BAT = 4, COIN = 8, SOLID = 7 }",
            GAME,
            "player",
            "(a.lua:1)",
        ),
        ("a.lua", "return { WALL = 1, PLAYER = 2, BAT = 3, COIN = 4, SPEED = 200 }", GAME, "player", "LÖVE"),
    ] {
        let ran = Folder::new()
            .write(file, source)
            .pipe(log, &format!("audit - --format short --constants {file}"));
        let (asker, coin) = match asker {
            "category_2" => (asker, "category_8"),
            _ if log == GAME => ("Player", "Coin"),
            _ => (asker, "coin"),
        };
        assert!(ran.stdout.contains(&format!("`{asker}` accepts `{coin}`")), "{source}\n{}", ran.stdout);
        assert!(ran.stderr.contains(saying), "{source}\n{}", ran.stderr);
    }
}

#[test]
fn a_probe_replaces_only_a_probe() {
    let folder = Folder::new();
    folder.write("main.lua", "mine").run("probe love -o main.lua").fails(2, &["not a probe"]);
    (0..2).for_each(|_| drop(folder.run("probe love -o .").ok()));
    assert_eq!(
        [folder.read("main.lua"), folder.read("layers_probe.lua")],
        ["mine".to_owned(), folder.run("probe love").ok()]
    );
    folder.run("probe love --namespace a.b").fails(2, &["only for libgdx"]);
}

#[test]
#[ignore = "needs the corpus that LAYERS_CORPUS names"]
fn real_games() {
    let found = |name: &str| {
        audit(
            &Folder::new(),
            std::fs::read(corpus::folder().unwrap().join("recordings").join(name)).unwrap(),
            "",
        )
    };
    let (quiet, buggy) = (found("code-jam.log"), found("snkrx.log"));
    assert_eq!((findings(&quiet).len(), quiet["seen"].as_array().unwrap().len()), (0, 18));
    assert_eq!(findings(&buggy), ["warning unfiltered"]);
    let lines = buggy["findings"][0]["places"].as_array().unwrap().iter().map(|place| &place["line"]);
    assert_eq!(lines.collect::<Vec<_>>(), [12, 1040, 1978, 115]);
}

/// What `Filter::without` gives: the layer's own numbers, with some categories taken out of the mask.
#[test]
fn a_filter_that_only_drops_partners_is_never_an_error() {
    for seed in 0..120 {
        let target = TARGETS[seed as usize % TARGETS.len()];
        let case = random::rules(seed, target);
        let folder = Folder::with(&case.toml);
        let built = folder.run("build").json();
        let filters: Vec<&Value> =
            ["layers", "states"].iter().flat_map(|key| built[key].as_object().unwrap().values()).collect();
        let mut log = String::new();
        for (own, dropped) in filters.iter().flat_map(|own| filters.iter().map(move |dropped| (own, dropped)))
        {
            let mask = bits(&own["maskBits"]) & !bits(&dropped["categoryBits"]);
            let keys = json!({ "sensor": own["sensor"] == true, "group": own["groupIndex"] });
            log += &seen(target.name, bits(&own["categoryBits"]), mask, keys);
        }
        let found = audit(&folder, log, AGAINST);
        let errors: Vec<&Value> =
            found["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error").collect();
        assert!(errors.is_empty(), "{}\n{:#}", case.toml, errors[0]);
    }
}
