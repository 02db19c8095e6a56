//! Lints for what does nothing or is left to chance, and the level that each has.

use layers_compiler::internal::{Document, Problem, Warnings, run};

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

/// Each with the text of its labels, the place of the problem first.
fn labelled(toml: &str) -> Vec<String> {
    let line = |problem: &Problem| {
        let texts = problem.labels.iter().map(|(span, _)| &toml[span.start..span.end]);
        format!("{} {}", problem.code.as_str(), texts.collect::<Vec<_>>().join(" ")).replace('"', "'")
    };
    problems(toml).iter().map(line).collect()
}

#[test]
fn what_does_nothing_is_said_once_with_both_places() {
    for (lines, expected) in [
        (
            "pairs.collide.wall = ['player', 'bat', 'bird']\npairs.ignore.'@flyers' = 'wall'",
            "overruled 'wall' 'bat' 'bird'",
        ),
        ("pairs.collide.wall = '@actors'\npairs.ignore.ghost = '*'", "overruled '*' '@actors'"),
        ("water = { collides_with = ['player'] },|pairs.collide.wall = '*'", "overruled ['player'] '*'"),
        (
            "pairs.collide.'@flyers' = 'wall'\npairs.overlap.wall = ['bat', 'bird']",
            "overruled 'wall' 'bat' 'bird'",
        ),
        ("a = { collides_with = 'b' }, b = { ignores = '*' },|", "one-sided-pair '*' 'b'"),
        ("a = { collides_with = 'wall' },|pairs.collide.'*' = '*'", "one-sided-pair 'wall' '*'"),
        ("a = { collides_with = [] },|pairs.collide.wall = 'a'", "overruled [] 'a'"),
        (
            "pairs.collide = { player = 'wall', hurtbox = 'spikes' }\nstates.safe = { layer = 'player', \
             ignores = 'spikes' }",
            "no-effect 'spikes' player",
        ),
        (
            "pairs.collide.player = 'wall'\nstates.s = { layer = 'player', ignores = ['wall', 'bat'] }",
            "no-effect 'bat' player",
        ),
        (
            "pairs.collide.player = 'wall'\nstates.s = { layer = 'player', only = 'wall' }",
            "no-effect s player",
        ),
        ("queries.q = { hits = 'bat', ignores = '@flyers' }", "no-effect 'bat' '@flyers'"),
        ("teams = 3", "no-effect 3"),
        ("u.per_team = true,|teams = 3\npairs.same_team.ignore.u = 'wall'", "no-effect 'wall'"),
        (
            "u.per_team = true,|teams = 3\nqueries.q = { hits = 'wall', team = 'own' }",
            "no-effect 'own' 'wall'",
        ),
        (
            "u.per_team = true,|teams = 3\npairs.collide.u = 'u'\nstates.s = { layer = 'u', ignores = 'bat' \
             }",
            "no-effect 'bat' u",
        ),
        (
            "u = { per_team = true, collides_with = 'bat' },|teams = 3\npairs.collide.wall = '*'",
            "overruled 'bat' '*'",
        ),
        ("'a, b' = {},|", "suspicious-name 'a, b'"),
    ] {
        assert_eq!(labelled(&file(lines)), [expected], "{lines}");
    }
}

#[test]
fn what_is_plainly_meant_is_left_alone() {
    for lines in [
        "pairs.ignore.ghost = '*'\npairs.collide.ghost = 'wall'",
        "pairs.ignore.ghost = 'wall'",
        "pairs.collide.'*' = '*'\npairs.ignore.'@flyers' = ['wall', '@flyers']\npairs.collide.bat = 'bird'",
        "pairs.collide.'@flyers' = '@flyers'\ngroups.flock = { rule = 'never', members = '@flyers' }",
        "pairs.collide.wall = ['bat', '@flyers']",
        "water.sensor = true,|pairs.collide.water = '@flyers'\npairs.overlap.water = ['bat', 'bird']",
        "water.collides_with = 'player',|pairs.overlap.water = 'bat'",
        "pairs.collide.player = 'bat'\nstates.s = { layer = 'player', ignores = '@flyers' }",
        "u.per_team = true,|teams = 2\npairs.collide.u = 'u'\npairs.same_team.ignore.'*' = '*'",
        "u.per_team = true,|teams = 2\npairs.ignore.u = 'u'\npairs.same_team.collide.u = 'u'",
        "u.per_team = true,|teams = 2\npairs.same_team.collide.u = 'u'\nstates.s = { layer = 'u', ignores = \
         '@team1' }",
    ] {
        assert_eq!(labelled(&file(lines)), [""; 0], "{lines}");
    }
}

const CORPSE: &str = "engine = 'rapier'\nlayers = ['a', 'b']\npairs.collide.a = 'b'\nstates.corpse = { \
                      layer = 'a', only = [] }\n";

#[test]
fn a_shape_with_no_filter_is_not_left_to_chance() {
    for (lines, expected) in [
        ("layers = ['a', 'b']\npairs.collide.a = 'b'", &["no-default-layer 'a'"][..]),
        ("layers.a = { bit = 1, collides_with = 'a' }", &["no-default-layer a"]),
        ("layers.a = { bit = 0, collides_with = 'a' }", &[]),
        (CORPSE, &[]),
        (&format!("{CORPSE}queries.q.hits = 'a'"), &["no-default-layer corpse 'a'"]),
        (&format!("{CORPSE}queries.q.hits = 'a'\ndefault_layer = false"), &[]),
        ("engine = 'rapier'\nlayers.a.sensor = true\nqueries.q.hits = 'a'", &[]),
    ] {
        assert_eq!(labelled(&format!("version = 2\n{lines}")), expected, "{lines}");
    }
}

#[test]
fn every_version_gets_the_same_warnings() {
    for version in ["", "version = 1\n", "version = 2\n"] {
        let counts = |lints: &str, policy| {
            let toml = format!("{version}layers = 'a, b'\npairs.collide.'*' = '*'\n{lints}");
            let problems = run(&Document::new("", toml.as_bytes()), policy).problems;
            [problems.errors, problems.warnings, problems.notes.len()]
        };
        assert_eq!([counts("", Warnings::Pass), counts("", Warnings::Deny)], [[0, 2, 0], [2, 0, 0]]);
        assert_eq!(counts("lints.no-default-layer = 'allow'", Warnings::Pass), [0, 1, 0]);
        assert_eq!(counts("lints.no-default-layer = 'deny'", Warnings::Pass), [1, 1, 0]);
    }
}
