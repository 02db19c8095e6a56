use std::path::PathBuf;

use layers_tools::grid::{self, GameGrid, page};

use crate::console::{self, Terminal};
use crate::constants::ConstantFiles;
use crate::failure::{Failure, Result};
use crate::files::{self, DEFAULT_FILE};
use crate::input::Input;
use crate::output;

/// Show the grid of what collides with what
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers matrix
  layers matrix -o matrix.html
  layers matrix game.log")]
pub struct Args {
    /// The layer file, a recording or a table, or - for standard input
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// The format of the grid [default: chosen by the extension of OUT, or else text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    constants: ConstantFiles,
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
            "A grid is written to a .txt, .md or .html file. To generate code, use `layers build`.",
        )?;
    }
    let format = args.format.unwrap_or(match output::extension(output).as_str() {
        "md" | "markdown" => Format::Markdown,
        "html" | "htm" => Format::Html,
        _ => Format::Text,
    });
    let terminal = output::target(output).map_or_else(Terminal::stdout, |_| Terminal::default());
    match Input::read(&args.file, &args.constants.read()?)? {
        Input::LayerFile(loaded) => {
            let view = loaded.draft()?;
            let drawn = match format {
                Format::Text => terminal.render(&grid::text(view, terminal.width)),
                Format::Markdown => grid::markdown(view),
                Format::Html => page::html(view),
            };
            output::write_generated(output, &args.file, &drawn)?;
            loaded.close_with_warnings()
        }
        Input::Godot(_) => Err(Failure::could_not_run(
            "a Godot project cannot be shown as a grid, because a pair in Godot has a direction",
        )
        .help(
            "`layers audit` lists the nodes that are on each layer, and the nodes that scan it. `layers \
             explain NODE` lists what one node meets.",
        )),
        Input::Game(game) => {
            console::tell_remarks(&game.remarks());
            let grid = GameGrid::of(&game)?;
            let drawn = match format {
                Format::Text => terminal.render(&grid::game_text(&grid, terminal.width)),
                Format::Markdown => grid::game_markdown(&grid),
                Format::Html => page::game_html(&files::name(&args.file), &grid),
            };
            output::write_generated(output, &args.file, &drawn)
        }
    }
}
