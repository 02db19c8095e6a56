use std::path::PathBuf;

use layers_compiler::internal::View;
use layers_tools::explain;

use crate::console;
use crate::failure::Result;
use crate::files::{self, DEFAULT_FILE};

/// Show a category or a mask as layer names
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers decode 0x001D
  layers decode -32768")]
pub struct Args {
    /// Hex (0x1D), binary (0b11101), decimal, or negative (a Java short)
    #[arg(allow_hyphen_values = true)]
    number: String,
    /// The layer file, or - for standard input
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
}

pub fn run(args: &Args) -> Result {
    console::print(&explain::decode(&args.number, View::of(&files::compile_quietly(&args.file)?))?)
}
