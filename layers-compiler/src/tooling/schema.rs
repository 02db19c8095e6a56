//! JSON Schemas, made from the types that read the layer file and describe the JSON output.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::output::{Bits, Count, Output, Rule, Step, Table};
use crate::base::diagnostic::Code;
use crate::base::engine::{ENGINES, Engine, GroupRule};
use crate::read::file::{DefaultLayer, Entries, File, Layer, Layers, Sensor, Teams};
use crate::read::value::{Field, LEVELS, Names, TEAM_WORDS, WhichTeam};

pub fn layer_file_schema() -> String {
    render::<File>(settings().for_deserialize())
}

pub fn json_output_schema() -> String {
    render::<Output<'static>>(settings().for_serialize().with_transform(RecursiveTransform(never_null)))
}

/// The TOML support of every editor can read draft 7 without references.
fn settings() -> SchemaSettings {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true)
}

fn render<T: JsonSchema>(settings: SchemaSettings) -> String {
    crate::base::prose::json(&settings.into_generator().into_root_schema_for::<T>())
}

/// The output leaves a key out where it has no value.
fn never_null(schema: &mut Schema) {
    if let Some(kind) = schema.get_mut("type").filter(|kinds| kinds[1] == "null") {
        *kind = kind[0].take();
    }
    if let Some(forms) = schema.get("anyOf").filter(|forms| forms[1]["type"] == "null").cloned() {
        schema.remove("anyOf");
        for (key, value) in forms[0].as_object().into_iter().flatten() {
            schema.ensure_object().entry(key).or_insert(value.clone());
        }
    }
}

/// For values that have more than one form, or a fixed set of words.
macro_rules! inline_schema {
    ($(impl$(<$parameter:ident>)? for $type:ty: |$generator:pat_param| $schema:expr;)*) => {$(
        impl$(<$parameter: JsonSchema>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inline_schema! {
    impl<T> for Field<T>: |generator| generator.subschema_for::<T>();
    impl<T> for Entries<T>: |generator| {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    };
    impl for Names: |_| json_schema!({ "type": ["array", "string"], "items": { "type": "string" } });
    impl for Layers: |generator| json_schema!({
        "type": ["array", "object", "string"],
        "items": { "type": "string" },
        "minItems": 1,
        "additionalProperties": generator.subschema_for::<Layer>(),
        "minProperties": 1,
    });
    impl for DefaultLayer: |_| json_schema!({ "anyOf": [{ "type": "string" }, { "const": false }] });
    impl for Sensor: |_| json_schema!({ "enum": [true, false, "mixed"] });
    impl for Teams: |_| json_schema!({
        "type": ["array", "integer", "string"],
        "items": { "type": "string" },
        "minItems": 1,
        "minimum": 1,
        "maximum": crate::base::limits::DECLARATIONS,
    });
    impl for WhichTeam: |_| keywords(&TEAM_WORDS);
    impl for Engine: |_| keywords(&ENGINES.each_ref().map(|engine| engine.name));
    impl for GroupRule: |_| keywords(&GroupRule::ALL.map(GroupRule::word));
}

inline_schema! {
    impl<T> for Table<'_, T>: |generator| generator.subschema_for::<Entries<T>>();
    impl for Bits: |generator| json_schema!({
        "description": "A number. For a 64-bit engine it is a hex string, because JavaScript and Lua would \
            round a large number.",
        "anyOf": [generator.subschema_for::<u32>(), { "type": "string", "pattern": "^0x[0-9A-F]{16}$" }],
    });
    impl for Rule: |generator| generator.subschema_for::<GroupRule>();
    impl for Step: |_| json_schema!({ "type": "integer", "format": "int32", "enum": [-1, 1] });
    impl for Count: |_| json_schema!({ "type": "integer", "format": "int64", "minimum": 1 });
}

fn keywords(words: &[&str]) -> Schema {
    json_schema!({ "type": "string", "enum": words })
}

pub(crate) fn lints(_: &mut SchemaGenerator) -> Schema {
    let mut properties = serde_json::Map::new();
    for code in Code::WARNINGS {
        let mut level = keywords(&LEVELS);
        level.insert("description".into(), code.warning_summary().into());
        properties.insert(code.as_str().into(), level.into());
    }
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}
