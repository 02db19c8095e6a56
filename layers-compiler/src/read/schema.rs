//! The JSON Schema of the file's values that have more than one form, or a fixed set of words.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::file::{DefaultLayer, Entries, Layer, Layers, Teams};
use super::value::{Field, LEVELS, Names, TEAM_WORDS, WhichTeam};
use crate::base::diagnostic::Code;
use crate::base::engine::{ENGINES, Engine, GroupRule};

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

fn keywords(words: &[&str]) -> Schema {
    json_schema!({ "type": "string", "enum": words })
}

pub(super) fn lints(_: &mut SchemaGenerator) -> Schema {
    let mut properties = serde_json::Map::new();
    for code in Code::WARNINGS {
        let mut level = keywords(&LEVELS);
        level.insert("description".into(), code.warning_summary().into());
        properties.insert(code.as_str().into(), level.into());
    }
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}
