//! `set`, `rename`, `remove`, `pin` and `check --fix`, on texts whose right result is written out.

use crate::Folder;
use crate::generated_rust::ARENA;

#[track_caller]
fn assert_edit(before: &str, command: &str, after: &str) {
    let folder = Folder::with(before);
    folder.run(command).ok();
    assert_eq!(folder.read("layers.toml"), after, "{command}");
}

/// `body` follows a line that declares `a`, `b`, `c` and `d`.
#[track_caller]
fn assert_there_and_back(body: &str, [there, back]: [&str; 2], changed: &str) {
    let [before, after] =
        [body, changed].map(|body| format!("layers = [\"a\", \"b\", \"c\", \"d\"]\n{body}"));
    assert_edit(&before, there, &after);
    assert_edit(&after, back, &before);
}

#[test]
fn set_follows_the_lists_layout_and_leaves_no_litter() {
    let on_and_off = ["set a c collide", "set c a ignore"];
    for (body, changed) in [
        ("[pairs.collide]\na = [\"b\"] # why\n", "[pairs.collide]\na = [\"b\", \"c\"] # why\n"),
        ("[pairs.collide]\nd = 'd'\nA = 'b'\n", "[pairs.collide]\nd = 'd'\nA = ['b', 'c']\n"),
        (
            "[pairs.collide]\nc = [\n  \"b\", # why\n]\n",
            "[pairs.collide]\nc = [\n  \"b\", # why\n  \"a\",\n]\n",
        ),
        (
            "[pairs.collide]\na = [\n\t\"b\" # why\n]\n",
            "[pairs.collide]\na = [\n\t\"b\", # why\n\t\"c\"\n]\n",
        ),
        ("pairs.collide.b = \"d\"", "pairs.collide.b = \"d\"\npairs.collide.a = \"c\""),
        ("pairs = { collide = { b = [\"d\"] } }\n", "pairs = { collide = { b = [\"d\"], a = [\"c\"] } }\n"),
        ("", "\n[pairs.collide]\na = [\"c\"]\n"),
    ] {
        assert_there_and_back(body, on_and_off, changed);
    }
    assert_there_and_back(
        "\n[pairs.collide]\n\"*\" = \"*\"\n\n# Rays\n[queries.q]\nhits = \"a\"\n",
        ["set a c ignore", "set a c collide"],
        "\n[pairs.collide]\n\"*\" = \"*\"\n\n[pairs.ignore]\na = \"c\"\n\n# Rays\n[queries.q]\nhits = \
         \"a\"\n",
    );
}

#[test]
fn set_keeps_each_layers_own_list_whole() {
    let before = "[layers]\na = { collides_with = [\"a\"] }\nb = { collides_with = [\"b\"] }\nc = {}\n";
    let after =
        "[layers]\na = { collides_with = [\"a\", \"b\"] }\nb = { collides_with = [\"b\", \"a\"] }\nc = {}\n";
    assert_edit(before, "set a b collide", after);
    assert_edit(after, "set a b ignore", before);
    assert_edit(before, "set c c collide", &before.replace("c = {}", "c = { collides_with = [\"c\"] }"));
    assert_edit("layers.a.collides_with = 'a'\n", "set a a ignore", "layers.a = {}\n");
}

#[test]
fn set_knows_teams_and_states() {
    assert_edit(
        ARENA,
        "set shot unit collide --same-team",
        &ARENA.replace("[pairs.same_team.ignore]\nshot = \"unit\"\n\n", ""),
    );
    assert_edit(
        ARENA,
        "set dashing water ignore",
        &ARENA.replace("ignores = \"shot\"", "ignores = [\"shot\", \"water\"]"),
    );
    assert_edit(
        ARENA,
        "set shot water overlap",
        &ARENA.replace("loot = \"unit\"\n", "loot = \"unit\"\nshot = \"water\"\n"),
    );
    let ran = Folder::with(ARENA).run("set shot unit collide");
    assert!(!ran.stdout.contains("already") && ran.stderr.contains("--same-team"), "{}", ran.stderr);
    let with = |ignores| {
        format!(
            "layers = ['a', 'b', 'c']\nsets.s = ['b', 'c']\npairs.collide.a = '*'\nstates.shy = {{ layer = \
             'a', ignores = {ignores} }}"
        )
    };
    assert_edit(&with("'@s'"), "set shy b collide", &with("'c'"));
    // A state takes a layer back for its own team too, where the layers only overlap.
    let friendly = ARENA.replace("same_team.ignore", "same_team.overlap");
    assert_edit(&friendly, "set dashing shot overlap", &friendly.replace("ignores = \"shot\"\n", ""));
}

