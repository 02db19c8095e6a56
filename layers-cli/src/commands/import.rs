use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use layers_compiler::internal::engine::{ENGINES, Engine};

use crate::failure::Result;
use crate::import::{self, Physics, Remark};
use crate::{console, files};

/// Turn a game's current set-up into a layer file
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers import unity MyGame -o layers.toml
  layers import filters filters.csv -o layers.toml")]
pub struct Args {
    #[command(subcommand)]
    origin: Origin,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT", global = true)]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, global = true)]
    force: bool,
    /// The engine that the layer file is for [default: box2d-2, or one that holds a table's numbers]
    #[arg(long, global = true, value_parser = engine_parser())]
    engine: Option<&'static Engine>,
}

#[derive(clap::Subcommand)]
enum Origin {
    /// From a Unity project's layers and collision matrix
    #[command(after_help = "Example:\n  layers import unity MyGame --physics 2d -o layers.toml")]
    Unity {
        /// The project, or its ProjectSettings folder
        dir: PathBuf,
        /// Which matrix to take [default: the one that was edited]
        #[arg(long, ignore_case = true)]
        physics: Option<Physics>,
    },
    /// From a CSV of filters: name, category, mask, and group if there is one
    #[command(after_help = "Example:\n  layers import filters filters.csv -o layers.toml")]
    Filters {
        /// The table, or - for standard input
        file: PathBuf,
    },
}

fn engine_parser() -> impl TypedValueParser<Value = &'static Engine> {
    PossibleValuesParser::new(ENGINES.iter().map(|engine| engine.name))
        .try_map(|name| Engine::named(&name).ok_or("no such engine"))
}

pub fn run(args: &Args) -> Result {
    let output = args.output.as_deref();
    if !args.force {
        files::refuse_to_overwrite(output)
            .map_err(|failure| failure.help("Choose another name, or add --force to replace it."))?;
    }
    let mut remarks = Vec::new();
    let (game, input) = match &args.origin {
        Origin::Unity { dir, physics } => (import::unity(dir, *physics, args.engine, &mut remarks), None),
        Origin::Filters { file } => (import::filters(file, args.engine, &mut remarks), Some(file.as_path())),
    };
    let text = game.and_then(|game| import::layer_file(game, &mut remarks));
    for remark in &remarks {
        match remark {
            Remark::Audit(finding) => console::tell(console::YELLOW, "audit", finding),
            Remark::Note(note) => console::tell(console::BOLD, "note", note),
        }
    }
    files::write(output, input, &text?)
}
