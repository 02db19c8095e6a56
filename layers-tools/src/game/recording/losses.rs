//! The lines of one log that could not be read. Every such line is reported or counted.

use crate::error::{Error, ErrorKind, Result};
use crate::game::{Location, LostLines};

const WARNINGS_SHOWN: usize = 10;
/// A probe prints few lines, so a log with more damage than this is not a recording.
const MAX_DAMAGED_LINES: usize = 1000;

const DAMAGE_HELP: &str = "Record the game again. If other output gets into the probe's lines, send that \
                           output to another stream.";
const OTHER_ENCODING: &str =
    "from here on, the probe's lines have another text encoding than the start of the log";
const OTHER_ENCODING_HELP: &str = "In Windows PowerShell, `>>` appends UTF-16. Record each run to its own \
    file, and give all the files to the command.";

#[derive(Default)]
pub struct Losses {
    damaged: Vec<Damage>,
    /// The first line that is in another encoding.
    other_encoding: Option<usize>,
    /// The first line in which the probe says that it left objects out, with what the probe says to do.
    limit: Option<(usize, String)>,
}

struct Damage {
    line: usize,
    cause: Error,
}

impl Losses {
    pub fn add_damaged(&mut self, line: usize, cause: Error) -> Result {
        if self.damaged.len() == MAX_DAMAGED_LINES {
            let Damage { line, cause } = &self.damaged[0];
            return Err(Error::new(format!("more than {MAX_DAMAGED_LINES} of a probe's lines are damaged"))
                .help(format!("The first is line {line}: {}.", cause.message)));
        }
        self.damaged.push(Damage { line, cause });
        Ok(())
    }

    /// A fragment is not counted if it is the rest of a line that was just reported.
    pub fn add_fragment(&mut self, line: usize) -> Result {
        if self.damaged.last().is_some_and(|last| line <= last.line + 1) {
            return Ok(());
        }
        self.add_damaged(line, Error::new("the start of the line is missing"))
    }

    pub fn add_other_encoding(&mut self, line: usize) {
        self.other_encoding.get_or_insert(line);
    }

    pub fn add_limit(&mut self, line: usize, help: String) {
        self.limit.get_or_insert((line, help));
    }

    /// What was lost of a log that has good lines too.
    pub fn lost_lines(&self, log: &str) -> Vec<LostLines> {
        let lost = |line: usize, message: String, help: &str| LostLines {
            location: Location::new(log, line),
            message,
            help: help.to_owned(),
        };
        let mut all = Vec::new();
        for Damage { line, cause } in self.damaged.iter().take(WARNINGS_SHOWN) {
            let message = format!("a probe's line is damaged, and was left out: {}", cause.message);
            all.push(lost(*line, message, DAMAGE_HELP));
        }
        if let Some(next) = self.damaged.get(WARNINGS_SHOWN) {
            let message = format!("{} more damaged lines were left out", self.damaged.len() - WARNINGS_SHOWN);
            all.push(lost(next.line, message, DAMAGE_HELP));
        }
        if let Some(line) = self.other_encoding {
            all.push(lost(line, format!("{OTHER_ENCODING}, and were left out"), OTHER_ENCODING_HELP));
        }
        if let Some((line, help)) = &self.limit {
            all.push(lost(*line, "the probe says here that it left objects out".to_owned(), help));
        }
        all
    }

    /// The error for a log that has no good line.
    pub fn into_error(self, log: &str) -> Option<Error> {
        if let Some(line) = self.other_encoding {
            let help = "Save the log as UTF-8, or as UTF-16 with a byte-order mark.";
            return Some(Error::of(ErrorKind::Empty, OTHER_ENCODING).help(help).at(&format!("{log}:{line}")));
        }
        let Damage { line, cause } = self.damaged.into_iter().next()?;
        Some(cause.at(&format!(
            "{log}:{line}: the probe's line is damaged, and the log has no undamaged line from a probe"
        )))
    }
}
