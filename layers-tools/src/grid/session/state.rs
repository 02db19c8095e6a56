//! Everything that the editor's page shows. `page/web/protocol.d.ts` has the same types for the scripts.

use std::time::Duration;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Document, Draft, ENGINES, Problem, Problems, Severity};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::action::{Action, Choice};
use super::history::{Contents, LastChange, Session, grid_of};
use super::setup::Setup;
use super::{ways_out, words};
use crate::diff::{Changes, moved_number, sections};
use crate::edit::{When, Written};
use crate::grid::page::{Line, Matrix, lines};

const PROBLEMS_SHOWN: usize = 20;
/// Limits the work for each click. Each fix is tested by compiling the whole file. So in a long file, only
/// the first problems get buttons, and later problems get buttons when those are fixed.
const BYTES_PROVED: usize = 200_000;
const LINES_SHOWN: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct State<'a> {
    tag: String,
    revision: u64,
    is_missing: bool,
    /// Whether the page can restore a file that was deleted.
    can_restore: bool,
    unreadable: Option<&'a str>,
    is_read_only: bool,
    is_packing: bool,
    is_out_of_bits: bool,
    matrix: Option<Matrix<'a>>,
    setup: Option<Setup<'a>>,
    engines: Vec<EngineChoice>,
    problems: Vec<ShownProblem>,
    problem_count: usize,
    undo: Option<&'a str>,
    redo: Option<&'a str>,
    last: Option<ShownChange<'a>>,
    since_opened: Option<Differences>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EngineChoice {
    name: &'static str,
    title: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Problem"))]
#[serde(rename_all = "camelCase")]
struct ShownProblem {
    #[cfg_attr(test, ts(type = "Severity"))]
    severity: Severity,
    message: String,
    help: &'static str,
    /// The compiler's own help, for a person who edits the text of the file.
    typed_help: String,
    lines: Vec<Line>,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LastChange"))]
struct ShownChange<'a> {
    title: &'a str,
    remarks: Vec<String>,
    lines: Vec<ChangedLine>,
    /// How many changed lines are left out.
    more: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ChangedLine {
    is_new: bool,
    number: usize,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Differences {
    summary: &'static str,
    /// Each title, with its lines.
    sections: Vec<(&'static str, Vec<String>)>,
    numbers: Vec<String>,
}

impl Session {
    /// A tag that changes whenever [`state`](Self::state) changes. The page uses the tag to ask only for
    /// news.
    pub fn tag(&self) -> String {
        let unfinished = [&self.now, &self.opened].into_iter().flatten().filter(|it| it.finished().is_none());
        format!("{}.{}", self.revision, unfinished.count())
    }

    pub fn state(&self) -> State<'_> {
        // Take the tag first. If a packing finishes while the state is built, the tag is then out of date and
        // the page asks again.
        let tag = self.tag();
        let (now, opened) = (self.now.as_deref(), self.opened.as_deref());
        let is_packing = now.is_some_and(|now| now.finished().is_none());
        let can_compare = !is_packing && opened.is_some_and(|opened| opened.finished().is_some());
        let (view, opened) = (now.and_then(grid_of), opened.and_then(grid_of));
        let problems = now.map(|now| now.problems());
        let written = view.map(|view| Written::of(view.document()));
        let sound = view.zip(written.as_ref());
        State {
            tag,
            revision: self.revision,
            is_missing: self.contents == Contents::Missing,
            can_restore: self.lost.is_some(),
            unreadable: if let Contents::Unreadable(cause) = &self.contents { Some(cause) } else { None },
            is_read_only: matches!(self.contents, Contents::Bytes { is_read_only: true, .. }),
            is_packing,
            is_out_of_bits: problems.is_some_and(|problems| problems.has(Code::TooManyCategories)),
            matrix: view.map(|view| Matrix::of(view, opened)),
            setup: sound.map(|(view, written)| Setup::of(view, written)),
            engines: ENGINES
                .iter()
                .map(|engine| EngineChoice { name: engine.name, title: engine.title })
                .collect(),
            problems: problems.map(|all| self.shown_problems(all, sound)).unwrap_or_default(),
            problem_count: problems.map_or(0, |all| all.errors + all.warnings + all.notes.len()),
            undo: self.undo.last().map(|step| step.title.as_str()),
            redo: self.redo.last().map(|step| step.title.as_str()),
            last: self.last.as_ref().zip(self.document()).map(|(last, now)| shown_change(last, now)),
            since_opened: match (opened, view) {
                (Some(old), Some(new)) if can_compare => {
                    Some(differences(old, new, self.is_new, &self.renamed_to))
                }
                _ => None,
            },
        }
    }

    /// Errors come first, so that many warnings cannot push an error out of the list.
    fn shown_problems(&self, all: &Problems, sound: Option<(Draft<'_>, &Written)>) -> Vec<ShownProblem> {
        let mut problems: Vec<&Problem> = all.with_notes().collect();
        problems.sort_by_key(|problem| problem.severity);
        let show = |(rank, problem): (usize, &Problem)| {
            let is_cheap = rank * problem.document.text().len() < BYTES_PROVED;
            let path = sound.map(|(_, written)| written.path_at(problem.labels[0].0)).unwrap_or_default();
            let mut choices =
                if is_cheap { ways_out::quick(problem, all, sound.is_some()) } else { Vec::new() };
            if is_cheap && let Some((view, _)) = sound {
                choices.extend(ways_out::edits(
                    problem,
                    view,
                    self.now.as_ref().and_then(|now| now.finished()),
                    &path,
                ));
            }
            choices.extend(self.way_back(problem));
            let table = path.first().map(String::as_str);
            let (message, typed_message) = match words::message(problem, &path) {
                Some(message) => (message, format!("{}\n", problem.message)),
                None => (problem.message.clone(), String::new()),
            };
            ShownProblem {
                severity: problem.severity,
                message,
                help: words::help(problem.code, table),
                typed_help: typed_message + &problem.help,
                lines: lines(&problem.document, &problem.labels),
                choices,
            }
        };
        problems.into_iter().take(PROBLEMS_SHOWN).enumerate().map(show).collect()
    }

    /// Offers to go back only to a version that does not have this error. Otherwise the button would undo an
    /// unrelated change.
    fn way_back(&self, problem: &Problem) -> Option<Choice> {
        let (earlier, choice) = match self.undo.last() {
            Some(step) => {
                (&step.snapshot, Choice { title: format!("Undo: {}", step.title), action: Action::Undo })
            }
            None => (
                self.last_sound.as_ref()?,
                Choice {
                    title: "Go back to the last version that worked".to_owned(),
                    action: Action::Revert,
                },
            ),
        };
        let had_it = earlier.problems().has(problem.code)
            || earlier.problems().errors > self.now.as_ref()?.problems().errors;
        if problem.code.is_warning() || had_it { None } else { Some(choice) }
    }
}

fn shown_change<'a>(last: &'a LastChange, now: &Document) -> ShownChange<'a> {
    let diff =
        TextDiff::configure().timeout(Duration::from_millis(100)).diff_lines(last.before.text(), now.text());
    let mut changed = diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal);
    let lines = changed.by_ref().take(LINES_SHOWN).map(|line| ChangedLine {
        is_new: line.tag() == ChangeTag::Insert,
        number: line.new_index().or(line.old_index()).unwrap_or_default() + 1,
        text: line.value().trim_end().to_owned(),
    });
    let remarks = last.remarks.iter().map(|remark| remark.sentence(When::Saved)).collect();
    ShownChange { title: &last.title, remarks, lines: lines.collect(), more: changed.count() }
}

/// If the file `is_new`, no saved level can contain its numbers, so the summary does not warn of changed
/// numbers.
fn differences(old: Draft<'_>, new: Draft<'_>, is_new: bool, renamed_to: &[String]) -> Differences {
    let changes = Changes::with_renames(old, new, |rename| renamed_to.contains(&rename.new));
    let numbers: Vec<String> = changes.stored_numbers().map(|change| moved_number(change, quoted)).collect();
    Differences {
        summary: match (changes.behaviour_changed, numbers.is_empty() || is_new) {
            (_, false) => {
                "Numbers have moved. This matters if saved levels or network peers have the old numbers."
            }
            (true, true) => "",
            (false, true) => "No change in behaviour.",
        },
        sections: sections(&changes, quoted).into_iter().map(|it| (it.title, it.lines)).collect(),
        numbers,
    }
}
