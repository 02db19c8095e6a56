//! Reads recordings. A recording is any text that contains lines from a probe.

mod entry;
pub mod frames;
mod kinds;
mod lines;
mod losses;
mod payload;
mod run_time_groups;

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};

use indexmap::IndexSet;
use layers_compiler::internal::Engine;

use self::entry::{Entry, Numbers};
pub use self::lines::MARKER;
use self::lines::{Found, Sign};
use self::losses::Losses;
use self::payload::Payload;
use self::run_time_groups::Site;
use crate::error::{Error, ErrorKind, Result};
use crate::game::LostLines;
use crate::remark::Remark;

/// The most kinds that a recording may have. A kind is a distinct category, mask and sensor flag.
const MAX_KINDS: usize = 1000;
const MAX_PLACES: usize = 100_000;
/// How many group indexes are kept for one site. With more indexes than this, each object clearly has its
/// own.
const MAX_INDEXES: usize = 32;
/// How many bytes of earlier lines are remembered, so that a repeated line is not parsed again.
const REMEMBERED_BYTES: usize = 4 << 20;

const MAX_MESSAGES: usize = 8;
const MAX_MESSAGE_CHARS: usize = 400;

/// What one log contained, other than its entries.
#[derive(Default)]
struct LogReading {
    has_an_entry: bool,
    losses: Losses,
    /// What the probe said to the user.
    messages: IndexSet<String>,
}

/// The contents of all logs, without duplicates.
#[derive(Default)]
pub struct Recording {
    engine: Option<&'static Engine>,
    /// The line that first named the engine.
    first_line: LogLine,
    /// The name of each log.
    logs: Vec<String>,
    kinds: HashSet<Numbers>,
    /// The group indexes of each kind at each site.
    group_indexes: HashMap<Site, Vec<i128>>,
    /// Each entry, with the first line that had it.
    entries: HashMap<Entry, LogLine>,
    pub lost_lines: Vec<LostLines>,
    remembered: HashSet<Box<[u8]>>,
    remembered_bytes: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct LogLine {
    /// A position in `Recording::logs`.
    log: usize,
    line: usize,
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::of(ErrorKind::Unreadable, format!("it cannot be read: {cause}"))
    }
}

impl Recording {
    pub fn engine(&self) -> Option<&'static Engine> {
        self.engine
    }

    /// The probe that the first line names, if any line names one.
    pub fn probe(&self) -> Option<&str> {
        let named = self.entries.iter().filter_map(|(entry, line)| Some((line, entry.probe.as_deref()?)));
        named.min().map(|(_, probe)| probe)
    }

    /// Reads one log. Returns whether the log had a line from a probe.
    pub fn read(&mut self, name: &str, log: impl Read, remarks: &mut Vec<Remark>) -> Result<bool> {
        self.logs.push(name.to_owned());
        let mut reading = LogReading::default();
        let mut failed_line = None;
        let result = lines::each_sign(log, |found| {
            self.take(found, &mut reading).inspect_err(|_| failed_line = Some(found.line))
        });
        result.map_err(|error| {
            error.at(&failed_line.map_or(name.to_owned(), |line| format!("{name}:{line}")))
        })?;
        for message in reading.messages {
            remarks.push(Remark::Warning(format!("{name}: the probe says: {message}")));
        }
        if reading.has_an_entry {
            self.lost_lines.extend(reading.losses.lost_lines(name));
            return Ok(true);
        }
        reading.losses.into_error(name).map_or(Ok(false), Err)
    }

    /// Handles one sign. Returns how many bytes after the sign belong to it.
    fn take(&mut self, found: &Found<'_>, reading: &mut LogReading) -> Result<usize> {
        match found.sign {
            Sign::Marker => return self.take_marked(found, reading),
            Sign::Fragment if is_in_an_entry(found) => reading.losses.add_fragment(found.line)?,
            Sign::Fragment => {}
            Sign::OtherEncoding => reading.losses.add_other_encoding(found.line),
            Sign::Message if reading.messages.len() < MAX_MESSAGES => {
                let message = String::from_utf8_lossy(payload::first_line(found.rest));
                reading.messages.insert(message.trim().chars().take(MAX_MESSAGE_CHARS).collect());
            }
            Sign::Message => {}
        }
        Ok(0)
    }

    fn take_marked(&mut self, found: &Found<'_>, reading: &mut LogReading) -> Result<usize> {
        let (text, length) = match payload::after_marker(found) {
            Payload::Json { text, length } => (text, length),
            Payload::Mention => return Ok(0),
            Payload::Missing => {
                reading
                    .losses
                    .add_damaged(found.line, Error::new(format!("`{MARKER}` has no `{{` after it")))?;
                return Ok(0);
            }
        };
        if self.remembered.contains(&*text) {
            reading.has_an_entry = true;
            return Ok(length);
        }
        match entry::parse(&text) {
            Ok((engine, entry)) => {
                let log_line = LogLine { log: self.logs.len() - 1, line: found.line };
                self.set_engine(engine, log_line)?;
                self.add(entry, log_line)?;
                self.remember(&text);
                reading.has_an_entry = true;
            }
            Err(cause) => match entry::parse_limit(&text) {
                Some(help) => reading.losses.add_limit(found.line, help),
                None => reading.losses.add_damaged(found.line, cause)?,
            },
        }
        Ok(length)
    }

    fn remember(&mut self, text: &[u8]) {
        if self.remembered_bytes < REMEMBERED_BYTES {
            self.remembered_bytes += text.len();
            self.remembered.insert(text.into());
        }
    }

    fn set_engine(&mut self, engine: &'static Engine, log_line: LogLine) -> Result {
        let Some(first) = self.engine else {
            self.engine = Some(engine);
            self.first_line = log_line;
            return Ok(());
        };
        if first.name == engine.name {
            return Ok(());
        }
        let place = format!("{}:{}", self.logs[self.first_line.log], self.first_line.line);
        Err(Error::new(format!("this line is from {}, and {place} is from {}", engine.name, first.name))
            .help(
                "Filters of different engines cannot be compared. Make a separate recording for each engine.",
            ))
    }

    fn add(&mut self, mut entry: Entry, log_line: LogLine) -> Result {
        self.kinds.insert(entry.numbers);
        let indexes = self.group_indexes.entry(Site::of(&entry)).or_default();
        if !indexes.contains(&entry.group) {
            if indexes.len() < MAX_INDEXES || entry.group == 0 {
                indexes.push(entry.group);
            } else {
                entry.group = indexes[MAX_INDEXES - 1];
            }
        }
        self.entries.entry(entry).or_insert(log_line);
        if self.kinds.len() > MAX_KINDS {
            return Err(too_many(MAX_KINDS, "kinds of shape and query"));
        }
        if self.entries.len() > MAX_PLACES {
            return Err(too_many(MAX_PLACES, "places and labels"));
        }
        Ok(())
    }
}

fn too_many(limit: usize, what: &str) -> Error {
    Error::new(format!("there are more than {limit} {what}, which is the limit"))
        .help("Record a shorter game, or one level at a time.")
}

/// Whether a fragment is part of a probe's line, where the mask comes soon after the category. The game's own
/// JSON may have a category too.
fn is_in_an_entry(fragment: &Found<'_>) -> bool {
    let near = &fragment.rest[..fragment.rest.len().min(32)];
    memchr::memmem::find(near, br#""mask":"0x"#).is_some()
}
