use std::path::PathBuf;

use crate::failure::Result;
use crate::files::{DEFAULT_FILE, STARTER};
use crate::{console, output};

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
    output::refuse_to_overwrite(output)
        .map_err(|failure| failure.help("Name another file, or run `layers init -` to see the starter."))?;
    output::write(output, &[], STARTER)?;
    if let Some(path) = output::target(output) {
        console::tell(
            console::GREEN,
            "created",
            &format!("{}; open it as a grid with `layers edit`", path.display()),
        );
    }
    Ok(())
}
