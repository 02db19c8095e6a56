//! The edits that have no command, on texts whose right result is written out.

use layers_compiler::internal::{Document, Response, Warnings, run};
use layers_tools::edit::{self, Edited, Original, Teams};
use layers_tools::error::Result;

use crate::ARENA;

/// The new text, or the error.
pub fn after(text: &str, edit: impl FnOnce(Original<'_>) -> Result<Edited>) -> String {
    let run = run(&Document::new("", text.as_bytes()), Warnings::Pass);
    let edited = edit(Original::of(&run).expect("a file with no error"));
    edited.map_or_else(|error| error.message, |edited| edited.run.document.text().to_owned())
}

#[test]
fn a_layer_is_added_in_the_form_of_the_last() {
    for (before, wanted) in [
        ("layers = ['a']", "layers = ['a', 'b c']"),
        ("[layers]\na = {} # x\n\n[sets]\n", "[layers]\na = {} # x\n\"b c\" = {}\n\n[sets]\n"),
        ("[layers.a]\nbit = 0\n\n[sets]\n", "[layers.a]\nbit = 0\n\n[layers.\"b c\"]\n\n[sets]\n"),
        ("layers = { a = {} }", "layers = { a = {}, \"b c\" = {} }"),
        ("max_bits = 2\nlayers = 'a'", "max_bits = 2\nlayers = ['a', 'b c']"),
        ("layers = ['B-C']", "the name is already used by the layer `B-C`"),
    ] {
        assert_eq!(after(before, |file| edit::add(file, " b c")), wanted);
    }
}

#[test]
fn a_layer_moves_with_its_comments_and_back() {
    for (before, wanted) in [
        ("layers = ['a', \"b\", 'c'] # x", "layers = ['c', 'a', \"b\"] # x"),
        (
            "layers = [\n  'a', # 1\n  'b',\n  # 3\n  'c' # 4\n]",
            "layers = [\n  # 3\n  'c', # 4\n  'a', # 1\n  'b'\n]",
        ),
        ("layers = { a = {}, b = {}, c = { bit = 5 } }", "layers = { c = { bit = 5 }, a = {}, b = {} }"),
        (
            "[layers]\na = {}\nb = {}\n# 1\nc.bit = 5\nc.doc = 'x' # 2\n",
            "[layers]\n# 1\nc.bit = 5\nc.doc = 'x' # 2\na = {}\nb = {}\n",
        ),
        (
            "# Game\n[layers.a]\n\n[layers.b]\n\n[sets]\n\n[layers.c] # 1\nbit = 5\n",
            "# Game\n[layers.c] # 1\nbit = 5\n\n[layers.a]\n\n[sets]\n\n[layers.b]\n",
        ),
    ] {
        assert_eq!(after(before, |file| edit::reorder(file, "c", 0)), wanted);
        assert_eq!(after(wanted, |file| edit::reorder(file, "c", 2)), before);
    }
}

#[test]
fn a_layer_that_moves_takes_the_form_of_its_neighbours() {
    let mixed = "[layers]\na = { bit = 4 } # 1\nb = {}\n\n# 2\n[layers.c]\nbit = 5 # 3\n";
    assert_eq!(
        after(mixed, |file| edit::reorder(file, "c", 1)),
        "[layers]\na = { bit = 4 } # 1\n# 2\n# 3\nc = { bit = 5 }\nb = {}\n"
    );
    assert_eq!(
        after(mixed, |file| edit::reorder(file, "a", 2)),
        "[layers]\nb = {}\n\n# 2\n[layers.c]\nbit = 5 # 3\n\n# 1\n[layers.a]\nbit = 4\n"
    );
    assert_eq!(
        after("layers.a.bit = 4\nlayers.b = {}\nlayers.a.doc = 'x'\nlayers.c = {}", |file| edit::reorder(
            file, "a", 2
        )),
        "layers.b = {}\nlayers.c = {}\nlayers.a.bit = 4\nlayers.a.doc = 'x'"
    );
    assert_eq!(after(mixed, |file| edit::reorder(file, "a", 3)), "the file has only 3 positions for a layer");
}

#[test]
fn a_doc_and_a_sensor_flag_come_and_go_with_no_litter() {
    let with = |keys: &str| ARENA.replace("wall = {}", &format!("wall = {{{keys}}}"));
    let described = with(r#" doc = "It's\n\"gold\"" "#);
    assert_eq!(after(ARENA, |file| edit::describe(file, "wall", None, "It's\n\"gold\" ")), described);
    assert_eq!(after(&described, |file| edit::describe(file, "wall", None, "x")), with(" doc = \"x\" "));
    assert_eq!(after(&described, |file| edit::describe(file, "wall", None, " ")), ARENA);
    assert_eq!(
        after(ARENA, |file| edit::describe(file, "red", None, "x")),
        "`red` is a team, which has no `doc`"
    );
    assert_eq!(after(ARENA, |file| edit::mark_sensor(file, "wall", true)), with(" sensor = true "));
    assert_eq!(after(&with(" sensor = true "), |file| edit::mark_sensor(file, "wall", false)), ARENA);
}

#[test]
fn a_set_gains_and_loses_a_member() {
    let with = |members| {
        format!("layers = ['a', 'b', 'c']\nsets.t = ['c']\nsets.s = {members}\npairs.collide.a = ['@s']")
    };
    assert_eq!(after(&with("['@t']"), |file| edit::set_member(file, "s", "b", true)), with("['@t', 'b']"));
    assert_eq!(after(&with("['@t', 'B']"), |file| edit::set_member(file, "@s", "b", false)), with("['@t']"));
    assert_eq!(after(&with("['@t']"), |file| edit::set_member(file, "s", "c", true)), with("['@t']"));
    assert_eq!(
        after(&with("['@t']"), |file| edit::set_member(file, "s", "c", false)),
        "`c` is in `@s` through `@t`"
    );
}

#[test]
fn other_teams_change_while_teammates_stay() {
    let set =
        |text: &str, a, response| after(text, |file| edit::set(file, [a, "unit"], response, Teams::Others));
    let apart = ARENA
        .replace("unit = [\"unit\", ", "unit = [")
        .replace("shot = \"unit\"\n", "shot = \"unit\"\n\n[pairs.same_team.collide]\nunit = \"unit\"\n");
    assert_eq!(set(ARENA, "unit", Response::Ignore), apart);
    assert_eq!(
        set(&apart, "unit", Response::Collide),
        ARENA.replace("[\"unit\", \"shot\", \"water\"]", "[\"shot\", \"water\", \"unit\"]")
    );
    assert!(!set(ARENA, "shot", Response::Ignore).contains("same_team"));
}

#[test]
fn a_pair_for_every_team_takes_out_an_exception_or_names_the_rule_that_wins() {
    let with = |rule: &str| format!("{ARENA}\n[pairs.ignore]\n{rule}\n");
    let set = |text: &str, other, teams| {
        after(text, |file| edit::set(file, ["unit", other], Response::Collide, teams))
    };
    assert_eq!(set(&with("wall = 'red_unit'"), "wall", Teams::Any), ARENA);
    assert_eq!(set(&with("red_unit = 'red_unit'"), "unit", Teams::Same), ARENA);
    assert_eq!(
        set(&with("red_unit = ['red_unit', 'blue_unit']"), "unit", Teams::Others),
        with("red_unit = 'red_unit'")
    );
    assert_eq!(
        set(&with("red_unit = '@blue'"), "unit", Teams::Others),
        "`red_unit` and `blue_unit` would still ignore each other, because another rule wins"
    );
}
