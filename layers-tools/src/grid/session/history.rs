//! The file as the editor last saw it, and the way back.

use std::sync::Arc;

use layers_compiler::internal::{Document, Draft, Snapshot};

use super::action::{Action, Edit, Numbers, Request};
use super::warning::Warning;
use crate::edit::{self, Edited, Original, QuickFix};
use crate::error::Error;

const STEPS_KEPT: usize = 100;

/// What is at the file's path.
#[derive(Clone, PartialEq)]
pub enum Contents {
    Missing,
    /// With the cause.
    Unreadable(String),
    Bytes {
        bytes: Vec<u8>,
        is_read_only: bool,
    },
}

pub struct Session {
    name: String,
    starter: &'static str,
    pub(super) contents: Contents,
    /// Rises with each change to `contents`, whoever made it.
    pub(super) revision: u64,
    pub(super) now: Option<Arc<Snapshot>>,
    /// The first text that had a grid.
    pub(super) opened: Option<Arc<Snapshot>>,
    /// Each holds the text that it leads to. They lead from `now`, and so go when somebody else changes that.
    pub(super) undo: Vec<Step>,
    pub(super) redo: Vec<Step>,
    pub(super) last: Option<LastChange>,
}

pub(super) struct LastChange {
    pub title: String,
    pub before: Document,
    pub remarks: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Step {
    pub title: String,
    pub snapshot: Arc<Snapshot>,
    only_sets_a_pair: bool,
}

/// A text that is ready to be saved.
pub struct Planned {
    step: Step,
    direction: Direction,
    remarks: Vec<String>,
}

enum Direction {
    Onward,
    Undo,
    Redo,
}

/// Why a request gives no change.
pub enum PlanError {
    /// It was made on an older text.
    Stale,
    Refused(Error),
    Warned(Warning),
}

impl From<Error> for PlanError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl Planned {
    fn onward(title: String, snapshot: Snapshot, remarks: Vec<String>) -> Self {
        Self {
            step: Step { title, snapshot: Arc::new(snapshot), only_sets_a_pair: false },
            direction: Direction::Onward,
            remarks,
        }
    }

    pub fn document(&self) -> &Document {
        self.step.snapshot.document()
    }
}

impl Session {
    /// `starter` is the text for a file that does not exist yet.
    pub fn new(name: &str, starter: &'static str) -> Self {
        let (name, contents, undo, redo) = (name.to_owned(), Contents::Missing, Vec::new(), Vec::new());
        Self { name, starter, contents, revision: 0, now: None, opened: None, undo, redo, last: None }
    }

    /// Takes in what was just read. Gives the text if it is new, and still lacks its numbers.
    pub fn see(&mut self, contents: Contents) -> Option<Arc<Snapshot>> {
        if contents == self.contents {
            return None;
        }
        let old = std::mem::replace(&mut self.contents, contents);
        self.revision += 1;
        let bytes = match (&self.contents, &old) {
            (Contents::Bytes { bytes, .. }, Contents::Bytes { bytes: old, .. }) if bytes == old => {
                return None;
            }
            (Contents::Bytes { bytes, .. }, _) => Some(bytes),
            _ => None,
        };
        let now = bytes.map(|bytes| Arc::new(Snapshot::new(&Document::new(&self.name, bytes))));
        let title = "Changed outside this editor".to_owned();
        let before = self.document().filter(|_| now.is_some()).cloned();
        self.last = before.map(|before| LastChange { title, before, remarks: Vec::new() });
        self.undo.clear();
        self.redo.clear();
        self.show(now);
        self.now.clone().filter(|now| now.finished().is_none())
    }

    fn show(&mut self, now: Option<Arc<Snapshot>>) {
        self.now = now;
        if self.opened.as_ref().is_none_or(|opened| grid_of(opened).is_none()) {
            self.opened.clone_from(&self.now);
        }
    }

    /// The text that a change is made on.
    pub fn document(&self) -> Option<&Document> {
        self.now.as_ref().map(|now| now.document())
    }

