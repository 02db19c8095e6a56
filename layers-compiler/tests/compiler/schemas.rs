//! The published schemas against real files. `layers-cli` has the test that keeps them fresh.

use jsonschema::Validator;
use layers_testkit::{TARGETS, known, random, repository};
use serde_json::Value;

use crate::{EVERY_KEY_OF_VERSION_1, json};

fn schema(name: &str) -> Validator {
    let text = std::fs::read_to_string(repository().join(format!("schema/{name}.schema.json"))).unwrap();
    jsonschema::validator_for(&serde_json::from_str(&text).unwrap()).unwrap()
}

fn parsed(toml: &str) -> Value {
    toml::from_str(toml).unwrap()
}

#[test]
fn examples_and_their_outputs_are_valid() {
    let (file, output) = (schema("layers"), schema("output"));
    let cases = TARGETS.into_iter().flat_map(|target| {
        [
            known::platformer(target),
            known::team_game(target),
            random::rules(3, target),
            random::game(2, target),
        ]
    });
    for toml in cases.map(|case| case.toml).chain([EVERY_KEY_OF_VERSION_1.to_owned()]) {
        file.validate(&parsed(&toml)).unwrap();
        output.validate(&json(&toml)).unwrap();
    }
}

#[test]
fn mistakes_are_not_valid() {
    let file = schema("layers");
    for toml in [
        "pack = true",
        "layers = []",
        "layers.a.colides_with = []",
        "layers.a.bit = 64",
        "layers = \"a\"\nengine = \"box2d\"",
        "layers = \"a\"\npairs.collide.a = 1",
        "layers = \"a\"\ngroups.g = {}",
        "layers = \"a\"\ngroups.g = { rule = \"never\", members = \"a\", instances = 2 }",
        "layers = \"a\"\ndefault_layer = true",
        "layers = \"a\"\nteams = 0",
        "layers = \"a\"\nlints.inert = \"allow\"",
    ] {
        assert!(!file.is_valid(&parsed(toml)), "{toml}");
    }
    let mut output = json("layers = \"a\"");
    output["layers"]["a"]["maskBits"] = "0xff".into();
    assert!(!schema("output").is_valid(&output));
}
