//! The fixes that the compiler offers, as the editor makes them.

use layers_compiler::internal::{Document, Problem, Warnings, run};
use layers_compiler::{Source, compile};
use layers_testkit::{Target, random, saved};
use layers_tools::edit::{self, Original, quick_fixes};

const HEAD: &str = r#"default_layer = false
lints.inert-layer = "allow"
sets = { flyers = ["bat", "bird"], actors = ["player", "ghost"] }
layers = { wall = {}, player = {}, bat = {}, bird = {}, ghost = {}, hurtbox = {}, spikes = {} }
"#;

fn problems(toml: &str) -> Vec<Problem> {
    run(&Document::new("", toml.as_bytes()), Warnings::Pass).problems.kept
}

fn file(lines: &str) -> String {
    let (own, lines) = lines.split_once('|').unwrap_or(("", lines));
    format!("version = 2\n{}{lines}", HEAD.replace("layers = { ", &format!("layers = {{ {own} ")))
}

fn fixed(problem: &Problem, fix: usize) -> String {
    quick_fixes(problem, &run(&problem.document, Warnings::Pass).problems)[fix].document.text().to_owned()
}

#[test]
fn fixes_are_what_a_person_would_type() {
    for (broken, after) in [
        ("#:schema s\nlayers.a.sensor = true", "#:schema s\ndefault_layer = \"a\"\nlayers.a.sensor = true"),
        (
            "version = 2 # new\nlayers.a.collides_with = 'a'",
            "version = 2 # new\ndefault_layer = 'a'\nlayers.a.collides_with = 'a'",
        ),
        (
            "version = 2\ndefault_layer = false\nlayers = 'a, b'\npairs.collide.'*' = '*'",
            "layers = [\"a\", \"b\"]\n",
        ),
        (
            &file(
                "pairs.collide.player = 'wall'\nstates.s = { layer = 'player', ignores = ['bat', 'wall'] }",
            ),
            "ignores = 'wall' }",
        ),
        (
            &file(
                "pairs.collide.player = 'wall'\nstates.s = { layer = 'player', ignores = ['wall', 'bat'] }",
            ),
            "ignores = 'wall' }",
        ),
        (
            &file("water = { collides_with = 'player' },|pairs.collide.wall = '*'"),
            "collides_with = ['player', 'wall'] }",
        ),
    ] {
        let result = fixed(problems(broken).iter().find(|problem| !problem.fixes.is_empty()).unwrap(), 0);
        assert!(result.contains(after), "{result}");
    }
}

#[test]
fn a_fix_removes_its_warning_and_changes_no_pair() {
    let mut applied = 0;
    for case in (0..240).filter(|seed| seed % 4 != 3).map(|seed| random::game(seed, Target::BOX2D)) {
        let before = problems(&case.toml);
        // The fix of `lost-overlap` is a choice between two responses.
        for problem in before.iter().filter(|it| !it.fixes.is_empty() && it.code.as_str() != "lost-overlap") {
            let after = fixed(problem, 0);
            let json = compile(&Source::new("", &after)).compiled().unwrap().to_json();
            case.assert_holds_in(&serde_json::from_str(&json).unwrap());
            let left = problems(&after).into_iter().filter(|other| other.message == problem.message).count();
            assert!(left < before.iter().filter(|other| other.message == problem.message).count(), "{after}");
            applied += 1;
        }
    }
    assert!(applied > 200, "{applied}");
}
#[test]
fn a_fix_changes_only_its_own_bytes_however_the_file_was_saved() {
    let file = |engine, key, name| {
        format!("# 벽🧱\nengine = \"{engine}\"\n[layers.\"동전🪙\"]\n{key} = [\n  \"{name}\",\n]\n")
    };
    let (broken, after) = (file("planc", "colides_with", "동전"), file("planck", "collides_with", "동전🪙"));
    for (mut bytes, expected) in saved(&broken).into_iter().zip(saved(&after)) {
        for _ in 0..3 {
            let problems = run(&Document::new("", &bytes), Warnings::Pass).problems;
            bytes = quick_fixes(&problems.kept[0], &problems)[0].document.edited(&[]);
        }
        assert_eq!(bytes, expected);
    }
}

#[test]
fn an_entry_that_goes_takes_its_line_with_it() {
    let before = file(
        "pairs.collide.player = 'wall'\n[states.s]\nlayer = 'player'\nignores = [\n  'bat',\n  'wall',\n]\n",
    );
    let run = run(&Document::new("", before.as_bytes()), Warnings::Pass);
    let edited = edit::fix(Original::of(&run).unwrap()).unwrap();
    assert_eq!(edited.run.document.text(), before.replace("  'bat',\n", ""));
}

#[test]
fn letting_a_pair_collide_does_not_add_a_warning() {
    let before = file("water = { collides_with = 'bat' }, fire = {},|")
        .replace("bat = {}", "bat = { ignores = '@wet' }")
        .replace("sets = {", "sets = { wet = ['water', 'fire'],");
    let found = problems(&before);
    assert_eq!(found.len(), 1);
    let after = fixed(&found[0], 0);
    assert!(problems(&after).is_empty() && after.contains("[pairs.collide]"), "{after}");
}

#[test]
fn a_respelt_key_joins_the_row_that_has_that_key() {
    let before = file("[pairs.collide]\nplayer = 'wall'\nplayre = 'bat'\n");
    assert_eq!(fixed(&problems(&before)[0], 0), file("[pairs.collide]\nplayer = ['wall', 'bat']\n"));
}
