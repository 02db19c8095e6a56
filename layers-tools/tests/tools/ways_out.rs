//! A refusal has a way out, in the designer's words.

use serde_json::{Value, json};

use crate::ARENA;
use crate::session::{Page, list};

const PLAIN: &str = "default_layer = false\nlayers = ['a', 'b']\n[pairs.collide]\na = '*'\n";

fn setting(key: &str, value: &str) -> Value {
    json!({ "do": "setting", "setting": { "key": key, "value": value } })
}

#[test]
fn each_refusal_offers_buttons_that_work() {
    let overlap = json!({ "do": "set", "a": "a", "b": "b", "response": "overlap", "teams": "any" });
    let on = |engine: &str, rest: &str| format!("engine = '{engine}'\n{PLAIN}{rest}");
    let mut one_team = Page::of(ARENA);
    one_team.send(&json!({ "do": "remove", "name": "red", "kind": "team" }), true);
    let high = on("rapier", "").replace("['a', 'b']", "{ a = {}, b.bit = 20 }");
    let many = json!({ "do": "field", "name": "g", "field": { "key": "instances", "value": 40000 } });
    for (text, action, first) in [
        (on("box2d-3", ""), overlap.clone(), "Make `a` a sensor"),
        (on("avian", ""), overlap.clone(), "Make `a` a sensor"),
        (on("cannon", ""), overlap, "Make `a` a sensor"),
        (on("rapier", ""), setting("default_layer", "b"), "Let `b` meet everything"),
        (one_team.text(), json!({ "do": "remove", "name": "blue", "kind": "team" }), "Stop using teams"),
        (high, setting("engine", "jolt"), "Give `b` a new number"),
        (on("box2d-2", "b = 'b'\n[groups.g]\nrule = 'never'\ninstances = 2"), many, "Use 3276"),
    ] {
        let outcome = Page::of(&text).send(&action, false);
        let question = &outcome["question"];
        assert!(
            question["choices"][0]["title"].as_str().is_some_and(|it| it.starts_with(first)),
            "{action}: {outcome}"
        );
        assert!(!question["paragraphs"].to_string().contains('='), "{outcome}");
        for choice in list(&question["choices"]) {
            let mut page = Page::of(&text);
            page.save(choice["action"].clone());
            assert!(page.errors().is_empty(), "{choice}");
        }
    }
}

#[test]
fn a_ragdoll_group_is_already_right() {
    let mut page = Page::of(&format!("{PLAIN}b = 'b'\n[groups.ragdoll]\nrule = 'never'\ninstances = 20"));
    let outcome = page.send(&json!({ "do": "join", "name": "b", "group": "ragdoll", "on": true }), false);
    assert_eq!(outcome["message"], "the group `ragdoll` is already right, and needs no members");
}

#[test]
fn another_engine_gets_its_events_and_names_the_group_that_it_lacks() {
    let mut page = Page::of(&format!("{PLAIN}[groups.shooter]\nrule = 'never'\ninstances = 20"));
    page.save(setting("engine", "rapier"));
    assert_eq!(page.state()["setup"]["events"], true);
    page.save(setting("engine", "jolt"));
    let problem = page.errors().remove(0);
    assert_eq!(problem["message"], "the engine does not support the group `shooter`");
    assert!(!problem["choices"].to_string().contains("ragdoll"));
}
