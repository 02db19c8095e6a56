use std::io;
use std::path::PathBuf;

use layers_compiler::internal::prose::json;
use layers_tools::diff::{self, Changes};
use layers_tools::game::diff::{GameChanges, between_projects, between_recordings};

use crate::console::{self, Terminal};
use crate::constants::ConstantFiles;
use crate::failure::{Failure, Result};
use crate::files;
use crate::git::Revision;
use crate::godot_project;
use crate::input::{self, Input};
use crate::layer_file::LoadedFile;

/// Show what an edit changes, in a layer file or in a game
#[derive(clap::Args)]
#[command(
    override_usage = "layers diff [OPTIONS] <OLD> <NEW>\n       layers diff [OPTIONS] --since <REV> [PATH]",
    after_help = "\
Example:
  layers diff --since main
  layers diff old.toml layers.toml --format markdown --fail-on numbers
  layers diff before.log after.log --fail-on behaviour"
)]
pub struct Args {
    /// The old layer file, recording or Godot project, or - for standard input. With --since, the file or
    /// project to compare
    #[arg(required_unless_present = "since")]
    old: Option<PathBuf>,
    /// The new layer file, recording or Godot project, or - for standard input
    #[arg(required_unless_present = "since", conflicts_with = "since")]
    new: Option<PathBuf>,
    /// Take the old version from this git branch or commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// The format of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// Exit with status 1 if there is a change of this kind
    #[arg(long, value_name = "KIND")]
    fail_on: Option<FailOn>,
    #[command(flatten)]
    constants: ConstantFiles,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Markdown,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    /// A pair or a query changed, or a layer, state or group was added, removed or renamed
    #[value(alias = "behavior")]
    Behaviour,
    /// The same as `behaviour`, or any number changed
    Numbers,
    /// Something that is in both versions has a new category or group index
    Moved,
}

/// The kinds of change that --fail-on can forbid.
struct Found {
    behaviour: bool,
    numbers: bool,
    moved: bool,
}

pub fn run(args: &Args) -> Result {
    let found = match read(args)? {
        [Input::LayerFile(old), Input::LayerFile(new)] => of_layer_files(&old, &new, args.format)?,
        [Input::Game(old), Input::Game(new)] => of_games(&between_recordings(&old, &new)?, args.format)?,
        [Input::Godot(old), Input::Godot(new)] => {
            let mut remarks = new.remarks();
            remarks.extend(old.remarks_as_the_old_version_of(&new));
            console::tell_remarks(&remarks);
            of_games(&between_projects(&old, &new)?, args.format)?
        }
        [old, new] => {
            return Err(Failure::rejected(format!("OLD is {}, and NEW is {}", old.what(), new.what())).help(
                "Compare two layer files, two recordings or two Godot projects. To compare a game with its \
                 layer file, use `layers audit GAME --against FILE`.",
            ));
        }
    };
    let forbidden = match args.fail_on {
        Some(FailOn::Moved) => found.moved.then_some("a category or a group index changed"),
        Some(_) if found.behaviour => Some("behaviour changed"),
        Some(FailOn::Numbers) if found.numbers => Some("numbers changed"),
        _ => None,
    };
    forbidden.map_or(Ok(()), |change| {
        Err(Failure::rejected(format!("{change}, and --fail-on does not allow that change")))
    })
}

fn read(args: &Args) -> Result<[Input; 2]> {
    let constants = args.constants.read()?;
    let first = args.old.as_deref().unwrap_or(input::default_path());
    if let Some(since) = &args.since {
        if files::is_standard_stream(first) {
            return Err(Failure::could_not_run("--since needs a file, so it cannot read standard input"));
        }
        if let Some(folder) = godot_project::folder(first)? {
            let projects = godot_project::read_both(&folder, &Revision::find(since, &folder)?)?;
            return Ok(projects.map(|project| Input::Godot(project.into())));
        }
        let new = Input::read(first, &constants)?;
        let revision = Revision::find(since, first.parent().unwrap_or(first))?;
        let old = revision.read(first.file_name().unwrap_or_default())?;
        return Ok([Input::of(&revision.name_of(first), &old, io::empty(), &constants)?, new]);
    }
    let second = args.new.as_deref().unwrap_or(first);
    if files::is_standard_stream(first) && files::is_standard_stream(second) {
        return Err(Failure::could_not_run("only one of OLD and NEW can be standard input"));
    }
    Ok([Input::read(first, &constants)?, Input::read(second, &constants)?])
}

fn of_layer_files(old: &LoadedFile, new: &LoadedFile, format: Format) -> Result<Found> {
    let (before, after) = (old.draft(), new.draft());
    let changes = Changes::between(before?, after?);
    console::print(&match format {
        Format::Human => Terminal::stdout().render(&diff::human(&changes)),
        Format::Markdown => diff::markdown(&changes),
        Format::Json => json(&changes),
    })?;
    old.close().and(new.close())?;
    let moved = changes.stored_numbers().next().is_some();
    Ok(Found { behaviour: changes.behaviour_changed, numbers: changes.numbers_changed, moved })
}

fn of_games(changes: &GameChanges, format: Format) -> Result<Found> {
    console::print(&match format {
        Format::Human => Terminal::stdout().render(&changes.human()),
        Format::Markdown => changes.markdown(),
        Format::Json => json(changes),
    })?;
    Ok(Found {
        behaviour: changes.behaviour_changed,
        numbers: changes.numbers_changed,
        moved: changes.numbers_moved,
    })
}
