//! The source lines that a diagnostic shows.
//!
//! Renderers get these lines and never the whole file. The reason is that miette's renderer panics on a label
//! far into a line, prints lines of any length, counts columns in bytes, and passes escape sequences to the
//! terminal.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use unicode_width::UnicodeWidthStr;

use crate::base::document::{Document, Span, boundary};
use crate::base::prose::visible;

/// How many characters of a long line are kept: before the label, and in total.
const LEAD: usize = 40;
const WIDTH: usize = 120;

/// Labelled lines, cut to a readable length and safe to print.
#[derive(Clone)]
pub struct Excerpt {
    pub file: String,
    /// Every line of `lines`, each ended by `\n`.
    text: String,
    lines: Vec<ShownLine>,
    /// In file order.
    pub labels: Vec<Label>,
}

#[derive(Clone)]
struct ShownLine {
    number: usize,
    range: Range<usize>,
}

#[derive(Clone)]
pub struct Label {
    pub note: String,
    pub primary: bool,
    /// The line in the file, counted from 1.
    pub line: usize,
    /// The column in the file, in characters, counted from 1.
    pub column: usize,
    /// The bytes of the label in the excerpt's text.
    pub range: Range<usize>,
}

impl Excerpt {
    /// The first of `places` is the primary label.
    pub fn new(document: &Document, places: Vec<(Span, String)>) -> Self {
        let mut places: Vec<_> = places.into_iter().enumerate().collect();
        places.sort_by_key(|(_, (span, _))| *span);
        let mut excerpt = Self {
            file: visible(document.name()),
            text: String::new(),
            lines: Vec::new(),
            labels: Vec::new(),
        };
        let mut last_window = None;
        for (position, (span, note)) in places {
            let line = document.line_at(span.start);
            let start = boundary(line.text, span.start - line.start);
            let window = window(line.text, start);
            let end = boundary(line.text, span.end.saturating_sub(line.start)).clamp(start, window.end);
            let lead = if window.start > 0 { "…" } else { "" };
            if last_window != Some((line.number, window.start)) {
                let tail = if window.end < line.text.len() { "…" } else { "" };
                excerpt.push_line(line.number, &format!("{lead}{}{tail}", shown(&line.text[window.clone()])));
                last_window = Some((line.number, window.start));
            }
            let base = excerpt.lines.last().map_or(0, |line| line.range.start) + lead.len();
            let offset = |at: usize| base + shown(&line.text[window.start..at]).len();
            excerpt.labels.push(Label {
                note,
                primary: position == 0,
                line: line.number,
                column: line.text[..start].chars().count() + 1,
                range: offset(start)..offset(end),
            });
        }
        excerpt
    }

    fn push_line(&mut self, number: usize, text: &str) {
        let start = self.text.len();
        self.text += text;
        self.lines.push(ShownLine { number, range: start..self.text.len() });
        self.text.push('\n');
    }

    fn line_index(&self, offset: usize) -> Option<usize> {
        self.lines.iter().position(|line| offset <= line.range.end)
    }

    /// A label's line in three parts: the text before the label, the labelled text, and the text after the
    /// label.
    pub fn parts(&self, label: &Label) -> [&str; 3] {
        let Range { start, end } = label.range;
        let line = self.line_index(start).map_or(start..end, |index| self.lines[index].range.clone());
        [&self.text[line.start..start], &self.text[start..end], &self.text[end..line.end]]
    }

    pub fn labeled_spans(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().map(|label| {
            let (note, range) = (Some(label.note.clone()), label.range.clone());
            if label.primary {
                LabeledSpan::new_primary_with_span(note, range)
            } else {
                LabeledSpan::new_with_span(note, range)
            }
        })
    }

    /// Each label as its numbered line, with carets and the note under it.
    pub fn plain(&self) -> String {
        let gutter = self.lines.last().map_or(1, |line| line.number.to_string().len()) + 1;
        let mut drawn = String::new();
        for label in &self.labels {
            let [before, labelled, after] = self.parts(label);
            let (indent, carets) = (" ".repeat(before.width()), "^".repeat(labelled.width().max(1)));
            drawn += &format!("{:>gutter$} | {before}{labelled}{after}\n", label.line);
            drawn += &format!("{:gutter$} | {indent}{carets} {}\n", "", label.note);
        }
        drawn
    }
}

fn shown(text: &str) -> String {
    visible(&text.replace('\t', "    "))
}

/// The part of a line to show for a label that starts at `start`.
fn window(line: &str, start: usize) -> Range<usize> {
    if line.chars().nth(WIDTH).is_none() {
        return 0..line.len();
    }
    let from = line[..start].char_indices().nth_back(LEAD).map_or(0, |(at, _)| at);
    let to = line[from..].char_indices().nth(WIDTH).map_or(line.len(), |(at, _)| from + at);
    from..to
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let index = |offset| self.line_index(offset).ok_or(MietteError::OutOfBounds);
        let lines = &self.lines[index(span.offset())?..=index(span.offset() + span.len())?];
        // miette gives consecutive numbers to the lines of one snippet. An error here makes miette draw two
        // snippets.
        if lines.windows(2).any(|pair| pair[0].number + 1 != pair[1].number) {
            return Err(MietteError::OutOfBounds);
        }
        let range = lines[0].range.start..lines[lines.len() - 1].range.end + 1;
        let label = self.labels.iter().find(|label| label.range.start == span.offset());
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text[range.clone()].as_bytes(),
            range.into(),
            lines[0].number - 1,
            label.map_or(0, |label| label.column - 1),
            lines.len(),
        )))
    }
}
