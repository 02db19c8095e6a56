//! The grid's session, through the JSON that the page reads and sends.

use std::collections::{BTreeMap, BTreeSet};

use layers_compiler::internal::ENGINES;
use layers_testkit::Rng;
use layers_tools::edit::{EditRemark, NameKind, When};
use layers_tools::grid::session::{Contents, Outcome, Session};
use serde_json::{Value, json};

use crate::ARENA;

pub struct Page(pub Session);

impl Page {
    pub fn of(text: &str) -> Self {
        let mut session = Session::new("layers.toml");
        session.see(Contents::Bytes { bytes: text.into(), is_read_only: false }).inspect(|now| _ = now.run());
        Self(session)
    }

    pub fn state(&self) -> Value {
        serde_json::to_value(self.0.state()).unwrap()
    }

    /// With `goes_ahead`, answers each question that has a button for that.
    pub fn send(&mut self, action: &Value, goes_ahead: bool) -> Value {
        let mut answered = Vec::new();
        loop {
            let outcome = self.answer(action, &answered);
            if !goes_ahead || !outcome["question"]["goAhead"].is_string() {
                return outcome;
            }
            answered.extend_from_slice(list(&outcome["question"]["topics"]));
        }
    }

    pub fn answer(&mut self, action: &Value, answered: &[Value]) -> Value {
        let revision: u64 = self.0.tag().split('.').next().unwrap().parse().unwrap();
        let request = json!({ "revision": revision, "action": action, "answered": answered });
        let outcome = match self.0.plan(&serde_json::from_value(request).unwrap()) {
            Ok(planned) => {
                self.0.commit(planned);
                Outcome::Saved
            }
            Err(error) => error.into(),
        };
        serde_json::to_value(outcome).unwrap()
    }

    pub fn save(&mut self, action: Value) {
        assert_eq!(self.send(&action, true)["kind"], "saved", "{action}");
    }

    pub fn text(&self) -> String {
        self.0.document().unwrap().text().to_owned()
    }

    /// The verdict of each row with each layer, on the board that has every team.
    pub fn cells(&self) -> BTreeMap<[String; 2], Value> {
        let matrix = &self.state()["matrix"];
        let board = list(&matrix["boards"]).last().unwrap();
        let mut cells = BTreeMap::new();
        for (row, line) in list(&board["heads"]).iter().zip(list(&board["cells"])) {
            for (column, answer) in
                list(&board["heads"]).iter().zip(list(line)).filter(|(head, _)| head["kind"] == "layer")
            {
                cells.insert(
                    [name(row), name(column)],
                    matrix["answers"][answer.as_u64().unwrap() as usize]["verdict"].clone(),
                );
            }
        }
        cells
    }

