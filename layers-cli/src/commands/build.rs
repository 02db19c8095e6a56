use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use layers_compiler::internal::prose::{list, visible};
use layers_compiler::internal::{Document, OPTIONS_COMMENT, RustOptions};
use layers_tools::languages::{DEFAULT_LANGUAGE, LANGUAGES, Language, Options};

use super::choices::one_of;
use crate::failure::{Failure, Result};
use crate::files::{self, DEFAULT_FILE};
use crate::layer_file;
use crate::watch::watch;
use crate::{console, output};

/// Compile a layer file to JSON, Rust, C, TypeScript, JavaScript, Java, C#, Lua or Python
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  layers build -o src/layers.h
  layers build -o src/layers.h --check
  layers build -o src/layers.ts --watch")]
pub struct Args {
    /// The layer file, or - for standard input
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// The output format [default: chosen by the extension of OUT, or else json]
    #[arg(long, visible_alias = "format", value_name = "LANGUAGE")]
    #[arg(value_parser = one_of(&LANGUAGES, |language| language.name))]
    emit: Option<&'static Language>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The Java package, or the C# namespace
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
    /// For Rust, the crates to generate conversions for, such as serde,rapier2d. For Java, libgdx
    #[arg(long, value_name = "CRATES", value_delimiter = ',')]
    with: Vec<String>,
    /// For Rust, the derive macros to add to Layer and Team
    #[arg(long, value_name = "PATHS", value_delimiter = ',')]
    derive: Vec<String>,
    /// Write nothing, and fail if OUT is not up to date
    #[arg(long, requires = "output")]
    check: bool,
    /// Keep running, and build again whenever the file is saved
    #[arg(long, requires = "output", conflicts_with = "check")]
    watch: bool,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(args: &Args) -> Result {
    if !args.watch {
        return build(args, &files::read(&args.file)?);
    }
    match output::target(args.output.as_deref()) {
        Some(output) if !files::is_standard_stream(&args.file) => {
            watch(&args.file, output, |document| build(args, document))
        }
        _ => Err(Failure::could_not_run("--watch needs an input file, and an output file after -o")),
    }
}

fn build(args: &Args, document: &Document) -> Result {
    let output = args.output.as_deref();
    let compiled = layer_file::compile(document, layer_file::warnings(args.deny_warnings))?;
    let language = args.emit.or_else(|| Language::with_extension(&output::extension(output)));
    if language.is_none() {
        let names = list(LANGUAGES.iter().map(|language| language.name.to_owned()), "and");
        let help = format!(
            "The output formats are {names}. For any other language, use JSON: call the file layers.json."
        );
        output::refuse_source_code(output, &help)?;
    }
    let trimmed = |words: &[String]| words.iter().map(|word| word.trim().to_owned()).collect();
    let options = Options {
        stem: output::target(output)
            .and_then(Path::file_stem)
            .map(|stem| stem.to_string_lossy().into_owned()),
        namespace: args.namespace.clone(),
        rust: RustOptions { with: trimmed(&args.with), derive: trimmed(&args.derive) },
    };
    let language = language.unwrap_or(DEFAULT_LANGUAGE);
    let code = language.write(&compiled, &options)?;
    console::tell_remarks(&language.caveats(&compiled, &options));
    match (args.check, output::target(output)) {
        (true, Some(path)) => check_fresh(path, &code),
        (true, None) => Err(Failure::could_not_run("--check needs an output file after -o")),
        (false, _) => output::write_generated(output, &args.file, &code),
    }
}

fn check_fresh(path: &Path, expected: &str) -> Result {
    let problem = match std::fs::read(path) {
        // Git may have checked the file out with CRLF.
        Ok(found) if String::from_utf8_lossy(&found).replace("\r\n", "\n") == expected => return Ok(()),
        Ok(found) => {
            let [theirs, ours] = [&String::from_utf8_lossy(&found), expected].map(options_in);
            if theirs != ours {
                let message = format!(
                    "{} is out of date: it was built with {theirs}, and this command has {ours}",
                    path.display()
                );
                let help = "Give --check the same --with and --derive as the build. Or build the file \
                    again with these options.";
                return Err(Failure::rejected(message).help(help));
            }
            "is out of date"
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => "is missing",
        Err(cause) => return Err(Failure::io("read", path, &cause)),
    };
    Err(Failure::rejected(format!("{} {problem}", path.display()))
        .help("Run the same command without --check, and commit the result."))
}

/// The options that are listed at the top of a generated Rust file.
fn options_in(code: &str) -> String {
    let flags = code.lines().take(2).find_map(|line| line.strip_prefix(OPTIONS_COMMENT));
    flags.map_or("no options".to_owned(), |flags| format!("the options `{}`", visible(flags)))
}
