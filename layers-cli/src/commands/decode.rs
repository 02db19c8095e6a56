use std::path::PathBuf;

use crate::failure::Result;
use crate::files::{self, DEFAULT_FILE, Warnings};
use crate::{console, explain};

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
    console::print(&explain::decode(&args.number, &files::compile(&args.file, Warnings::Hide)?)?)
}
