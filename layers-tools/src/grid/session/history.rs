//! The state of one editing session: the current version of the file, and the undo history.

use std::sync::Arc;

use layers_compiler::internal::{Document, Draft, Engine, Problem, Snapshot};

use super::action::{Action, Edit, Request};
use super::check::{Checked, Proposal, check};
use super::intent::Intent;
use super::planning::{self, PlanError};
use super::question::Past;
use super::{refusals, words};
use crate::diff::Changes;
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
    /// The names that renames on the page have given. Any other new name is not a rename.
    pub(super) renamed_to: Vec<String>,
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
pub struct Planned(Change, Checked);

impl Planned {
    pub fn document(&self) -> &Document {
        self.0.step.snapshot.document()
    }
}

struct Change {
    step: Step,
    direction: Direction,
    remarks: Vec<EditRemark>,
    is_a_rename: bool,
}

enum Direction {
    Start,
    Onward,
    Undo,
    Redo,
}

impl Change {
    fn onward(title: String, snapshot: Snapshot, remarks: Vec<EditRemark>) -> Self {
        Self {
            step: Step { title, snapshot: Arc::new(snapshot), only_sets_a_pair: false },
            direction: Direction::Onward,
            remarks,
            is_a_rename: false,
        }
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
            renamed_to: Vec::new(),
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
            self.checked(
                Change { step, direction, remarks: Vec::new(), is_a_rename: false },
                Intent::Version,
                request,
            )
        };
        match (&request.action, &self.now) {
            (Action::Start { engine }, _) if self.contents == Contents::Missing => {
                let text = edit::bare_starter(
                    Engine::named(engine).ok_or_else(|| refuse("choose the game's engine first"))?,
                );
                let snapshot = Snapshot::new(&Document::new(&self.name, text.as_bytes()));
                let change = Change::onward("Start the file".to_owned(), snapshot, Vec::new());
                self.checked(Change { direction: Direction::Start, ..change }, Intent::Version, request)
            }
            (Action::Restore, _) if self.contents == Contents::Missing => {
                let lost = self
                    .lost
                    .as_ref()
                    .ok_or_else(|| refuse("the page has no earlier version of the file"))?;
                let change =
                    Change::onward("Write the file again".to_owned(), Snapshot::new(lost), Vec::new());
                self.checked(change, Intent::Version, request)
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
                let title = "Go back to the last version that worked".to_owned();
                self.checked(
                    Change::onward(title, Snapshot::new(sound.document()), Vec::new()),
                    Intent::Version,
                    request,
                )
            }
            (Action::Fix { problem, fix }, Some(now)) => {
                let all = &now.run().problems;
                let problem = problem.find(all).ok_or(PlanError::Stale)?;
                let fix = edit::quick_fixes(problem, all).into_iter().nth(*fix).ok_or(PlanError::Stale)?;
                let (title, fixed) = (words::fix_title(&fix.kind), Snapshot::new(&fix.document));
                self.checked(Change::onward(title, fixed, Vec::new()), Intent::Fix(&fix.kind), request)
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
        let edited = match problem {
            Some(problem) => planning::solve(now.run(), problem, edits)?,
            None => planning::apply(now.run(), edits)
                .map_err(|error| refusals::ask_or_refuse(now.run(), edits, error))?,
        };
        // The step is named after its main edit. Pins and settings only prepare for that edit.
        let main = edits
            .iter()
            .find(|edit| !matches!(edit, Edit::Pin | Edit::Unpin | Edit::Setting { .. }))
            .or(edits.last());
        let title = main.zip(edited.run.draft()).map(|(edit, view)| edit.title(view)).unwrap_or_default();
        let mut change = Change::onward(title, edited.run.into(), edited.remarks);
        change.is_a_rename = matches!(edits, [Edit::Rename { .. }]);
        if matches!(edits, [Edit::Set { .. }]) {
            change.step.snapshot = self.earlier_text_like(&change.step.snapshot);
            change.step.only_sets_a_pair = true;
        }
        self.checked(change, Intent::Edits(edits), request)
    }

    fn checked(&self, change: Change, intent: Intent<'_>, request: &Request) -> Result<Planned, PlanError> {
        let opened = self.opened.as_deref().and_then(grid_of);
        let proposal = Proposal {
            old: self.now.as_deref(),
            new: &change.step.snapshot,
            intent,
            remarks: &change.remarks,
            past: Past { opened, is_new: self.is_new, lost: self.lost.as_ref() },
        };
        let checked = check(&proposal, request).map_err(PlanError::Asks)?;
        Ok(Planned(change, checked))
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
    pub fn commit(&mut self, Planned(change, Checked { .. }): Planned) {
        let Change { step, direction, remarks, is_a_rename } = change;
        if is_a_rename
            && let Some((old, new)) = self.now.as_deref().and_then(grid_of).zip(grid_of(&step.snapshot))
        {
            self.renamed_to.extend(Changes::between(old, new).added.into_iter().map(|item| item.name));
        }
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
