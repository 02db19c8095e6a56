//! Runs the `git` program.

use std::io;
use std::path::Path;
use std::process::Command;

use layers_compiler::internal::prose::visible;

use crate::failure::{Failure, Result};

/// Git sets these for a hook. With them, a git that starts in another folder takes that folder for the top of the
/// working tree.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"];

pub fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    // Otherwise git may refresh its index, or download what a partial clone lacks.
    command.arg("-C").arg(folder).env("GIT_OPTIONAL_LOCKS", "0").env("GIT_NO_LAZY_FETCH", "1");
    for variable in HOOK_VARIABLES {
        command.env_remove(variable);
    }
    command
}

pub fn cannot_run(cause: io::Error) -> Failure {
    Failure::could_not_run(format!("cannot run the `git` program: {cause}"))
}

pub fn run<const N: usize>(folder: &Path, arguments: [&str; N]) -> Result<Vec<u8>> {
    let output = git(folder).args(arguments).output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let message = String::from_utf8_lossy(&output.stderr);
    Err(Failure::could_not_run(format!("git says: {}", visible(message.lines().next().unwrap_or_default()))))
}

/// For a command that prints one line.
pub fn line_of<const N: usize>(folder: &Path, arguments: [&str; N]) -> Result<String> {
    Ok(String::from_utf8_lossy(&run(folder, arguments)?).trim_end_matches(['\r', '\n']).to_owned())
}
