//! The answer that each cell shows. Thousands of cells share a few answers, so each answer is stored once.

use std::collections::HashMap;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Cause, Document, Draft, Excerpt, Filter, QueryItem, Response, Span};
use serde::Serialize;

use super::sentences;
use crate::explain::reason::Reason;
use crate::grid::facts::Item;
use crate::grid::game::{Cell, Flag, GameGrid, Row};

/// The most lines to show of one rule that covers several lines.
const LINES_SHOWN: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PairAnswer"))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// `None` if the cell covers several teams, and their verdicts differ.
    #[cfg_attr(test, ts(type = "Verdict | null"))]
    pub verdict: Option<Response>,
    pub sentence: String,
    #[serde(skip)]
    pub span: Option<Span>,
    /// Set if the pair can meet in only one way. For example, a sensor can only overlap.
    #[cfg_attr(test, ts(type = "Verdict | null"))]
    pub meets_as: Option<Response>,
    /// If a click cannot change the cell, the reason.
    pub lock: Option<String>,
    /// Whether the verdict has changed since the editor was opened.
    pub has_changed: bool,
    /// Only the grid of a game has flags.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub flag: Option<Flag>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Answer"))]
pub struct Shown {
    #[serde(flatten)]
    pub answer: Answer,
    lines: Vec<Line>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SourceLine"))]
pub struct Line {
    number: usize,
    /// The text before the highlighted part, the highlighted part, and the text after it.
    parts: [String; 3],
    note: String,
}

#[derive(Default)]
pub struct Answers {
    positions: HashMap<Answer, usize>,
    pub all: Vec<Shown>,
}

impl Answers {
    pub fn position_of(&mut self, answer: Answer, document: &Document) -> usize {
        *self.positions.entry(answer).or_insert_with_key(|answer| {
            let places: Vec<_> = answer.span.map(|span| (span, String::new())).into_iter().collect();
            self.all.push(Shown { answer: answer.clone(), lines: lines(document, &places) });
            self.all.len() - 1
        })
    }
}

impl Answer {
    /// `was` is the verdict when the editor was opened.
    pub fn between(view: Draft<'_>, f: &Item<'_>, g: &Item<'_>, was: Option<Response>) -> Self {
        let (Reason { sentence, span }, verdict) =
            (sentences::between(view, f.id, g.id), view.response(f, g));
        let (mut meets_as, mut lock) = ((f.is_sensor || g.is_sensor).then_some(Response::Overlap), None);
        if f.is_state() && g.is_state() {
            lock = Some(
                "Both are states. A state can ignore only whole layers, so change the pair of one state \
                 with the layer of the other state."
                    .to_owned(),
            );
        } else if f.is_state() || g.is_state() {
            let (a, b) = (view.filter(f.layer), view.filter(g.layer));
            meets_as = Some(view.response(&a, &b));
            lock = (meets_as == Some(Response::Ignore)).then(|| {
                "A state cannot add collisions to its layer. First let the layer of the state meet this \
                 layer."
                    .to_owned()
            });
        } else if f.group.is_some()
            && let Cause::Group { name, .. } = view.cause(f.layer, g.layer)
        {
            let group = quoted(name);
            lock = Some(format!(
                "A group overrides every rule. Under Setup, remove one of the two layers from {group}."
            ));
        }
        let has_changed = was.is_some_and(|was| was != verdict);
        Self { verdict: Some(verdict), sentence, span, meets_as, lock, has_changed, flag: None }
    }

    /// The answer for a query and a shape. If the query finds the shape, the verdict is `Collide`. `was` says
    /// whether the query found the shape when the editor was opened.
    pub fn of_query(
        view: Draft<'_>,
        query: &QueryItem<'_, Option<Filter>>,
        shape: &Item<'_>,
        was: Option<bool>,
    ) -> Self {
        let (cause, finds) = (view.query_cause(query.id, shape.layer), view.finds(query.id, shape.id));
        let blocks = |mover| view.filter(mover).response_to(shape.layer) == Response::Collide;
        let lock = match cause {
            _ if shape.is_state() => {
                Some("A query finds a layer in any state. Change the cell of the query and the layer.")
            }
            _ if !query.mover.is_none_or(blocks) => {
                Some("The query of a character controller finds only the layers that block the moving layer.")
            }
            Cause::QueryTeam { .. } => {
                Some("This query does not look at that team. Click the name of the query to change this.")
            }
            _ => None,
        };
        let (Reason { sentence, span }, verdict) =
            (sentences::of_cause(cause), Some(Response::of(finds, false)));
        let (meets_as, has_changed) = (Some(Response::Collide), was == Some(!finds));
        Self { verdict, sentence, span, meets_as, lock: lock.map(String::from), has_changed, flag: None }
    }

    pub(in crate::grid) fn of_game(grid: &GameGrid<'_>, row: &Row, column: &Row) -> Self {
        let Cell { verdict, flag } = grid.cell(row, column);
        let (verdict, sentence) = (Some(verdict.response()), grid.sentence(row, column));
        Self { verdict, sentence, span: None, meets_as: None, lock: None, has_changed: false, flag }
    }
}

/// Quotes the lines of the file for each place. The note of a place is attached to its first line.
pub fn lines(document: &Document, places: &[(Span, String)]) -> Vec<Line> {
    let mut pieces = Vec::new();
    for (span, note) in places {
        let (mut start, written) =
            (span.start, document.text().get(span.start..span.end).unwrap_or_default());
        for line in written.split('\n').take(LINES_SHOWN) {
            let (note, end) =
                (if start == span.start { note.clone() } else { String::new() }, start + line.len());
            pieces.push(((end - line.trim_start().len()..end).into(), note));
            start = end + 1;
        }
    }
    let excerpt = Excerpt::new(document, pieces);
    let labels = excerpt.labels.iter();
    labels
        .map(|it| Line { number: it.line, parts: excerpt.parts(it).map(String::from), note: it.note.clone() })
        .collect()
}
