//! The code in the README files and in `docs/`.

use std::fs;

use layers_compiler::internal::Code;
use layers_testkit::{Project, TARGETS, repository};

use crate::{Folder, PLATFORMER, Ran, SCRATCH};

const QUIET: &str = "Checked 1 file: 0 errors, 0 warnings\n";

fn page(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

/// Every page but those that have a test of their own.
fn pages() -> Vec<String> {
    let docs = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let readmes = ["", "layers-cli/", "layers-compiler/", "layers-macro/", "layers-tools/"]
        .map(|folder| format!("{folder}README.md"));
    docs.chain(readmes)
        .filter(|path| path.ends_with(".md") && path != "docs/diagnostics.md")
        .map(|path| page(&path))
        .collect()
}

/// Each fenced block's language and text.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn blocks_in(text: &str, language: &str) -> Vec<String> {
    blocks(text)
        .filter(|block| block.0.split(',').next() == Some(language))
        .map(|block| block.1.to_owned())
        .collect()
}

#[test]
fn layer_files_compile_with_no_warning_and_no_note() {
    let files: Vec<String> = pages()
        .iter()
        .flat_map(|page| blocks_in(page, "toml"))
        .filter(|toml| !toml.starts_with("# Cargo.toml"))
        .collect();
    assert!(files.len() >= 3);
    files.iter().for_each(|toml| assert_eq!(Folder::with(toml).run("check").ok(), QUIET));
    let examples = repository().join("examples");
    assert_eq!(Folder::new().run_args(&["check", examples.to_str().unwrap()]).ok().lines().count(), 1);
}

#[test]
fn each_diagnostic_has_a_bad_example_a_fixed_one_and_a_snapshot() {
    let page = page("docs/diagnostics.md");
    for code in Code::ALL.iter().map(|code| code.as_str()) {
        let section = page
            .split("\n### ")
            .find(|section| section.starts_with(&format!("{code}\n")))
            .unwrap_or_else(|| panic!("{code} has no section"));
        // No file can cause this one.
        if code == "internal" {
            continue;
        }
        let [bad, fixed] = blocks_in(section, "toml").try_into().unwrap();
        // The examples leave out a line that every file starts with, unless that line is the subject.
        let whole = |toml: String| {
            if code.ends_with("default-layer") { toml } else { format!("default_layer = false\n{toml}") }
        };
        let (bad, fixed) = (whole(bad), whole(fixed));
        let shown = Folder::with(&bad).run("check").stdout;
        assert!(
            shown.lines().next().unwrap().contains(&format!("[{code}]"))
                && shown.matches("help:").count() == 1,
            "{shown}"
        );
        insta::assert_snapshot!(code, shown);
        assert_eq!(Folder::with(&fixed).run("check").ok(), QUIET, "{code}");
    }
}

/// A block is a build script or a program if it has a `main`, and else statements that use `collision`.
#[test]
fn rust_compiles_and_runs() {
    let code: Vec<String> = pages().iter().flat_map(|page| blocks_in(page, "rust")).collect();
    assert!(code.len() >= 5);
    let (scripts, programs): (Vec<_>, Vec<_>) =
        code.iter().partition(|block| block.starts_with("// build.rs"));
    let all_mains = |blocks: &[&String]| {
        let module = |(n, block): (usize, &&String)| match block.contains("fn main()") {
            true => format!("mod m{n} {{ {} }}\n", block.replace("fn main()", "pub fn main()")),
            false => format!(
                "mod m{n} {{ mod collision {{ layers_macro::layers!(\"layers.toml\"); }} pub fn main() {{ \
                 {block} }} }}\n"
            ),
        };
        let calls: String = (0..blocks.len())
            .map(|n| {
                format!(
                    "let _ = std::process::Termination::report(m{n}::main()) == \
                     std::process::ExitCode::SUCCESS || panic!();"
                )
            })
            .collect();
        format!("{}fn main() {{ {calls} }}", blocks.iter().enumerate().map(module).collect::<String>())
    };
    let project = Project::new(SCRATCH, "docs");
    project
        .write("layers.toml", PLATFORMER)
        .write("build.rs", all_mains(&scripts))
        .write("src/main.rs", all_mains(&programs))
        .run();
}

/// Each block starts with a comment that names the file that it is taken from.
#[test]
fn engine_lines_are_those_that_conformance_runs() {
    let engines = fs::read_dir(repository().join("docs/engines")).unwrap();
    let engines = engines.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let (text, mut quoted) =
        (engines.chain(["docs/outputs.md", "docs/editors.md"].map(page)).collect::<String>(), 0);
    for (first, rest) in blocks(&text)
        .filter(|block| !["sh", "text"].contains(&block.0))
        .map(|block| block.1.split_once('\n').unwrap())
    {
        let start = first.find("testing/conformance/").or(first.find("examples/")).expect(first);
        let source = page(&first[start..]);
        for line in
            rest.lines().filter(|line| !["//", "--", "# "].iter().any(|comment| line.starts_with(comment)))
        {
            assert!(source.lines().any(|original| original.trim() == line.trim()), "{first} lacks: {line}");
        }
        quoted += 1;
    }
    assert!(quoted >= 25);
}

