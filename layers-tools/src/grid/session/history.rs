//! The state of one editing session: the current version of the file, and the undo history.

use std::sync::Arc;

use layers_compiler::internal::{Document, Draft, Engine, Problem, Snapshot};

use super::action::{Action, Edit, Request};
use super::planning::{self, PlanError};
use super::question::{self, Past};
use super::words;
use crate::edit::{self, EditRemark, Field};
use crate::error::Error;

const STEPS_KEPT: usize = 100;

/// What the server found at the path of the file.
#[derive(Clone, PartialEq)]
pub enum Contents {
    Missing,
    /// The file cannot be read. The text gives the cause.
    Unreadable(String),
    Bytes {
        bytes: Vec<u8>,
        is_read_only: bool,
    },
}

pub struct Session {
    name: String,
    pub(super) contents: Contents,
    /// Increases with each change to `contents`, from this editor or from another program.
    pub(super) revision: u64,
    pub(super) now: Option<Arc<Snapshot>>,
    /// The first version of the file that had a grid. The page marks the changes since this version.
    pub(super) opened: Option<Arc<Snapshot>>,
    /// The latest version before `now` that had a grid.
    pub(super) last_sound: Option<Arc<Snapshot>>,
    /// Each step has the version that it restores. The steps start from `now`, so both lists are cleared when
    /// another program changes the file.
    pub(super) undo: Vec<Step>,
    pub(super) redo: Vec<Step>,
    pub(super) last: Option<LastChange>,
    /// The text that the page had when the file was deleted.
    pub(super) lost: Option<Document>,
    /// Whether this session created the file.
    pub(super) is_new: bool,
}

pub(super) struct LastChange {
    pub title: String,
    pub before: Document,
    pub remarks: Vec<EditRemark>,
}

#[derive(Clone)]
pub(super) struct Step {
    pub title: String,
    pub snapshot: Arc<Snapshot>,
    only_sets_a_pair: bool,
}

/// A new version of the file that is ready to be saved.
pub struct Planned {
    step: Step,
    direction: Direction,
    remarks: Vec<EditRemark>,
}

enum Direction {
    Start,
    Onward,
    Undo,
    Redo,
}

impl Planned {
    fn onward(title: String, snapshot: Snapshot, remarks: Vec<EditRemark>) -> Self {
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
    pub fn new(name: &str) -> Self {
        let (name, contents, undo, redo) = (name.to_owned(), Contents::Missing, Vec::new(), Vec::new());
        Self {
            name,
            contents,
            revision: 0,
            now: None,
            opened: None,
            last_sound: None,
            undo,
            redo,
            last: None,
            lost: None,
            is_new: false,
        }
    }

    /// Updates the session with what the server has just read. Returns the snapshot if the text is new and
    /// its numbers still have to be computed.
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
        let before = if now.is_some() { self.document().cloned() } else { None };
        self.last = before.map(|before| LastChange { title, before, remarks: Vec::new() });
        self.lost = self.document().cloned().or(self.lost.take());
        self.is_new &= now.is_none();
        self.undo.clear();
        self.redo.clear();
        self.show(now);
        self.now.clone().filter(|now| now.finished().is_none())
    }

    fn show(&mut self, now: Option<Arc<Snapshot>>) {
        let old = std::mem::replace(&mut self.now, now);
        self.last_sound = old.filter(|old| grid_of(old).is_some()).or(self.last_sound.take());
        if self.opened.as_ref().is_none_or(|opened| grid_of(opened).is_none()) {
            self.opened.clone_from(&self.now);
        }
    }

