//! Files as editors, shells and merges leave them.

use layers_compiler::internal::read_bounded;
use layers_compiler::{Source, compile};
use layers_testkit::saved;

use crate::{found, json, said};

const CLEAN: &str = "[layers.\"café\"]\ndoc = \"\"\"\ntwo\nlines \
                     é\"\"\"\n[layers.\"벽\"]\n[pairs.collide]\n\"café\" = \"벽\"\n";

#[test]
fn every_encoding_gives_the_clean_result() {
    let rust = |bytes: &[u8]| compile(&Source::new("", bytes)).compiled().unwrap().to_rust();
    let decomposed = CLEAN.replace('é', "e\u{301}").replace('벽', "\u{1107}\u{1167}\u{11A8}");
    for bytes in saved(CLEAN).into_iter().chain([decomposed.into()]) {
        assert_eq!(json(&bytes), json(CLEAN));
        assert_eq!(rust(&bytes), rust(CLEAN.as_bytes()));
    }
}

#[test]
fn lines_and_columns_count_characters() {
    for bytes in saved("layers = [\"벽🧱\", 5]\npairs.collide.\"벽🧱\" = \"x\"") {
        assert_eq!(found(bytes), ["1:17 invalid-value", "2:22 unknown-name"]);
    }
}

#[test]
fn each_fault_names_its_cause() {
    for (bytes, place, cause) in [
        ("layers = [“a”]".as_bytes(), "1:11 syntax", "curly quotes"),
        ("layers = [\"a”]".as_bytes(), "1:15 syntax", "curly quotes"),
        (b"layers = \"a\"\n<<<<<<< HEAD\npack = true\n=======\n>>>>>>> x", "2:", "merge conflict"),
        (b"layers = [\n\"a\",\n<<<<<<< HEAD\n\"b\",\n=======\n>>>>>>> x\n]", "3:", "merge conflict"),
        (b"layers = [hero, coin]", "1:11 syntax", "`hero` is missing its quotes"),
        (b"layers = [\n  hero\n]", "2:3 syntax", "`hero` is missing its quotes"),
        (b"[pairs.collide]\n* = \"*\"", "2:1 syntax", "`*` is missing its quotes"),
        (b"[layers.Ignore Raycast]", "1:", "`Ignore Raycast` is missing its quotes"),
        ("[layers.벽]".as_bytes(), "1:9 syntax", "`벽` is missing its quotes"),
        (b"layers = [\"a\", \"b]", "1:", "missing a quote"),
        ("layers\u{A0}= \"a\"".as_bytes(), "1:", "U+00A0"),
        (b"```toml\nlayers = \"a\"\n```", "1:", "code fence"),
        (b"layers = [\"a\", \"b]\npack = true", "1:", "missing a quote"),
        (b"pack = True", "1:8 syntax", "Write true."),
        (b"layers = \"a\\z\"", "1:", "write it twice"),
        (b"layers = [a]\npack = true\n= 1", "1:11 syntax", "`a` is missing its quotes"),
        (b"[layers.a]\n[layers.a]", "2:9 syntax", "written twice"),
        (b"layers = [\"a\"]\n[layers.a]", "2:2 syntax", "cannot also be a section"),
        (b"# ok\nlayers = \"caf\xE9\"", "2:14 syntax", "legacy code page"),
        (b"\x89PNG\0\0", "1:1 syntax", "not text"),
        (b"\xFF\xFEa\0b", "1:2 syntax", "cut off"),
        (b"", "1:1 invalid-value", "empty"),
        (b"# only a comment", "1:1 invalid-value", "no layers"),
    ] {
        let (found, said) = (found(bytes), said(bytes));
        assert!(
            found.len() == 1 && found[0].starts_with(place) && said.contains(cause),
            "{cause}: {found:?} {said}"
        );
    }
}

#[test]
fn a_folder_is_named_as_one() {
    assert!(Source::read(env!("CARGO_MANIFEST_DIR")).unwrap_err().to_string().contains("folder"));
}

#[test]
fn an_endless_input_is_not_read_whole() {
    let outcome = compile(&Source::new("", read_bounded(std::io::repeat(b' ')).unwrap()));
    assert_eq!(outcome.diagnostics()[0].code(), "limit");
}
