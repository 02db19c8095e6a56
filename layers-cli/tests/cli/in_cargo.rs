//! The macro and the build script, in crates that the real Cargo builds.

use layers_testkit::{Project, Target, known};

use crate::{AWKWARD, Folder, SCRATCH};

const FILE: &str = "설정 files/my layers.toml";
const PRINT_LAYERS: &str = r#"fn main() {
    for layer in collision::Layer::ALL {
        println!("{layer} {} {}", layer.filter().category_bits, layer.filter().mask_bits);
    }
}"#;

fn with_macro(name: &str) -> Project {
    let project = Project::new(SCRATCH, name);
    let through_macro_rules = "macro_rules! load { ($path:expr) => { layers_macro::layers!($path); } }";
    project.write(
        "src/main.rs",
        format!("mod collision {{ {through_macro_rules} load!({FILE:?}); }}\n{PRINT_LAYERS}"),
    );
    project
}

fn with_build_script(name: &str, options: &str) -> Project {
    let project = Project::new(SCRATCH, name);
    project
        .write("build.rs", format!("fn main() {{ layers_compiler::Build::new({FILE:?}){options}.run(); }}"))
        .write(
            "src/main.rs",
            format!(
                "mod collision {{ include!(concat!(env!(\"OUT_DIR\"), \"/my layers.rs\")); \
                 }}\n{PRINT_LAYERS}"
            ),
        );
    project
}

fn both(name: &str) -> [Project; 2] {
    [with_macro(&format!("{name}-macro")), with_build_script(&format!("{name}-script"), "")]
}

#[test]
fn an_edit_rebuilds_and_nothing_else_does() {
    for project in both("edit") {
        assert_eq!(
            project
                .write(FILE, "default_layer = false\nlayers = [\"a\", \"b\"]\npairs.collide.a = \"b\"")
                .run(),
            "a 1 2\nb 2 1\n"
        );
        let again = project.cargo(&["build"]).stderr;
        assert!(!again.contains("Compiling edit") && !again.contains("warning"), "{again}");
        let saved_by_powershell: Vec<u8> = "\u{FEFF}layers = \"e\u{301}\"\r\npairs.collide.\"é\" = \"*\""
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(project.write(FILE, saved_by_powershell).run(), "é 1 1\n");
    }
}

#[test]
fn warnings_are_shown_and_errors_fail_with_their_place() {
    for project in both("problems") {
        let warned = project.write(FILE, "layers = \"a\"").cargo(&["check"]);
        assert!(
            warned.success && warned.stderr.contains(&format!("{FILE}:1:10: warning[inert-layer]")),
            "{}",
            warned.stderr
        );
        assert!(warned.stderr.contains("help: Under [pairs.collide], say what"), "{}", warned.stderr);
        let failed =
            project.write(FILE, "\u{FEFF}layers = \"벽\"\r\npairs.collide.\"벽\" = \"z\"").cargo(&["check"]);
        assert!(
            !failed.success && failed.stderr.contains(&format!("{FILE}:2:21: error[unknown-name]")),
            "{}",
            failed.stderr
        );
    }
}

#[test]
fn all_three_ways_give_the_same_packed_numbers() {
    let case = known::team_game(Target::BOX2D);
    let folder = Folder::with(&case.toml);
    let numbers = case.numbers(&folder.run("build").json());
    let expected: String = (0..case.layer_count)
        .map(|layer| format!("{} {} {}\n", case.names[layer], numbers[layer].0, numbers[layer].1))
        .collect();
    let json_too = format!(".json({:?})", folder.path("from-script.json"));
    for project in [with_macro("packed-macro"), with_build_script("packed-script", &json_too)] {
        assert_eq!(project.write(FILE, &case.toml).run(), expected);
    }
    assert_eq!(folder.read("from-script.json"), folder.run("build").ok());
}

#[test]
fn the_macro_takes_awkward_names() {
    assert!(with_macro("awkward").write(FILE, AWKWARD).run().contains("\n플레이어 4 131071\n"));
}

#[test]
fn the_build_script_can_deny_warnings() {
    let built =
        with_build_script("denied", ".deny_warnings(true)").write(FILE, "layers = \"a\"").cargo(&["check"]);
    assert!(!built.success && built.stderr.contains("error[inert-layer]"), "{}", built.stderr);
}

