use std::path::PathBuf;

use layers_tools::explain;

use crate::console;
use crate::constants::ConstantFiles;
use crate::failure::Result;
use crate::files::DEFAULT_FILE;
use crate::layer_file::LoadedFile;

/// Show a category or a mask as layer names
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers decode 0x001D
  layers decode -32768
  layers decode 'ALL & ~ENEMY_BIT' --constants Bits.java")]
pub struct Args {
    /// Hex (0x1D), binary (0b11101), decimal, negative (a Java short), or an expression ('1 << 3 | PLAYER')
    #[arg(allow_hyphen_values = true)]
    number: String,
    /// The layer file, or - for standard input
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    #[command(flatten)]
    constants: ConstantFiles,
}

pub fn run(args: &Args) -> Result {
    console::print(&explain::decode(
        &args.number,
        LoadedFile::read(&args.file)?.view()?,
        &args.constants.read()?,
    )?)
}
