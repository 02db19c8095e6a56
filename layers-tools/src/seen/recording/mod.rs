//! Reads recordings, which are any text that has a probe's lines in it.

mod entry;
mod kinds;
mod lines;

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};

use layers_compiler::internal::Engine;

use self::entry::{Entry, Key, Parsed, Spot};
use self::lines::{MARKER, Marked};
use crate::error::{Error, ErrorKind, Result};
use crate::remark::Remark;

/// Distinct categories, masks and sensor flags.
const MAX_KINDS: usize = 1000;
const MAX_PLACES: usize = 10_000;
/// Of a kind that has more, each object plainly has its own.
const MAX_INDEXES: usize = 32;
/// How much is kept of lines that were read, so that a repeated one is not parsed again.
const REMEMBERED_BYTES: usize = 4 << 20;

/// All that the logs hold, with nothing twice.
#[derive(Default)]
pub struct Recording {
    /// With the place that first named it.
    engine: Option<(&'static Engine, String)>,
    logs: Vec<String>,
    /// The group indexes of each.
    kinds: HashMap<Key, Vec<i128>>,
    /// Each with the log and the line that first had it.
    places: HashMap<(Key, i128, Spot), (usize, usize)>,
    remembered: HashSet<Box<[u8]>>,
    remembered_bytes: usize,
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::of(ErrorKind::Unreadable, format!("it cannot be read: {cause}"))
    }
}

impl Recording {
    pub fn engine(&self) -> Option<&'static Engine> {
        self.engine.as_ref().map(|(engine, _)| *engine)
    }

    /// Whether the log had a whole line of a probe.
    pub fn read(&mut self, name: &str, log: impl Read, remarks: &mut Vec<Remark>) -> Result<bool> {
        self.logs.push(name.to_owned());
        let mut has_one = false;
        let mut is_placed = false;
        let result = lines::each_marked(log, |marked| {
            let used = self.take(&marked, remarks).map_err(|error| {
                is_placed = true;
                error.at(&format!("{name}:{}", marked.line))
            })?;
            has_one |= used > 0;
            Ok::<_, Error>(used)
        });
        result.map_err(|error| if is_placed { error } else { error.at(name) })?;
        Ok(has_one)
    }

    /// How many bytes after the marker were an entry.
    fn take(&mut self, marked: &Marked<'_>, remarks: &mut Vec<Remark>) -> Result<usize> {
        let json = without_leading_colours(marked.rest);
        let skipped = marked.rest.len() - json.len();
        if self.remembered.contains(json) {
            return Ok(marked.rest.len());
        }
        let parsed = match json.first() {
            Some(b'{') => entry::parse(json)?,
            // The game only speaks of the marker, as a stack trace through a probe may.
            _ if !marked.starts_line || (skipped == 0 && !json.is_empty()) => return Ok(0),
            None => Parsed::CutOff,
            Some(_) => {
                return Err(Error::new(format!(
                    "the probe's line is broken: `{MARKER}` has no `{{` after it"
                )));
            }
        };
        match parsed {
            Parsed::Entry(entry, used) => {
                self.add(entry, marked.line)?;
                if !json[used..].contains(&b'{') && self.remembered_bytes < REMEMBERED_BYTES {
                    self.remembered_bytes += json.len();
                    self.remembered.insert(json.into());
                }
                Ok(skipped + used)
            }
            Parsed::CutOff if marked.is_last_line => {
                let log = &self.logs[self.logs.len() - 1];
                remarks.push(Remark::Warning(format!("{log}:{}: the last line is cut off, and was left out.", marked.line)));
                Ok(0)
            }
            Parsed::CutOff => Err(Error::new("the probe's line is broken: it ends before its `}`").help(
                "Something may have wrapped long lines, as Windows PowerShell does. There, record with: cmd /c \"game 2> game.log\"",
            )),
        }
    }

    fn add(&mut self, Entry { engine, key, group, spot }: Entry, line: usize) -> Result {
        let log = self.logs.len() - 1;
        let (first, place) =
            self.engine.get_or_insert_with(|| (engine, format!("{}:{line}", self.logs[log])));
        if *first != engine {
            return Err(Error::new(format!(
                "this line is from {}, and {place} is from {}",
                engine.name, first.name
            ))
            .help("Filters of two engines never meet. Give each engine a recording of its own."));
        }
        let indexes = self.kinds.entry(key).or_default();
        if !indexes.contains(&group) && (indexes.len() < MAX_INDEXES || group == 0) {
            indexes.push(group);
        }
        let group = if indexes.contains(&group) { group } else { indexes[MAX_INDEXES - 1] };
        self.places.entry((key, group, spot)).or_insert((log, line));
        let too_many = |limit: usize, what: &str| {
            Err(Error::new(format!("there are more than {limit} {what}, which is the limit"))
                .help("Record a shorter game, or one level at a time."))
        };
        match (self.kinds.len() > MAX_KINDS, self.places.len() > MAX_PLACES) {
            (true, _) => too_many(MAX_KINDS, "kinds of shape and query"),
            (_, true) => too_many(MAX_PLACES, "places and labels"),
            _ => Ok(()),
        }
    }
}

/// Nor white space.
fn without_leading_colours(mut text: &[u8]) -> &[u8] {
    while let Some(code) = text.trim_ascii_start().strip_prefix(b"\x1B[") {
        text = &code[code.iter().position(u8::is_ascii_alphabetic).map_or(code.len(), |end| end + 1)..];
    }
    text.trim_ascii_start()
}