    /// The current text of the file, which the next change starts from.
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
        match (&request.action, &self.now) {
            (Action::Start { engine }, _) if self.contents == Contents::Missing => {
                let text = edit::bare_starter(
                    Engine::named(engine).ok_or_else(|| refuse("choose the game's engine first"))?,
                );
                let snapshot = Snapshot::new(&Document::new(&self.name, text.as_bytes()));
                Ok(Planned {
                    direction: Direction::Start,
                    ..Planned::onward("Start the file".to_owned(), snapshot, Vec::new())
                })
            }
            (Action::Restore, _) if self.contents == Contents::Missing => {
                let lost = self
                    .lost
                    .as_ref()
                    .ok_or_else(|| refuse("the page has no earlier version of the file"))?;
                Ok(Planned::onward("Write the file again".to_owned(), Snapshot::new(lost), Vec::new()))
            }
            (Action::Start { .. } | Action::Restore, _) => Err(refuse("the file exists already")),
            (_, None) => Err(refuse("there is no file to change")),
            (Action::Undo, _) => back(&self.undo, Direction::Undo, "there is nothing to undo"),
            (Action::Redo, _) => back(&self.redo, Direction::Redo, "there is nothing to redo"),
            (Action::Revert, _) => {
                let sound = self
                    .last_sound
                    .as_ref()
                    .ok_or_else(|| refuse("every earlier version of the file has an error"))?;
                Ok(Planned::onward(
                    "Go back to the last version that worked".to_owned(),
                    Snapshot::new(sound.document()),
                    Vec::new(),
                ))
            }
            (Action::Fix { problem, fix }, Some(now)) => {
                let all = &now.run().problems;
                let problem = problem.find(all).ok_or(PlanError::Stale)?;
                let fix = edit::quick_fixes(problem, all).into_iter().nth(*fix).ok_or(PlanError::Stale)?;
                let (title, fixed) = (words::fix_title(&fix.kind), Snapshot::new(&fix.document));
                match question::about_numbers(now.run(), fixed.run(), self.past())
                    .filter(|it| request.must_ask(it.is_packed))
                {
                    Some(question) => Err(PlanError::Asks(question.into())),
                    None => Ok(Planned::onward(title, fixed, Vec::new())),
                }
            }
            (Action::Solve { problem, edits }, Some(now)) => {
                let problem = problem.find(&now.run().problems).ok_or(PlanError::Stale)?;
                self.plan_edits(now, edits, request, Some(problem))
            }
            (Action::Several { edits }, Some(now)) => self.plan_edits(now, edits, request, None),
            (Action::Edit(edit), Some(now)) => {
                self.plan_edits(now, std::slice::from_ref(edit), request, None)
            }
        }
    }

    fn plan_edits(
        &self,
        now: &Snapshot,
        edits: &[Edit],
        request: &Request,
        problem: Option<&Problem>,
    ) -> Result<Planned, PlanError> {
        let edits = &edits.iter().map(|edit| self.with_earlier_instances(edit)).collect::<Vec<Edit>>()[..];
        let edited = planning::plan(now.run(), self.past(), edits, request, problem)?;
        // The step is named after its main edit. Pins and settings only prepare for that edit.
        let main = edits
            .iter()
            .find(|edit| !matches!(edit, Edit::Pin | Edit::Unpin | Edit::Setting { .. }))
            .or(edits.last());
        let mut change =
            Planned::onward(main.map(Edit::title).unwrap_or_default(), edited.run.into(), edited.remarks);
        if matches!(edits, [Edit::Set { .. }]) {
            change.step.snapshot = self.earlier_text_like(&change.step.snapshot);
            change.step.only_sets_a_pair = true;
        }
        Ok(change)
    }

    fn past(&self) -> Past<'_> {
        Past { opened: self.opened.as_deref().and_then(grid_of), is_new: self.is_new }
    }

    /// When a fixed group becomes a run-time group again, it gets back its earlier number of instances.
    fn with_earlier_instances(&self, edit: &Edit) -> Edit {
        let Edit::Field { name, field: Field::Instances(None) } = edit else { return edit.clone() };
        let earlier = self
            .undo
            .iter()
            .rev()
            .map(|step| &step.snapshot)
            .chain(&self.opened)
            .filter_map(|it| grid_of(it));
        let count = earlier
            .flat_map(|view| view.groups())
            .filter(|group| group.name == name)
            .find_map(|group| group.instances);
        Edit::Field {
            name: name.clone(),
            field: Field::Instances(count.and_then(|count| count.try_into().ok())),
        }
    }

    /// If clicks bring all pairs back to an earlier state, returns that earlier text. The file then has its
    /// original formatting again, and no diff.
    fn earlier_text_like(&self, new: &Arc<Snapshot>) -> Arc<Snapshot> {
        let pairs = |snapshot: &Snapshot| {
            let filters = snapshot.run().draft()?.filters();
            Some(filters.iter().map(|it| (it.meets, it.overlaps())).collect::<Vec<_>>())
        };
        let (wanted, clicks) = (pairs(new), self.undo.iter().rev().take_while(|step| step.only_sets_a_pair));
        let earliest = clicks.map(|step| &step.snapshot).filter(|earlier| pairs(earlier) == wanted).last();
        Arc::clone(earliest.unwrap_or(new))
    }

    /// Adds a change to the history. Call this after the change has been written to disk.
    pub fn commit(&mut self, Planned { step, direction, remarks }: Planned) {
        let bytes = step.snapshot.document().edited(&[]);
        if matches!(&self.contents, Contents::Bytes { bytes: old, .. } if *old == bytes) {
            return;
        }
        self.is_new |= matches!(direction, Direction::Start);
        if let Some(snapshot) = self.now.clone() {
            let (prefix, ways_back) = match direction {
                Direction::Undo => {
                    self.undo.pop();
                    ("Undone: ", &mut self.redo)
                }
                Direction::Redo => {
                    self.redo.pop();
                    ("Redone: ", &mut self.undo)
                }
                Direction::Start | Direction::Onward => {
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

/// The pairs to draw. `None` if an error makes any pair uncertain.
pub(super) fn grid_of(snapshot: &Snapshot) -> Option<Draft<'_>> {
    match snapshot.finished() {
        Some(run) => run.draft(),
        None => snapshot.analysis().filter(|it| it.is_sound).map(Draft::unnumbered),
    }
}
