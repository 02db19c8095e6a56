//! The generated Rust for sets, contacts, teams and filters made at run time.

use layers_testkit::{Case, Rng, TARGETS, random};

use crate::Folder;
use crate::generated_rust::{ARENA, compile_and_run, run_with};

#[test]
fn each_method_does_what_its_doc_says() {
    run_with(
        ARENA,
        r#"
        assert!(Layer::Water.is_sensor());
        assert!(Layer::Loot.collides_with(Layer::Wall));
        assert!(WATER.is_sensor());
        assert!(LOOT.blocks(WALL) && !LOOT.blocks(RED_UNIT));
        assert_eq!(QueryFilter::named("red_aim"), Some(query::RED_AIM));
        assert!(!LOOT.solver_groups().collides_with(RED_UNIT.solver_groups()));
        {
            let cover = Layer::Wall | Layer::Loot;
            assert_eq!(cover - Layer::Loot, Layer::Wall.into());
        }
        assert_eq!(Layers::empty(), !Layers::all());
        assert_eq!(Layers::all().len(), Layer::ALL.len());
        {
            const COVER: Layers = Layers::of(&[Layer::Wall, Layer::Loot]);
            assert_eq!(COVER, Layer::Wall | Layer::Loot);
        }
        assert_eq!(Layers::empty().union(Layers::all()), Layers::all());
        assert_eq!(Layers::empty().intersection(Layers::all()), Layers::empty());
        assert_eq!(Layers::all().difference(Layer::Wall.into()), !Layer::Wall);
        assert_eq!(Layers::empty().complement(), Layers::all());
        assert_eq!((Layer::Wall | Layer::Loot).len(), 2);
        assert!((Layers::from(UNIT) & Layer::Wall).is_empty());
        assert!(Layers::from(UNIT).contains(Layer::RedUnit));
        assert!((Layer::Wall | Layer::RedUnit).intersects(UNIT));
        {
            let mut cover = Layers::empty();
            cover.insert(Layer::Wall);
            assert_eq!(cover, Layer::Wall.into());
        }
        {
            let mut cover = Layer::Wall | Layer::Loot;
            cover.remove(Layer::Loot);
            assert_eq!(cover, Layer::Wall.into());
        }
        assert_eq!((Layer::Loot | Layer::Wall).iter().next(), Some(Layer::Wall));
        {
            let contact = pair(UNIT, Layer::Loot, (Layer::Loot, "coin"), (Layer::RedUnit, "hero"));
            assert_eq!(contact, Some(("hero", "coin")));
        }
        assert!(!RED_UNIT.without(Layer::Wall).collides_with(WALL));
        {
            let both = RED_UNIT.without(Layer::Wall).and(state::RED_DASHING);
            assert!(!both.collides_with(WALL) && !both.collides_with(BLUE_SHOT));
        }
        assert!(QueryFilter::hitting(UNIT).hits(BLUE_UNIT));
        assert!(query::RED_AIM.with(Layer::Loot).hits(LOOT));
        assert!(!query::RED_AIM.without(Layer::Wall).hits(WALL));
        assert_eq!(Team::ALL[0], Team::Red);
        assert_eq!(Team::Red.name(), "red");
        assert_eq!([Layer::RedUnit.team(), Layer::Wall.team()], [Some(Team::Red), None]);
        assert_eq!(UNIT.of(Team::Red), RED_UNIT);
        "#,
    );
}

#[test]
fn the_docs_have_no_name_from_another_game_and_no_private_one() {
    let code = Folder::with("engine = 'rapier'\nevents = true\ndefault_layer = false\nteams = 2\nlayers.a.per_team = true\npairs.collide.a = 'a'")
        .run("build --emit rust --with rapier2d,bevy_rapier2d,bevy")
        .ok()
        .to_lowercase();
    for name in ["water", "red_", "wall", "loot", "theirs"] {
        assert!(!code.contains(name), "{name}");
    }
}

