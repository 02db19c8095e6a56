//! All that the editor's page shows, as JSON.

use std::time::Duration;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Draft, Problem};
use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};

use super::session::{Contents, Session};
use crate::diff::{Changes, moved_number, sections, summary};
use crate::edit::mends;
use crate::page::{Matrix, lines};

const PROBLEMS_SHOWN: usize = 20;
const LINES_SHOWN: usize = 200;

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct State<'a> {
    tag: String,
    revision: u64,
    is_missing: bool,
    unreadable: Option<&'a str>,
    is_read_only: bool,
    is_packing: bool,
    matrix: Option<Matrix<'a>>,
    problems: Vec<Value>,
    problem_count: usize,
    undo: Option<&'a str>,
    redo: Option<&'a str>,
    last: Option<Value>,
    since_opened: Option<Value>,
}

impl Session {
    /// Differs whenever [`state`](Self::state) does.
    pub fn tag(&self) -> String {
        let unfinished = [&self.now, &self.opened].into_iter().flatten().filter(|it| !it.is_finished());
        format!("{}.{}", self.revision, unfinished.count())
    }

    pub fn state(&self) -> String {
        // Taken first: a packing that ends meanwhile then makes the page ask again.
        let tag = self.tag();
        let now = self.now.as_ref().map(|now| now.so_far());
        let view = now.and_then(|(_, view, _)| view);
        let opened = self.opened.as_ref().map(|opened| opened.so_far());
        let is_packing = now.is_some_and(|(.., is_finished)| !is_finished);
        let can_compare = !is_packing && opened.is_some_and(|(.., is_finished)| is_finished);
        let opened = opened.and_then(|(_, view, _)| view);
        let problems = now.iter().flat_map(|(problems, ..)| problems.with_notes());
        let state = State {
            tag,
            revision: self.revision,
            is_missing: self.contents == Contents::Missing,
            unreadable: if let Contents::Unreadable(cause) = &self.contents { Some(cause) } else { None },
            is_read_only: matches!(self.contents, Contents::Bytes { is_read_only: true, .. }),
            is_packing,
            matrix: view.map(|view| Matrix::of(view, opened)),
            problems: shown(problems.collect()),
            problem_count: now.map_or(0, |(all, ..)| all.errors + all.warnings + all.notes.len()),
            undo: self.undo.last().map(|step| step.title.as_str()),
            redo: self.redo.last().map(|step| step.title.as_str()),
            last: self.last.as_ref().zip(self.document()).map(|(last, now)| {
                let (lines, more) = changed_lines(last.before.text(), now.text());
                json!({ "title": last.title, "remarks": last.remarks, "lines": lines, "more": more })
            }),
            since_opened: opened.zip(view).filter(|_| can_compare).map(|(old, new)| differences(old, new)),
        };
        serde_json::to_string(&state).expect("every key is a string")
    }
}

/// Errors first, so that warnings cannot hide one. Each keeps its position, by which a fix is asked for.
fn shown(problems: Vec<&Problem>) -> Vec<Value> {
    let mut problems: Vec<_> = problems.into_iter().enumerate().collect();
    problems.sort_by_key(|(_, problem)| problem.severity);
    let show = |(position, problem): (usize, &Problem)| {
        json!({
            "position": position,
            "severity": problem.severity_word(),
            "message": problem.message,
            "help": problem.help,
            "lines": lines(&problem.document, &problem.labels),
            "fixes": Vec::from_iter(mends(problem).into_iter().map(|(title, _)| title)),
        })
    };
    problems.into_iter().take(PROBLEMS_SHOWN).map(show).collect()
}

/// The first of them, and how many more there are.
fn changed_lines(old: &str, new: &str) -> (Vec<Value>, usize) {
    let diff = TextDiff::configure().timeout(Duration::from_millis(100)).diff_lines(old, new);
    let mut changed = diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal);
    let shown = changed.by_ref().take(LINES_SHOWN).map(|line| {
        let number = line.new_index().or(line.old_index()).unwrap_or_default() + 1;
        json!({ "isNew": line.tag() == ChangeTag::Insert, "number": number, "text": line.value().trim_end() })
    });
    (shown.collect(), changed.count())
}

fn differences(old: Draft<'_>, new: Draft<'_>) -> Value {
    let changes = Changes::between(old, new);
    let all: Vec<_> = sections(&changes, quoted).into_iter().map(|it| (it.title, it.lines)).collect();
    let numbers: Vec<String> = changes.numbers.iter().map(|change| moved_number(change, quoted)).collect();
    json!({ "summary": summary(&changes), "sections": all, "numbers": numbers })
}
