use std::io;
use std::path::{Path, PathBuf};

use layers_compiler::internal::prose::{count, json};
use layers_tools::diff::{Changes, Comparison, Differences, Forbidden, Outcome, Unchecked};
use layers_tools::game::diff::{Play, between_projects, between_recordings};

use crate::console::{self, Terminal};
use crate::constants::{self, ConstantFiles};
use crate::failure::{Failure, Result};
use crate::git::{Found, Revision};
use crate::godot_versions::{Folders, SinceCommit};
use crate::input::{self, Input};
use crate::{files, godot_project};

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
    /// Take the old version from git: from the last commit that this branch or commit has in common with HEAD
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// The format of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// Exit with status 1 if there is a change of this kind, or if something could not be compared
    #[arg(long, value_name = "KIND")]
    fail_on: Option<FailOn>,
    /// For play that is not scripted: only list an object or a variant that one recording lacks
    #[arg(long)]
    allow_unseen: bool,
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
    /// Something that is in both versions has a new category or group index, or a new thing has the number of a
    /// removed thing
    Moved,
}

pub fn run(args: &Args) -> Result {
    let first = args.old.as_deref().unwrap_or(input::default_path());
    if let Some(since) = &args.since {
        return since_revision(args, first, since);
    }
    let second = args.new.as_deref().unwrap_or(first);
    if files::is_standard_stream(first) && files::is_standard_stream(second) {
        return Err(Failure::could_not_run("only one of OLD and NEW can be standard input"));
    }
    let constants = args.constants.read()?;
    match [Input::read(first, &constants)?, Input::read(second, &constants)?] {
        [Input::Godot(old), Input::Godot(new)] => {
            let folders = Folders([&old, &new].map(|project| PathBuf::from(&project.folder)));
            report(args, &between_projects(&old, &new, &folders))
        }
        inputs => compare(args, inputs, Vec::new()),
    }
}

fn since_revision(args: &Args, path: &Path, since: &str) -> Result {
    if files::is_standard_stream(path) {
        return Err(Failure::could_not_run("--since needs a file, so it cannot read standard input"));
    }
    if let Some(folder) = godot_project::folder(path)? {
        let mut versions =
            SinceCommit::read(&folder, &Revision::find(since, &Path::new(".").join(&folder))?)?;
        let unchecked = std::mem::take(&mut versions.unchecked);
        let [old, new] = &versions.projects;
        return report(args, &between_projects(old, new, &versions).lacking(unchecked));
    }
    let new = Input::read(path, &args.constants.read()?)?;
    let revision = Revision::find(since, &Path::new(".").join(path).with_file_name(""))?;
    let mut unchecked = Vec::new();
    let old_constants = args.constants.read_with(|path| {
        if let Found::File(_) = revision.find_path(path)? {
            return revision.read(path);
        }
        let message = "git does not have the old version of these constants".into();
        unchecked.push(Unchecked { message, file: path.display().to_string(), line: None });
        constants::read_file(path)
    })?;
    let old = Input::of(&revision.name_of(path), &revision.read(path)?, io::empty(), &old_constants)?;
    compare(args, [old, new], unchecked)
}

/// `unchecked` is what could not be read of the two inputs.
fn compare(args: &Args, inputs: [Input; 2], unchecked: Vec<Unchecked>) -> Result {
    match inputs {
        [Input::LayerFile(old), Input::LayerFile(new)] => {
            let (before, after) = (old.draft(), new.draft());
            let gate = report(args, &Changes::compare(before?, after?));
            old.close().and(new.close()).and(gate)
        }
        [Input::Game(old), Input::Game(new)] => {
            let play = if args.allow_unseen { Play::Free } else { Play::Scripted };
            report(args, &between_recordings(&old, &new, play)?.lacking(unchecked))
        }
        [old, new] => Err(Failure::rejected(format!("OLD is {}, and NEW is {}", old.what(), new.what())).help(
            "Compare two layer files, two recordings or two Godot projects. To compare a game with its layer \
             file, use `layers audit GAME --against FILE`.",
        )),
    }
}

/// Prints the comparison, and applies `--fail-on`.
fn report(args: &Args, comparison: &Comparison<impl Differences>) -> Result {
    console::print(&match args.format {
        Format::Human => Terminal::stdout().render(&comparison.human()),
        Format::Markdown => comparison.markdown(),
        Format::Json => json(comparison),
    })?;
    let forbidden = match args.fail_on {
        None => return Ok(()),
        Some(FailOn::Behaviour) => Forbidden::Behaviour,
        Some(FailOn::Numbers) => Forbidden::Numbers,
        Some(FailOn::Moved) => Forbidden::Moved,
    };
    let change = match comparison.outcome(forbidden) {
        Outcome::Same(_) => return Ok(()),
        Outcome::NotCompared(amount) => {
            let message =
                format!("{} could not be compared, so --fail-on cannot pass", count(amount, "thing"));
            return Err(Failure::rejected(message));
        }
        Outcome::Changed(Forbidden::Behaviour) => "behaviour changed",
        Outcome::Changed(Forbidden::Numbers) => "numbers changed",
        Outcome::Changed(Forbidden::Moved) => "a category or a group index changed its meaning",
    };
    Err(Failure::rejected(format!("{change}, and --fail-on does not allow that change")))
}