#[test]
fn sets_and_teams_work_and_are_const() {
    run_with(
        ARENA,
        r#"
        const COVER: Layers = Layers::of(&[Layer::Wall]).union(Layers::of(&[Layer::Loot]));
        const _: () = {
            assert!(COVER.len() == 2 && COVER.complement().len() == 5 && size_of::<Layers>() == 2);
            assert!(state::DASHING.of(Team::Blue).and(BLUE_UNIT).blocks(WALL) && !LOOT.blocks(RED_UNIT));
            assert!(query::AIM.of(Team::Blue).hits(RED_UNIT) && QueryFilter::named("aim").is_none());
            assert!(Layer::Water.collides_with(Layer::RedUnit) && !WATER.blocks(RED_UNIT));
            let stranger = Filter { category_bits: 0x81, mask_bits: !0, group_index: 0 };
            assert!(stranger.blocks(LOOT) && !stranger.blocks(WATER) && !stranger.is_sensor());
        };
        assert_eq!(format!("{COVER:?} {:?}", Layers::default()), "Layers(Wall | Loot) Layers()");
        assert_eq!(format!("{LOOT:?}"), "Filter { category_bits: 0x00000004, mask_bits: 0x00000019, group_index: 0 }");
        assert_eq!(Vec::from_iter(COVER | SHOT), [Layer::Wall, Layer::Loot, Layer::RedShot, Layer::BlueShot]);
        assert_eq!(Layers::from_iter(Layer::ALL), Layers::all());
        assert!(!COVER.contains([Layer::Wall, Layer::Water]) && COVER.intersects([Layer::Wall, Layer::Water]));
        assert_eq!(pair(UNIT, UNIT, (Layer::BlueUnit, 1), (Layer::RedUnit, 2)), Some((1, 2)));
        assert_eq!(pair(UNIT, COVER, (Layer::Wall, 1), (Layer::Loot, 2)), None);
        assert_eq!(Team::ALL.map(|team| team.to_string().parse()), Team::ALL.map(Ok));
        assert_eq!("Red".parse::<Team>().unwrap_err().to_string(), "no team has this name; the names are \"red\", \"blue\"");
        "#,
    );
}

#[test]
fn a_set_holds_128_layers_and_a_packed_file_has_no_way_to_edit_a_mask() {
    let toml = "pack = true\ndefault_layer = false\nteams = 64\nlayers.a.per_team = \
                true\nlayers.b.per_team = true\npairs.collide.a = 'b'";
    run_with(
        toml,
        "assert_eq!((Layers::all() - A).iter().last(), Some(Layer::Team64B)); \
         assert_eq!(Layers::all().len(), 128);",
    );
    let code = Folder::with(&format!("pack = true\n{ARENA}")).run("build --emit rust").ok();
    assert!(["fn without", "fn and", "fn hitting", "fn with("].iter().all(|name| !code.contains(name)));
}

fn ignoring(layer: &str, name: &str, layers: &[&String]) -> String {
    format!("\n[states.{name}]\nlayer = \"{layer}\"\nignores = {layers:?}\n")
}

fn set_of(layers: &[&String]) -> String {
    format!("Layers::from_iter(<[&str; {}]>::map({layers:?}, |name| name.parse().unwrap()))", layers.len())
}

