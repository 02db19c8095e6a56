use std::path::PathBuf;

use layers_compiler::internal::{DEFAULT_ENGINE, Engine};
use layers_tools::edit::starter;

use super::choices::an_engine;
use crate::failure::Result;
use crate::files::DEFAULT_FILE;
use crate::{console, output};

/// Create a layer file to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  layers init --engine rapier")]
pub struct Args {
    /// The file to create, or - for standard output
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// The engine that the game runs on
    #[arg(long, default_value = DEFAULT_ENGINE.name, value_parser = an_engine())]
    engine: &'static Engine,
}

pub fn run(args: &Args) -> Result {
    let output = Some(args.file.as_path());
    output::refuse_to_overwrite(output).map_err(|failure| {
        failure.help("Choose another file name, or run `layers init -` to print the starter file.")
    })?;
    output::write(output, &[], &starter(args.engine))?;
    if let Some(path) = output::target(output) {
        console::tell(
            console::GREEN,
            "created",
            &format!("{}; open it as a grid with `layers edit`", path.display()),
        );
    }
    Ok(())
}
