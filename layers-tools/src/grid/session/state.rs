//! All that the editor's page shows. `page/web/types.d.ts` has the same types.

use std::time::Duration;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Document, Draft, Problem, Problems};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::history::{Contents, LastChange, Session, grid_of};
use crate::diff::{Changes, moved_number, sections, summary};
use crate::edit::quick_fixes;
use crate::grid::page::{Line, Matrix, lines};

const PROBLEMS_SHOWN: usize = 20;
/// Each fix is proved on the whole text. In a long file, later problems get theirs as earlier ones go.
const BYTES_PROVED: usize = 200_000;
const LINES_SHOWN: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct State<'a> {
    tag: String,
    revision: u64,
    is_missing: bool,
    unreadable: Option<&'a str>,
    is_read_only: bool,
    is_packing: bool,
    matrix: Option<Matrix<'a>>,
    problems: Vec<ShownProblem<'a>>,
    problem_count: usize,
    undo: Option<&'a str>,
    redo: Option<&'a str>,
    last: Option<ShownChange<'a>>,
    since_opened: Option<Differences>,
}

#[derive(Serialize)]
struct ShownProblem<'a> {
    /// Among the file's problems. A fix is asked for by it.
    position: usize,
    severity: &'static str,
    message: &'a str,
    help: &'a str,
    lines: Vec<Line>,
    /// Their titles.
    fixes: Vec<String>,
}

#[derive(Serialize)]
struct ShownChange<'a> {
    title: &'a str,
    remarks: &'a [String],
    lines: Vec<ChangedLine>,
    /// How many changed lines are left out.
    more: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChangedLine {
    is_new: bool,
    number: usize,
    text: String,
}

#[derive(Serialize)]
struct Differences {
    summary: String,
    /// Each title, with its lines.
    sections: Vec<(&'static str, Vec<String>)>,
    numbers: Vec<String>,
}

impl Session {
    /// Differs whenever [`state`](Self::state) does.
    pub fn tag(&self) -> String {
        let unfinished = [&self.now, &self.opened].into_iter().flatten().filter(|it| it.finished().is_none());
        format!("{}.{}", self.revision, unfinished.count())
    }

    pub fn state(&self) -> State<'_> {
        // Taken first: a packing that ends meanwhile then makes the page ask again.
        let tag = self.tag();
        let (now, opened) = (self.now.as_deref(), self.opened.as_deref());
        let is_packing = now.is_some_and(|now| now.finished().is_none());
        let can_compare = !is_packing && opened.is_some_and(|opened| opened.finished().is_some());
        let (view, opened) = (now.and_then(grid_of), opened.and_then(grid_of));
        let problems = now.map(|now| now.problems());
        State {
            tag,
            revision: self.revision,
            is_missing: self.contents == Contents::Missing,
            unreadable: if let Contents::Unreadable(cause) = &self.contents { Some(cause) } else { None },
            is_read_only: matches!(self.contents, Contents::Bytes { is_read_only: true, .. }),
            is_packing,
            matrix: view.map(|view| Matrix::of(view, opened)),
            problems: problems.map(shown_problems).unwrap_or_default(),
            problem_count: problems.map_or(0, |all| all.errors + all.warnings + all.notes.len()),
            undo: self.undo.last().map(|step| step.title.as_str()),
            redo: self.redo.last().map(|step| step.title.as_str()),
            last: self.last.as_ref().zip(self.document()).map(|(last, now)| shown_change(last, now)),
            since_opened: opened.zip(view).filter(|_| can_compare).map(|(old, new)| differences(old, new)),
        }
    }
}

/// Errors first, so that warnings cannot hide one.
fn shown_problems<'a>(all: &'a Problems) -> Vec<ShownProblem<'a>> {
    let mut problems: Vec<_> = all.with_notes().enumerate().collect();
    problems.sort_by_key(|(_, problem)| problem.severity);
    let show = |(rank, (position, problem)): (usize, (usize, &'a Problem))| ShownProblem {
        position,
        severity: problem.severity_word(),
        message: &problem.message,
        help: &problem.help,
        lines: lines(&problem.document, &problem.labels),
        fixes: match rank * problem.document.text().len() < BYTES_PROVED {
            true => quick_fixes(problem, all).into_iter().map(|fix| fix.title).collect(),
            false => Vec::new(),
        },
    };
    problems.into_iter().take(PROBLEMS_SHOWN).enumerate().map(show).collect()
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
    ShownChange { title: &last.title, remarks: &last.remarks, lines: lines.collect(), more: changed.count() }
}

fn differences(old: Draft<'_>, new: Draft<'_>) -> Differences {
    let changes = Changes::between(old, new);
    Differences {
        summary: summary(&changes),
        sections: sections(&changes, quoted).into_iter().map(|it| (it.title, it.lines)).collect(),
        numbers: changes.numbers.iter().map(|change| moved_number(change, quoted)).collect(),
    }
}