#[test]
fn rename_finds_every_spelling_and_no_comment() {
    assert_edit(
        "layers.big_rock.bit = 0 # big_rock\nlayers.big_rock.doc = 'big_rock'\npairs.collide.'Big Rock' = \
         [\"BIG-ROCK\"]\nqueries.big_rock.hits = 'big_rock'",
        "rename big_rock 바위 --kind layer",
        "layers.'바위'.bit = 0 # big_rock\nlayers.'바위'.doc = 'big_rock'\npairs.collide.'바위' = \
         [\"바위\"]\nqueries.big_rock.hits = '바위'",
    );
    let with = |teams, team, layer| {
        format!(
            "version = 2\nteams = {teams}\nlayers.{layer}.per_team = true\npairs.collide.{team}_{layer} = \
             '@{team}'"
        )
    };
    assert_edit(&with("2", "team2", "ant"), "rename team2 foe", &with("['team1', 'foe']", "foe", "ant"));
    assert_edit(&with("2", "team2", "ant"), "rename ant bee", &with("2", "team2", "bee"));
}

#[test]
fn remove_takes_references_and_states_and_says_which_numbers_move() {
    let folder = Folder::with(
        "[layers.a]\n\n[layers.b] # soon gone\nignores = 'b'\n\n[layers.c]\n\n[pairs.collide]\na = ['b', \
         'c']\nb = 'c'\n\n[states.s]\nlayer = 'B'\nignores = 'a'\n",
    );
    assert!(folder.run("remove b").ok().contains("layer c, categoryBits: 0x0004 -> 0x0002"));
    assert_eq!(folder.read("layers.toml"), "[layers.a]\n\n[layers.c]\n\n[pairs.collide]\na = ['c']\n");
    assert_edit(
        "layers = ['a', 'b']\nsets.s = ['a', 'b']\npairs.collide.'@s' = ['@s']\n",
        "remove @s",
        "layers = ['a', 'b']\npairs.collide.a = ['a', 'b']\npairs.collide.b = ['b']\n",
    );
}

#[test]
fn an_edit_works_on_a_file_that_is_out_of_bits() {
    let with = |layers| format!("max_bits = 2\nlayers = {layers}\npairs.collide.'*' = '*'");
    assert_edit(&with("['a', 'b', 'c', 'd']"), "remove d", &with("['a', 'b', 'c']"));
    assert_edit(&with("['a', 'b', 'c']"), "remove a", &with("['b', 'c']"));
}

#[test]
fn pin_turns_a_list_into_tables() {
    assert_edit(
        "engine = 'chipmunk'\nlayers = [\n  'a', # first\n  # then\n  'b c',\n]\npairs.collide.a = \
         '*'\n\n[groups.g]\nrule = 'never'\n",
        "pin",
        "engine = 'chipmunk'\npairs.collide.a = '*'\n\n[layers]\na = { bit = 0 } # first\n# then\n'b c' = { \
         bit = 1 }\n\n[groups.g]\nrule = 'never'\nindex = -1\n",
    );
    assert!(Folder::with(ARENA).run("pin").stderr.contains("`unit` and `shot` can still change"));
}

#[test]
fn a_refusal_names_the_cause_and_writes_nothing() {
    let packed = include_str!("../../../examples/teams.layers.toml");
    for (toml, command, status, saying) in [
        (crate::PLATFORMER, "set enemy enemy collide", 1, "the group `walkers` decides"),
        (crate::PLATFORMER, "rename coin Player", 1, "already used by the layer `player`"),
        (crate::PLATFORMER, "remove terrain", 1, "is the default layer"),
        (crate::PLATFORMER, "remove coins", 1, "Did you mean `coin`?"),
        (crate::PLATFORMER, "set player_dashing limb overlap", 1, "cannot add collisions"),
        (crate::PLATFORMER, "set coin coin collide --same-team", 1, "two per-team layers"),
        (crate::PLATFORMER, "pin -", 2, "standard input"),
        (packed, "pin", 1, "packed"),
        (ARENA, "set water wall collide", 1, "is a sensor"),
        (ARENA, "rename red_unit hero", 1, "copy of `unit`"),
        ("layers = 'a'\nqueries.a.hits = 'a'", "remove a", 2, "--kind"),
        ("layers = ['a'", "rename a b", 1, "error[syntax]"),
    ] {
        let folder = Folder::with(toml);
        folder.run(command).fails(status, &[saying]);
        assert_eq!(folder.read("layers.toml"), toml);
    }
}

