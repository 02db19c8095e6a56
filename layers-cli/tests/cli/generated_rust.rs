//! The generated Rust, compiled on its own.

use std::process::Command;

use layers_testkit::{Case, TARGETS, known, pairs, random, repository};

use crate::{AWKWARD, Folder, PLATFORMER, Ran};

pub const ARENA: &str = include_str!("../../../examples/arena/layers.toml");

const HOSTILE_CRATE: &str = r#"
//! Docs.
#![no_std]
#![no_implicit_prelude]
#![deny(warnings, missing_docs, clippy::all, clippy::pedantic)]
#![allow(uncommon_codepoints)]
/// Public, so that docs are needed.
pub mod public {
    mod core {}
    #[allow(dead_code)]
    struct Option;
    ::core::include!("out.rs");
}
/// Private, so that everything is unused.
mod private {
    ::core::include!("out.rs");
}
"#;

fn tool(folder: &Folder, name: &str, arguments: &[&str]) -> String {
    Ran::from(Command::new(name).args(arguments).current_dir(folder.path("")).output().unwrap()).ok()
}

#[test]
fn is_clean_in_every_edition_and_engine() {
    // CI must have Clippy. Elsewhere, Rust may be installed without it.
    let has_clippy =
        Command::new("clippy-driver").arg("-V").output().is_ok_and(|output| output.status.success());
    let compiler = if has_clippy || std::env::var_os("CI").is_some() { "clippy-driver" } else { "rustc" };
    let files = TARGETS.map(|target| known::platformer(target).toml).into_iter();
    let files = files.chain([AWKWARD, "layers = \"a\""].map(String::from)).chain([known::teams(
        63,
        "engine = \"box2d-3\"\npack = true",
    )
    .toml]);
    let with_teams =
        AWKWARD.replace("engine =", "teams = ['self', 'é 1']\nengine =") + "\n[layers.t]\nper_team = true";
    let newest = [
        ARENA,
        &with_teams,
        "layers = 'a'",
        "engine = 'rapier'\nlayers = 'a'\nqueries.q.hits = 'a'",
        PLATFORMER,
    ]
    .map(String::from);
    for toml in files.chain(newest) {
        let folder = Folder::with(&toml);
        folder.write("lib.rs", HOSTILE_CRATE).run("build -o out.rs").ok();
        for edition in ["2018", "2021", "2024"] {
            tool(&folder, compiler, &["lib.rs", "--crate-type=lib", "--emit=metadata", "--edition", edition]);
        }
    }
}

#[test]
fn a_name_of_letters_that_look_like_another_scripts_is_no_warning() {
    // The last two names bring in every other script that rustc allows.
    let names = ["сор", "ορο", "օս", "סו", "اهه", "ノエ", "一", "เเ", "ހ०০੦૦୦௦౦", "೦ഠඅ໐ཀဝყሀកぁㄅ가"];
    let folder = Folder::with(&format!("layers = {names:?}\npairs.collide.\"*\" = \"*\""));
    folder.write("lib.rs", HOSTILE_CRATE).run("build -o out.rs").ok();
    tool(&folder, "rustc", &["lib.rs", "--crate-type=lib", "--emit=metadata", "--edition=2021"]);
}

#[test]
fn a_long_doc_is_kept_whole() {
    let folder = Folder::with(&format!(
        "layers.a = {{ collides_with = \"a\", doc = \"{}\" }}",
        "word\\n\\n".repeat(20_000)
    ));
    assert_eq!(folder.run("build --emit rust").ok().matches("/// word\n").count(), 2 * 20_000);
}

#[test]
fn a_users_doc_makes_no_doctest_and_no_warning() {
    let folder = Folder::with(AWKWARD);
    folder.write("lib.rs", HOSTILE_CRATE).run("build -o out.rs").ok();
    tool(&folder, "rustdoc", &["lib.rs", "--edition=2021", "--test"]);
    tool(&folder, "rustdoc", &["lib.rs", "--edition=2021"]);
}

pub fn compile_and_run(folder: &Folder, program: &str) -> String {
    tool(folder.write("main.rs", program), "rustc", &["main.rs", "--edition=2021"]);
    tool(folder, folder.path("main").to_str().unwrap(), &[])
}

pub fn run_with(toml: &str, body: &str) {
    let folder = Folder::with(toml);
    folder.run("build -o out.rs").ok();
    compile_and_run(&folder, &format!("include!(\"out.rs\");\nfn main() {{ {body} }}"));
}

