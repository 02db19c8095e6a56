use std::path::PathBuf;

use layers_tools::game::probes::{PROBES, Probe};

use super::choices::{WithEngineAdvice, one_of};
use crate::failure::{Failure, Result};
use crate::{console, output};

/// Write a probe: a short source file that makes a running game print its collision settings
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers probe love -o layers_probe.lua
  love . 2> game.log
  layers audit game.log

The top of the file says which line to add to the game.")]
pub struct Args {
    /// The engine, or the library through which the game uses the engine
    #[arg(value_parser = WithEngineAdvice(one_of(&PROBES, |probe| probe.name)))]
    target: &'static Probe,
    /// Write to this file, or into this folder, not to standard output. A JavaScript probe can also be a .ts
    /// file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The Java package of the class, for libgdx
    #[arg(long, value_name = "PACKAGE")]
    namespace: Option<String>,
}

pub fn run(args: &Args) -> Result {
    let (probe, source) = (args.target, args.target.source(args.namespace.as_deref())?);
    let path = output::target(args.output.as_deref())
        .map(|path| if path.is_dir() { path.join(probe.file) } else { path.to_owned() });
    let Some(path) = path else { return console::print(&source) };
    let extension = output::extension(Some(&path));
    probe.check_extension(&extension)?;
    let is_typescript = ["ts", "mts", "tsx"].contains(&extension.as_str());
    let source = if is_typescript { probe.typescript()? } else { source };
    // A typing mistake after -o must not overwrite one of the game's own files.
    if path.is_file()
        && std::fs::read(&path).is_ok_and(|old| !old.is_empty() && !Probe::is_probe_source(&old))
    {
        let message = format!("{} already exists and is not a probe, so it was not changed", path.display());
        return Err(Failure::could_not_run(message).help(format!("Call the file {}.", probe.file)));
    }
    output::write(Some(&path), &[], &source)?;
    console::eprint(&format!("Wrote {}. {}\n", path.display(), probe.usage(is_typescript)));
    Ok(())
}
