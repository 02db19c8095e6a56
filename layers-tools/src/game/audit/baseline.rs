//! The findings that a team has accepted. An entry has no line number and no message, so the entry still
//! matches when those change.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use layers_compiler::internal::prose::{escape_disruptive, list, quoted, visible};
use layers_compiler::internal::{Severity, decode};
use serde::{Deserialize, Serialize};

use super::{Audit, Code, Finding};
use crate::error::{Error, Result, text_of};
use crate::game::Location;
use crate::game::names::without_number;

const VERSION: u32 = 1;
const WRITE_IT_AGAIN: &str = "Fix the file, or write it again with --update-baseline.";

#[derive(Default, Deserialize)]
pub struct Baseline {
    version: u32,
    accepted: Vec<Entry>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    key: Key,
    /// How many lines of the file have this finding.
    places: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
struct Key {
    code: String,
    /// The source file. Empty if the probe records no stack frames.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    file: String,
    /// The object's label, or in Godot the node's path.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    names: BTreeSet<String>,
}

/// What a baseline did to an audit.
#[derive(Serialize)]
pub struct Applied {
    /// How many findings were left out.
    pub accepted: usize,
    /// The entries that no longer occur.
    pub stale: Vec<Entry>,
}

/// A broken file or a merge conflict cannot be accepted, because it hides all other findings in that file.
pub fn can_be_accepted(finding: &Finding) -> bool {
    finding.code != Code::Unreadable || finding.severity != Severity::Error
}

impl Baseline {
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let text = text_of(decode(bytes)).map_err(|error| error.at(file))?;
        if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
            return Err(Error::new("it has a merge conflict")
                .help(WRITE_IT_AGAIN)
                .at(&format!("{file}:{}", line + 1)));
        }
        let baseline: Self = serde_json::from_str(&text).map_err(|cause| {
            Error::new(format!("this is not a baseline: {cause}")).help(WRITE_IT_AGAIN).at(file)
        })?;
        if baseline.version > VERSION {
            let message = format!("this baseline has version {}, which is too new", baseline.version);
            return Err(Error::new(message).help("Update `layers`.").at(file));
        }
        Ok(baseline)
    }

    /// Whether the file may be overwritten: it is empty, or it is a baseline, even a damaged baseline.
    pub fn may_replace(bytes: &[u8]) -> bool {
        let text = decode(bytes).text;
        text.trim().is_empty() || (text.trim_start().starts_with('{') && text.contains("\"accepted\": ["))
    }

    pub fn of(audit: &Audit) -> Self {
        let accepted = count_places(audit).into_iter().map(|(key, places)| Entry { key, places }).collect();
        Self { version: VERSION, accepted }
    }

    /// JSON with one entry on each line, so that a review shows what was accepted.
    pub fn text(&self) -> String {
        let line =
            |entry| format!("\n    {}", escape_disruptive(&serde_json::to_string(entry).unwrap_or_default()));
        let lines: Vec<String> = self.accepted.iter().map(line).collect();
        format!("{{\n  \"version\": {},\n  \"accepted\": [{}\n  ]\n}}\n", self.version, lines.join(","))
    }

    /// Removes the accepted places from each finding, and removes a finding that has no place left.
    pub fn apply(&self, audit: &mut Audit) -> Applied {
        let mut unused: Vec<usize> = self.accepted.iter().map(|entry| entry.places).collect();
        let mut occurs = vec![false; self.accepted.len()];
        let mut accepted_keys = BTreeSet::new();
        let positions = self.positions_by_place();
        for (key, places) in count_places(audit) {
            // A shorter run of the game may involve fewer names than the entry has. The entry with the fewest
            // names is the best match.
            let candidates = positions.get(&key.place()).into_iter().flatten().copied();
            let mut covering: Vec<usize> =
                candidates.filter(|&it| key.names.is_subset(&self.accepted[it].key.names)).collect();
            covering.sort_by_key(|&it| self.accepted[it].key.names.len());
            let chosen = covering.iter().copied().find(|&it| unused[it] >= places);
            if let Some(position) = chosen.or(covering.first().copied()) {
                occurs[position] = true;
            }
            if let Some(position) = chosen {
                unused[position] -= places;
                accepted_keys.insert(key);
            }
        }

        let all_findings = std::mem::take(&mut audit.findings);
        let total = all_findings.len();
        for finding in all_findings {
            let is_new = |location: &&Location| !accepted_keys.contains(&Key::of(audit, &finding, location));
            let locations: Vec<Location> = finding.locations.iter().filter(is_new).cloned().collect();
            if !can_be_accepted(&finding) {
                audit.findings.push(finding);
            } else if !locations.is_empty() {
                audit.findings.push(Finding { locations, ..finding });
            }
        }
        let stale =
            self.accepted.iter().zip(occurs).filter(|(_, occurs)| !occurs).map(|(entry, _)| entry.clone());
        Applied { accepted: total - audit.findings.len(), stale: stale.collect() }
    }

    fn positions_by_place(&self) -> BTreeMap<[&str; 3], Vec<usize>> {
        let mut positions: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (position, entry) in self.accepted.iter().enumerate() {
            positions.entry(entry.key.place()).or_default().push(position);
        }
        positions
    }
}

/// For each key, on how many lines it occurs.
fn count_places(audit: &Audit) -> BTreeMap<Key, usize> {
    let mut lines: BTreeMap<Key, BTreeSet<usize>> = BTreeMap::new();
    for finding in audit.findings.iter().filter(|finding| can_be_accepted(finding)) {
        for location in &finding.locations {
            // A line number in a log says only in which order things were played, so it does not identify a
            // place.
            let line = if audit.logs.contains(&location.file) { 0 } else { location.line };
            lines.entry(Key::of(audit, finding, location)).or_default().insert(line);
        }
    }
    lines.into_iter().map(|(key, lines)| (key, lines.len())).collect()
}

impl Key {
    fn of(audit: &Audit, finding: &Finding, location: &Location) -> Self {
        let file = if audit.logs.contains(&location.file) { "" } else { &location.file };
        let file = file.strip_prefix(&audit.folder).unwrap_or(file).replace('\\', "/");
        Self {
            code: finding.code.as_str().to_owned(),
            file: file.trim_start_matches("./").to_owned(),
            label: without_number(location.label.as_deref().unwrap_or_default()).to_owned(),
            names: finding.names.clone(),
        }
    }

    fn place(&self) -> [&str; 3] {
        [&self.code, &self.file, &self.label]
    }
}

impl Entry {
    pub fn code(&self) -> &str {
        &self.key.code
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Key { code, file, label, names } = &self.key;
        write!(f, "{}", visible(code))?;
        if !file.is_empty() {
            write!(f, " in {}", visible(file))?;
        }
        if !label.is_empty() {
            write!(f, " ({})", visible(label))?;
        }
        if !names.is_empty() {
            write!(f, ", about {}", list(names.iter().map(|name| quoted(name)), "and"))?;
        }
        Ok(())
    }
}
