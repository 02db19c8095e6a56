//! Reads and writes the file of accepted findings.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use layers_tools::game::audit::baseline::{Applied, Baseline};
use layers_tools::game::audit::{Audit, Code};

use crate::console::{self, BOLD, YELLOW};
use crate::failure::{Failure, Result};
use crate::files::{self, is_standard_stream};
use crate::output;

pub fn read(path: &Path) -> Result<Baseline> {
    let mut bytes = Vec::new();
    let mut file =
        files::stream(path).map_err(|failure| failure.help("To start a baseline, add --update-baseline."))?;
    file.read_to_end(&mut bytes).map_err(|cause| Failure::io("read", path, &cause))?;
    Ok(Baseline::read(&files::name(path), &bytes)?)
}

pub fn update(path: &Path, audit: &Audit) -> Result<Baseline> {
    let refused = |cause: &str| {
        Err(Failure::could_not_run(format!("cannot write {}: {cause}", path.display()))
            .help("Choose another name after --baseline, such as accepted.json."))
    };
    if is_standard_stream(path) || (path.exists() && !path.is_file()) {
        return refused("it is not a plain file");
    }
    match fs::read(path) {
        Ok(old) if !Baseline::may_replace(&old) => return refused("it exists, and is not a baseline"),
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(Failure::io("read", path, &cause)),
        _ => {}
    }
    let baseline = Baseline::of(audit);
    output::write(Some(path), &[], &baseline.text())?;
    console::eprint(&format!("Wrote {}.\n", path.display()));
    if !audit.findings.iter().all(|finding| finding.can_be_accepted) {
        console::tell(
            YELLOW,
            "warning",
            "a broken file or a lost line cannot be accepted, so it was not added to the baseline.",
        );
    }
    Ok(baseline)
}

/// The audit did not look for a code that is `allowed`, so an entry with such a code is not reported as out
/// of date.
pub fn apply(baseline: &Baseline, path: &Path, audit: &mut Audit, allowed: &[&Code]) -> Applied {
    if baseline.has_vague_entries() {
        let note = format!(
            "an older `layers` wrote {}, so it accepts its findings even if they got worse. Write it again with \
             --update-baseline.",
            path.display()
        );
        console::tell(BOLD, "note", &note);
    }
    let mut applied = baseline.apply(audit);
    applied.stale.retain(|entry| allowed.iter().all(|code| code.as_str() != entry.code()));
    for entry in &applied.stale {
        console::tell(
            BOLD,
            "note",
            &format!("{} accepts a finding that no longer occurs: {entry}.", path.display()),
        );
    }
    applied
}
