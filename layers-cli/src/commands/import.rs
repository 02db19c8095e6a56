use std::path::{Path, PathBuf};

use layers_compiler::internal::{ENGINES, Engine};
use layers_tools::import::{self, Remark, TableOptions};

use super::one_of;
use crate::failure::{Failure, Result};
use crate::files::{self, ConstantFiles};
use crate::unity_project::UnityProject;
use crate::{console, output};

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
    /// The engine that the layer file is for, and whose rule a table follows [default: box2d-2, or one that holds a table's numbers]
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
        #[command(flatten)]
        constants: ConstantFiles,
        /// The game gives every shape a filter, so the engine's default one need not be kept
        #[arg(long)]
        no_default_layer: bool,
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
        output::refuse_to_overwrite(output)
            .map_err(|failure| failure.help("Choose another name, or add --force to replace it."))?;
    }
    output::refuse_source_code(
        output,
        "An import writes a layer file, such as layers.toml. `layers build` makes code of that.",
    )?;
    let (mut remarks, mut inputs) = (Vec::new(), Vec::new());
    let text = match &args.origin {
        Origin::Unity { dir, physics } => unity(dir, *physics, args.engine, &mut remarks),
        Origin::Filters { file, constants, no_default_layer } => {
            inputs.extend(constants.paths.iter().chain([file]).map(PathBuf::as_path));
            let options = TableOptions {
                engine: args.engine,
                constants: constants.read()?,
                every_shape_has_a_filter: *no_default_layer,
            };
            filters(file, &options, &mut remarks)
        }
    };
    for remark in &remarks {
        match remark {
            Remark::Audit(finding) => console::tell(console::YELLOW, "audit", finding),
            Remark::Note(note) => console::tell(console::BOLD, "note", note),
            Remark::Warning(warning) => console::tell(console::YELLOW, "warning", warning),
        }
    }
    output::write(output, &inputs, &text?)
}

fn filters(path: &Path, options: &TableOptions, remarks: &mut Vec<Remark>) -> Result<String> {
    let bytes = files::bytes(path).map_err(|cause| Failure::io("read", path, &cause))?;
    let game =
        import::filters(&bytes, options, remarks).map_err(|error| error.at(&path.to_string_lossy()))?;
    Ok(import::layer_file(game, remarks)?)
}

fn unity(
    dir: &Path,
    physics: Option<Physics>,
    engine: Option<&'static Engine>,
    remarks: &mut Vec<Remark>,
) -> Result<String> {
    let project = UnityProject::at(dir)?;
    let physics = physics.map(|physics| match physics {
        Physics::TwoD => import::Physics::TwoD,
        Physics::ThreeD => import::Physics::ThreeD,
    });
    let text =
        import::layer_file(import::unity(&|name| project.asset(name), physics, engine, remarks)?, remarks)?;
    remarks.extend(project.overrides());
    Ok(text)
}
