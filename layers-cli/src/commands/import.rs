use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use layers_compiler::internal::{ENGINES, Engine};
use layers_tools::import::{self, Game, Remark};
use layers_tools::refusal::{Kind, Refusal};

use super::one_of;
use crate::failure::{Failure, Result};
use crate::{console, files};

const WHICH_FOLDER: &str = "Name the Unity project, or its ProjectSettings folder.";

/// Turn a game's current set-up into a layer file
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers import unity MyGame -o layers.toml
  layers import filters filters.csv -o layers.toml")]
pub struct Args {
    #[command(subcommand)]
    origin: Origin,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT", global = true)]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, global = true)]
    force: bool,
    /// The engine that the layer file is for [default: box2d-2, or one that holds a table's numbers]
    #[arg(long, global = true, value_parser = one_of(&ENGINES, |engine| engine.name))]
    engine: Option<&'static Engine>,
}

#[derive(clap::Subcommand)]
enum Origin {
    /// From a Unity project's layers and collision matrix
    #[command(after_help = "Example:\n  layers import unity MyGame --physics 2d -o layers.toml")]
    Unity {
        /// The project, or its ProjectSettings folder
        dir: PathBuf,
        /// Which matrix to take [default: the one that was edited]
        #[arg(long, ignore_case = true)]
        physics: Option<Physics>,
    },
    /// From a CSV of filters: name, category, mask, and group if there is one
    #[command(after_help = "Example:\n  layers import filters filters.csv -o layers.toml")]
    Filters {
        /// The table, or - for standard input
        file: PathBuf,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Physics {
    #[value(name = "2d")]
    TwoD,
    #[value(name = "3d")]
    ThreeD,
}

pub fn run(args: &Args) -> Result {
    let output = args.output.as_deref();
    if !args.force {
        files::refuse_to_overwrite(output)
            .map_err(|failure| failure.help("Choose another name, or add --force to replace it."))?;
    }
    let mut remarks = Vec::new();
    let (game, input) = match &args.origin {
        Origin::Unity { dir, physics } => (unity(dir, *physics, args.engine, &mut remarks), None),
        Origin::Filters { file } => (filters(file, args.engine, &mut remarks), Some(file.as_path())),
    };
    let text = game.and_then(|game| Ok(import::layer_file(game, &mut remarks)?));
    for remark in &remarks {
        match remark {
            Remark::Audit(finding) => console::tell(console::YELLOW, "audit", finding),
            Remark::Note(note) => console::tell(console::BOLD, "note", note),
        }
    }
    files::write(output, input, &text?)
}

fn filters(path: &Path, engine: Option<&'static Engine>, remarks: &mut Vec<Remark>) -> Result<Game> {
    let bytes = files::bytes(path).map_err(|cause| Failure::io("read", path, &cause))?;
    Ok(import::filters(&bytes, engine, remarks).map_err(|refusal| refusal.at(&path.to_string_lossy()))?)
}

fn unity(
    dir: &Path,
    physics: Option<Physics>,
    engine: Option<&'static Engine>,
    remarks: &mut Vec<Remark>,
) -> Result<Game> {
    if !dir.is_dir() {
        let problem = if dir.exists() { "it is a file, not a folder" } else { "there is no such folder" };
        return Err(
            Failure::could_not_run(format!("cannot read {}: {problem}", dir.display())).help(WHICH_FOLDER)
        );
    }
    let settings =
        Some(dir.join("ProjectSettings")).filter(|inner| inner.is_dir()).unwrap_or_else(|| dir.to_owned());
    let unreadable = |cause: std::io::Error| match cause.kind() {
        ErrorKind::NotFound => {
            let help = "If this is it, restore the file, or open the project in Unity and save it.";
            Refusal::of(Kind::Unreadable, format!("it is missing from {}", settings.display()))
                .help(format!("{WHICH_FOLDER} {help}"))
        }
        _ => Refusal::of(Kind::Unreadable, format!("cannot read it: {cause}")),
    };
    let physics = physics.map(|physics| match physics {
        Physics::TwoD => import::Physics::TwoD,
        Physics::ThreeD => import::Physics::ThreeD,
    });
    Ok(import::unity(
        &|file| files::bytes(&settings.join(file)).map_err(unreadable),
        physics,
        engine,
        remarks,
    )?)
}
