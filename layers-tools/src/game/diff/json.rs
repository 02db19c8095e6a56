//! The JSON format of a game's changes.

use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use super::{Block, GameChanges, Listed, Names, Outcome};
use crate::answer::Verdict;
use crate::diff::Phrase;

/// With more names than this in all pairs and lists, one name stands for all objects that have the same settings.
/// Otherwise the output would grow with the square of the game.
const MAX_NAMES: usize = 20_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'c> {
    behaviour_changed: bool,
    numbers_changed: bool,
    started: IndexSet<[&'c str; 2]>,
    stopped: IndexSet<[&'c str; 2]>,
    added: Vec<Object<'c>>,
    removed: Vec<Object<'c>>,
    causes: Vec<Cause<'c>>,
    /// Lists of names. The first name of each list stands for the others.
    #[serde(skip_serializing_if = "IndexSet::is_empty")]
    alike: IndexSet<&'c [String]>,
}

#[derive(Serialize)]
struct Object<'c> {
    kind: &'static str,
    name: &'c str,
    file: &'c str,
    line: usize,
    meets: IndexSet<&'c str>,
}

#[derive(Serialize)]
struct Cause<'c> {
    message: Phrase,
    pairs: IndexSet<Pair<'c>>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Pair<'c> {
    a: &'c str,
    b: &'c str,
    old: Result,
    new: Result,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Result {
    verdict: Verdict,
    reported: Option<bool>,
}

impl From<Outcome> for Result {
    fn from(Outcome { verdict, reported, .. }: Outcome) -> Self {
        Self { verdict, reported }
    }
}

/// Decides which names are written.
struct Folding<'c> {
    is_on: bool,
    /// The lists that were folded, by their address.
    folded: indexmap::IndexMap<*const String, &'c [String]>,
}

impl<'c> Folding<'c> {
    fn names(&mut self, names: &'c Names) -> &'c [String] {
        if !self.is_on || names.len() == 1 {
            return names;
        }
        self.folded.insert(names.as_ptr(), names);
        &names[..1]
    }

    fn pairs(&mut self, block: &'c Block) -> Vec<Pair<'c>> {
        let (rows, columns) = (self.names(&block.a), self.names(&block.b));
        let mut pairs = Vec::new();
        for (row, a) in rows.iter().enumerate() {
            for b in &columns[if block.is_triangle { row } else { 0 }..] {
                pairs.push(Pair { a, b, old: block.old.into(), new: block.new.into() });
            }
        }
        pairs
    }

    fn object(&mut self, listed: &'c Listed) -> Object<'c> {
        Object {
            kind: if listed.is_query { "query" } else { "shape" },
            name: &listed.name,
            file: &listed.file,
            line: listed.line,
            meets: met_by(listed).flat_map(|names| self.names(names)).map(String::as_str).collect(),
        }
    }
}

fn met_by(listed: &Listed) -> impl Iterator<Item = &Names> {
    listed.meetings.rows.iter().flat_map(|(_, names)| names)
}

impl Serialize for GameChanges {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let pairs: usize = self.causes.iter().flat_map(|cause| &cause.blocks).map(Block::count).sum();
        let met: usize =
            self.added.iter().chain(&self.removed).flat_map(met_by).map(|names| names.len()).sum();
        let mut folding = Folding { is_on: 2 * pairs + met > MAX_NAMES, folded: Default::default() };

        let mut causes = Vec::new();
        for cause in &self.causes {
            let pairs = cause.blocks.iter().flat_map(|block| folding.pairs(block)).collect();
            causes.push(Cause { message: cause.message(), pairs });
        }
        let names_where = |is_wanted: fn(bool, bool) -> bool| {
            let pairs = causes.iter().flat_map(|cause| &cause.pairs);
            let meets = |result: &Result| result.verdict != Verdict::None;
            pairs
                .filter(|pair| is_wanted(meets(&pair.old), meets(&pair.new)))
                .map(|pair| [pair.a, pair.b])
                .collect()
        };
        Json {
            behaviour_changed: self.found.behaviour,
            numbers_changed: self.found.numbers,
            started: names_where(|old, new| !old && new),
            stopped: names_where(|old, new| old && !new),
            added: self.added.iter().map(|listed| folding.object(listed)).collect(),
            removed: self.removed.iter().map(|listed| folding.object(listed)).collect(),
            alike: folding.folded.into_values().collect(),
            causes,
        }
        .serialize(serializer)
    }
}
