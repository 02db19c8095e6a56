//! Which problems are found, and where. Their wording has snapshots in `layers-cli`.

use layers_compiler::{Source, compile};

use crate::{ALL_COLLIDE, found, numbered_layers, said};

const AB: &str = "layers = [\"a\", \"b\"]\npairs.collide.a = \"b\"\n";

#[track_caller]
fn assert_finds(toml: &str, expected: &[&str]) {
    assert_eq!(found(toml), expected, "\n{toml}\n{}", said(toml));
}

#[test]
fn one_typo_gives_one_error() {
    for (toml, expected, guess) in [
        ("layers = [\"hero\", \"coin\"]\npairs.collide.hero = \"con\"", "2:22 unknown-name", "`coin`"),
        ("[layers.a]\ncolides_with = \"*\"", "2:1 unknown-key", "`collides_with`"),
        ("[layer.a]\n[pairs.collide]\na = \"a\"", "1:2 unknown-key", "`layers`"),
        ("[layers.a]\n[layer.b]\n[pairs.collide]\na = \"b\"", "2:2 unknown-key", "`layers`"),
        ("layers = \"a\"\nset.x = \"a\"\npairs.collide.a = \"@x\"", "2:1 unknown-key", "`sets`"),
        ("layers = \"a\"\npairs.colide.a = \"a\"", "2:7 unknown-key", "`collide`"),
        ("layers = \"a\"\ngroups.g.rul = \"never\"", "2:10 unknown-key", "`rule`"),
        ("layers = \"a\"\ngroups.g.rule = \"Never\"", "2:17 invalid-value", "Did you mean \"never\""),
        (
            "layers = \"a\"\nsets.\"@x\" = \"a\"\npairs.collide.a = \"@x\"",
            "2:6 invalid-value",
            "Remove the `@`",
        ),
        (
            "layers = \"a\"\nsets.x = \"z\"\ngroups.g = { rule = \"never\", members = \"@x\" }",
            "2:10 unknown-name",
            "`a`",
        ),
        ("layers = \"a\"\nsets.x = \"a\"\npairs.collide.a = \"x\"", "3:19 unknown-name", "\"@x\""),
        (
            "layers = \"a\"\nstates.s.layer = \"a\"\npairs.collide.a = \"s\"",
            "3:19 unknown-name",
            "is a state",
        ),
        ("layers = \"coin\"\npairs.collide.coin = \"!coin\"", "2:22 unknown-name", "`ignores`"),
        ("layers = \"a\"\n[pairs.collide]\na = \"a\"\npack = true", "4:1 unknown-key", "top of the file"),
        ("layers = \"a\"\n[pairs.collide]\nengine = \"rapier\"", "3:1 unknown-name", "top of the file"),
        ("layers.a = 3\npairs.collide.a = \"a\"", "1:12 invalid-value", "a section"),
        ("version = 3\nwormholes = true", "1:11 invalid-value", "newer"),
    ] {
        assert_finds(toml, &[expected]);
        assert!(said(toml).contains(guess), "{}", said(toml));
    }
    let twenty = numbered_layers(20) + ALL_COLLIDE;
    assert_finds(&format!("engine = \"box2d3\"\n{twenty}"), &["1:10 invalid-value"]);
    assert_finds(&format!("pak = true\n{twenty}"), &["1:1 unknown-key"]);
}

#[test]
fn independent_problems_come_in_one_run_and_in_file_order() {
    let toml = r#"max_bits = 2
[queries.q]
hit = "a"
[layers.a]
bit = 1
doc = 5
[layers.b]
bit = 1
collides_with = ["a", "nobody", 7, "A"]
[layers.c]
[layers.B]
[pairs.ignore]
a = "b"
"#;
    let expected = [
        "3:1 unknown-key",
        "6:7 invalid-value",
        "8:7 bit-conflict",
        "9:23 unknown-name",
        "9:33 invalid-value",
        "9:36 duplicate-entry",
        "11:9 name-clash",
        "11:9 too-many-categories",
        "13:5 contradiction",
    ];
    assert_finds(toml, &expected);
}

