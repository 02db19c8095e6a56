//! Ways to fix a problem. A fix says what to change, and `layers-tools` makes the edit in the file's style.

use crate::base::document::Span;

#[derive(Clone)]
pub struct Fix {
    pub title: String,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    /// Puts `toml` in place of a key or a value.
    Replace {
        span: Span,
        toml: String,
    },
    /// Takes one entry out of its list.
    RemoveEntry(Span),
    AddEntries {
        list: Span,
        names: Vec<String>,
    },
    /// Turns one entry of a list of declarations into several.
    SplitEntry {
        key: &'static str,
        entry: Span,
        names: Vec<String>,
    },
    /// Names two layers in a table of `[pairs]`, such as `["same_team", "overlap"]`.
    AddPair {
        table: Vec<&'static str>,
        names: [String; 2],
    },
    /// Makes the file version 2. If `setting` is given, writes that line under the version.
    Upgrade {
        setting: Option<String>,
    },
}
