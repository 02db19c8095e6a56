//! Nothing changes unasked: every kind of action either changes only what it names, or lists the rest first.

use std::collections::{BTreeMap, BTreeSet};

use layers_testkit::Rng;
use layers_tools::grid::session::{Contents, Request};
use serde_json::{Value, json};

use crate::ARENA;
use crate::session::{Page, arena_on, list, team_of};

/// Every `do` that the page can send. The page's types are generated from the server's.
fn kinds_of_action() -> BTreeSet<String> {
    let types = include_str!("../../src/grid/page/web/protocol.d.ts").replace("\"do\"", "do");
    types.split("do: \"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

fn declared(name: &str) -> String {
    name.replace("red_", "").replace("blue_", "")
}

/// What the page shows of sensors, groups and fixed numbers.
fn settings(page: &Page) -> BTreeMap<String, Value> {
    let state = page.state();
    let heads = list(&list(&state["matrix"]["boards"])[0]["heads"]).iter().filter(|it| it["kind"] == "layer");
    let sensors = heads.map(|it| (it["declared"].as_str().unwrap().to_owned(), it["isSensor"].clone()));
    let groups = list(&state["setup"]["groups"]).iter();
    sensors
        .chain(
            groups.map(|it| {
                (it["name"].as_str().unwrap().to_owned(), json!([it["instances"], it["isAlways"]]))
            }),
        )
        .collect()
}

/// An action, the names whose pairs it may change, and the name whose setting it may change.
fn random_action(rng: &mut Rng, page: &Page, step: usize) -> (Value, Vec<String>, String) {
    let mut pick = |names: &[&str]| (*rng.choice(names).unwrap()).to_owned();
    let layers = ["wall", "water", "loot", "unit", "shot"];
    let (a, b, response) = (pick(&layers), pick(&layers), pick(&["collide", "ignore"]));
    let (on, new) = (pick(&["on", "off"]) == "on", format!("new{step}"));
    let buttons: Vec<Value> =
        list(&page.state()["problems"]).iter().flat_map(|it| list(&it["choices"]).to_vec()).collect();
    let cell = json!({ "row": a, "column": b, "teams": "others" });
    let field =
        |name: &str, key: &str| json!({ "do": "field", "name": name, "field": { "key": key, "value": on } });
    let (none, own, all) = (vec![], vec![a.clone()], vec!["*".to_owned()]);
    let mut actions = vec![
        (
            json!({ "do": "set", "a": a, "b": b, "response": response, "teams": "others", "cell": cell }),
            own.clone(),
            "",
        ),
        (json!({ "do": "rule", "a": "@small", "b": a, "response": response }), own.clone(), ""),
        (json!({ "do": "row", "name": a, "kind": "layer", "all": on }), own.clone(), ""),
        (json!({ "do": "hit", "query": "aim", "layer": a, "on": on }), vec!["aim".to_owned()], ""),
        (json!({ "do": "add", "name": new }), none.clone(), ""),
        (json!({ "do": "copy", "name": new, "like": a }), none.clone(), ""),
        (json!({ "do": "declare", "name": new, "new": { "kind": "state", "layer": a } }), none.clone(), ""),
        (json!({ "do": "rename", "name": "dash", "kind": "query", "to": new }), none.clone(), ""),
        (json!({ "do": "describe", "name": a, "kind": "layer", "doc": new }), none.clone(), ""),
        (json!({ "do": "remove", "name": "ragdoll", "kind": "group" }), none.clone(), ""),
        (json!({ "do": "merge", "name": "loot", "into": "wall" }), none.clone(), ""),
        (json!({ "do": "move", "name": a, "position": 1 }), none.clone(), ""),
        (json!({ "do": "sensor", "name": a, "on": on }), own.clone(), &a),
        (json!({ "do": "member", "name": a, "set": "small", "on": on }), own.clone(), ""),
        (json!({ "do": "join", "name": a, "group": "ragdoll", "on": true }), own.clone(), ""),
        (field(&a, "per_team"), none.clone(), ""),
        (
            json!({ "do": "setting", "setting": { "key": "engine", "value": pick(&["planck", "rapier"]) } }),
            none.clone(),
            "",
        ),
        (json!({ "do": "several", "edits": [{ "do": "pin" }, field(&a, "per_team")] }), none.clone(), ""),
        (json!({ "do": "pin" }), none.clone(), ""),
        (json!({ "do": "unpin" }), none.clone(), ""),
        (json!({ "do": pick(&["undo", "redo", "revert"]) }), all, "*"),
    ];
    // A button may change the pair that its title names.
    for button in buttons.iter().filter(|it| it["action"]["do"] != "undo" && it["action"]["do"] != "revert") {
        let title = button["title"].as_str().unwrap();
        let named = layers
            .iter()
            .filter(|it| title.contains(&format!("`{it}`")) && !title.starts_with("Remove the rule"));
        let sensor =
            layers.iter().find(|it| title.starts_with(&format!("Make `{it}` a sensor"))).map_or("", |it| *it);
        actions.push((button["action"].clone(), named.map(|it| (*it).to_owned()).collect(), sensor));
    }
    let (action, names, setting) = rng.choice(actions).unwrap();
    (action, names, setting.to_owned())
}

#[test]
fn every_kind_of_action_changes_what_it_names_or_lists_the_rest_first() {
    let (mut reached, mut listed_count) = (BTreeSet::new(), 0);
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let extra = "\n[pairs.ignore]\nwall = 'loot'\n[sets]\nsmall = ['shot']\n[groups.ragdoll]\nrule = 'never'\ninstances = 20\n";
        let text =
            format!("{ARENA}{extra}").replace("\"shot\", \"loot\"]", "\"shot\", \"@small\", \"shot\"]");
        let mut page = Page::of(&text);
        for step in 0..14 {
            let (action, names, setting) = random_action(rng, &page, step);
            let (cells, old_settings) = (page.cells(), settings(&page));
            let (mut answered, mut shown) = (Vec::new(), Vec::new());
            let outcome = loop {
                let outcome = page.answer(&action, &answered);
                if !outcome["question"]["goAhead"].is_string() {
                    break outcome;
                }
                answered.extend_from_slice(list(&outcome["question"]["topics"]));
                shown.extend(
                    ["pairs", "paragraphs"]
                        .iter()
                        .flat_map(|key| list(&outcome["question"][key]).iter().map(Value::to_string)),
                );
            };
            if outcome["kind"] != "saved" {
                assert_eq!(page.cells(), cells, "{action}");
                continue;
            }
            let kinds = [&action].into_iter().chain(action["edits"].as_array().into_iter().flatten());
            reached.extend(kinds.map(|it| it["do"].as_str().unwrap().to_owned()));
            let is_listed = |names: &[&String]| {
                shown.iter().any(|line| names.iter().all(|it| line.contains(&format!("`{it}`"))))
            };
            for (pair @ [a, b], now) in &page.cells() {
                // A layer that gained or lost its copies is compared with each copy.
                let is_same =
                    |old: &String, new: &String| old == new || *old == declared(new) || declared(old) == *new;
                let olds = cells.iter().filter(|([c, d], _)| is_same(c, a) && is_same(d, b));
                let is_a_follower =
                    !["wall", "water", "loot", "unit", "shot", "aim"].contains(&declared(a).as_str());
                for (_, was) in olds.filter(|(_, was)| *was != now && !is_a_follower && names != ["*"]) {
                    let starts_fire = *was == "ignore"
                        && team_of(a).is_some()
                        && team_of(a) == team_of(b)
                        && !a.ends_with("aim");
                    let is_named =
                        pair.iter().any(|it| names.contains(&declared(it))) || action["do"] == "member";
                    listed_count += usize::from(is_listed(&[a, b]));
                    let is_a_group = action["do"] == "join" || declared(b).starts_with("new");
                    assert!(
                        is_listed(&[a, b])
                            || (is_named && (!starts_fire || is_a_group))
                            || (is_a_group && action["do"] != "join"),
                        "{a} and {b} by {action}: {shown:?}\n{}",
                        page.text()
                    );
                }
            }
            for (name, now) in settings(&page) {
                let has_changed = old_settings.get(&name).is_some_and(|was| *was != now);
                assert!(
                    !has_changed || setting == name || setting == "*" || is_listed(&[&name]),
                    "{name} by {action}"
                );
            }
        }
    }
    let mut page = Page::of(ARENA);
    page.save(json!({ "do": "add", "name": "crate" }));
    for (kind, has_it) in [("undo", false), ("redo", true)] {
        page.save(json!({ "do": kind }));
        assert_eq!(page.text().contains("crate"), has_it);
        reached.insert(kind.to_owned());
    }
    // These two need a file that is missing.
    for action in [json!({ "do": "restore" }), json!({ "do": "start", "engine": "rapier" })] {
        page.0.see(Contents::Missing);
        assert_eq!(
            page.send(&action, false)["kind"],
            if action["do"] == "start" { "asked" } else { "saved" }
        );
        reached.insert(action["do"].as_str().unwrap().to_owned());
    }
    assert_eq!(reached, kinds_of_action());
    assert!(listed_count > 20, "{listed_count}");
}

#[test]
fn no_request_can_agree_in_advance() {
    assert!(
        serde_json::from_value::<Request>(
            json!({ "revision": 1, "action": { "do": "pin" }, "agreed": true })
        )
        .is_err()
    );
}

fn friendly_fire(page: &Page) -> [Value; 2] {
    let cells = page.cells();
    ["red", "blue"].map(|team| cells[&[format!("{team}_shot"), format!("{team}_unit")]].clone())
}

#[test]
fn friendly_fire_is_never_turned_on_or_off_unasked() {
    let rule = |response| json!({ "do": "rule", "a": "@small", "b": "unit", "response": response });
    let row = |all| json!({ "do": "row", "name": "shot", "kind": "layer", "all": all });
    for [off, on] in [[rule("ignore"), rule("collide")], [row(false), row(true)]] {
        let mut page = Page::of(&format!("{ARENA}\n[sets]\nsmall = ['shot']\n"));
        page.save(off);
        let question = page.send(&on, false)["question"].take();
        assert!(
            question["pairs"].to_string().contains("`red_unit` will collide with `red_shot` (friendly fire)"),
            "{question}"
        );
        assert_eq!(page.send(&question["choices"][0]["action"], false)["kind"], "saved");
        assert_eq!(friendly_fire(&page), ["ignore", "ignore"]);
        assert_eq!(page.cells()[&["red_shot".to_owned(), "blue_unit".to_owned()]], "collide");
    }
    let mut page = Page::of(&format!("{ARENA}\n[sets]\nsmall = ['shot']\n"));
    let shared = json!({ "do": "field", "name": "shot", "field": { "key": "per_team", "value": false } });
    assert!(
        page.send(&shared, false)["question"]["pairs"]
            .to_string()
            .contains("`red_unit` will collide with `shot`")
    );
    page.save(
        json!({ "do": "set", "a": "red_shot", "b": "red_unit", "response": "collide", "teams": "any" }),
    );
    assert_eq!(page.send(&rule("collide"), false)["kind"], "saved");
    assert_eq!(friendly_fire(&page), ["collide", "ignore"]);
}

#[test]
fn the_button_of_one_question_does_not_answer_another() {
    let mut page = arena_on("box2d-2");
    let join = json!({ "do": "join", "name": "loot", "group": "ragdoll", "on": true });
    let pinned = json!({ "do": "several", "edits": [{ "do": "pin" }, join] });
    assert_eq!(page.send(&pinned, false)["question"]["title"], "What should this group do?");
    assert_eq!(page.state()["setup"]["groups"][0]["instances"], 20);
}

#[test]
fn the_page_claims_nothing_false() {
    let mut page = Page::of("default_layer = false\nlayers = ['a', 'b', 'coin']\n[pairs.collide]\na = '*'\n");
    page.save(json!({ "do": "remove", "name": "coin", "kind": "layer" }));
    page.save(json!({ "do": "add", "name": "lava" }));
    page.save(json!({ "do": "rename", "name": "b", "kind": "layer", "to": "bat" }));
    let since = page.state()["sinceOpened"].take();
    let renamed = list(&since["sections"]).iter().find(|it| it[0] == "Renamed").unwrap().to_string();
    assert!(renamed.contains("bat") && !renamed.contains("lava") && since["summary"] == "", "{since}");

    let mut page =
        Page::of(&format!("{ARENA}\n[sets]\nsmall = ['loot', 'unit']\n[pairs.ignore]\n'@small' = 'wall'"));
    page.save(json!({ "do": "set", "a": "water", "b": "loot", "response": "collide", "teams": "any" }));
    assert_eq!(page.state()["undo"], "Let `water` and `loot` overlap");
    assert!(
        page.state()["setup"]["sets"][0]["rules"].to_string().contains("but another rule wins for `loot`")
    );
}

#[test]
fn the_comment_above_a_layer_goes_with_it() {
    let mut page = Page::of(
        "default_layer = false\n[layers]\na = {}\n# Hurts.\nb = {}\nc = {}\n[pairs.collide]\n'*' = '*'\n",
    );
    let removal = json!({ "do": "remove", "name": "b", "kind": "layer" });
    assert!(page.send(&removal, false).to_string().contains("# Hurts."));
    page.save(removal);
    assert!(page.text().contains("a = {}\nc = {}"), "{}", page.text());
}
