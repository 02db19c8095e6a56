use std::path::{Path, PathBuf};

use layers_compiler::internal::Engine;
use layers_tools::game::Sources;
use layers_tools::import;
use layers_tools::remark::Remark;

use super::choices::an_engine;
use crate::constants::ConstantFiles;
use crate::failure::{Failure, Result};
use crate::files;
use crate::search::expand_wildcards;
use crate::unity_project::UnityProject;
use crate::{console, output};

/// Make a layer file from the current filters of a game
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers import recording game.log -o layers.toml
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
    /// The engine that the layer file and a table are for [default: the engine of the recording; or else
    /// box2d-2, or an engine that has enough bits for the table]
    #[arg(long, global = true, value_parser = an_engine())]
    engine: Option<&'static Engine>,
}

#[derive(clap::Subcommand)]
enum Origin {
    /// From a recording, which a probe printed while the game ran
    #[command(
        after_help = "Example:\n  layers import recording game.log --constants src/bits.lua -o layers.toml"
    )]
    Recording {
        /// The recordings, or - for standard input
        #[arg(value_name = "LOG", required = true)]
        logs: Vec<PathBuf>,
        #[command(flatten)]
        options: FilterOptions,
    },
    /// From a Unity project's layers and collision matrix
    #[command(after_help = "Example:\n  layers import unity MyGame --physics 2d -o layers.toml")]
    Unity {
        /// The folder of the project, or its ProjectSettings folder
        dir: PathBuf,
        /// Which matrix to import [default: the matrix that was edited]
        #[arg(long, ignore_case = true)]
        physics: Option<Physics>,
    },
    /// From a CSV table of filters, with the columns name, category and mask, and optionally group, sensor
    /// and what
    #[command(after_help = "Example:\n  layers import filters filters.csv -o layers.toml")]
    Filters {
        /// The table, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        options: FilterOptions,
    },
}

#[derive(clap::Args)]
struct FilterOptions {
    #[command(flatten)]
    constants: ConstantFiles,
    /// The game gives every shape a filter, so no layer is needed for shapes with the engine's default filter
    #[arg(long)]
    no_default_layer: bool,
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
            .map_err(|failure| failure.help("Choose another name, or add --force to replace the file."))?;
    }
    output::refuse_source_code(
        output,
        "An import writes a layer file, such as layers.toml. To generate code from the layer file, use `layers build`.",
    )?;
    let (mut remarks, mut inputs) = (Vec::new(), Vec::new());
    let text = match &args.origin {
        Origin::Unity { dir, physics } => unity(dir, *physics, args.engine, &mut remarks),
        Origin::Recording { logs, options } => {
            let logs = expand_wildcards(logs);
            inputs.extend(options.constants.paths.iter().chain(&logs).cloned());
            filters(options, args.engine, &mut remarks, |sources, remarks| {
                logs.iter().try_for_each(|log| {
                    Ok(sources.add_recording(&files::name(log), files::stream(log)?, remarks)?)
                })
            })
        }
        Origin::Filters { file, options } => {
            inputs.extend(options.constants.paths.iter().chain([file]).cloned());
            filters(options, args.engine, &mut remarks, |sources, remarks| table(file, sources, remarks))
        }
    };
    console::tell_remarks(&remarks);
    output::write(output, &inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>(), &text?)
}

fn filters(
    options: &FilterOptions,
    engine: Option<&'static Engine>,
    remarks: &mut Vec<Remark>,
    read: impl FnOnce(&mut Sources<'_>, &mut Vec<Remark>) -> Result,
) -> Result<String> {
    let constants = options.constants.read()?;
    let mut sources = Sources::new(engine, &constants);
    read(&mut sources, remarks)?;
    let options = import::Options { engine, every_shape_has_a_filter: options.no_default_layer };
    let game = sources.finish(None, remarks)?;
    remarks.extend(game.remarks());
    Ok(import::layer_file(import::filters(&game, options, remarks)?, remarks)?)
}

fn table(path: &Path, sources: &mut Sources<'_>, remarks: &mut Vec<Remark>) -> Result {
    let bytes = files::bytes(path).map_err(|cause| Failure::io("read", path, &cause))?;
    Ok(sources.add_table(&path.to_string_lossy(), &bytes, remarks)?)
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
