//! Why a tool gave no result.

use layers_compiler::internal::Decoded;

pub type Result<T = (), E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub kind: Kind,
    pub message: String,
    pub help: Option<String>,
    /// Further problems with the same input.
    pub others: Vec<Refusal>,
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
        Self { kind, message: message.into(), help: None, others: Vec::new() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Puts a place before the message.
    pub fn at(self, place: &str) -> Self {
        let others = self.others.into_iter().map(|other| other.at(place)).collect();
        Self { message: format!("{place}: {}", self.message), others, ..self }
    }

    /// Fails with all of `refusals`, if there are any.
    pub(crate) fn all(mut refusals: Vec<Self>) -> Result {
        if refusals.is_empty() {
            return Ok(());
        }
        Err(Self { others: refusals.split_off(1), ..refusals.remove(0) })
    }
}

/// The text of a tool's input.
pub(crate) fn text_of(decoded: Decoded) -> Result<String> {
    match decoded.fault {
        None => Ok(decoded.text),
        Some(fault) => Err(Refusal::new(fault.cause()).help(fault.mend())),
    }
}
