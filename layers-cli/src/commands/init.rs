use std::path::PathBuf;

use crate::console;
use crate::failure::Result;
use crate::files::{self, DEFAULT_FILE};

/// Start a layer file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  layers init")]
pub struct Args {
    /// The file to create, or - for standard output
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
}

pub fn run(args: &Args) -> Result {
    let output = Some(args.file.as_path());
    files::refuse_to_overwrite(output)
        .map_err(|failure| failure.help("Name another file, or run `layers init -` to see the starter."))?;
    files::write(output, None, include_str!("starter.toml"))?;
    if let Some(path) = files::target(output) {
        console::tell(
            console::GREEN,
            "created",
            &format!("{}; see it as a grid with `layers matrix`", path.display()),
        );
    }
    Ok(())
}
