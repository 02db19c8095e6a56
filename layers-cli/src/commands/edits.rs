//! `add`, `set`, `rename`, `remove` and `pin`, which differ only in the edit that they ask for.

use std::path::{Path, PathBuf};

use layers_compiler::internal::Response;
use layers_tools::diff::Changes;
use layers_tools::edit::{self, Edited, NameKind, Original, Teams};
use layers_tools::error;

use super::choices::one_of;
use crate::console::{self, Terminal};
use crate::failure::{Failure, Result};
use crate::files::{DEFAULT_FILE, require_a_plain_file};
use crate::layer_file::LoadedFile;
use crate::lock::lock;
use crate::{output, report};

/// Add a layer at the end, so that no number moves
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers add ghost
  layers add boss --like enemy")]
pub struct Add {
    /// The name of the new layer
    name: String,
    /// The layer file to change
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// Give the new layer the pairs and the sets of this layer. Every query and state treats the two alike
    #[arg(long, value_name = "OTHER")]
    like: Option<String>,
}

/// Make two layers collide, overlap or ignore each other
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers set bat wall ignore
  layers set shot unit collide --same-team")]
pub struct Set {
    /// A layer, or a state
    a: String,
    /// A layer
    b: String,
    /// What the pair should do
    #[arg(value_parser = one_of(&Response::ALL, |response| response.word()))]
    response: &'static Response,
    /// The layer file to change
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// Set the pair only for members of the same team
    #[arg(long)]
    same_team: bool,
}

/// Rename a layer, state, set, group, query or team, and every reference to it
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers rename coin gem")]
pub struct Rename {
    /// The current name
    old: String,
    /// The new name
    new: String,
    #[command(flatten)]
    place: Place,
}

/// Remove a layer, state, set, group, query or team, and every reference to it
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers pin
  layers remove coin")]
pub struct Remove {
    /// The name to remove
    name: String,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
struct Place {
    /// The layer file to change
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// The kind of thing that you mean, if several things have this name
    #[arg(long, value_parser = one_of(&NameKind::ALL, |kind| kind.word()))]
    kind: Option<&'static NameKind>,
}

/// Write the current bits and group indexes into the file, so that later edits do not change them
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers pin")]
pub struct Pin {
    /// The layer file to change
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
}

pub fn add(Add { name, file, like }: &Add) -> Result {
    apply(file, |file| match like {
        Some(other) => edit::add_like(file, name, other),
        None => edit::add(file, name),
    })
}

pub fn set(args: &Set) -> Result {
    let teams = if args.same_team { Teams::Same } else { Teams::Any };
    apply(&args.file, |file| edit::set(file, [&args.a, &args.b], *args.response, teams))
}

pub fn rename(Rename { old, new, place }: &Rename) -> Result {
    apply(&place.file, |file| edit::rename(file, old, new, place.kind.copied()))
}

pub fn remove(Remove { name, place }: &Remove) -> Result {
    apply(&place.file, |file| edit::remove(file, name, place.kind.copied()))
}

pub fn pin(args: &Pin) -> Result {
    apply(&args.file, edit::pin)
}

fn apply(path: &Path, edit: impl FnOnce(Original<'_>) -> error::Result<Edited>) -> Result {
    require_a_plain_file(path)?;
    let _lock = lock(path).map_err(|cause| Failure::io("change", path, &cause))?;
    let loaded = LoadedFile::read(path)?;
    let before = loaded.original()?;
    let edited = edit(before)?;
    let name = edited.run.document.name();
    let is_changed = edited.run.document.text() != before.view.document().text();
    match edited.run.draft() {
        Some(after) if is_changed => {
            output::save(path, Some(before.view.document()), &edited.run.document)
                .map_err(|cause| Failure::io("write", path, &cause))?;
            let changes = Terminal::stdout().render(&Changes::compare(before.view, after).human());
            console::print(&format!("{changes}\nWrote {name}.\n"))?;
        }
        _ if !edited.remarks.is_empty() => console::print(&format!("{name} was not changed.\n"))?,
        _ => console::print(&format!("{name} already says this, so the file was not changed.\n"))?,
    }
    for remark in &edited.remarks {
        console::eprint(&format!("note: {}\n", remark.sentence(edit::When::Saved)));
    }
    console::eprint(&report::human(&edited.run.problems, Terminal::stderr()));
    Ok(())
}
