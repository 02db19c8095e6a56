//! Between bytes of the text and the protocol's lines and UTF-16 columns.

use layers_compiler::internal::{Document, Span};
use serde_json::{Value, json};

pub struct Places {
    pub document: Document,
    line_starts: Vec<usize>,
}

impl Places {
    pub fn new(document: Document) -> Self {
        let line_starts =
            [0].into_iter().chain(document.text().match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { document, line_starts }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let (text, line, mut column) =
            (self.document.text(), position["line"].as_u64()?, position["character"].as_u64()?);
        let Some(&start) = self.line_starts.get(usize::try_from(line).ok()?) else { return Some(text.len()) };
        for (at, c) in text[start..].char_indices() {
            match column.checked_sub(c.len_utf16() as u64).filter(|_| c != '\n') {
                Some(rest) => column = rest,
                None => return Some(start + at),
            }
        }
        Some(text.len())
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let start = self.line_starts[line];
        let before = self.document.text()[start..].char_indices().take_while(|(at, _)| start + at < offset);
        json!({ "line": line, "character": before.map(|(_, c)| c.len_utf16()).sum::<usize>() })
    }

    pub fn range(&self, span: Span) -> Value {
        json!({ "start": self.position(span.start), "end": self.position(span.end) })
    }

    /// Edits that turn the text into `new`: one for each changed line, unless lines came or went.
    pub fn edits_to(&self, new: &str) -> Vec<Value> {
        let old = self.document.text();
        if old.matches('\n').count() != new.matches('\n').count() {
            return vec![self.edit(0, old, new)];
        }
        let lines = self.line_starts.iter().zip(old.split('\n').zip(new.split('\n')));
        lines
            .filter(|(_, (old, new))| old != new)
            .map(|(&start, (old, new))| self.edit(start, old, new))
            .collect()
    }

    /// Without what the two have in common at either end.
    fn edit(&self, start: usize, old: &str, new: &str) -> Value {
        fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
            old.zip(new).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        }
        let head = shared(old.chars(), new.chars());
        let tail = shared(old[head..].chars().rev(), new[head..].chars().rev());
        let span = Span { start: start + head, end: start + old.len() - tail };
        json!({ "range": self.range(span), "newText": new[head..new.len() - tail] })
    }
}
