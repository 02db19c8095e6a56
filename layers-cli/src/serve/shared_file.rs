//! The one file, and the session that every tab shares. The file is read anew for each request.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use layers_tools::grid::session::{Contents, Outcome, Reply, Request, Session};
use serde::Serialize;

use crate::lock::lock;
use crate::{files, output};

/// Most packings finish within this time, and then the page never shows the file without its numbers.
const SHORT_WAIT: Duration = Duration::from_millis(100);

pub struct SharedFile {
    path: PathBuf,
    session: Mutex<Session>,
}

impl SharedFile {
    pub fn new(path: &Path) -> Self {
        let session = Mutex::new(Session::new(&path.to_string_lossy()));
        let file = Self { path: path.to_owned(), session };
        drop(file.refreshed());
        file
    }

    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    /// `None` if the page, which shows `tag`, is up to date.
    pub fn state_unless(&self, tag: &str) -> Option<String> {
        let session = self.refreshed();
        if session.tag() == tag {
            return None;
        }
        Some(to_json(&session.state()))
    }

    /// JSON, with the outcome and the state after it.
    pub fn change(&self, request: &Request) -> String {
        let lock = lock(&self.path);
        let mut session = self.refreshed();
        let outcome = match (&lock, session.plan(request)) {
            (Err(cause), _) => self.not_saved(cause),
            (Ok(_), Ok(change)) => match output::save(&self.path, session.document(), change.document()) {
                Ok(()) => {
                    session.commit(change);
                    Outcome::Saved
                }
                Err(cause) => self.not_saved(&cause),
            },
            (Ok(_), Err(error)) => error.into(),
        };
        to_json(&Reply { outcome, state: session.state() })
    }

    fn not_saved(&self, cause: &io::Error) -> Outcome {
        let cause = match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                "the disk is full".to_owned()
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem if cause.raw_os_error().is_some() => {
                "you have no permission to write to its folder".to_owned()
            }
            _ => cause.to_string(),
        };
        let message = format!("{} could not be saved: {cause}", self.name());
        Outcome::Refused { message, help: Some("Nothing was written.".to_owned()) }
    }

    fn refreshed(&self) -> MutexGuard<'_, Session> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(unfinished) = session.see(self.contents()) {
            let (done, wait) = mpsc::channel();
            thread::spawn(move || {
                unfinished.run();
                _ = done.send(());
            });
            _ = wait.recv_timeout(SHORT_WAIT);
        }
        session
    }

    fn contents(&self) -> Contents {
        let read = self.path.metadata().and_then(|about| {
            // Opening a pipe may block for ever.
            if !about.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            Ok(Contents::Bytes {
                bytes: files::bytes(&self.path)?,
                is_read_only: about.permissions().readonly(),
            })
        });
        read.unwrap_or_else(|cause| match cause.kind() {
            ErrorKind::NotFound => Contents::Missing,
            _ => Contents::Unreadable(cause.to_string()),
        })
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
