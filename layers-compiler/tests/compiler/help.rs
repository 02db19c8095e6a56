//! Mistakes as a designer makes them, and help that leads the right way.

use layers_compiler::{Source, compile};
use layers_testkit::known;

use crate::{ALL_COLLIDE, found, numbered_layers, said};

#[test]
fn each_slip_gets_its_own_cause_and_is_not_told_to_add_quotes() {
    for (lines, place, help) in [
        ("[pairs.collide]\nwall = \nball = \"wall\"", "3:8 syntax", "nothing after this `=`"),
        ("[pairs.collide]\nwall = # later", "3:8 syntax", "nothing after this `=`"),
        ("[pairs.collide]\nwall = [\nball = \"wall\"", "3:8 syntax", "`[` is never closed"),
        (
            "[pairs.collide]\nwall = [\"ball\",\n\n[pairs.ignore]\nball = [\"ball\"]",
            "3:8 syntax",
            "`[` is never closed",
        ),
        ("[pairs.collide\nwall = \"ball\"", "2:1 syntax", "`[` is never closed"),
        ("[states]\ns = { layer = \"wall\"\nt = {}", "3:5 syntax", "`{` is never closed"),
        ("pairs.collide.wall = \"ball\" // it's solid", "2:", "Start a comment with #"),
        ("/* walls */", "2:", "Start a comment with #"),
        ("; walls", "2:", "Start a comment with #"),
        ("pack = true;", "2:", "`;` on this line"),
        ("pairs.collide.wall = [\"ball\"; \"wall\"]", "2:", "with commas"),
        ("pairs.collide.wall = \"ball\",", "2:", "Delete the comma"),
        (
            "[pairs.collide]\nball.wall = true\nball.ball = false",
            "3:1 invalid-value",
            "like: ball = [\"wall\"]",
        ),
        ("[pairs]\nball.wall = true", "3:1 unknown-key", "like: ball = [\"wall\"]"),
        ("player.wall = true", "2:1 unknown-key", "like: player = [\"wall\"]"),
        ("[matrix]\nball.wall = true", "2:2 unknown-key", "like: ball = [\"wall\"]"),
        ("pairs.collide.wall = true", "2:22 invalid-value", "For every layer"),
        ("pairs.collide.wall = \"all\"", "2:22 unknown-name", "write \"*\""),
        ("pairs.collide.wall = \"none\"", "2:22 unknown-name", "empty list"),
        ("groups.round = [\"ball\"]\npairs.collide.wall = \"@round\"", "2:16 invalid-value", "under [sets]"),
        ("[pairs]\nwall = \"ball\"", "3:1 unknown-key", "[pairs.collide]"),
        ("queries.look = [\"wall\"]", "2:16 invalid-value", "look = { hits"),
    ] {
        let toml = format!("layers = [\"wall\", \"ball\"]\n{lines}");
        let (found, said) = (found(&toml), said(&toml));
        assert!(
            found.len() == 1 && found[0].starts_with(place) && said.contains(help),
            "{lines}\n{found:?} {said}"
        );
        assert!(!said.contains("quotes"), "{lines}\n{said}");
    }
}

#[test]
fn a_duplicate_shows_both_lines() {
    for (toml, first) in [
        ("[pairs.ignore]\na = \"x\"\n[pairs.collide]\na = \"y\"\nb = []\n\"a\" = [\n\"z\"]", "a = \"y\""),
        ("[layers.a] # one\n[layers.b]\n[layers.a]", "[layers.a] # one"),
        ("layers = \"a\"\n\n[layers.a]", "layers = \"a\""),
    ] {
        let outcome = compile(&Source::new("", toml));
        let diagnostic: &dyn miette::Diagnostic = &outcome.diagnostics()[0];
        let label = diagnostic.labels().unwrap().find(|label| !label.primary()).unwrap();
        let line = diagnostic.source_code().unwrap().read_span(label.inner(), 0, 0).unwrap();
        assert_eq!(String::from_utf8_lossy(line.data()).trim_end(), first);
    }
}

#[test]
fn only_ways_out_that_exist_are_offered() {
    let help = |engine: &str, layers| {
        said(format!("engine = \"{engine}\"\n{}{ALL_COLLIDE}", numbered_layers(layers)))
    };
    assert!(help("box2d-2", 17).contains("[groups]") && !help("rapier", 33).contains("group"));
    assert!(!said(known::loners(33, "engine = \"rapier\"\npack = true").toml).contains("group"));
    assert!(help("box2d-2", 32).contains("\"planck\""));
    assert!(help("box2d-2", 40).contains("\"box2d-3\"") && !help("box2d-2", 40).contains("\"planck\""));
    assert!(
        !help("box2d-2", 70).contains("engine that has more bits")
            && help("box2d-2", 70).contains("54 layers over")
    );
    assert!(help("box2d-2", 17).contains("need user data to tell these objects apart"));
}
