use std::path::PathBuf;

use layers_compiler::internal::{View, Warnings};
use layers_tools::grid;

use crate::console::Look;
use crate::failure::Result;
use crate::files::{self, DEFAULT_FILE};

/// Show the grid of what collides with what
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers matrix
  layers matrix -o matrix.html")]
pub struct Args {
    /// The layer file, or - for standard input
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// How to draw it [default: by OUT's extension, else text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Html,
}

pub fn run(args: &Args) -> Result {
    let output = args.output.as_deref();
    let compiled = files::compile(&args.file, Warnings::Pass)?;
    let view = View::of(&compiled);
    let format = args.format.unwrap_or(match files::extension(output).as_str() {
        "md" | "markdown" => Format::Markdown,
        "html" | "htm" => Format::Html,
        _ => Format::Text,
    });
    let drawn = match format {
        Format::Text => {
            let look = files::target(output).map_or_else(Look::stdout, |_| Look::default());
            look.render(&grid::text(view, look.width))
        }
        Format::Markdown => grid::markdown(view),
        Format::Html => grid::html(view),
    };
    files::write(output, Some(&args.file), &drawn)
}