/// Each file is compiled twice: as it is, and with the states that the first is asked to make.
#[test]
fn without_and_and_give_what_declared_states_would_and_a_built_query_hits_its_layers() {
    let (folder, mut modules, mut body) = (Folder::new(), String::new(), String::new());
    let cases =
        TARGETS.into_iter().flat_map(|target| (0..4).map(move |seed| (target, random::rules(seed, target))));
    for (n, (target, case)) in cases.enumerate() {
        let (mut rng, mut twin) = (Rng::with_seed(n as u64), case.toml.clone());
        let layers = &case.names[..case.layer_count];
        let mut some = |chance| -> Vec<&String> { layers.iter().filter(|_| rng.f64() < chance).collect() };
        body += &format!("{{ use plain_{n}::*; let numbers = |f: Filter| format!(\"{{f:?}}\");\n");
        for (i, layer) in layers.iter().enumerate() {
            let (first, second) = (some([0.2, 0.6, 1.0][i % 3]), some(0.5));
            twin += &ignoring(layer, &format!("first_{i}"), &first);
            let both: Vec<&String> =
                layers.iter().filter(|l| first.contains(l) || second.contains(l)).collect();
            twin += &ignoring(layer, &format!("both_{i}"), &both);
            let [first, second] = [first, second]
                .map(|dropped| format!("Layer::ALL[{i}].filter().without({})", set_of(&dropped)));
            body += &format!(
                "check(numbers({first}), twin_{n}::state::FIRST_{i});
                 check(numbers({first}.and({second})), twin_{n}::state::BOTH_{i});
                 check(numbers({second}.and({first})), twin_{n}::state::BOTH_{i});\n"
            );
        }
        body += &query_checks(&case, target.mutual_queries, [some(0.4), some(0.3), some(0.3)]);
        body += "}\n";
        for (name, toml) in [("plain", &case.toml), ("twin", &twin)] {
            folder.pipe(toml, &format!("build - -o {name}_{n}.rs")).ok();
            modules += &format!("mod {name}_{n};\n");
        }
    }
    let check = "#[track_caller] fn check(made: String, declared: impl std::fmt::Debug) { assert_eq!(made, \
                 format!(\"{declared:?}\")); }";
    assert!(
        ["plain_0.rs", "plain_4.rs", "plain_5.rs"]
            .iter()
            .any(|file| folder.read(file).contains("is_queried"))
    );
    assert!((0..16).any(|n| folder.read(&format!("plain_{n}.rs")).contains("kept => kept")));
    compile_and_run(&folder, &format!("{modules}{check}\nfn main() {{ {body} }}"));
}

fn query_checks(case: &Case, is_mutual: bool, [first, added, removed]: [Vec<&String>; 3]) -> String {
    let expected = (0..case.names.len()).map(|shape| {
        let layer = &&case.names[case.layer_of(shape)];
        let meets_a_layer = case.meets[shape][..case.layer_count].contains(&true);
        let is_findable = !is_mutual || meets_a_layer || case.queries.iter().any(|query| query.hits[shape]);
        is_findable && (first.contains(layer) || added.contains(layer)) && !removed.contains(layer)
    });
    format!(
        "let query = QueryFilter::hitting({}).with({}).without({});
         assert_eq!({:?}.map(|name| query.hits(Filter::named(name).unwrap())), {:?});\n",
        set_of(&first),
        set_of(&added),
        set_of(&removed),
        case.names,
        expected.collect::<Vec<_>>()
    )
}

#[test]
fn an_option_that_does_not_fit_is_refused_with_the_way_out() {
    let folder = Folder::with(ARENA);
    for (options, saying) in [
        ("--with rapier2D", &["Did you mean `rapier2d`?", "`bevy_rapier3d`"][..]),
        ("--with serde,avian2d", &["needs the engine \"avian\"", "is for \"rapier\""]),
        ("--with serde --with serde", &["named twice"]),
        ("--with bevy,rapier2d", &["does nothing without"]),
        ("--derive a+b", &["not the name of a derive macro"]),
        ("--derive Debug", &["always implemented"]),
    ] {
        folder.run(&format!("build -o out.rs {options}")).fails(1, saying);
    }
    folder.run("build -o out.h --with serde").fails(2, &["only for Rust"]);
    folder.run("build -o out.rs --namespace a").fails(2, &["only for Java and C#"]);
    assert!(!folder.path("out.rs").exists());
    let code = folder.run("build --emit rust --derive a::B,C").ok();
    assert_eq!(code.split_whitespace().collect::<String>().matches("Hash,a::B,C").count(), 2);
}
