//! Each recipe of the manual in each engine, with every mix of body types, judged by the events that the game gets.

use std::fs;
use std::process::Command;

use layers_testkit::bits;
use layers_testkit::recipes::{self, Recipe};
use serde_json::{Value, json};

use crate::pairs::plan::{self, Field};
use crate::scenes::Scene;
use crate::tools::{emit, here, run, scratch};

pub const STATIC: usize = 0;
pub const KINEMATIC: usize = 1;
pub const DYNAMIC: usize = 2;

/// Two shapes that touch.
#[derive(Debug)]
pub struct Contact {
    /// Its position among the engine's recipes.
    pub recipe: usize,
    pub names: [String; 2],
    pub bodies: [usize; 2],
    /// What the JSON output has for the two.
    filters: [Value; 2],
    is_promised: bool,
}

/// `observe` says for each contact whether the game got an event.
pub fn assert_recipes_work(engine: &str, observe: impl FnOnce(&[Recipe], &[Contact]) -> Vec<bool>) {
    let recipes = recipes::for_engine(engine);
    let contacts: Vec<Contact> = recipes
        .iter()
        .enumerate()
        .flat_map(|(position, recipe)| contacts(engine, position, recipe))
        .collect();
    let observed = observe(&recipes, &contacts);
    assert!(observed.len() == contacts.len() && contacts.len() > 40);
    let wrong =
        contacts.iter().zip(observed).filter(|(contact, is_reported)| contact.is_promised != *is_reported);
    assert_eq!(
        wrong.map(|(it, _)| (&it.names, it.bodies, it.is_promised)).collect::<Vec<_>>(),
        [],
        "{engine}"
    );
}

fn contacts(engine: &str, position: usize, recipe: &Recipe) -> Vec<Contact> {
    let path = scratch(&format!("recipe-{:?}", std::thread::current().id())).join("out.json");
    emit(&recipe.toml, &path);
    let built: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let mut contacts = Vec::new();
    for pair in &recipe.pairs {
        let filters = pair
            .names
            .each_ref()
            .map(|name| built["layers"].get(name).unwrap_or(&built["states"][name]).clone());
        let with_kinematic =
            recipes::reports_kinematic_bodies(engine, filters.iter().any(|filter| filter["sensor"] == true));
        let types = [STATIC, KINEMATIC, DYNAMIC]
            .into_iter()
            .filter(|&body| body != KINEMATIC || with_kinematic.is_some());
        for bodies in types
            .clone()
            .flat_map(|a| types.clone().map(move |b| [a, b]))
            .filter(|&bodies| bodies != [STATIC; 2])
        {
            let is_promised = pair.meets && (bodies.contains(&DYNAMIC) || with_kinematic == Some(true));
            contacts.push(Contact {
                recipe: position,
                names: pair.names.clone(),
                bodies,
                filters: filters.clone(),
                is_promised,
            });
        }
    }
    contacts
}

/// For an engine with no event flags. Its page says to set the filter and the sensor flag, as the random pairs do.
fn play_with_the_numbers(engine: &str, probe: &'static str, variant: &'static str) {
    assert_recipes_work(engine, |_, contacts| {
        let trial = |contact: &Contact| {
            let [a, b] = [0, 1].map(|side| {
                let (filter, body) = (&contact.filters[side], contact.bodies[side]);
                [
                    (Field::Body, body as i32),
                    (Field::Category, bits(&filter["categoryBits"]) as i32),
                    (Field::Mask, bits(&filter["maskBits"]) as i32),
                    (Field::Sensor, (filter["sensor"] == true).into()),
                    // Arcade's page says to make a collider.
                    (Field::Events, 1),
                    // The pages of Bullet and Jolt each have one line for a kinematic body.
                    (Field::Option, (body == KINEMATIC && ["bullet", "jolt"].contains(&engine)).into()),
                ]
            });
            plan::trial_of([&a, &b])
        };
        let scene = Scene::build_with(probe, variant, Some("pairs"));
        fs::write(
            scene.folder.join("pairs.txt"),
            plan::text(&contacts.iter().map(trial).collect::<Vec<_>>()),
        )
        .unwrap();
        scene.play("probe", "pairs")[0].lines().map(|digits| &digits[1..2] == "1").collect()
    });
}

#[test]
fn in_the_engines_with_no_event_flags() {
    for (engine, probe, variant) in [
        ("box2d-2", "box2d-2", ""),
        ("box2d-2", "love", ""),
        ("planck", "planck", "planck"),
        ("matter", "matter", "matter-js"),
        ("chipmunk", "pymunk", "7"),
        ("bullet", "bullet", ""),
        ("jolt", "jolt", "jolt-physics"),
        ("cannon", "cannon", "cannon-es"),
        ("arcade", "arcade", "arcade"),
    ] {
        play_with_the_numbers(engine, probe, variant);
    }
}

#[test]
fn in_rapier_for_javascript() {
    assert_recipes_work("rapier-js", |recipes, contacts| {
        let folder = scratch("recipes-rapier-js");
        for (position, recipe) in recipes.iter().enumerate() {
            emit(&recipe.toml, &folder.join(format!("recipe_{position}.mjs")));
        }
        fs::copy(here("javascript/rapier-recipes.mjs"), folder.join("main.mjs")).unwrap();
        let plan: Vec<Value> = contacts.iter().map(|it| json!([it.recipe, it.names, it.bodies])).collect();
        let printed =
            run(Command::new("node").arg("main.mjs").arg(json!(plan).to_string()).current_dir(&folder));

        emit(&recipes[0].toml, &folder.join("layers.ts"));
        fs::copy(here("javascript/rapier-apply.ts"), folder.join("use.ts")).unwrap();
        let options = "--ignoreConfig --noEmit --strict --skipLibCheck --allowJs --checkJs --module preserve use.ts recipe_0.mjs";
        run(Command::new(layers_testkit::repository().join("testing/node_modules/.bin/tsc"))
            .args(options.split(' '))
            .current_dir(&folder));
        serde_json::from_str(&printed).unwrap()
    });
}
