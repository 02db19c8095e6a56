use std::collections::HashSet;
use std::path::{Path, PathBuf};

use layers_compiler::internal::prose::{count, json, list, visible};
use layers_compiler::internal::{self, Problems, Warnings};
use layers_tools::edit::{self, Original};

use crate::console::{self, Terminal};
use crate::failure::{Failure, Result, Status};
use crate::layer_file;
use crate::lock::lock;
use crate::parallel::on_all_cores;
use crate::report::{self, Format, Item};
use crate::search::{expand_wildcards, layer_files};
use crate::{files, output};

/// Check layer files for mistakes
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers check
  layers check games/ --format github --deny-warnings")]
pub struct Args {
    /// Files, or folders to search for layers.toml and *.layers.toml; - is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// The format of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// First apply the safe fixes, which only delete entries that change nothing
    #[arg(long)]
    fix: bool,
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    unreadable: usize,
    /// The files that --fix could not change.
    unfixed: usize,
    items: Vec<Item>,
}

impl Tally {
    fn summary(&self) -> String {
        let files = count(self.files, "file");
        let mut summary =
            format!("Checked {files}: {}, {}", count(self.errors, "error"), count(self.warnings, "warning"));
        if self.unreadable > 0 {
            summary += &format!("; {} could not be read", self.unreadable);
        }
        if self.unfixed > 0 {
            summary += &format!("; {} could not be fixed", self.unfixed);
        }
        summary + "\n"
    }
}

pub fn run(args: &Args) -> Result {
    let mut tally = Tally::default();
    let terminal = Terminal::stdout();
    let mut seen = HashSet::new();
    let is_new = |path: &Result<PathBuf>| path.as_ref().map_or(true, |path| seen.insert(path.clone()));
    let mut paths: Vec<_> =
        expand_wildcards(&args.paths).iter().flat_map(|path| layer_files(path)).filter(is_new).collect();
    if args.fix {
        if paths.iter().flatten().any(|path| files::is_standard_stream(path)) {
            return Err(Failure::could_not_run("--fix changes files, so it cannot read standard input"));
        }
        for failure in paths.iter().flatten().filter_map(|path| fix(path).err()) {
            console::tell_failure(&failure);
            tally.unfixed += 1;
        }
        paths.retain(|path| !path.as_ref().is_ok_and(|path| path.exists() && !path.is_file()));
    }
    let lint = |path: &Result<PathBuf>| {
        let document = files::read(&path.clone()?)?;
        Ok((
            document.name().to_owned(),
            internal::run(&document, layer_file::warnings(args.deny_warnings)).problems,
        ))
    };
    for linted in on_all_cores(&paths, lint) {
        match linted {
            Ok((file, problems)) => show(&file, &problems, args.format, terminal, &mut tally)?,
            Err(failure) => {
                console::tell_failure(&failure);
                tally.unreadable += 1;
            }
        }
    }
    if args.format == Format::Json {
        console::print(&json(&tally.items))?;
    }
    if tally.files + tally.unreadable + tally.unfixed == 0 {
        let places = list(args.paths.iter().map(|path| format!("`{}`", path.display())), "or");
        return Err(Failure::could_not_run(format!("found no layer file under {places}")).help(
            "In a folder, `layers` looks for layers.toml and *.layers.toml, and skips what .gitignore \
             lists. To check another file, give its path.",
        ));
    }
    let summary = tally.summary();
    if args.fix && tally.errors + tally.warnings > 0 && tally.unfixed == 0 {
        console::eprint(
            "The other problems need your decision, so --fix did not change them. `layers edit` shows the \
             possible fixes.\n",
        );
    }
    // The other formats are read by programs, which expect no extra text.
    if args.format == Format::Human {
        console::print(&summary)?
    } else {
        console::eprint(&summary)
    }
    match tally {
        Tally { unreadable: 1.., .. } | Tally { unfixed: 1.., .. } => {
            Err(Failure::reported(Status::CouldNotRun))
        }
        Tally { errors: 1.., .. } => Err(Failure::reported(Status::Rejected)),
        _ => Ok(()),
    }
}

/// A file that cannot be read is skipped here. The check that follows reports that file.
fn fix(path: &Path) -> Result {
    files::require_a_plain_file(path)?;
    let _lock = lock(path).map_err(|cause| Failure::io("change", path, &cause))?;
    let Ok(document) = files::read(path) else { return Ok(()) };
    let run = internal::run(&document, Warnings::Pass);
    let Some(edited) = Original::of(&run).and_then(edit::fix) else { return Ok(()) };
    output::save(path, Some(&document), &edited.run.document)
        .map_err(|cause| Failure::io("write", path, &cause))?;
    for remark in &edited.remarks {
        console::eprint(&format!(
            "{}: fixed {}\n",
            visible(document.name()),
            remark.sentence(edit::When::Saved)
        ));
    }
    Ok(())
}

fn show(file: &str, problems: &Problems, format: Format, terminal: Terminal, tally: &mut Tally) -> Result {
    tally.files += 1;
    tally.errors += problems.errors;
    tally.warnings += problems.warnings;
    match format {
        Format::Human => {
            return console::print(&(report::human(problems, terminal) + &report::notes(problems)));
        }
        Format::Short => console::print(&report::short(&Item::of_problems(problems)))?,
        Format::Github => console::print(&report::github(&Item::of_problems(problems)))?,
        Format::Json => tally.items.extend(Item::of_problems(problems)),
    }
    if let Some(note) = problems.omitted_note() {
        console::eprint(&format!("{}: {note}\n", visible(file)));
    }
    Ok(())
}
