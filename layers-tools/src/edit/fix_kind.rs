//! What a quick fix does. A text editor and the grid each write a title from this.

use layers_compiler::internal::prose::{brief, quoted, string_literal};
use layers_compiler::internal::{Fix, Response};

use super::names::NameKind;

pub enum FixKind {
    /// A fix that the compiler gave with the problem.
    Suggested(Fix),
    Declare {
        kind: NameKind,
        name: String,
    },
    /// Makes both layers of a one-sided pair agree.
    Settle {
        names: [String; 2],
        response: Response,
    },
    /// Deletes these entries, which win over the rule that has the problem.
    DeleteWinners(Vec<String>),
    /// The last resort for an error: deletes the entry that has the error.
    DeleteEntry {
        name: String,
        line: usize,
    },
    /// The same, for a key.
    DeleteKey {
        name: String,
        line: usize,
    },
}

impl FixKind {
    pub fn is_last_resort(&self) -> bool {
        matches!(self, Self::DeleteEntry { .. } | Self::DeleteKey { .. })
    }

    /// The title for a person who sees the text of the file.
    pub fn title(&self) -> String {
        match self {
            Self::Suggested(fix) => title_of(fix),
            Self::Declare { kind, name } => format!("Declare the {} {}", kind.word(), quoted(name)),
            Self::Settle { names, response } => let_them(names, *response),
            Self::DeleteWinners(names) => match &names[..] {
                [name] => format!("Delete the entry that wins, {}", quoted(name)),
                _ => "Delete the entries that win".to_owned(),
            },
            Self::DeleteEntry { name, line } => format!("Delete {} from line {line}", quoted(name)),
            Self::DeleteKey { name, line } => format!("Delete {} on line {line}", quoted(name)),
        }
    }
}

fn title_of(fix: &Fix) -> String {
    match fix {
        Fix::Replace { toml, .. } => format!("Change it to {}", brief(toml)),
        Fix::RemoveEntry(_) => "Delete the entry that does nothing".to_owned(),
        Fix::AddPartners { layer, .. } => format!("Add them to the `collides_with` of {}", quoted(layer)),
        Fix::SplitEntry { key, .. } => format!("Split the name into several {key}"),
        Fix::AddPair { names, response, is_same_team: false } => let_them(names, *response),
        Fix::AddPair { names, response, is_same_team: true } => let_them(names, *response) + " within a team",
        Fix::DefaultLayer(Some(layer)) => format!("Write `default_layer = {}`", string_literal(layer)),
        Fix::DefaultLayer(None) => "Write `default_layer = false`".to_owned(),
    }
}

fn let_them([a, b]: &[String; 2], response: Response) -> String {
    format!("Let {} and {} {}", quoted(a), quoted(b), response.verb())
}
