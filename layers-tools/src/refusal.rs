//! Why a tool gave no result.

pub type Result<T = (), E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub kind: Kind,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Something is wrong with the input.
    Input,
    /// The input could not be had.
    Unreadable,
    /// The input can be taken in two ways, and the user must say which.
    Undecided,
    /// A bug: the file that an import wrote has an error or a warning.
    ImportBroken,
    /// A bug: the file that an import wrote behaves otherwise than the game.
    ImportDiffers,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(Kind::Input, message)
    }

    pub fn of(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Puts a place before the message.
    pub fn at(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}