#[test]
fn fix_makes_no_choice_for_the_designer() {
    let with = |top, ignores| {
        format!(
            "version = 2\n{top}layers = ['a', 'b', 'c, d']\npairs.collide.a = ['b', 'c, d']\nstates.s = {{ \
             layer = 'a', ignores = {ignores} }}"
        )
    };
    assert_edit(&with("", "['b', 'a']"), "check --fix", &with("", "['b']"));
    let flyers = "version = 2\nlayers = ['player', 'wall', 'bat']\nsets.flyers = 'bat'\n\
                  pairs.collide.wall = ['player', 'bat']\npairs.ignore.'@flyers' = 'wall'";
    let folder = Folder::with(flyers);
    let ran = folder.run("check --fix --deny-warnings");
    assert!(ran.status == 1 && ran.stderr.contains("need your decision"), "{}", ran.stderr);
    assert_eq!(folder.read("layers.toml"), flyers);
    let version_1 = "layers = ['a', 'b']\npairs.collide.a = 'b'\nlints.no-default-layer = 'warn'";
    assert_edit(version_1, "check --fix", version_1);
}

#[test]
fn what_depends_on_an_edit_follows_it() {
    let with =
        |body: &str| format!("version = 2\ndefault_layer = false\nlayers = ['wall', 'hero', 'gem']\n{body}");
    assert_edit(
        &with("sets.loot = 'gem'\npairs.collide.'@loot' = ['wall', 'hero']\npairs.ignore.gem = 'wall'\n"),
        "remove loot",
        &with("pairs.collide.gem = 'hero'\npairs.ignore.gem = 'wall'\n"),
    );
    assert_edit(
        &with("pairs.collide.'*' = '*'\ngroups.g = { rule = 'never', members = 'gem' }\n"),
        "remove gem",
        &with("pairs.collide.'*' = '*'\n").replace(", 'gem'", ""),
    );
    assert_edit(
        &with("pairs.collide.hero = ['wall', 'gem']\nstates.s = { layer = 'hero', only = 'wall' }\n"),
        "set hero wall ignore",
        &with("pairs.collide.hero = 'gem'\nstates.s = { layer = 'hero', only = [] }\n"),
    );
    assert_edit(
        "layers = ['a', 'big_rock']\n[pairs.collide]\nbig_rock = 'a'\n'Big Rock' = 'big_rock'\n",
        "rename big_rock stone",
        "layers = ['a', 'stone']\n[pairs.collide]\nstone = ['a', 'stone']\n",
    );
    let mover = |name: &str| with(&format!("pairs.collide.'*' = '*'\nqueries.walk.moves = '{name}'\n"));
    assert_edit(&mover("hero"), "rename hero you", &mover("you").replace("'hero'", "'you'"));
    assert_edit(&mover("hero"), "remove hero", &with("pairs.collide.'*' = '*'\n").replace("'hero', ", ""));
}

#[test]
fn set_does_not_claim_a_pair_that_holds_for_only_some_teams() {
    let folder = Folder::with(
        "version = 2\ndefault_layer = false\nteams = ['red', 'blue']\nlayers = { hero = {}, unit.per_team = true }\n\
         pairs.collide = { hero = 'red_unit', unit = 'unit' }\nstates.dash = { layer = 'hero', ignores = 'unit' }",
    );
    folder.run("set dash unit collide").fails(1, &["`hero` and `blue_unit`"]);
}

#[test]
fn commands_that_run_at_once_keep_each_others_work() {
    let names: Vec<String> = (0..16).map(|n| format!("l{n}")).collect();
    let folder = Folder::with(&format!("layers = {names:?}\n"));
    let start = |name: &String| {
        let mut command = folder.command(&["set", name, name, "collide"]);
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    let children: Vec<_> = names.iter().map(start).collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    let output = folder.run("build").json();
    assert!(names.iter().all(|name| output["collides"][name][0] == **name), "{}", folder.read("layers.toml"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_edit_refuses_a_pipe_and_does_not_wait_for_it() {
    let folder = Folder::new();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("layers.toml")).status().unwrap().success());
    folder.run("set a b collide").fails(2, &["not a plain file"]);
    assert_eq!(folder.run("check --fix layers.toml").status, 2);
}
