//! The published schemas against real files. `layers-cli` has the test that keeps them fresh.

use std::collections::BTreeSet;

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

/// The keys of an object and of all objects inside it, apart from the names of a table's entries.
fn keys(value: &Value, is_a_table: bool) -> BTreeSet<String> {
    let entries = value.as_object().into_iter().flatten();
    entries
        .flat_map(|(key, value)| {
            keys(value, !is_a_table).into_iter().chain((!is_a_table).then(|| key.clone()))
        })
        .collect()
}

#[test]
fn the_output_has_exactly_the_keys_of_its_schema() {
    let arena = std::fs::read_to_string(repository().join("examples/arena/layers.toml")).unwrap();
    let rest = "default_layer = 'a'\nlayers.a.sensor = 'mixed'\npairs.collide.a = 'a'\ngroups.g = { rule = 'never', instances = 2 }";
    let files = [
        arena.replace("\"rapier\"", "\"rapier-js\""),
        rest.to_owned(),
        "engine = 'jolt'\nlayers = 'a'".to_owned(),
    ];
    let written: BTreeSet<String> = files.iter().flat_map(|toml| keys(&json(toml), false)).collect();
    let text = std::fs::read_to_string(repository().join("schema/output.schema.json")).unwrap();
    let schema: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(written, described(&schema));
}

fn described(schema: &Value) -> BTreeSet<String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|it| it.keys().cloned());
    own.chain(schema.as_object().into_iter().flat_map(|it| it.values()).flat_map(described)).collect()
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