    pub fn errors(&self) -> Vec<Value> {
        list(&self.state()["problems"]).iter().filter(|it| it["severity"] == "error").cloned().collect()
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn name(head: &Value) -> String {
    head["name"].as_str().unwrap().to_owned()
}

pub fn arena_on(engine: &str) -> Page {
    let mut page = Page::of(&format!("{ARENA}\n[groups.ragdoll]\nrule = 'never'\ninstances = 20\n"));
    page.save(json!({ "do": "setting", "setting": { "key": "engine", "value": engine } }));
    page
}

/// In the arena, a copy has its team in its name.
pub fn team_of(name: &str) -> Option<&'static str> {
    ["red", "blue"].into_iter().find(|team| name.contains(team))
}

#[test]
fn a_click_changes_only_its_cell_or_asks_first_and_names_every_other_pair() {
    let follows = [("dashing", "unit"), ("walk", "unit"), ("dash", "unit"), ("dash", "dashing")];
    let (mut saved, mut asked) = (0, 0);
    for (engine, seed) in ENGINES.iter().zip(0..) {
        let (mut page, rng) = (arena_on(engine.name), &mut Rng::with_seed(seed));
        for _ in 0..16 {
            let state = page.state();
            let board = rng.choice(list(&state["matrix"]["boards"])).unwrap();
            let row = rng.choice(list(&board["heads"])).unwrap();
            let column = rng
                .choice(
                    list(&board["heads"]).iter().filter(|head| head["kind"] == "layer").collect::<Vec<_>>(),
                )
                .unwrap();
            let teams = if row["hasATeam"] == true && column["hasATeam"] == true {
                board["teams"].as_str().unwrap()
            } else {
                "any"
            };
            let cell = json!({ "row": row["name"], "column": column["name"], "teams": teams });
            let response = rng.choice(["collide", "ignore"]).unwrap();
            let action = match row["kind"].as_str().unwrap() {
                "query" => {
                    json!({ "do": "hit", "query": row["declared"], "layer": column["name"], "on": rng.bool(), "cell": cell })
                }
                "state" => {
                    json!({ "do": "set", "a": row["declared"], "b": column["name"], "response": response, "teams": "any", "cell": cell })
                }
                _ => {
                    json!({ "do": "set", "a": row["name"], "b": column["name"], "response": response, "teams": teams, "cell": cell })
                }
            };
            let before = page.cells();
            let outcome = page.send(&action, false);
            let listed = outcome["question"]["pairs"].to_string();
            if outcome["kind"] == "asked" {
                asked += 1;
                page.send(&action, true);
            }
            let after = page.cells();
            let changed: BTreeSet<&[String; 2]> =
                after.keys().filter(|cell| before[*cell] != after[*cell]).collect();
            saved += usize::from(!changed.is_empty());
            let is_head = |copy: &str, head: &Value| {
                copy == name(head) || copy.replace("red_", "").replace("blue_", "") == name(head)
            };
            for [a, b] in &changed {
                let is_on_the_board = teams == "any" || (team_of(a) == team_of(b)) == (teams == "same");
                let is_shown = is_on_the_board
                    && ((is_head(a, row) && is_head(b, column)) || (is_head(b, row) && is_head(a, column)));
                let is_a_follower = follows.iter().any(|(own, leader)| {
                    a.ends_with(own) && changed.contains(&[a.replace(own, leader), b.clone()])
                });
                let is_listed = listed
                    .split("\",\"")
                    .any(|line| line.contains(&format!("`{a}`")) && line.contains(&format!("`{b}`")));
                assert!(
                    is_shown || is_a_follower || is_listed,
                    "{a} and {b} changed by {action}: {outcome}\n{}",
                    page.text()
                );
            }
        }
    }
    assert!(saved > 40 && asked > 4, "{saved} saved, {asked} asked");
}

#[test]
fn each_button_of_an_error_leaves_the_file_better_and_names_no_line() {
    let mut pressed = 0;
    for (engine, seed) in ENGINES.iter().zip(0..) {
        let (mut page, rng) = (arena_on("rapier"), &mut Rng::with_seed(seed));
        let layer = rng.choice(["wall", "loot"]).unwrap();
        page.send(&json!({ "do": "setting", "setting": { "key": "default_layer", "value": layer } }), true);
        page.send(
            &json!({ "do": "set", "a": "shot", "b": layer, "response": "overlap", "teams": "any" }),
            true,
        );
        page.send(&json!({ "do": "setting", "setting": { "key": "engine", "value": engine.name } }), true);
        for number in 0..if engine.bits == 16 && rng.bool() { 10 } else { 0 } {
            page.save(json!({ "do": "add", "name": format!("extra_{number}") }));
        }
        while let Some(problem) = page.errors().first() {
            let (errors, choices) = (page.errors(), list(&problem["choices"]));
            let edits: Vec<&Value> = choices.iter().filter(|it| it["action"]["do"] != "undo").collect();
            assert!(!edits.is_empty(), "{problem}");
            for choice in &edits {
                assert!(!choice["title"].as_str().unwrap().contains("line"), "{choice}");
                page.save(choice["action"].clone());
                let after = page.errors();
                assert!(
                    after.len() <= errors.len()
                        && !after.iter().any(|it| it["typedHelp"] == problem["typedHelp"]
                            && it["message"] == problem["message"]),
                    "{choice}"
                );
                assert!(page.state()["matrix"].is_object());
                page.save(json!({ "do": "undo" }));
                pressed += 1;
            }
            page.save(rng.choice(edits).unwrap()["action"].clone());
        }
    }
    assert!(pressed > 40, "{pressed}");
}

#[test]
fn a_rule_for_everything_keeps_friendly_fire_off_and_a_set_keeps_its_ignore_rule() {
    let mut page = Page::of(&format!("{ARENA}\n[sets]\nsmall = ['shot']\n"));
    page.save(json!({ "do": "rule", "a": "@small", "b": "loot", "response": "ignore" }));
    assert_eq!(page.state()["setup"]["sets"][0]["rules"], json!(["ignore `loot`"]));
    for action in [
        json!({ "do": "rule", "a": "@small", "b": "unit", "response": "collide" }),
        json!({ "do": "row", "name": "shot", "kind": "layer", "all": true }),
    ] {
        page.save(action);
        let cells = page.cells();
        let with = |unit: &str| &cells[&["red_shot".to_owned(), unit.to_owned()]];
        assert_eq!([with("red_unit"), with("blue_unit")], ["ignore", "collide"]);
    }
}

#[test]
fn a_group_asks_before_it_loses_its_instances_and_gets_them_back() {
    let mut page = arena_on("box2d-2");
    let join = |on| json!({ "do": "join", "name": "loot", "group": "ragdoll", "on": on });
    assert_eq!(page.send(&join(true), false)["question"]["goAhead"], "These layers never hit each other");
    page.save(join(true));
    let keep = page.send(&join(false), false)["question"]["choices"][1]["action"].clone();
    page.save(keep);
    assert_eq!(page.state()["setup"]["groups"][0]["instances"], 20);
}

#[test]
fn undo_is_offered_only_for_the_change_that_made_the_error() {
    let mut page = arena_on("box2d-2");
    page.save(json!({ "do": "setting", "setting": { "key": "engine", "value": "jolt" } }));
    let undo = |page: &Page| {
        list(&page.errors()[0]["choices"])
            .iter()
            .find(|it| it["action"]["do"] == "undo")
            .map(|it| it["title"].clone())
    };
    assert!(undo(&page).unwrap().as_str().unwrap().starts_with("Undo: Change the engine to Jolt"));
    page.save(json!({ "do": "describe", "name": "wall", "kind": "layer", "doc": "Stone." }));
    assert_eq!(undo(&page), None);
}

#[test]
fn kept_numbers_can_be_released_for_a_packing() {
    let layers: String = (0..4).map(|bit| format!("l{bit} = {{ bit = {bit} }}\n")).collect();
    let text = format!(
        "version = 2\nmax_bits = 4\ndefault_layer = false\n[layers]\n{layers}new = {{}}\n[pairs.collide]\n'*' = '*'\n"
    );
    let button = |choices: &Value, start: &str| {
        list(choices).iter().find(|it| it["title"].as_str().unwrap().starts_with(start)).unwrap()["action"]
            .clone()
    };
    let mut page = Page::of(&text);
    let asked = page.send(&button(&page.errors()[0]["choices"], "Try packing"), false);
    page.save(button(&asked["question"]["choices"], "Release"));
    assert!(page.errors().is_empty());
    let mut page = Page::of(&format!("pack = true\n{text}"));
    page.save(button(&page.errors()[0]["choices"], "Release"));
    assert!(page.errors().is_empty());
}

#[test]
fn a_new_file_warns_of_no_numbers_and_a_deleted_file_can_be_written_back() {
    let mut page = Page(Session::new("layers.toml"));
    page.save(json!({ "do": "start", "engine": "rapier" }));
    let last = name(list(&page.state()["matrix"]["boards"][0]["heads"]).last().unwrap());
    let moved = json!({ "do": "move", "name": last, "position": 1 });
    assert_eq!(Page::of(&page.text()).send(&moved, false)["kind"], "asked");
    assert_eq!(page.send(&moved, false)["kind"], "saved");
    let text = page.text();
    page.0.see(Contents::Missing);
    page.save(json!({ "do": "restore" }));
    assert_eq!(page.text(), text);
}

#[test]
fn the_other_numbers_can_be_kept_when_the_default_layer_goes() {
    let mut page = Page::of(
        "version = 2\ndefault_layer = 'a'\nlayers = ['a', 'b', 'c', 'd', 'e']\n[pairs.collide]\n'*' = '*'\n",
    );
    for heir in list(
        &page.send(&json!({ "do": "remove", "name": "a", "kind": "layer" }), false)["question"]["choices"],
    )
    .iter()
    .take(2)
    {
        let asked = page.send(&heir["action"], false);
        assert!(asked["question"]["choices"].to_string().contains("Keep the numbers"), "{asked}");
    }
}

fn problems_of(toml: &str) -> Value {
    let mut session = Session::new("layers.toml");
    session
        .see(Contents::Bytes { bytes: toml.into(), is_read_only: false })
        .map(|it| it.run().problems.errors);
    serde_json::to_value(session.state()).unwrap()["problems"].take()
}

#[test]
fn a_name_that_is_also_a_word_of_a_message_changes_no_message() {
    let head = "default_layer = false\npairs.collide.'*' = '*'\n";
    let in_two_groups = "layers = ['index_finger', 'b']\n\
        groups = { x = { rule = 'never', members = '*' }, y = { rule = 'never', members = 'index_finger' } }";
    let same_index =
        "layers = 'a'\ngroups = { x = { rule = 'never', index = -1 }, y = { rule = 'never', index = -1 } }";
    let unused_teams = "teams = 2\nlayers = 'a'";
    let query_team =
        "teams = 2\nlayers = { a = {}, u.per_team = true }\nqueries.q = { hits = 'a', team = 'own' }";
    for (toml, message) in [
        (in_two_groups, "`index_finger` cannot be in two groups, `x` and `y`"),
        (same_index, "a group cannot have the number that the file gives it"),
        (unused_teams, "no layer is per-team, so the list of teams does nothing"),
        (query_team, "the query `q` hits no per-team layer, so its choice of team does nothing"),
    ] {
        let problems = problems_of(&format!("{head}{toml}"));
        assert!(problems.as_array().unwrap().iter().any(|it| it["message"] == message), "{problems:#}");
    }
}

#[test]
fn buttons_are_written_from_the_subject_and_the_kind_of_fix() {
    let titles = |toml: &str| -> Vec<String> {
        let problems = problems_of(&format!("default_layer = false\n{toml}"));
        problems[0]["choices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["title"].as_str().unwrap().into())
            .collect()
    };
    // The message also contains the words "`a` and `b`".
    let overlap = titles(
        "engine = 'avian'\nlayers = ['a` and `b', 'a', 'b', 'c']\npairs.overlap.'a` and `b' = 'c'\npairs.collide.a = 'b'",
    );
    assert!(overlap[1].starts_with("Make `c` a sensor"), "{overlap:?}");
    let short_list = titles("layers = { a.collides_with = 'a', b = {} }\npairs.collide.b = 'a'");
    assert_eq!(
        short_list[..2],
        ["Add them to the list of layers that `a` collides with", "Remove the rule that wins, `a`"]
    );
}

#[test]
fn a_remark_is_in_the_future_until_the_edit_is_saved() {
    let remark = EditRemark::AlsoRemoved { kind: NameKind::State, name: "it was removed too.".to_owned() };
    assert_eq!(remark.sentence(When::Planned), "The state `it was removed too.` will be removed too.");
    assert_eq!(remark.sentence(When::Saved), "The state `it was removed too.` was removed too.");
}
