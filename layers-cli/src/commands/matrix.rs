use std::path::PathBuf;

use crate::console::Look;
use crate::failure::Result;
use crate::files::{self, DEFAULT_FILE, Warnings};
use crate::grid;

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
    let compiled = files::compile(&args.file, Warnings::Show)?;
    let format = args.format.unwrap_or(match files::extension(output).as_str() {
        "md" | "markdown" => Format::Markdown,
        "html" | "htm" => Format::Html,
        _ => Format::Text,
    });
    let drawn = match format {
        Format::Text => {
            grid::text(&compiled, files::target(output).map_or_else(Look::stdout, |_| Look::default()))
        }
        Format::Markdown => grid::markdown(&compiled),
        Format::Html => grid::html(&compiled),
    };
    files::write(output, Some(&args.file), &drawn)
}
