//! The C header and the TypeScript module, apart from any engine.

use std::fs;
use std::process::Command;

use layers_testkit::{TARGETS, Target, known};

use crate::tools::{c_compiler, emit, here, run, scratch, tsc};

const AWKWARD: &str = include_str!("../../../layers-cli/tests/cli/data/awkward.toml");

/// The first seven are the platformer, and then come the awkward names.
pub fn files() -> impl Iterator<Item = String> {
    let most_layers = known::teams(63, "engine = \"box2d-3\"\npack = true").toml;
    let with_teams = AWKWARD.replace("engine =", "teams = ['self', '청 팀']\nengine =")
        + "\n[layers.t]\nper_team = true\nsensor = true\ndoc = 'C:\\users ]] </summary> & \"\"\" {@link x}'";
    let arena = include_str!("../../../examples/arena/layers.toml");
    let platformer = |target: &Target| known::platformer(*target).toml;
    let special = [
        AWKWARD.to_owned(),
        "layers = \"a\"".to_owned(),
        most_layers,
        with_teams,
        arena.to_owned(),
        arena.replace("\"rapier\"", "\"rapier-js\""),
        known::awkward(Target::named("matter")).toml,
    ];
    TARGETS[..7].iter().map(platformer).chain(special).chain(TARGETS[7..].iter().map(platformer))
}

#[test]
fn every_header_is_clean_c99_and_cpp11() {
    let header = scratch("headers").join("layers.h");
    for toml in files() {
        emit(&toml, &header);
        for language in ["c", "c++"] {
            run(c_compiler(language)
                .args(["-Wconversion", "-Wshadow", "-fsyntax-only", "-x", language])
                .arg(&header));
        }
    }
}

#[test]
fn any_letter_gives_a_name_that_c99_takes() {
    let folder = scratch("letters");
    let is_in_a_name = |c: &char| c.is_alphanumeric() || ('\u{E47}'..='\u{E4E}').contains(c);
    let letters: Vec<char> =
        ('\u{80}'..'\u{3100}').chain(['一', '龥', '龦', '가', '힣']).filter(is_in_a_name).collect();
    let names = letters
        .chunks(100)
        .enumerate()
        .map(|(n, letters)| format!("'n{n}_{}',", letters.iter().collect::<String>()));
    let toml = format!("pack = true\nlayers = [{} 'น้ำ']\npairs.collide.'*' = '*'", names.collect::<String>());
    emit(&toml, &folder.join("layers.h"));
    // The second is how the name is spelt in Rust and TypeScript.
    for (language, name) in [("c", "น้ำ"), ("c++", "น\u{E49}\u{E4D}\u{E32}")] {
        fs::write(folder.join("use"), format!("#include \"layers.h\"\nint used = LAYERS_LAYER_{name};\n"))
            .unwrap();
        run(c_compiler(language).args(["-fsyntax-only", "-x", language, "use"]).current_dir(&folder));
    }
}

#[test]
fn a_wide_header_does_not_fill_a_narrow_b2filter() {
    let folder = scratch("header-width");
    fs::write(
        folder.join("fill.cpp"),
        "#include <box2d/box2d.h>\n#include \"layers.h\"\nvoid fill(b2Filter &f) { LAYERS_APPLY(f, \
         LAYERS_FILTER_COIN); }",
    )
    .unwrap();
    let compiles = |toml: &String| {
        emit(toml, &folder.join("layers.h"));
        c_compiler("c++")
            .args(["-fsyntax-only", "fill.cpp"])
            .current_dir(&folder)
            .output()
            .unwrap()
            .status
            .success()
    };
    let narrow = |group: &str| {
        format!(
            "engine = \"planck\"\nmax_bits = 16\nlayers = \"coin\"\ngroups.g = {{ rule = \"never\", {group} \
             }}"
        )
    };
    let [box2d_2, box2d_3] =
        ["box2d-2", "box2d-3"].map(|engine| known::platformer(Target::named(engine)).toml);
    assert!([box2d_2, narrow("index = -32768")].iter().all(compiles));
    assert!(![box2d_3, narrow("index = -40001"), narrow("instances = 32769")].iter().any(compiles));
}

#[test]
fn every_module_is_strict_typescript_and_works() {
    let folder = scratch("modules");
    let mut names = vec!["use.ts".to_owned()];
    for (n, toml) in files().enumerate() {
        names.push(format!("module_{n}.ts"));
        emit(&toml, &folder.join(&names[n + 1]));
    }
    fs::copy(here("javascript/use.ts"), folder.join("use.ts")).unwrap();
    tsc(&folder, &names);
    run(Command::new("node").arg(folder.join("out/use.js")));
}
