//! The findings that a team has accepted. An entry has no line number and no message, so the entry still
//! matches when those change.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use layers_compiler::internal::prose::{escape_disruptive, list, quoted, visible};
use layers_compiler::internal::{Severity, decode};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Audit, Finding};
use crate::error::{Error, Result, text_of};
use crate::game::Location;
use crate::game::object::without_number;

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
    /// `None` in a baseline of d13afb1 or earlier. Such an entry accepts any level and any pairs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pairs: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Note,
    Warning,
    Error,
}

/// What one finding is at one place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    key: Key,
    level: Level,
    pairs: BTreeSet<String>,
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

    /// Whether the file may be overwritten: it is empty, or it is a baseline, even one with a merge conflict.
    pub fn may_replace(bytes: &[u8]) -> bool {
        let text = decode(bytes).text;
        let is_a_baseline = |text: &str| {
            let keys =
                serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text).map_or(0, |keys| keys.len());
            keys == 2 && Self::read("", text.as_bytes()).is_ok()
        };
        bytes.trim_ascii().is_empty() || is_a_baseline(&text) || is_a_baseline(&without_conflicts(&text))
    }

    pub fn of(audit: &Audit) -> Self {
        let entry =
            |(Occurrence { key, level, pairs }, places)| Entry { key, places, level: Some(level), pairs };
        Self { version: VERSION, accepted: count_places(audit).into_iter().map(entry).collect() }
    }

    /// Whether some entry does not say which level and which pairs it accepts.
    pub fn has_vague_entries(&self) -> bool {
        self.accepted.iter().any(|entry| entry.level.is_none())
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
        for (occurrence, places) in count_places(audit) {
            let key = &occurrence.key;
            // A shorter run of the game may involve fewer names than the entry has. The entry with the fewest
            // names is the best match.
            let candidates = positions.get(&key.place()).into_iter().flatten().copied();
            let mut covering: Vec<usize> =
                candidates.filter(|&it| key.names.is_subset(&self.accepted[it].key.names)).collect();
            covering.sort_by_key(|&it| self.accepted[it].key.names.len());
            let chosen = covering
                .iter()
                .copied()
                .find(|&it| unused[it] >= places && self.accepted[it].covers(&occurrence));
            if let Some(position) = chosen.or(covering.first().copied()) {
                occurs[position] = true;
            }
            if let Some(position) = chosen {
                unused[position] -= places;
                accepted_keys.insert(occurrence);
            }
        }

        let all_findings = std::mem::take(&mut audit.findings);
        let total = all_findings.len();
        for finding in all_findings {
            let is_new =
                |location: &&Location| !accepted_keys.contains(&Occurrence::of(audit, &finding, location));
            let locations: Vec<Location> = finding.locations.iter().filter(is_new).cloned().collect();
            if !finding.can_be_accepted {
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

/// For a text with a merge conflict: the lines that are neither marks of the conflict nor entries.
fn without_conflicts(text: &str) -> String {
    let is_marker =
        |line: &str| ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|it| line.starts_with(it));
    let is_entry = |line: &str| serde_json::from_str::<Entry>(line.trim_end().trim_end_matches(',')).is_ok();
    if !text.lines().any(is_marker) {
        return text.to_owned();
    }
    text.lines().filter(|line| !is_marker(line) && !is_entry(line)).collect()
}

/// On how many lines each occurs.
fn count_places(audit: &Audit) -> BTreeMap<Occurrence, usize> {
    let mut lines: BTreeMap<Occurrence, BTreeSet<usize>> = BTreeMap::new();
    for finding in audit.findings.iter().filter(|finding| finding.can_be_accepted) {
        for location in &finding.locations {
            // A line number in a log says only in which order things were played, so it does not identify a
            // place.
            let line = if audit.logs.contains(&location.file) { 0 } else { location.line };
            lines.entry(Occurrence::of(audit, finding, location)).or_default().insert(line);
        }
    }
    lines.into_iter().map(|(key, lines)| (key, lines.len())).collect()
}

impl Occurrence {
    fn of(audit: &Audit, finding: &Finding, location: &Location) -> Self {
        let level = match finding.severity {
            Severity::Note => Level::Note,
            Severity::Warning => Level::Warning,
            Severity::Error => Level::Error,
        };
        Self { key: Key::of(audit, finding, location), level, pairs: finding.pairs.clone() }
    }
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
    /// A shorter run of the game may show fewer pairs.
    fn covers(&self, occurrence: &Occurrence) -> bool {
        self.level.is_none_or(|level| occurrence.level <= level && occurrence.pairs.is_subset(&self.pairs))
    }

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
