//! The answer of `explain` for one pair, from a layer file or from a game. These types also define its JSON
//! format.

use layers_compiler::internal::Response;
use serde::Serialize;

use crate::styled::{Styled, Tone};

#[derive(Clone, Serialize)]
pub struct PairAnswer {
    pub a: Party,
    pub b: Party,
    pub verdict: Verdict,
    /// `None` means unknown, here and in `reported`.
    pub blocks: Option<bool>,
    /// For a query, whether it hits.
    pub reported: Option<bool>,
    /// In Godot, what B does with A.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reverse: Option<Verdict>,
    pub checks: Vec<CheckAnswer>,
}

/// One side of the pair. A raw filter has no file and no line.
#[derive(Clone, Serialize)]
pub struct Party {
    pub name: String,
    pub file: Option<String>,
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Collide,
    Overlap,
    Hit,
    None,
    Unknown,
}

#[derive(Clone, Serialize)]
pub struct CheckAnswer {
    pub code: Check,
    pub result: CheckResult,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Shapes,
    Bodies,
    Filters,
    Events,
    Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckResult {
    Pass,
    Fail,
    Unknown,
}

impl Verdict {
    pub const ALL: [Self; 5] = [Self::Collide, Self::Overlap, Self::Hit, Self::None, Self::Unknown];

    pub fn of(is_query: bool, blocks: Option<bool>, reported: Option<bool>) -> Self {
        match (blocks, reported) {
            (Some(true), _) => Self::Collide,
            (Some(false), Some(true)) if is_query => Self::Hit,
            (Some(false), Some(true)) => Self::Overlap,
            (Some(false), Some(false)) => Self::None,
            _ => Self::Unknown,
        }
    }

    /// The verdict as `--expect` and JSON write it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Collide => "collide",
            Self::Overlap => "overlap",
            Self::Hit => "hit",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }

    /// The first words of an answer in the human format.
    pub fn headline(self, is_query: bool) -> &'static str {
        match self {
            Self::None if is_query => "no hit",
            Self::None => "no collision",
            _ => self.word(),
        }
    }

    /// The verb for Godot, where a verdict has a direction. The reversed verb says what the other node does
    /// with this node.
    pub(crate) fn directed_verb(self, is_reversed: bool) -> &'static str {
        match (self, is_reversed) {
            (Self::Collide, false) => "is stopped by",
            (Self::Collide, true) => "stops",
            (Self::Overlap, false) => "detects",
            (Self::Overlap, true) => "is detected by",
            (Self::Hit, false) => "hits",
            (Self::Hit, true) => "is hit by",
            (Self::None | Self::Unknown, false) => "may meet",
            (Self::None | Self::Unknown, true) => "may be met by",
        }
    }

    pub fn meets(self) -> bool {
        matches!(self, Self::Collide | Self::Overlap | Self::Hit)
    }

    pub(crate) fn tone(self) -> Tone {
        match self {
            Self::Collide | Self::Hit => Tone::Yes,
            Self::Overlap | Self::Unknown => Tone::Notice,
            Self::None => Tone::No,
        }
    }

    /// The response in a layer file that is most like this verdict.
    pub(crate) fn response(self) -> Response {
        match self {
            Self::Collide | Self::Hit => Response::Collide,
            Self::Overlap => Response::Overlap,
            Self::None | Self::Unknown => Response::Ignore,
        }
    }
}

impl Check {
    pub fn word(self) -> &'static str {
        match self {
            Self::Shapes => "shapes",
            Self::Bodies => "bodies",
            Self::Filters => "filters",
            Self::Events => "events",
            Self::Query => "query",
        }
    }
}

impl CheckResult {
    pub fn of(passes: Option<bool>) -> Self {
        match passes {
            Some(true) => Self::Pass,
            Some(false) => Self::Fail,
            None => Self::Unknown,
        }
    }
}

impl PairAnswer {
    pub fn has(&self, result: CheckResult) -> bool {
        self.checks.iter().any(|check| check.result == result)
    }

    /// Help on a check that passes answers the opposite question: why do these two meet?
    pub(crate) fn why_they_meet(&self) -> Option<&str> {
        // If the two block, it does not matter that the game is not told.
        let is_failure =
            |check: &CheckAnswer| check.result == CheckResult::Fail && check.code != Check::Events;
        if !self.verdict.meets() || self.checks.iter().any(is_failure) {
            return None;
        }
        let mut passed = self.checks.iter().rev().filter(|check| check.result == CheckResult::Pass);
        passed.find_map(|check| check.help.as_deref())
    }

    /// A row for each check, and then the help of the checks that did not pass.
    pub(crate) fn write_checks(&self, text: &mut Styled) {
        for check in &self.checks {
            let (tone, mark) = match check.result {
                CheckResult::Pass => (Tone::Yes, "ok  "),
                CheckResult::Fail => (Tone::No, "FAIL"),
                CheckResult::Unknown => (Tone::Notice, "?   "),
            };
            text.plain("  ").toned(tone, mark).plain(format!(
                "  {:<8} {}\n",
                check.code.word(),
                check.message
            ));
        }
        // If a check fails, unknown settings cannot change the verdict, so the help for unknown settings is
        // not shown.
        let shown = if self.has(CheckResult::Fail) { CheckResult::Fail } else { CheckResult::Unknown };
        let checks = self.checks.iter().filter(|check| check.result == shown);
        let mut helps: Vec<&String> = checks.filter_map(|check| check.help.as_ref()).collect();
        helps.dedup();
        if !helps.is_empty() {
            text.plain("\n");
        }
        for help in helps {
            text.toned(Tone::Heading, "help:").plain(format!(" {help}\n"));
        }
    }
}

/// How the pairs of one question compare with `--expect`.
#[derive(Clone, Copy)]
pub struct Tally {
    pub pairs: usize,
    pub unexpected: usize,
}

impl Tally {
    pub fn of(verdicts: impl Iterator<Item = Verdict>, expected: Verdict) -> Self {
        let mut tally = Self { pairs: 0, unexpected: 0 };
        for verdict in verdicts {
            tally.pairs += 1;
            tally.unexpected += usize::from(verdict != expected);
        }
        tally
    }
}
