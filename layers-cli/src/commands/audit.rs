use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use layers_compiler::internal::prose::count;
use layers_compiler::internal::{Engine, Severity};
use layers_tools::game::Sources;
use layers_tools::game::audit::baseline::Applied;
use layers_tools::game::audit::{self, Audit, Code};
use layers_tools::remark::Remark;

use super::choices::{an_engine, one_of};
use crate::console::{self, Terminal};
use crate::constants::ConstantFiles;
use crate::failure::{Failure, Result, Status};
use crate::files;
use crate::layer_file::LoadedFile;
use crate::report::{self, Format, Item};
use crate::search::expand_wildcards;
use crate::{baseline, godot_project};

const NOT_CHECKED: &str = "The audit cannot know which pairs should meet, so it did not check\n\
    shapes, body types or event flags. To check one pair, use `layers explain A B GAME`.\n\n";

/// Find collision bugs in a game, or compare the game with its layer file
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers audit game.log
  layers audit game.log --against layers.toml --format github
  layers audit my-godot-game/
  layers audit game.log --baseline accepted.json --update-baseline

To make a recording, see `layers probe --help`.")]
pub struct Args {
    /// Recordings, CSV tables of filters, or a Godot project; - is standard input [default: project.godot]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Compare each shape of the game with this layer file
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The format of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// Hide the findings that have this code; may be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = a_code())]
    allow: Vec<&'static Code>,
    /// Treat the findings that have this code as errors; may be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true, value_parser = a_code())]
    deny: Vec<&'static Code>,
    /// Hide the findings that this file lists as accepted
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the current findings to the --baseline file
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// The engine that a table is for [default: the engine of the layer file, or an engine that has enough
    /// bits]
    #[arg(long, value_parser = an_engine())]
    engine: Option<&'static Engine>,
    #[command(flatten)]
    constants: ConstantFiles,
}

fn a_code() -> impl TypedValueParser<Value = &'static Code> {
    one_of(Code::ALL, |code| code.as_str())
}

pub fn run(args: &Args) -> Result {
    if let Some(code) = args.deny.iter().find(|code| args.allow.contains(code)) {
        return Err(Failure::could_not_run(format!(
            "`{}` is given to both --allow and --deny",
            code.as_str()
        ))
        .help("Remove one of the two options."));
    }
    let mut remarks = Vec::new();
    let audit = of_sources(args, &mut remarks);
    console::tell_remarks(&remarks);
    let mut audit = audit?;
    audit.findings.retain(|finding| !args.allow.contains(&&finding.code));

    let mut applied = None;
    if let Some(path) = &args.baseline {
        let accepted =
            if args.update_baseline { baseline::update(path, &audit)? } else { baseline::read(path)? };
        applied = Some(baseline::apply(&accepted, path, &mut audit, &args.allow));
    }
    for finding in &mut audit.findings {
        if args.deny.contains(&&finding.code) || (args.deny_warnings && finding.severity == Severity::Warning)
        {
            finding.severity = Severity::Error;
        }
    }
    print(&audit, applied.as_ref(), args.format)?;
    if count_of(&audit, Severity::Error) > 0 && !args.update_baseline {
        return Err(Failure::reported(Status::Rejected));
    }
    Ok(())
}

fn print(audit: &Audit, applied: Option<&Applied>, format: Format) -> Result {
    let summary = summary(audit, applied);
    let is_clean = audit.findings.iter().all(|finding| finding.severity == Severity::Note);
    let not_checked = if is_clean { NOT_CHECKED } else { "" };
    console::print(&match format {
        Format::Human => report::audit::human(audit, Terminal::stdout()) + not_checked + &summary,
        Format::Short => report::short(&Item::of_findings(&audit.findings)),
        Format::Json => report::audit::json(audit, applied),
        Format::Github => report::github(&Item::of_findings(&audit.findings)),
    })?;
    // The other formats are read by programs, which expect no extra text.
    if format != Format::Human {
        console::eprint(&summary);
    }
    Ok(())
}

fn count_of(audit: &Audit, severity: Severity) -> usize {
    audit.findings.iter().filter(|finding| finding.severity == severity).count()
}

fn summary(audit: &Audit, applied: Option<&Applied>) -> String {
    let counts =
        [Severity::Error, Severity::Warning, Severity::Note].map(|it| count(count_of(audit, it), it.word()));
    let mut summary = format!("Audited {}: {}", count(audit.objects.len(), "place"), counts.join(", "));
    if let Some(applied) = applied {
        summary += &format!("; {} accepted in the baseline", count(applied.accepted, "finding"));
    }
    if audit.unread_files > 0 {
        summary += &format!("; {} could not be read", count(audit.unread_files, "file"));
    }
    summary + "\n"
}

fn of_sources(args: &Args, remarks: &mut Vec<Remark>) -> Result<Audit> {
    if args.sources.is_empty() && !Path::new(godot_project::SETTINGS).exists() {
        return Err(Failure::could_not_run("no SOURCE was named, and this folder has no project.godot")
            .help("Name a recording, a table or a Godot project. To make a recording, see `layers probe --help`."));
    }
    let folders: Vec<Option<PathBuf>> =
        args.sources.iter().map(|source| godot_project::folder(source)).collect::<Result<_>>()?;
    let here = args.sources.is_empty().then(PathBuf::new);
    if let Some(folder) = folders.into_iter().flatten().next().or(here) {
        if args.sources.len() > 1
            || args.against.is_some()
            || args.engine.is_some()
            || !args.constants.paths.is_empty()
        {
            return Err(Failure::could_not_run(
                "a folder is read as a Godot project, and a Godot project is audited alone",
            )
            .help("Remove the other sources, and the options --against, --engine and --constants."));
        }
        return Ok(audit::godot::audit(&godot_project::read_project(&folder)?)?);
    }
    let file = args.against.as_deref().map(LoadedFile::read).transpose()?;
    let file = file.as_ref().map(LoadedFile::view).transpose()?;
    let constants = args.constants.read()?;
    let mut sources = Sources::new(args.engine.or(file.map(|file| file.engine())), &constants);
    for path in &expand_wildcards(&args.sources) {
        sources.add_either(&files::name(path), files::stream(path)?, remarks)?;
    }
    let game = sources.finish(file, remarks)?;
    if let Some(engine) = args.engine.filter(|&engine| engine != game.engine) {
        let message =
            format!("the recording was made with {}, and not with {}", game.engine.name, engine.name);
        return Err(Failure::could_not_run(message).help("--engine is only for tables. Remove the option."));
    }
    Ok(audit::audit(&game, file)?)
}
