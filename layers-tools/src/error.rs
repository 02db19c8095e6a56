//! Why a tool gave no result.

use layers_compiler::internal::{Code, Decoded, Subject};

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub help: Option<String>,
    /// For an edit that was refused, the problem that it would have given the file.
    pub code: Option<Code>,
    /// What that problem is about.
    pub subject: Option<Box<Subject>>,
    /// Further problems with the same input.
    pub others: Vec<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Something is wrong with the input.
    Input,
    /// The input could not be read.
    Unreadable,
    /// The input has nothing in it.
    Empty,
    /// The input can be read in two ways, and the user must choose.
    Undecided,
    /// A bug: an edit damaged the text of the file.
    EditBroken,
    /// A bug: the file that an import wrote has an error or a warning.
    ImportBroken,
    /// A bug: the file that an import wrote does not behave like the game.
    ImportDiffers,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Input, message)
    }

    pub fn of(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), help: None, code: None, subject: None, others: Vec::new() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Puts a place before the message.
    pub fn at(self, place: &str) -> Self {
        let others = self.others.into_iter().map(|other| other.at(place)).collect();
        Self { message: format!("{place}: {}", self.message), others, ..self }
    }

    /// Fails with all of `errors`, if there are any.
    pub(crate) fn all(mut errors: Vec<Self>) -> Result {
        if errors.is_empty() {
            return Ok(());
        }
        Err(Self { others: errors.split_off(1), ..errors.remove(0) })
    }
}

/// The text of a tool's input.
pub(crate) fn text_of(decoded: Decoded) -> Result<String> {
    match decoded.error {
        None => Ok(decoded.text),
        Some(error) => Err(Error::new(error.cause()).help(error.help())),
    }
}
