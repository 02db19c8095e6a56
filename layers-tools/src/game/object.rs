//! One shape or query of a game. Recordings, tables and Godot projects all give these.

use std::fmt;

use layers_compiler::internal::Filter;
use layers_compiler::internal::prose::visible;
use serde::{Deserialize, Serialize};

use super::switches::{Collider, Switches};

/// One `Object` represents everything that the game creates at one location with the same settings.
#[derive(Clone, Default)]
pub struct Object {
    /// The name of the object in the audit's listing.
    pub name: String,
    pub is_query: bool,
    /// In Godot, the category is the node's `collision_layer`.
    pub filter: Filter,
    /// The group as the game has it. In Chipmunk it may be a memory address, which does not fit in `filter`.
    pub raw_group: i128,
    pub is_sensor: bool,
    pub body: Option<BodyType>,
    /// Only Godot has two spaces in one game.
    pub space: Option<Space>,
    pub switches: Switches,
    pub location: Location,
    /// The game's own stack frames where the object was created, innermost first.
    pub frames: Vec<String>,
    /// Where the game last set the filter, if that was after the object was created.
    pub filter_set_at: Option<Location>,
    /// Whether the game objects that this `Object` represents have different group indexes.
    pub has_many_groups: bool,
    /// The calls of `collider` and `overlap` that include the object. Only Arcade has these. `None` if the
    /// recording does not say.
    pub colliders: Option<Vec<Collider>>,
    /// In Chipmunk, the number that chooses the handler. It decides no verdict.
    pub collision_type: Option<u64>,
    /// An object that was recorded later has a higher number.
    pub order: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BodyType {
    Static,
    Kinematic,
    Dynamic,
}

/// 2D and 3D never meet, and each has its own names for the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Space {
    #[serde(rename = "2d")]
    TwoD,
    #[serde(rename = "3d")]
    ThreeD,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    /// What the game calls the object there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The object's shape and position, for an engine that keeps no names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<String>,
}

impl Object {
    /// The name that the user most likely knows the object by.
    pub fn title(&self) -> &str {
        self.location.label.as_deref().unwrap_or(&self.name)
    }

    /// The title that `Coin 1` and `Coin 2` share.
    pub fn family(&self) -> &str {
        let label = self.location.label.as_deref().map(without_number);
        label.filter(|label| !label.is_empty()).unwrap_or(self.title())
    }

    /// Returns text like `Hero (game.c:16)`.
    pub fn with_place(&self) -> String {
        let Location { file, line, near, .. } = &self.location;
        let near = near.as_ref().map(|near| format!(", {near}")).unwrap_or_default();
        visible(&format!("{} ({file}:{line}{near})", self.title()))
    }

    /// An Arcade group has a filter, so the audit lists it. But only its members can touch anything.
    pub fn is_an_arcade_group(&self) -> bool {
        self.switches.shape.as_deref() == Some("group")
    }

    /// False if the body type is unknown.
    pub fn moves(&self) -> bool {
        matches!(self.body, Some(BodyType::Dynamic | BodyType::Kinematic))
    }

    /// windfield is a library for LÖVE that sets every filter itself. On purpose, it gives each collider an
    /// extra sensor with no filter.
    pub fn is_made_by_windfield(&self) -> bool {
        self.frames
            .first()
            .is_some_and(|frame| frame.split(['/', '\\', '.']).any(|part| part.starts_with("windfield")))
    }
}

/// `Coin` for `Coin 17`.
pub fn without_number(label: &str) -> &str {
    label.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '_' | '-' | '#'))
}

impl BodyType {
    pub const ALL: [Self; 3] = [Self::Static, Self::Kinematic, Self::Dynamic];

    pub fn word(self) -> &'static str {
        match self {
            Self::Static => "static",
            Self::Kinematic => "kinematic",
            Self::Dynamic => "dynamic",
        }
    }
}

impl Space {
    pub const ALL: [Self; 2] = [Self::TwoD, Self::ThreeD];

    pub fn word(self) -> &'static str {
        match self {
            Self::TwoD => "2D",
            Self::ThreeD => "3D",
        }
    }
}

impl Location {
    pub fn new(file: impl Into<String>, line: usize) -> Self {
        Self { file: file.into(), line, label: None, near: None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", visible(&self.file), self.line)?;
        let about: Vec<String> = self.label.iter().chain(&self.near).map(|text| visible(text)).collect();
        if about.is_empty() { Ok(()) } else { write!(f, " ({})", about.join(", ")) }
    }
}