#[test]
fn an_error_in_a_pin_or_a_doc_does_not_hide_warnings() {
    assert_finds(
        "[layers.a]\nbit = 16\ndoc = 1",
        &["1:9 inert-layer", "2:7 invalid-value", "3:7 invalid-value"],
    );
}

#[test]
fn wrong_values() {
    for (line, expected) in [
        ("version = 0", "3:11 invalid-value"),
        ("max_bits = 17", "3:12 invalid-value"),
        ("max_bits = 99999999999999999999", "3:12 invalid-value"),
        ("pack = \"true\"", "3:8 invalid-value"),
        ("sets = { x = \"@y\", y = \"@x\" }", "3:24 invalid-value"),
        ("states.s.only = \"b\"", "3:8 invalid-value"),
        ("states.s.layer = \"*\"", "3:18 invalid-value"),
        ("states.A.layer = \"a\"", "3:8 name-clash"),
        ("states.s = { layer = \"a\", only = \"a\" }", "3:34 state-widens"),
        ("queries.q = {}", "3:9 invalid-value"),
        ("groups.g = { rule = \"never\", members = [] }", "3:40 invalid-value"),
        ("groups.g = { rule = \"never\", instances = 0 }", "3:42 invalid-value"),
        ("groups.g = { rule = \"never\", instances = 2, members = \"a\" }", "3:42 invalid-value"),
        ("groups.g = { rule = \"never\", index = 0 }", "3:38 group-conflict"),
        ("groups.g = { rule = \"always\", index = -1 }", "3:39 group-conflict"),
        ("groups.g = { rule = \"never\", index = -9223372036854775808 }", "3:38 group-conflict"),
        ("groups.g = { rule = \"never\", members = \"*\" }", "2:19 group-conflict"),
        (
            "groups.g = { rule = \"never\", index = -1, instances = 3 }\ngroups.h = { rule = \"never\", \
             index = -3 }",
            "4:38 group-conflict",
        ),
        ("engine = \"rapier\"\ngroups.g.rule = \"never\"", "4:8 unsupported"),
        ("engine = \"chipmunk\"\ngroups.g.rule = \"always\"", "4:8 unsupported"),
        ("lints.syntax = \"allow\"", "3:7 unknown-key"),
    ] {
        assert_finds(&format!("{AB}{line}"), &[expected]);
    }
}

#[test]
fn names_that_clash_and_names_that_do_not() {
    let file = |a: &str, b: &str| format!("layers = [\n\"{a}\",\n\"{b}\"]\n{ALL_COLLIDE}");
    for (a, b) in [
        ("a-b", "a_b"),
        ("aB", "a.b"),
        ("straße", "strasse"),
        ("a_1", "a1"),
        ("m²", "m2"),
        ("é", "e\u{301}"),
        ("_a", "a"),
    ] {
        assert_finds(&file(a, b), &["3:1 name-clash"]);
    }
    for (a, b) in [("ab", "a_b"), ("ไม", "ไม้"), ("all", "a-l-l"), ("❶", "❷")] {
        assert_finds(&file(a, b), &[]);
    }
    for name in ["", "_", " a", "-a", "*", "a\\tb"] {
        assert_finds(&file("fine", name), &["3:1 invalid-value"]);
    }
}

#[test]
fn a_contradiction_is_reported_once_for_two_sides() {
    assert_finds(
        &format!("{AB}pairs.collide.b = \"a\"\npairs.ignore.a = \"b\"\npairs.ignore.b = \"a\""),
        &["4:18 contradiction"],
    );
    assert_finds("layers.a.collides_with = []\npairs.collide.\"*\" = \"a\"", &["2:21 contradiction"]);
}

