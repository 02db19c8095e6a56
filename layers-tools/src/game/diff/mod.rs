//! What changed between two versions of a game. The JSON format is [`GameChanges`] itself.

mod differences;
mod godot;
mod matching;
mod recordings;
mod text;

use std::rc::Rc;

use serde::Serialize;

pub use self::godot::between_projects;
pub use self::recordings::between_recordings;
use crate::answer::Verdict;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameChanges {
    pub behaviour_changed: bool,
    /// Whether an object that is in both versions has a new category, mask or group index.
    pub numbers_changed: bool,
    /// Like `numbers_changed`, but only for the numbers that a game may store: the category and the group
    /// index.
    #[serde(skip)]
    pub numbers_moved: bool,
    started: Vec<[String; 2]>,
    stopped: Vec<[String; 2]>,
    added: Vec<Listed>,
    removed: Vec<Listed>,
    causes: Vec<Cause>,
    #[serde(skip)]
    source: Source,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Tables,
    /// Recordings have only what was played.
    Recordings,
    /// A pair has a direction: `a` detects `b`, or is stopped by it.
    Godot,
}

/// An object that only one version has.
#[derive(Serialize)]
struct Listed {
    kind: &'static str,
    name: String,
    file: String,
    line: usize,
    #[serde(flatten)]
    meetings: Meetings,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Meetings {
    /// The names of what the object meets. Objects with the same settings share this list.
    #[serde(serialize_with = "as_a_list")]
    meets: Rc<[String]>,
    /// The rest of a sentence that starts with the name of the object.
    #[serde(skip)]
    in_words: String,
    /// Set if the object is probably a mistake, for example because it meets nothing.
    #[serde(skip)]
    alarm: Option<&'static str>,
}

fn as_a_list<S: serde::Serializer>(names: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    names.serialize(serializer)
}

/// One edit, and the pairs that it changed.
#[derive(Serialize)]
struct Cause {
    /// A sentence with no full stop. Names are between backticks.
    message: String,
    pairs: Vec<ChangedPair>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct ChangedPair {
    a: String,
    b: String,
    old: Outcome,
    new: Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Outcome {
    verdict: Verdict,
    reported: Option<bool>,
}

impl Outcome {
    const NONE: Self = Self { verdict: Verdict::None, reported: Some(false) };
}

impl GameChanges {
    /// Stores the causes, and computes the fields that depend on them.
    fn set_causes(&mut self, causes: Vec<Cause>) {
        for pair in causes.iter().flat_map(|cause| &cause.pairs) {
            self.behaviour_changed = true;
            let names = [pair.a.clone(), pair.b.clone()];
            if pair.old.verdict == Verdict::None && pair.new.verdict != Verdict::None {
                self.started.push(names);
            } else if pair.old.verdict != Verdict::None && pair.new.verdict == Verdict::None {
                self.stopped.push(names);
            }
        }
        self.causes = causes;
    }
}
