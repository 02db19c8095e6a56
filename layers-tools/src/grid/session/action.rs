//! The requests that the page can send, and the edit that each request makes.

use layers_compiler::internal::{Draft, Problem, Problems, Response};
use serde::{Deserialize, Serialize};

use crate::edit::{self, Edited, Field, NameKind, New, Original, Setting, Teams};
use crate::error::Result;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChangeRequest"))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Request {
    /// The revision of the file that the page showed.
    pub(super) revision: u64,
    pub(super) action: Action,
    /// The `topics` of the questions about this change that the designer has answered.
    #[serde(default)]
    answered: Vec<String>,
    /// Whether the designer chose not to be asked again when the numbers of a packed file change.
    #[serde(default)]
    trusts_packing: bool,
}

impl Request {
    pub(super) fn has_answered(&self, topics: &[String], is_about_packing: bool) -> bool {
        topics.iter().all(|topic| self.answered.contains(topic)) || (self.trusts_packing && is_about_packing)
    }
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Action {
    Start {
        engine: String,
    },
    Undo,
    Redo,
    /// Goes back to the last version of the file that had a grid.
    Revert,
    /// Writes the file again after it was deleted, with the text that the page had.
    Restore,
    /// Applies the quick fix with this position among the fixes of the problem.
    Fix {
        problem: ProblemId,
        fix: usize,
    },
    /// Edits that are saved only if they solve the problem.
    Solve {
        problem: ProblemId,
        edits: Vec<Edit>,
    },
    /// Several edits that count as one step for undo.
    Several {
        edits: Vec<Edit>,
    },
    #[serde(untagged)]
    Edit(Edit),
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Edit {
    Set {
        a: String,
        b: String,
        #[cfg_attr(test, ts(type = "Verdict"))]
        response: Response,
        teams: Teams,
        #[serde(default)]
        cell: Option<Cell>,
    },
    Rule {
        a: String,
        b: String,
        #[cfg_attr(test, ts(type = "Verdict"))]
        response: Response,
    },
    Row {
        name: String,
        kind: NameKind,
        all: bool,
    },
    Hit {
        query: String,
        layer: String,
        on: bool,
        #[serde(default)]
        cell: Option<Cell>,
    },
    Add {
        name: String,
    },
    Copy {
        name: String,
        like: String,
    },
    Declare {
        name: String,
        new: New,
    },
    Rename {
        name: String,
        kind: NameKind,
        to: String,
    },
    Describe {
        name: String,
        kind: NameKind,
        doc: String,
    },
    Remove {
        name: String,
        kind: NameKind,
    },
    Merge {
        name: String,
        into: String,
    },
    Move {
        name: String,
        position: usize,
    },
    Sensor {
        name: String,
        on: bool,
    },
    Member {
        name: String,
        set: String,
        on: bool,
    },
    Join {
        name: String,
        group: String,
        on: bool,
    },
    Field {
        name: String,
        field: Field,
    },
    Setting {
        setting: Setting,
    },
    Pin,
    Unpin,
}

/// Names a problem within one revision of the file. A position in the list of problems would not do, because the
/// list grows when a packing finishes.
#[derive(Clone, Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemId {
    code: String,
    /// Where each label of the problem starts.
    places: Vec<usize>,
}

impl ProblemId {
    pub(super) fn of(problem: &Problem) -> Self {
        let places = problem.labels.iter().map(|(span, _)| span.start).collect();
        Self { code: problem.code.as_str().to_owned(), places }
    }

    pub(super) fn find<'p>(&self, all: &'p Problems) -> Option<&'p Problem> {
        all.with_notes().find(|problem| Self::of(problem) == *self)
    }
}

/// The cell that was clicked. The edit may have to change other cells too.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ClickedCell"))]
pub struct Cell {
    pub row: String,
    pub column: String,
    pub teams: Teams,
}

/// A button that the page offers.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub title: String,
    pub action: Action,
}

impl Choice {
    pub(super) fn of(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title: title.into(), action: Action::Several { edits: edits.into_iter().collect() } }
    }
}

impl From<Setting> for Edit {
    fn from(setting: Setting) -> Self {
        Self::Setting { setting }
    }
}

impl Edit {
    pub fn on(&self, file: Original<'_>) -> Result<Edited> {
        match self {
            Self::Set { a, b, response, teams, .. } => {
                match *response == Response::Collide && has_a_sensor(file.view, [a, b]) {
                    true => edit::collide_but_for_sensor(file, [a, b], *teams),
                    false => edit::set(file, [a, b], *response, *teams),
                }
            }
            Self::Rule { a, b, response } => edit::set_rule(file, [a, b], *response),
            Self::Row { name, kind, all } => edit::all_or_none(file, name, *kind, *all),
            Self::Hit { query, layer, on, .. } => edit::query_hit(file, query, layer, *on),
            Self::Add { name } => edit::add(file, name),
            Self::Copy { name, like } => edit::add_like(file, name, like),
            Self::Declare { name, new } => edit::declare(file, name, new),
            Self::Rename { name, kind, to } => edit::rename(file, name, to, Some(*kind)),
            Self::Describe { name, kind, doc } => edit::describe(file, name, Some(*kind), doc),
            Self::Remove { name, kind } => edit::remove(file, name, Some(*kind)),
            Self::Merge { name, into } => edit::merge(file, name, into),
            Self::Move { name, position } => edit::reorder(file, name, *position),
            Self::Sensor { name, on } => edit::mark_sensor(file, name, *on),
            Self::Member { name, set, on } => edit::set_member(file, set, name, *on),
            Self::Join { name, group, on } => edit::group_member(file, group, name, *on),
            Self::Field { name, field } => edit::set_field(file, name, field),
            Self::Setting { setting } => edit::change_setting(file, setting),
            Self::Pin => edit::pin_what_fits(file),
            Self::Unpin => edit::unpin(file),
        }
    }
}

pub(super) fn has_a_sensor(view: Draft<'_>, names: [&str; 2]) -> bool {
    view.filters()
        .iter()
        .any(|it| it.is_sensor && (names.contains(&it.name) || names.contains(&it.written())))
}