#[test]
fn macro_failures() {
    let project = Project::new(SCRATCH, "failures");
    let calls = [
        "",
        "layers.toml",
        "\"a.toml\", \"b.toml\"",
        "\"conflict.toml\"",
        "\"empty.toml\"",
        r#""good.toml", with = [serde, rapeir2d]"#,
        r#""good.toml", derive = [a::B], with = [avian2d]"#,
        r#""good.toml", wiht = [serde]"#,
        r#""good.toml", with = [box2d_rs]"#,
        r#""good.toml", derive = [Missing]"#,
    ];
    let modules: String = calls
        .iter()
        .enumerate()
        .map(|(n, call)| format!("mod m{n} {{ layers_macro::layers!({call}); }}\n"))
        .collect();
    project.write("src/lib.rs", modules).write("empty.toml", "").write("good.toml", crate::PLATFORMER);
    project.write("conflict.toml", "[layers.a]\ncollides_with = \"b\"\n[layers.b]\nignores = \"a\"\n");
    let built = project.cargo(&["check", "--quiet", "--message-format=short"]);
    assert!(!built.success);
    insta::assert_snapshot!(built.stderr);
    let missing =
        project.write("src/lib.rs", "layers_macro::layers!(\"gone.toml\");").cargo(&["check"]).stderr;
    assert!(missing.contains("cannot read gone.toml") && missing.contains("Cargo.toml"), "{missing}");
    assert!(missing.replace('\\', "/").contains("failures/gone.toml"), "{missing}");

    let game =
        "use collision::*; pub fn play() -> (Filter, Layer) { (PLAYER.apply_to(COIN), Layer::Player) }";
    for call in [r#""conflict.toml""#, r#""good.toml", with = [rapeir2d]"#, r#""src""#] {
        project.write("src/lib.rs", format!("mod collision {{ layers_macro::layers!({call}); }} {game}"));
        let errors = project.cargo(&["check", "--quiet", "--message-format=short"]).stderr;
        assert!(
            errors.contains("due to 2 previous errors") && !errors.lines().next().unwrap().contains("E0432"),
            "{errors}"
        );
    }
}

#[test]
fn a_tool_written_against_the_first_release_still_works() {
    let program = include_str!("../../../testing/released/version-1/library.rs");
    Project::new(SCRATCH, "released").write("src/main.rs", program).run();
}

#[test]
fn two_builds_never_share_an_output() {
    let project = Project::new(SCRATCH, "two-builds");
    let script = |option: &str| {
        format!(
            "use layers_compiler::Build;\nfn main() {{ Build::new(\"client/layers.toml\").run(); \
             Build::new(\"server/layers.toml\"){option}.run(); }}"
        )
    };
    let module =
        |name: &str| format!("mod {name} {{ include!(concat!(env!(\"OUT_DIR\"), \"/{name}.rs\")); }}\n");
    project
        .write("client/layers.toml", "layers.a.collides_with = \"a\"")
        .write("server/layers.toml", "layers.b.collides_with = \"b\"")
        .write(
            "src/main.rs",
            module("layers")
                + &module("server")
                + "fn main() { print!(\"{}{}\", layers::Layer::A, server::Layer::B); }",
        );
    let refused = project.write("build.rs", script("")).cargo(&["check"]);
    assert!(
        !refused.success
            && refused.stderr.contains("client/layers.toml")
            && refused.stderr.contains(".rust("),
        "{}",
        refused.stderr
    );
    assert_eq!(project.write("build.rs", script(".rust(\"server.rs\")")).run(), "ab");
}

#[test]
fn the_macro_works_in_a_function_and_beside_a_glob_import() {
    let program = r#"#![deny(warnings)]
        mod engine { #![allow(dead_code)] pub struct Group; pub struct Filter; pub fn step() {} }
        fn main() {
            use engine::*;
            layers_macro::layers!("layers.toml");
            step();
            let (group, dashing): (Group, Filter) = (group::WALKERS, state::PLAYER_DASHING);
            print!("{} {} {}", set::GROUND[1], group.index(), query::LINE_OF_SIGHT.hits(dashing));
        }"#;
    let project = Project::new(SCRATCH, "in-function");
    assert_eq!(
        project.write("layers.toml", crate::PLATFORMER).write("src/main.rs", program).run(),
        "platform -1 true"
    );
}

#[test]
fn a_game_written_against_the_first_macro_still_works() {
    let program = layers_testkit::upgraded_version_1_program()
        .replace("include!(\"out.rs\")", "layers_macro::layers!(\"layers.toml\")");
    let file = include_str!("../../../testing/released/version-1/files/box2d-2-platformer.toml");
    Project::new(SCRATCH, "released-macro").write("layers.toml", file).write("src/main.rs", program).run();
}