    pub fn plan(&self, request: &Request) -> Result<Planned, PlanError> {
        if request.revision != self.revision {
            return Err(PlanError::Stale);
        }
        let refuse = |message: &str| PlanError::Refused(Error::new(message));
        let back = |steps: &[Step], direction, lack| {
            let step = steps.last().ok_or_else(|| refuse(lack))?.clone();
            Ok(Planned { step, direction, remarks: Vec::new() })
        };
        let snapshot = |bytes: &[u8]| Snapshot::new(&Document::new(&self.name, bytes));
        match (&request.action, &self.now) {
            (Action::Start, _) if self.contents == Contents::Missing => Ok(Planned::onward(
                "Start the file".to_owned(),
                snapshot(self.starter.as_bytes()),
                Vec::new(),
            )),
            (Action::Start, _) => Err(refuse("the file exists already")),
            (_, None) => Err(refuse("there is no file to change")),
            (Action::Undo, _) => back(&self.undo, Direction::Undo, "there is nothing to undo"),
            (Action::Redo, _) => back(&self.redo, Direction::Redo, "there is nothing to redo"),
            (Action::Fix { problem, fix }, Some(now)) => {
                let all = &now.run().problems;
                let problem = all.with_notes().nth(*problem);
                let fix = problem.and_then(|problem| edit::quick_fixes(problem, all).into_iter().nth(*fix));
                let QuickFix { title, document } =
                    fix.ok_or_else(|| refuse("that problem has no such fix"))?;
                let fixed = Snapshot::new(&document);
                match Warning::between(now.run(), fixed.run()).filter(|_| request.numbers != Numbers::Move) {
                    Some(warning) => Err(PlanError::Warned(warning)),
                    None => Ok(Planned::onward(title, fixed, Vec::new())),
                }
            }
            (Action::Edit(edit), Some(now)) => {
                let mut change = plan_edit(now, edit, request.numbers)?;
                if matches!(edit, Edit::Set { .. }) && request.numbers != Numbers::Pin {
                    change.step.snapshot = self.earlier_text_like(&change.step.snapshot);
                    change.step.only_sets_a_pair = true;
                }
                Ok(change)
            }
        }
    }

    /// Pairs that are clicked back to what they were get their very text back, whatever its style.
    fn earlier_text_like(&self, new: &Arc<Snapshot>) -> Arc<Snapshot> {
        let pairs = |snapshot: &Snapshot| {
            let filters = snapshot.run().draft()?.filters();
            Some(Vec::from_iter(filters.iter().map(|it| (it.meets, it.overlaps()))))
        };
        let (wanted, clicks) = (pairs(new), self.undo.iter().rev().take_while(|step| step.only_sets_a_pair));
        let earliest = clicks.map(|step| &step.snapshot).filter(|earlier| pairs(earlier) == wanted).last();
        Arc::clone(earliest.unwrap_or(new))
    }

    /// To be called once the change is on disk.
    pub fn commit(&mut self, Planned { step, direction, remarks }: Planned) {
        let bytes = step.snapshot.document().edited(&[]);
        if matches!(&self.contents, Contents::Bytes { bytes: old, .. } if *old == bytes) {
            return;
        }
        if let Some(snapshot) = self.now.take() {
            let (prefix, ways_back) = match direction {
                Direction::Undo => {
                    self.undo.pop();
                    ("Undone: ", &mut self.redo)
                }
                Direction::Redo => {
                    self.redo.pop();
                    ("Redone: ", &mut self.undo)
                }
                Direction::Onward => {
                    self.redo.clear();
                    ("", &mut self.undo)
                }
            };
            let (title, before) = (format!("{prefix}{}", step.title), snapshot.document().clone());
            self.last = Some(LastChange { title, before, remarks });
            ways_back.push(Step { snapshot, ..step.clone() });
            ways_back.drain(..ways_back.len().saturating_sub(STEPS_KEPT));
        }
        self.contents = Contents::Bytes { bytes, is_read_only: false };
        self.revision += 1;
        self.show(Some(step.snapshot));
    }
}

/// The pairs to draw. `None` if the file has an error that an edit cannot work around.
pub(super) fn grid_of(snapshot: &Snapshot) -> Option<Draft<'_>> {
    match snapshot.finished() {
        Some(run) => Original::of(run).map(|file| file.view),
        None => snapshot
            .analysis()
            .filter(|it| it.is_sound && snapshot.problems().errors == 0)
            .map(Draft::unnumbered),
    }
}

fn plan_edit(now: &Snapshot, edit: &Edit, numbers: Numbers) -> Result<Planned, PlanError> {
    let has_an_error = || Error::new("the file has an error, which must be mended first");
    let file = Original::of(now.run()).ok_or_else(has_an_error)?;
    let after_pinning = || -> Result<Edited, Error> {
        edit.on(Original::of(&edit::pin(file)?.run).ok_or_else(has_an_error)?)
    };
    let edited = if numbers == Numbers::Pin { after_pinning()? } else { edit.on(file)? };
    if numbers != Numbers::Move
        && let Some(mut warning) = Warning::between(now.run(), &edited.run)
    {
        warning.can_pin =
            after_pinning().is_ok_and(|pinned| Warning::between(now.run(), &pinned.run).is_none());
        return Err(PlanError::Warned(warning));
    }
    Ok(Planned::onward(edit.title(), edited.run.into(), edited.remarks))
}
