use layers_compiler::internal::{json_output_schema, layer_file_schema};

use crate::console;
use crate::failure::Result;

/// Print a JSON Schema, so that an editor can complete and describe keys
#[derive(clap::Args)]
#[command(after_help = "Example:\n  layers schema > layers.schema.json")]
pub struct Args {
    /// What the schema describes
    #[arg(default_value = "file")]
    of: Schema,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Schema {
    /// The layer file
    File,
    /// The JSON that `layers build` writes
    Output,
}

pub fn run(args: &Args) -> Result {
    console::print(&match args.of {
        Schema::File => layer_file_schema(),
        Schema::Output => json_output_schema(),
    })
}
