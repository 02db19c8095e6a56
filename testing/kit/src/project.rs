//! A small crate that depends on this checkout, built with the real Cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the workspace").to_owned()
}

pub struct Project {
    pub folder: PathBuf,
    pub target: PathBuf,
}

pub struct Built {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// Projects under one `scratch` folder share their built dependencies.
    pub fn new(scratch: &str, name: &str) -> Self {
        let root = repository();
        let dependencies = format!(
            "[dependencies]\nlayers-macro = {{ path = {:?} }}\nlayers-compiler = {{ path = {compiler:?} }}\n\
             [build-dependencies]\nlayers-compiler = {{ path = {compiler:?} }}\n",
            root.join("layers-macro"),
            compiler = root.join("layers-compiler"),
        );
        Self::with_dependencies(scratch, name, &dependencies)
    }

    pub fn with_dependencies(scratch: &str, name: &str, dependencies: &str) -> Self {
        // A space and Korean in every path.
        let project = Self {
            folder: Path::new(scratch).join("내 게임").join(name),
            target: Path::new(scratch).join("projects"),
        };
        let _ = fs::remove_dir_all(&project.folder);
        // An old `rust-version`, since Cargo then refuses the newer way to talk to it.
        let package = format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\nrust-version = \"1.70\"\n[workspace]\n"
        );
        project.write("Cargo.toml", package + dependencies);
        project.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).expect("the lock file"));
        project
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| fs::write(path, contents))
            .expect("a writable folder");
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(arguments)
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_TERM_COLOR", "never")
            .env_remove("RUSTFLAGS");
        command
    }

    pub fn cargo(&self, arguments: &[&str]) -> Built {
        let output = self.command(arguments).arg("--offline").output().expect("cargo runs");
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Built { success: output.status.success(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// What the program prints. Panics if it does not build or run.
    pub fn run(&self) -> String {
        let built = self.cargo(&["run", "--quiet"]);
        assert!(built.success, "{}", built.stderr);
        built.stdout
    }
}
