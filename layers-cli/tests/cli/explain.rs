use layers_testkit::{Rng, Target, box2d_rule, known};

use crate::{Folder, PLATFORMER, random_cases};

#[test]
fn explanations() {
    let folder = Folder::with(PLATFORMER);
    let pairs = [
        "Player coin",
        "player-dashing enemy",
        "enemy enemy",
        "coin ladder",
        "0x1,0xFFFF 0x2,0xF000",
        "-32768,-1,3 1,0,3",
        "coin 0x4,0",
    ];
    insta::assert_snapshot!(
        pairs
            .map(|pair| format!("$ explain {pair}\n{}", folder.run(&format!("explain {pair}")).ok()))
            .join("\n")
    );
}

#[test]
fn queries_sets_groups_and_single_names() {
    let folder = Folder::with(&format!("{PLATFORMER}[queries.coin]\nhits = \"*\"\nignores = \"@props\""));
    let asked = [
        "line_of_sight player_dashing",
        "shot climbable",
        "query.coin limb",
        "climbable",
        "enemy",
        "coin",
        "shot @actors",
        "@ground coin",
        "walkers enemy",
        "ragdoll",
    ];
    let answer = |words: &str| folder.run(&format!("explain {words}")).ok();
    insta::assert_snapshot!(asked.map(|words| format!("$ explain {words}\n{}", answer(words))).join("\n"));
    assert_eq!([answer("enemy *"), answer("enemy layers.toml")], [answer("enemy"), answer("enemy")]);
}

#[test]
fn a_layer_that_only_an_always_group_serves_is_not_inert() {
    let folder = Folder::with(
        "default_layer = false\nlayers = \"key\"\ngroups.lock = { rule = \"always\", instances = 9 }",
    );
    folder.run("check --deny-warnings").ok();
    let said = folder.run("explain key key").ok();
    assert!(
        said.starts_with("no collision")
            && said.contains("always collide if game code")
            && said.contains("`lock`")
    );
}

#[test]
fn the_rules_that_lost_are_shown_with_why() {
    let folder = Folder::with(
        "layers = [\"a\", \"b\"]\n[pairs.collide]\n\"*\" = \"*\"\na = \"*\"\n[pairs.ignore]\nb = \"*\"\n",
    );
    insta::assert_snapshot!(folder.run("explain a b").ok());
}

#[test]
fn decodings() {
    let folder = Folder::with(PLATFORMER);
    let numbers = ["0x00A7", "4", "0b100000000001", "-32768", "0", "0xffff8001"];
    insta::assert_snapshot!(
        numbers
            .map(|number| format!("$ decode {number}\n{}", folder.run(&format!("decode {number}")).ok()))
            .join("\n")
    );
}

#[test]
fn a_packed_category_decodes_to_its_one_layer() {
    let case = known::team_game(Target::BOX2D);
    let folder = Folder::with(&case.toml);
    for (name, (category, ..)) in case.names.iter().zip(case.numbers(&folder.run("build").json())).take(8) {
        let decoded = folder.run(&format!("decode {category}")).ok();
        assert!(
            decoded.contains(&format!("As a category: {name}\n")) && decoded.contains("Layers share bits"),
            "{decoded}"
        );
    }
}

#[test]
fn raw_filters_need_no_file() {
    assert!(Folder::new().run("explain 1,2 2,1").ok().starts_with("collide"));
    assert!(Folder::new().run("explain 0x80000000,-1 1,0xFFFF").ok().starts_with("no collision"));
}

#[test]
fn mistakes_get_the_nearest_match() {
    let folder = Folder::with(PLATFORMER);
    folder.run("explain playr coin").fails(1, &["Did you mean `player`?"]);
    folder.run("explain @grond coin").fails(1, &["Did you mean `@ground`?"]);
    folder.run("explain 0x1,FFFF 1,1").fails(1, &["Did you mean 0xFFFF?"]);
    folder.run("explain 1,1,1,1 1,1").fails(1, &["CATEGORY,MASK"]);
    folder.run("explain 0x10000,1 coin").fails(1, &["does not fit in 16 bits"]);
    folder.run("decode 0x1O").fails(1, &["Did you mean 0x10?"]);
    folder.run("decode coyn").fails(1, &["Did you mean `coin`?"]);
    folder.run("decode -40000").fails(1, &["-32768"]);
}

#[test]
fn agrees_with_the_emitted_numbers() {
    let mut rng = Rng::with_seed(1);
    for case in random_cases(28) {
        let folder = Folder::with(&case.toml);
        let output = folder.run("build").json();
        case.assert_holds_in(&output);
        let numbers = case.numbers(&output);
        for _ in 0..5 {
            let [f, g] = [(); 2].map(|()| rng.usize(..case.names.len()));
            let said = folder.run_args(&["explain", &case.names[f], &case.names[g]]).ok();
            assert!(
                said.starts_with(if case.meets[f][g] { "collide: " } else { "no collision: " }),
                "{said}"
            );
            for query in &case.queries {
                let said = folder.run_args(&["explain", &query.name, &case.names[f]]).ok();
                assert!(said.starts_with(if query.hits[f] { "hit: " } else { "no hit: " }), "{said}");
            }
            let digits = Target::named(output["engine"].as_str().unwrap()).bits / 4;
            assert!(
                said.contains(&format!(
                    "mask 0x{:0digits$X} & category 0x{:0digits$X}",
                    numbers[f].1, numbers[g].0
                )),
                "{said}"
            );
            let raw = [f, g]
                .map(|filter| format!("{},{},{}", numbers[filter].0, numbers[filter].1, numbers[filter].2));
            assert_eq!(
                folder.run_args(&["explain", &raw[0], &raw[1]]).ok().starts_with("collide"),
                box2d_rule(numbers[f], numbers[g])
            );
        }
    }
}
