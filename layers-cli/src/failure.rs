//! The ways in which a command can fail.

use std::io;
use std::path::Path;

use layers_tools::error::{Error, ErrorKind};

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    /// `None` if the problem was printed already.
    pub message: Option<String>,
    pub help: Option<String>,
    /// Further problems with the same input.
    pub others: Vec<Failure>,
}

/// Exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Wrong input, or a failed check.
    Rejected = 1,
    /// Usage or I/O.
    CouldNotRun = 2,
}

impl Failure {
    pub fn reported(status: Status) -> Self {
        Self { status, message: None, help: None, others: Vec::new() }
    }

    pub fn rejected(message: impl Into<String>) -> Self {
        Self { status: Status::Rejected, message: Some(message.into()), help: None, others: Vec::new() }
    }

    pub fn could_not_run(message: impl Into<String>) -> Self {
        Self { status: Status::CouldNotRun, ..Self::rejected(message) }
    }

    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        let cause = if cause.kind() == io::ErrorKind::NotFound && cause.raw_os_error().is_some() {
            "there is no such file".to_owned()
        } else {
            cause.to_string()
        };
        Self::could_not_run(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<Error> for Failure {
    fn from(Error { kind, message, help, others, .. }: Error) -> Self {
        let status = match kind {
            ErrorKind::Unreadable | ErrorKind::Empty | ErrorKind::Undecided => Status::CouldNotRun,
            ErrorKind::Input | ErrorKind::EditBroken | ErrorKind::ImportBroken | ErrorKind::ImportDiffers => {
                Status::Rejected
            }
        };
        Self { status, message: Some(message), help, others: others.into_iter().map(Self::from).collect() }
    }
}
