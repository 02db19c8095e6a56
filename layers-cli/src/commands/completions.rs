use crate::console;
use crate::failure::Result;

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  layers completions fish > ~/.config/fish/completions/layers.fish")]
pub struct Args {
    /// The shell to print completions for
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result {
    // Write into memory first, because the generator panics if the pipe is closed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "layers", &mut script);
    console::print(&String::from_utf8_lossy(&script))
}