#[test]
fn one_sided_pairs() {
    let lists =
        "layers.a.collides_with = \"c\"\nlayers.b.collides_with = \"c\"\nlayers.c.collides_with = \"c\"\n";
    assert_finds(lists, &["3:26 one-sided-pair"]);
    assert!(said(lists).contains("`c` collides with `a` and `b`, although"));
    assert_finds(&format!("{lists}pairs.collide.c = \"*\""), &["3:26 overruled"]);
    assert_finds(&format!("{lists}groups.g = {{ rule = \"always\", members = \"*\" }}"), &[]);
    assert_finds(
        &format!("layers.a = {{}}\nlayers.b.collides_with = \"b\"\n{ALL_COLLIDE}"),
        &["2:26 one-sided-pair"],
    );
    assert_finds("layers.a.collides_with = \"b\"\nlayers.b.ignores = \"*\"", &["2:20 one-sided-pair"]);
    assert_finds("layers.a.collides_with = \"b\"\nlayers.b.ignores = \"b\"", &[]);
}

#[test]
fn lint_levels() {
    let is_error = |level: &str| {
        let outcome = compile(&Source::new(
            "",
            format!("default_layer = false\nlayers = \"a\"\nlints.inert-layer = \"{level}\""),
        ));
        outcome.diagnostics().iter().map(|diagnostic| diagnostic.is_error()).collect::<Vec<_>>()
    };
    assert_eq!(["allow", "warn", "deny"].map(is_error), [vec![], vec![false], vec![true]]);
}

#[test]
fn the_first_hundred_are_kept_and_the_rest_counted() {
    let names = |name: &str| format!("\"{name}\",\n").repeat(250);
    let outcome = compile(&Source::new("", format!("layers = \"a\"\npairs.collide.a = [\n{}]", names("z"))));
    assert_eq!(
        (outcome.diagnostics().len(), outcome.omitted(), outcome.diagnostics()[99].line()),
        (100, 150, 102)
    );
    let after_warnings = found(format!("layers = \"a\"\npairs.collide.a = [\n{}\"z\"]", names("a")));
    assert_eq!(after_warnings[99], "253:1 unknown-name");
}

#[test]
fn limits() {
    let wide = |count| format!("engine = \"box2d-3\"\npack = true\n{}{ALL_COLLIDE}", numbered_layers(count));
    assert_finds(&wide(128), &[]);
    assert_finds(&(wide(128) + "[states.s]\nlayer = \"l0\""), &["6:9 limit"]);
    for (kind, value) in
        [("sets", "\"a\""), ("groups", "{ rule = \"never\" }"), ("queries", "{ hits = \"a\" }")]
    {
        let file = |count| {
            format!("{AB}{}", (0..count).map(|n| format!("{kind}.n{n} = {value}\n")).collect::<String>())
        };
        assert_finds(&file(128), &[]);
        assert_finds(&file(129), &[&format!("131:{} limit", kind.len() + 2)]);
    }
    let named = |length| format!("layers = \"{}\"\n{ALL_COLLIDE}", "가".repeat(length));
    assert_finds(&named(128), &[]);
    assert_finds(&named(129), &["1:10 limit"]);
    let padded = |size: usize| format!("{AB}{}", "#".repeat(size - AB.len()));
    assert_finds(&padded(1 << 20), &[]);
    assert_finds(&padded((1 << 20) + 1), &["1:1 limit"]);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let key = vec!["a"; 79].join(".");
    assert_finds(&format!("{}1{}", format!("{key} = {{").repeat(79), "}".repeat(79)), &["1:32 limit"]);
    assert_finds(&format!("x = {}", "[".repeat(100_000)), &["1:21 limit"]);
    // These are small enough to be parsed before they are measured.
    assert_finds(&format!("x = {}{}", "[".repeat(17), "]".repeat(17)), &["1:21 limit"]);
    let (open, close) = (format!("{}{}", "[".repeat(15), "{a=".repeat(64)), "}".repeat(64) + &"]".repeat(15));
    assert_finds(&format!("x = {open}1{close}"), &["1:23 limit"]);
    // The deepest that the guard lets through.
    let key = vec!["a"; 16].join(".");
    assert_finds(
        &format!("{AB}{}a = 1{}", format!("{key} = {{").repeat(16), "}".repeat(16)),
        &["3:1 unknown-key"],
    );
    assert!(found("a = [\"x\"\n".repeat(40))[0].ends_with("syntax"));
}
