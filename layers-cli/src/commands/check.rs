use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use layers_compiler::Outcome;
use layers_compiler::internal::compile_with;
use layers_compiler::internal::prose::{count, json, list, visible};

use crate::console::{self, Look};
use crate::failure::{Failure, Result, Status};
use crate::files::{self, DEFAULT_FILE};
use crate::report::{self, Record};

/// Lint layer files
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers check
  layers check games/ --format github --deny-warnings")]
pub struct Args {
    /// Files, or folders to search for layers.toml and *.layers.toml; - is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print what is found
    #[arg(long, default_value = "human")]
    format: Format,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    Short,
    Json,
    Github,
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    unreadable: usize,
    records: Vec<Record>,
}

pub fn run(args: &Args) -> Result {
    let mut tally = Tally::default();
    let look = Look::stdout();
    let mut seen = HashSet::new();
    let is_new = |path: &Result<PathBuf>| path.as_ref().map_or(true, |path| seen.insert(path.clone()));
    let paths: Vec<_> = args.paths.iter().flat_map(|path| layer_files(path)).filter(is_new).collect();
    let lint = |path: &Result<PathBuf>| {
        let source = files::read(&path.clone()?)?;
        Ok((source.name().to_owned(), compile_with(&source, args.deny_warnings).without_result()))
    };
    for linted in on_all_cores(&paths, lint) {
        match linted {
            Ok((file, outcome)) => show(&file, &outcome, args.format, look, &mut tally)?,
            Err(failure) => {
                console::tell_failure(&failure);
                tally.unreadable += 1;
            }
        }
    }
    if args.format == Format::Json {
        console::print(&json(&tally.records))?;
    }
    if tally.files + tally.unreadable == 0 {
        let places = list(args.paths.iter().map(|path| format!("`{}`", path.display())), "or");
        return Err(Failure::could_not_run(format!("found no layer file under {places}"))
            .help("A folder is searched for layers.toml and *.layers.toml, except where .gitignore says not to. Any other file can be named directly."));
    }
    let unreadable = if tally.unreadable > 0 {
        format!("; {} could not be read", tally.unreadable)
    } else {
        String::new()
    };
    let summary = format!(
        "Checked {}: {}, {}{unreadable}\n",
        count(tally.files, "file"),
        count(tally.errors, "error"),
        count(tally.warnings, "warning")
    );
    // Programs read the other formats, and expect nothing else in them.
    if args.format == Format::Human {
        console::print(&summary)?
    } else {
        console::eprint(&summary)
    }
    match tally {
        Tally { unreadable: 1.., .. } => Err(Failure::reported(Status::CouldNotRun)),
        Tally { errors: 1.., .. } => Err(Failure::reported(Status::Rejected)),
        _ => Ok(()),
    }
}

/// The results come in the order of `items`.
fn on_all_cores<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let next = AtomicUsize::new(0);
    let take_turns = || -> Vec<(usize, R)> {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        turns.map_while(|position| Some((position, job(items.get(position)?)))).collect()
    };
    let mut results = thread::scope(|scope| {
        let workers: Vec<_> = (1..cores.min(items.len())).map(|_| scope.spawn(take_turns)).collect();
        let mut results = take_turns();
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, result)| result).collect()
}

fn show(file: &str, outcome: &Outcome, format: Format, look: Look, tally: &mut Tally) -> Result {
    let (errors, warnings) = outcome.counts();
    tally.files += 1;
    tally.errors += errors;
    tally.warnings += warnings;
    match format {
        Format::Human => return console::print(&report::human(outcome, look)),
        Format::Short => console::print(&report::short(outcome))?,
        Format::Github => console::print(&report::github(file, outcome))?,
        Format::Json => tally.records.extend(report::records(file, outcome)),
    }
    if let Some(note) = outcome.omitted_note() {
        console::eprint(&format!("{}: {note}\n", visible(file)));
    }
    Ok(())
}

/// A file as it is, whatever its name; a folder's layer files in name order.
fn layer_files(path: &Path) -> Vec<Result<PathBuf>> {
    let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    if files::is_standard_stream(path) || !path.is_dir() {
        return vec![Ok(if path.ends_with("-") { path.to_owned() } else { tidy(path) })];
    }
    // In a repository, ignore files above its root do not count. An unpacked archive has no root.
    let in_repository =
        path.canonicalize().is_ok_and(|path| path.ancestors().any(|folder| folder.join(".git").exists()));
    let walk = ignore::WalkBuilder::new(path)
        .hidden(false)
        .ignore(false)
        .git_global(false)
        .require_git(in_repository)
        .filter_entry(|entry| entry.file_name() != ".git")
        .sort_by_file_name(Ord::cmp)
        .build();
    let is_layer_file = |entry: &ignore::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        (name == DEFAULT_FILE || name.ends_with(".layers.toml"))
            && entry.file_type().is_some_and(|kind| kind.is_file() || kind.is_symlink())
    };
    walk.filter_map(|entry| match entry {
        Ok(entry) => is_layer_file(&entry).then(|| Ok(tidy(entry.path()))),
        Err(cause) => Some(Err(Failure::could_not_run(format!("cannot search {cause}")))),
    })
    .collect()
}
