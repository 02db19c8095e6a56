//! The compiler as a step of `build.rs`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use crate::base::diagnostic::{Problem, Warnings};
use crate::base::files::{holds_layers, is_same_file, read_document, write_file};
use crate::base::prose::visible;
use crate::emit::rust;
use crate::pipeline::{self, Run};

/// Each file that this build script has written, and the layer file that it was made from.
static WRITTEN: Mutex<Vec<(PathBuf, PathBuf)>> = Mutex::new(Vec::new());

/// Compiles a layer file from a build script.
///
/// The Rust code is written to `OUT_DIR`, with the name of the layer file: `layers.toml` gives `layers.rs`.
///
/// ```no_run
/// layers_compiler::Build::new("layers.toml").deny_warnings(true).run();
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `run` is called"]
pub struct Build {
    path: PathBuf,
    warnings: Warnings,
    rust: Option<PathBuf>,
    options: rust::Options,
    #[cfg(feature = "json")]
    json: Option<PathBuf>,
}

impl Build {
    /// `path` is relative to the crate's `Cargo.toml`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().to_owned(),
            warnings: Warnings::Pass,
            rust: None,
            options: rust::Options::default(),
            #[cfg(feature = "json")]
            json: None,
        }
    }

    /// Makes the build fail on every warning that `[lints]` does not allow.
    pub fn deny_warnings(mut self, deny: bool) -> Self {
        self.warnings = if deny { Warnings::Deny } else { Warnings::Pass };
        self
    }

    /// Adds conversions for crates that the game depends on, such as `serde` and `rapier2d`.
    ///
    /// Each call adds to the earlier calls.
    ///
    /// ```no_run
    /// layers_compiler::Build::new("layers.toml").with(["serde", "rapier2d"]).run();
    /// ```
    pub fn with(mut self, crates: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.options.with.extend(crates.into_iter().map(|name| name.as_ref().to_owned()));
        self
    }

    /// Adds derive macros to `Layer` and `Team`.
    ///
    /// ```no_run
    /// layers_compiler::Build::new("layers.toml").derive(["bevy::prelude::Component"]).run();
    /// ```
    pub fn derive(mut self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.options.derive.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// Writes the Rust code to `path` instead. A relative path starts at `OUT_DIR`.
    ///
    /// Two layer files with the same name need this:
    ///
    /// ```no_run
    /// layers_compiler::Build::new("client/layers.toml").rust("client.rs").run();
    /// layers_compiler::Build::new("server/layers.toml").rust("server.rs").run();
    /// ```
    pub fn rust(mut self, path: impl AsRef<Path>) -> Self {
        self.rust = Some(path.as_ref().to_owned());
        self
    }

    /// Writes the JSON output to `path` too. A relative path starts at `OUT_DIR`.
    #[cfg(feature = "json")]
    pub fn json(mut self, path: impl AsRef<Path>) -> Self {
        self.json = Some(path.as_ref().to_owned());
        self
    }

    /// Compiles the file and shows its warnings. Tells Cargo to run the build script again when the file
    /// changes.
    ///
    /// On an error, this prints the diagnostics and ends the build script with status 1.
    pub fn run(self) {
        if let Err(message) = self.try_run() {
            eprintln!("{message}");
            std::process::exit(1);
        }
    }
    fn try_run(&self) -> Result<(), String> {
        let name = visible(&self.path.to_string_lossy());
        // This uses one colon, because Cargo refuses `cargo::` from a crate whose `rust-version` is below
        // 1.77.
        println!("cargo:rerun-if-changed={name}");
        let out_dir = PathBuf::from(
            std::env::var_os("OUT_DIR").ok_or("error: OUT_DIR is not set: `Build` must run from build.rs")?,
        );
        let document = read_document(&self.path, &self.path.to_string_lossy())
            .map_err(|error| format!("error: cannot read {name}: {error}"))?;
        let Run { problems, compiled, .. } = pipeline::run(&document, self.warnings);
        let texts: Vec<String> =
            problems.kept.iter().map(Problem::plain).chain(problems.omitted_note()).collect();
        let compiled = compiled.ok_or_else(|| texts.join("\n\n"))?;
        // Cargo shows one line of each warning.
        for line in texts.iter().flat_map(|text| text.lines()) {
            println!("cargo:warning={line}");
        }
        let code = rust::file(&compiled, &self.options)
            .map_err(|error| format!("error: {name}: {}\nhelp: {}", error.message, error.help))?;
        let mut rust_file = self.path.file_stem().unwrap_or_default().to_owned();
        rust_file.push(".rs");
        self.write(&out_dir.join(self.rust.as_deref().unwrap_or(rust_file.as_ref())), &code)?;
        #[cfg(feature = "json")]
        if let Some(json) = &self.json {
            self.write(&out_dir.join(json), &compiled.to_json())?;
        }
        Ok(())
    }
    fn write(&self, path: &Path, contents: &str) -> Result<(), String> {
        let failure = |cause: &str| format!("error: cannot write {}: {cause}", path.display());
        if holds_layers(path) {
            return Err(failure("it is a layer file"));
        }
        let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = written.iter().find(|(output, _)| is_same_file(output, path));
        let would_replace = earlier.is_some() && fs::read(path).is_ok_and(|old| old != contents.as_bytes());
        if let (Some((_, input)), true) = (earlier, would_replace) {
            return Err(failure(&format!(
                "it contains an output of {}, and the output of {} would replace it\n\
                 help: give each output its own name, with `.rust(\"name.rs\")` or `.json(\"name.json\")`",
                input.display(),
                self.path.display()
            )));
        }
        written.push((path.to_owned(), self.path.clone()));
        write_file(path, contents.as_bytes(), |target| swap(target, contents))
            .map_err(|error| failure(&error.to_string()))
    }
}

/// The `layers` command uses a crate for this. Here that crate would add to the build time of every game.
fn swap(target: &Path, contents: &str) -> io::Result<()> {
    let temporary = target.with_file_name(format!(".layers-{}.tmp", std::process::id()));
    let keep_permissions =
        || fs::metadata(target).map_or(Ok(()), |old| fs::set_permissions(&temporary, old.permissions()));
    let swapped = fs::write(&temporary, contents)
        .and_then(|()| keep_permissions())
        .and_then(|()| fs::rename(&temporary, target));
    // The first error is the one worth reporting.
    swapped.inspect_err(|_| _ = fs::remove_file(&temporary))
}
