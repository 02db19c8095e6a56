use std::path::{Path, PathBuf};

use layers_compiler::internal::View;
use layers_tools::explain;

use crate::console::{self, Look};
use crate::failure::Result;
use crate::files::{self, DEFAULT_FILE};

/// Say whether a pair collides, and why
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers explain player coin
  layers explain 0x1,0xFFFF 0x2,0xF000,-1")]
pub struct Args {
    /// A layer, a state, or a raw filter: CATEGORY,MASK or CATEGORY,MASK,GROUP
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// The other one
    #[arg(allow_hyphen_values = true)]
    b: String,
    /// The layer file, or - for standard input [default: layers.toml; none for two raw filters]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result {
    let operands = [args.a.as_str(), args.b.as_str()];
    let default = (!operands.into_iter().all(explain::looks_raw)).then_some(Path::new(DEFAULT_FILE));
    let compiled = args.file.as_deref().or(default).map(files::compile_quietly).transpose()?;
    console::print(&Look::stdout().render(&explain::pair(operands, compiled.as_ref().map(View::of))?))
}
