use std::path::PathBuf;

use crate::failure::{Failure, Result};
use crate::files::{DEFAULT_FILE, require_a_plain_file};
use crate::{console, serve};

/// Open the grid in a browser, and change the file by clicking
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers edit
  layers edit game.layers.toml --no-open --port 8016")]
pub struct Args {
    /// The layer file. If the file does not exist yet, the page offers to create it
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The port to listen on [default: any free port]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(args: &Args) -> Result {
    require_a_plain_file(&args.file)?;
    let port = args.port.unwrap_or(0);
    let server = serve::Server::listen(&args.file, port).map_err(|cause| {
        Failure::could_not_run(format!("cannot listen on port {port}: {cause}"))
            .help("Choose another port after --port, or remove the option to get a free port.")
    })?;
    let address = server.address();
    console::print(&format!("{address}\n"))?;
    console::tell(
        console::GREEN,
        "editing",
        &format!("{}. Each change is saved at once. Press Ctrl+C to stop.", args.file.display()),
    );
    if !args.no_open && open::that_detached(&address).is_err() {
        console::tell(console::YELLOW, "note", "could not start a browser. Open the address above yourself");
    }
    server.run().map_err(|cause| Failure::could_not_run(format!("the server stopped: {cause}")))
}
