//! The command line. Each command has its own file.

mod audit;
mod build;
mod check;
mod choices;
mod completions;
mod decode;
mod diff;
mod edit;
mod edits;
mod explain;
mod import;
mod init;
mod lsp;
mod matrix;
mod probe;
mod schema;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::console;

/// Compiles named collision layers into verified collision filters, and explains why two objects do or do not
/// collide.
#[derive(Parser)]
#[command(
    name = "layers",
    version,
    after_help = "\
Example:
  layers edit
  layers check
  layers build -o layers.json
  layers audit game.log

`layers FILE.toml` is short for `layers edit FILE.toml`.

Exit status: 0 success, 1 wrong input or a failed check, 2 wrong usage or an I/O error."
)]
enum Command {
    Edit(edit::Args),
    Build(build::Args),
    Check(check::Args),
    Explain(explain::Args),
    Decode(decode::Args),
    Matrix(matrix::Args),
    Diff(diff::Args),
    Add(edits::Add),
    Set(edits::Set),
    Rename(edits::Rename),
    Remove(edits::Remove),
    Pin(edits::Pin),
    Probe(probe::Args),
    Audit(audit::Args),
    Import(import::Args),
    Init(init::Args),
    Lsp(lsp::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// If the user drops a file on the program, the arguments have no command. The file then opens in the grid.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let extension = arguments.get(1).and_then(|first| Path::new(first).extension());
    if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        arguments.insert(1, "edit".into());
    }
    arguments
}

pub fn run() -> ExitCode {
    let result = match Command::parse_from(arguments()) {
        Command::Edit(args) => edit::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Decode(args) => decode::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Add(args) => edits::add(&args),
        Command::Set(args) => edits::set(&args),
        Command::Rename(args) => edits::rename(&args),
        Command::Remove(args) => edits::remove(&args),
        Command::Pin(args) => edits::pin(&args),
        Command::Probe(args) => probe::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions(args) => completions::run(&args, Command::command()),
    };
    result.map_or_else(
        |failure| {
            console::tell_failure(&failure);
            ExitCode::from(failure.status as u8)
        },
        |()| ExitCode::SUCCESS,
    )
}
