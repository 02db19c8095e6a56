//! JSON Schemas, made from the types that read the layer file and write the JSON output.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

pub fn layer_file_schema() -> String {
    render::<crate::read::file::File>(settings().for_deserialize())
}

pub fn json_output_schema() -> String {
    render::<super::json::Output<'static>>(settings().for_serialize())
}

/// Draft 7 without references is what every editor's TOML support can follow.
fn settings() -> SchemaSettings {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true)
}

fn render<T: JsonSchema>(settings: SchemaSettings) -> String {
    let schema = settings.into_generator().into_root_schema_for::<T>();
    crate::base::prose::json(&schema)
}
