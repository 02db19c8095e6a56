use std::path::{Path, PathBuf};

use layers_compiler::internal::holds_layers;
use layers_tools::explain::{self, FileNeed};

use crate::console::{self, Terminal};
use crate::failure::Result;
use crate::files::{self, ConstantFiles, DEFAULT_FILE, LoadedFile};

/// Say whether a pair collides and why, or all that one layer meets
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers explain player coin
  layers explain player
  layers explain line_of_sight crate
  layers explain 0x1,0xFFFF '1 << 1,~0x1,-1'")]
pub struct Args {
    /// A layer, state, query, group, @set or '*', or a raw filter: CATEGORY,MASK or CATEGORY,MASK,GROUP
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// The other one [default: every layer]
    #[arg(allow_hyphen_values = true)]
    b: Option<String>,
    /// The layer file, or - for standard input [default: layers.toml; none for two raw filters]
    file: Option<PathBuf>,
    #[command(flatten)]
    constants: ConstantFiles,
}

pub fn run(args: &Args) -> Result {
    let is_file = |path: &&Path| {
        files::is_standard_stream(path)
            || holds_layers(path)
            || (path.is_file() && path.extension() == Some("toml".as_ref()))
    };
    let file_for_b = args.b.as_deref().map(Path::new).filter(is_file).filter(|_| args.file.is_none());
    let mut operands = vec![args.a.as_str()];
    operands.extend(args.b.as_deref().filter(|_| file_for_b.is_none()));
    let default = Some(Path::new(DEFAULT_FILE)).filter(|path| match explain::file_need(&operands) {
        FileNeed::None => false,
        FileNeed::IfThereIsOne => path.exists(),
        FileNeed::Always => true,
    });
    let loaded = args.file.as_deref().or(file_for_b).or(default).map(LoadedFile::read).transpose()?;
    let view = loaded.as_ref().map(LoadedFile::draft).transpose()?;
    console::print(&Terminal::stdout().render(&explain::explain(&operands, view, &args.constants.read()?)?))?;
    loaded.as_ref().map_or(Ok(()), LoadedFile::close)
}
