//! Builds again whenever a file changes.
//!
//! The file is read by its path a few times a second. Unlike file-system notifications, this works with an
//! editor that saves by renaming, on network drives, and in containers.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use layers_compiler::internal::Document;

use crate::console::{self, GREEN, YELLOW};
use crate::failure::{Result, Status};
use crate::files;

const INTERVAL: Duration = Duration::from_millis(100);
/// How long to wait before writing the output again, in case another program had the output open.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// Returns only if the first build shows that the command itself is wrong.
pub fn watch(file: &Path, output: &Path, build: impl Fn(&Document) -> Result) -> Result {
    let mut built_from = files::read(file);
    let mut outcome = build(built_from.as_ref().map_err(Clone::clone)?);
    if could_not_run(&outcome) {
        return outcome;
    }
    report(&outcome, output);
    console::tell(GREEN, "watching", &format!("{}. Press Ctrl+C to stop.", file.display()));
    loop {
        let must_retry = built_from.is_ok() && could_not_run(&outcome);
        sleep(if must_retry { RETRY_INTERVAL } else { INTERVAL });
        let now = files::read(file);
        let has_changed = contents(&now) != contents(&built_from);
        let was_deleted = outcome.is_ok() && !output.exists();
        if !(has_changed || must_retry || was_deleted) {
            continue;
        }
        // Half of a file that is still being written may be a valid file.
        sleep(INTERVAL);
        if contents(&files::read(file)) != contents(&now) {
            continue;
        }
        outcome = now.as_ref().map_err(Clone::clone).and_then(&build);
        if has_changed || !must_retry || outcome.is_ok() {
            report(&outcome, output);
        }
        built_from = now;
    }
}

fn contents(file: &Result<Document>) -> Option<Vec<u8>> {
    file.as_ref().ok().map(|document| document.edited(&[]))
}

fn could_not_run(outcome: &Result) -> bool {
    outcome.as_ref().is_err_and(|failure| failure.status == Status::CouldNotRun)
}

fn report(outcome: &Result, output: &Path) {
    match outcome {
        Ok(()) => console::tell(GREEN, "built", &output.display().to_string()),
        Err(failure) => {
            console::tell_failure(failure);
            console::tell(YELLOW, "not built", &format!("{} was not changed", output.display()));
        }
    }
}
