use crate::failure::{Failure, Result};

/// Serve the Language Server Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers lsp")]
pub struct Args {
    /// Has no effect. Some editors add this option
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Args) -> Result {
    match crate::lsp::serve() {
        Ok(true) => Ok(()),
        Ok(false) => Err(Failure::rejected("the editor closed the connection without sending `shutdown`")),
        Err(cause) => Err(Failure::could_not_run(format!("cannot talk to the editor: {cause}"))),
    }
}