/// Under each file is a table of pairs, and of what `explain` must say of them. A line that starts
/// "Not on" names the engines that refuse the file.
#[test]
fn recipes_give_the_pairs_that_they_show_on_every_engine() {
    let text = page("docs/recipes.md");
    for (section, target) in text.split("\n## ").skip(1).flat_map(|it| TARGETS.map(|target| (it, target))) {
        let folder =
            Folder::with(&format!("engine = \"{}\"\n{}", target.name, blocks_in(section, "toml")[0]));
        let refusing =
            section.split_once("\nNot on ").map_or("", |(_, rest)| rest.split(':').next().unwrap());
        let checked = folder.run("check").stdout;
        if refusing.contains(&format!("`{}`", target.name)) {
            assert!(checked.starts_with("error[unsupported]"), "{checked}");
            continue;
        }
        assert_eq!(checked, QUIET, "{}", target.name);
        let rows: Vec<&str> = section.lines().filter(|line| line.starts_with("| `")).collect();
        assert!(rows.len() >= 2, "{section}");
        for row in rows {
            let cells: Vec<&str> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
            let said = folder.run_args(&["explain", cells[1], cells[2]]).ok();
            assert!(said.starts_with(&format!("{}:", cells[3])), "{row} in {}\n{said}", target.name);
        }
    }
}

#[test]
fn transcripts_show_real_output() {
    for (path, layer_file) in [
        ("README.md", Some(blocks_in(&page("README.md"), "toml").remove(0))),
        ("docs/importing.md", None),
        ("docs/asking-why.md", None),
    ] {
        let (folder, transcripts) = (Folder::new(), blocks_in(&page(path), "console"));
        folder.write("game.log", page("examples/game.log")).write("zone.log", page("examples/zone.log"));
        folder
            .write("layers.toml", layer_file.unwrap_or_else(|| folder.run("import recording game.log").ok()));
        assert!(transcripts.len() >= 2);
        let steps = transcripts.iter().flat_map(|transcript| transcript.split("$ layers ").skip(1));
        for (command, shown) in steps.map(|step| step.split_once('\n').unwrap()) {
            assert!(folder.run(command).stdout.starts_with(shown.trim_end()), "{command}");
        }
    }
    Folder::new().pipe(&blocks_in(&page("docs/importing.md"), "csv")[0], "import filters -").ok();
}

#[test]
fn each_finding_has_a_bad_case_a_fixed_one_and_a_snapshot() {
    let page = page("docs/findings.md");
    let (folder, against) = (Folder::with(&blocks_in(&page, "toml")[0]), page.find("\n## Against").unwrap());
    for code in layers_tools::game::audit::Code::ALL.iter().map(|code| code.as_str()) {
        let start = page.find(&format!("\n### {code}\n")).unwrap_or_else(|| panic!("{code} has no section"));
        if start > page.find("\n## In a Godot project").unwrap() {
            godot_cases(&blocks_in(&page, "ini")[0], code, &blocks_in(&page[start..], "diff")[0]);
            continue;
        }
        let options = match code {
            "blind-query" => " --engine box2d-3",
            "never-seen" => " --against layers.toml",
            _ if start > against => " --against layers.toml --allow never-seen",
            _ => "",
        };
        let mut cases = blocks(&page[start..]).map(|(_, case)| {
            let audited = folder.pipe(case, &format!("audit - --format json{options}"));
            (findings_of(&audited), case)
        });
        let [(bad, case), (fixed, _)] = [(); 2].map(|()| cases.next().unwrap());
        assert!(bad[0]["code"] == code && bad[1].is_null() && fixed[0].is_null(), "{bad:#}{fixed:#}");
        insta::assert_snapshot!(
            format!("audit-{code}"),
            folder.pipe(case, &format!("audit -{options}")).stdout
        );
    }
}

/// Checks that the status is 1 if there is an error, and else 0.
fn findings_of(audited: &Ran) -> serde_json::Value {
    let mut json: serde_json::Value = serde_json::from_str(&audited.stdout).expect(&audited.stderr);
    let has_an_error =
        json["findings"].as_array().unwrap().iter().any(|finding| finding["severity"] == "error");
    assert_eq!(audited.status, i32::from(has_an_error), "{}", audited.stderr);
    json["findings"].take()
}

/// The bad scene has the lines that start with `-`, and the fixed one those with `+`.
fn godot_cases(settings: &str, code: &str, diff: &str) {
    let [bad, fixed] = ['+', '-'].map(|left_out| {
        let lines =
            diff.lines().filter(|line| !line.starts_with(left_out)).map(|line| format!("{}\n", &line[1..]));
        let folder = Folder::new();
        folder
            .write("project.godot", settings)
            .write("level.tscn", format!("[gd_scene]\n{}", lines.collect::<String>()));
        let shown = folder.run("audit .").ok();
        shown.split("\n\n").find(|finding| finding.contains(&format!("[{code}]"))).map(String::from)
    });
    assert_eq!(fixed, None);
    insta::assert_snapshot!(format!("audit-{code}"), bad.expect(code));
}

#[test]
fn the_arena_has_todays_probe() {
    assert_eq!(Folder::new().run("probe rapier").ok(), page("examples/arena/layers_probe.rs"));
}

#[test]
fn the_readme_shows_the_numbers_of_its_example() {
    let readme = page("README.md");
    let output = Folder::with(&blocks_in(&readme, "toml")[0]).run("build --deny-warnings").json();
    for (name, layer) in output["layers"].as_object().unwrap() {
        let [category, mask] = ["categoryBits", "maskBits"].map(|key| layer[key].as_u64().unwrap());
        let row = format!("| `{name}` | `{category:#06X}` | `{mask:#06X}` | {} |", layer["groupIndex"]);
        assert!(readme.contains(&row), "{row}");
    }
}
