//! What the page asks for, and the edit that each one is.

use layers_compiler::internal::Response;
use layers_compiler::internal::prose::quoted;
use serde::Deserialize;

use crate::edit::{self, Edited, Kind, Original, Teams};
use crate::error::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// That of the text which the page showed.
    pub(super) revision: u64,
    pub(super) action: Action,
    #[serde(default)]
    pub(super) numbers: Numbers,
}

/// What to do if the edit would move numbers.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Numbers {
    #[default]
    Warn,
    Move,
    Pin,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Action {
    Start,
    Undo,
    Redo,
    /// Positions in the lists that the page was given.
    Fix {
        problem: usize,
        fix: usize,
    },
    #[serde(untagged)]
    Edit(Edit),
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Edit {
    Set { a: String, b: String, response: Response, teams: Teams },
    Add { name: String },
    Rename { name: String, to: String },
    Describe { name: String, doc: String },
    Remove { name: String },
    Move { name: String, position: usize },
    Sensor { name: String, on: bool },
    Member { name: String, set: String, on: bool },
}

impl Edit {
    pub fn on(&self, file: Original<'_>) -> Result<Edited> {
        // A query or a group may have the same name as a row.
        let kind = |name: &str| {
            let is_a_state = file.view.states().iter().any(|it| it.written() == name);
            Some(if is_a_state { Kind::State } else { Kind::Layer })
        };
        match self {
            Self::Set { a, b, response, teams } => edit::set(file, [a, b], *response, *teams),
            Self::Add { name } => edit::add(file, name),
            Self::Rename { name, to } => edit::rename(file, name, to, kind(name)),
            Self::Describe { name, doc } => edit::describe(file, name, kind(name), doc),
            Self::Remove { name } => edit::remove(file, name, kind(name)),
            Self::Move { name, position } => edit::reorder(file, name, *position),
            Self::Sensor { name, on } => edit::mark_sensor(file, name, *on),
            Self::Member { name, set, on } => edit::set_member(file, set, name, *on),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Set { a, b, response, teams } => {
                let scope = match teams {
                    Teams::Any => "",
                    Teams::Same => " within a team",
                    Teams::Others => " across teams",
                };
                format!("Let {} and {} {}{scope}", quoted(a), quoted(b), response.verb())
            }
            Self::Add { name } => format!("Add {}", quoted(name.trim())),
            Self::Rename { name, to } => format!("Rename {} to {}", quoted(name), quoted(to.trim())),
            Self::Describe { name, .. } => format!("Describe {}", quoted(name)),
            Self::Remove { name } => format!("Remove {}", quoted(name)),
            Self::Move { name, .. } => format!("Move {}", quoted(name)),
            Self::Sensor { name, on: true } => format!("Make {} a sensor", quoted(name)),
            Self::Sensor { name, on: false } => format!("Make {} solid", quoted(name)),
            Self::Member { name, set, on: true } => format!("Put {} in `@{set}`", quoted(name)),
            Self::Member { name, set, on: false } => format!("Take {} out of `@{set}`", quoted(name)),
        }
    }
}
