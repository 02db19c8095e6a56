use std::path::PathBuf;

use layers_tools::grid::{self, page};

use crate::console::Terminal;
use crate::failure::Result;
use crate::files::{DEFAULT_FILE, LoadedFile};
use crate::output;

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
    if args.format.is_none() {
        output::refuse_source_code(
            output,
            "For code, use `layers build`. A grid goes in a .txt, .md or .html file.",
        )?;
    }
    let loaded = LoadedFile::read(&args.file)?;
    let view = loaded.draft()?;
    let format = args.format.unwrap_or(match output::extension(output).as_str() {
        "md" | "markdown" => Format::Markdown,
        "html" | "htm" => Format::Html,
        _ => Format::Text,
    });
    let drawn = match format {
        Format::Text => {
            let terminal = output::target(output).map_or_else(Terminal::stdout, |_| Terminal::default());
            terminal.render(&grid::text(view, terminal.width))
        }
        Format::Markdown => grid::markdown(view),
        Format::Html => page::html(view),
    };
    output::write_generated(output, &args.file, &drawn)?;
    loaded.close_with_warnings()
}
