//! The table of conditions in `docs/asking-why.md` is made from the engines' rows.

use std::{env, fs};

use layers_compiler::internal::prose::list;
use layers_compiler::internal::{BodyRule, ENGINES, Engine, EventRule, MissingTest, PairRules, ShapeTypes};
use layers_testkit::repository;

const HEADER: &str = "| Engine | Shapes | Bodies | The game is told |\n|---|---|---|---|\n";

fn missing_test(missing: &MissingTest) -> String {
    let words = |shapes: &[&str], last| list(shapes.iter().map(|shape| shape.to_string()), last);
    match missing.against {
        ShapeTypes::These(shapes) => format!("Two {} shapes never meet.", words(shapes, "or")),
        ShapeTypes::AllBut(shapes) => {
            format!("A {} meets only a {}.", words(missing.shapes, "or"), words(shapes, "or a"))
        }
    }
}

fn shapes(rules: &PairRules) -> String {
    let sentences: Vec<String> = rules.missing_tests.iter().map(missing_test).collect();
    if sentences.is_empty() { "Any shapes.".to_owned() } else { sentences.join(" ") }
}

fn bodies(rules: &PairRules) -> String {
    let sentence = match rules.bodies {
        BodyRule::Any => "Any bodies.",
        BodyRule::NotBothStatic => "At least one body is not static.",
        BodyRule::OneDynamic => "One body is dynamic.",
        BodyRule::OneActive => "One body is dynamic, or is kept active.",
        BodyRule::OneDynamicOrKinematicWithSensor => {
            "One body is dynamic. Or one body is kinematic, and the other body is a sensor or either body has `mCollideKinematicVsNonDynamic`."
        }
        BodyRule::CollisionTypes => {
            "Either collider has the two body types in its `ActiveCollisionTypes`. By default, one body must be dynamic."
        }
    };
    sentence.to_owned()
}

fn events(rules: &PairRules) -> String {
    let sentence = match rules.events {
        EventRule::Always => "Always.",
        EventRule::EitherFlag => "If either shape has events on.",
        EventRule::BothSensorFlags => "If both shapes have sensor events on.",
    };
    sentence.to_owned()
}

fn row(engine: &Engine) -> String {
    let conditions = engine.conditions;
    let cell = |describe: fn(&PairRules) -> String| {
        let (contacts, sensors) = (describe(&conditions.contacts), describe(&conditions.sensors));
        if contacts == sensors { contacts } else { format!("{contacts} *With a sensor:* {sensors}") }
    };
    let enabled = if conditions.can_be_disabled { "Both shapes are enabled. " } else { "" };
    let told = if conditions.needs_a_collider {
        "If the game passes the two to `collider` or `overlap`.".to_owned()
    } else {
        cell(events)
    };
    format!("| `{}` | {enabled}{} | {} | {told} |\n", engine.name, cell(shapes), cell(bodies))
}

#[test]
fn the_page_has_todays_conditions() {
    let path = repository().join("docs/asking-why.md");
    let page = fs::read_to_string(&path).unwrap();
    let (before, rest) = page.split_once(HEADER).unwrap();
    let after = &rest[rest.find("\n\n").unwrap() + 1..];
    let fresh = format!("{before}{HEADER}{}{after}", ENGINES.iter().map(row).collect::<String>());
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == fresh, "run the tests with INSTA_UPDATE=always");
}