#[test]
fn the_generated_rule_gives_each_matrix() {
    let cases = TARGETS.into_iter().flat_map(|target| {
        (0..7).map(move |seed| random::rules(seed, target)).chain([random::packed(0, target, 16)])
    });
    let cases: Vec<Case> = cases.collect();
    assert!(cases.iter().any(Case::needs_an_always_group));
    let (folder, mut modules, mut body) = (Folder::new(), String::new(), String::new());
    for (n, case) in cases.iter().enumerate() {
        folder.pipe(&case.toml, &format!("build - -o case_{n}.rs")).ok();
        modules += &format!("mod case_{n};\n");
        body += &format!("{} answer!(shapes, queries);\n", case.rust_values(&format!("case_{n}")));
    }
    let answer = r#"macro_rules! answer { ($shapes:ident, $queries:ident) => {
        let mut answers = Vec::new();
        for a in 0..$shapes.len() { for b in &$shapes[a..] { answers.push($shapes[a].collides_with(*b)); } }
        for query in &$queries { for shape in &$shapes { answers.push(query.hits(*shape)); } }
        println!("{answers:?}");
    } }"#;
    let printed = compile_and_run(&folder, &format!("{modules}{answer}\nfn main() {{ {body} }}"));
    assert_eq!(printed.lines().count(), cases.len());
    for (case, line) in cases.iter().zip(printed.lines()) {
        let shapes = case.shapes();
        let mut expected: Vec<bool> =
            pairs(&shapes).into_iter().map(|(a, b)| case.shapes_meet(a, b)).collect();
        expected.extend(
            case.queries.iter().flat_map(|query| shapes.iter().map(|shape| query.hits[shape.filter])),
        );
        assert_eq!(line, format!("{expected:?}"), "{}", case.toml);
    }
}

#[test]
fn a_program_written_against_version_1_still_works() {
    let read =
        |file| std::fs::read_to_string(repository().join("testing/released/version-1").join(file)).unwrap();
    let folder = Folder::with(&read("files/box2d-2-platformer.toml"));
    folder.run("build -o out.rs").ok();
    compile_and_run(&folder, &layers_testkit::upgraded_version_1_program());
}

#[test]
fn a_program_written_against_version_2_prints_what_it_did() {
    let read =
        |file| std::fs::read_to_string(repository().join("testing/released/version-2").join(file)).unwrap();
    let folder = Folder::with(&read("files/game.toml"));
    folder.run("build -o out.rs").ok();
    assert_eq!(compile_and_run(&folder, &read("names.rs")), read("printed.txt"));
}

#[test]
fn the_interface_works_and_is_const() {
    run_with(
        PLATFORMER,
        r#"
        const _: () = {
            assert!(Layer::ALL.len() == 10 && Layer::Player.filter().category_bits == 4);
            assert!(PLAYER.collides_with(COIN) && !ENEMY.collides_with(ENEMY) && !state::PLAYER_DASHING.collides_with(SHOT));
            assert!(query::CLIMBABLE.hits(LADDER) && !query::CLIMBABLE.hits(PLAYER));
            assert!(Filter::named("player_dashing").unwrap().mask_bits == 0xC7 && Filter::named("Player").is_none());
            assert!(matches!(Layer::from_category(0x40), Some(Layer::Coin)) && Layer::from_category(0x41).is_none());
            assert!(group::RAGDOLL.instance(199).unwrap().index() == -201 && group::RAGDOLL.instances() == 200);
            assert!(group::RAGDOLL.instance(200).is_none() && group::RAGDOLL.instance(65536 + 1).is_none());
            assert!(COIN.with_group(group::WALKERS).group_index == -1);
        };
        assert_eq!(set::GROUND, [Layer::Terrain, Layer::Platform]);
        assert_eq!(format!("{:>6}", Layer::Coin), "  coin");
        assert_eq!(Layer::ALL.map(|layer| layer.name().parse()), Layer::ALL.map(Ok));
        let error: Box<dyn std::error::Error> = "player_dashing".parse::<Layer>().unwrap_err().into();
        assert!(error.to_string().starts_with("no collision layer has this name; the names are \"terrain\", \"platform\", "));
        assert_eq!(Layer::default(), Layer::Terrain);
        "#,
    );
}

#[test]
fn swapping_a_state_keeps_a_run_time_group_but_not_a_fixed_one() {
    run_with(
        "layers = [\"a\", \"b\"]\nstates.shy = { layer = \"a\", ignores = \"b\" }\ngroups.both = { rule = \
         \"always\", members = \"*\" }\ngroups.loose = { rule = \"never\", instances = 32768 }",
        "let held = A.with_group(group::LOOSE.instance(32767).unwrap());
         assert_eq!(state::SHY.with_group_of(held).group_index, i16::MIN);
         assert_eq!(A.with_group_of(state::SHY.with_group_of(held)), held);
         assert_eq!((state::SHY.with_group_of(A), A.with_group_of(state::SHY)), (state::SHY, A));",
    );
}

#[test]
fn awkward_names_have_their_promised_identifiers() {
    run_with(
        AWKWARD,
        r#"
        let layers = [Layer::IgnoreRaycast, Layer::_3dskybox, Layer::플레이어, Layer::Type, Layer::Self_, Layer::All, Layer::ALL_, Layer::Err];
        assert_eq!(layers.map(Layer::name), ["Ignore Raycast", "3DSkybox", "플레이어", "type", "self", "all", "a-l-l", "err"]);
        assert_eq!(layers.map(Layer::filter), [IGNORE_RAYCAST, _3DSKYBOX, 플레이어, TYPE, SELF, ALL, A_L_L, ERR]);
        assert_eq!(Layer::ALL.map(|layer| Filter::named(layer.name())), Layer::ALL.map(|layer| Some(layer.filter())));
        assert_eq!((group::SELF.index(), group::GROUP.instance(2147483646).unwrap().index()), (i32::MIN, i32::MAX));
        assert!(query::_1.hits(state::STATE));
        "#,
    );
}
