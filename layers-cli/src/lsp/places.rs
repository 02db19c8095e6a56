//! Converts between byte offsets in the text and the protocol's lines and UTF-16 columns.

use gen_lsp_types::{Position, Range, TextEdit};
use layers_compiler::internal::{Document, Span};

pub struct Places {
    document: Document,
    line_starts: Vec<usize>,
    /// The number of byte-order marks. The editor counts them in the first line, but the document leaves them
    /// out.
    marks: u32,
}

impl Places {
    /// `sent` is the text as the editor has it.
    pub fn new(document: Document, sent: &str) -> Self {
        let line_starts =
            [0].into_iter().chain(document.text().match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { document, line_starts, marks: sent.chars().take_while(|&c| c == '\u{FEFF}').count() as u32 }
    }

    fn marks_in(&self, line: u32) -> u32 {
        if line == 0 { self.marks } else { 0 }
    }

    /// A position after the end of a line means the end of that line. The same holds for the end of the text.
    pub fn offset(&self, position: Position) -> usize {
        let (text, mut column) =
            (self.document.text(), position.character.saturating_sub(self.marks_in(position.line)) as usize);
        let Some(&start) = self.line_starts.get(position.line as usize) else { return text.len() };
        for (at, c) in text[start..].char_indices() {
            match column.checked_sub(c.len_utf16()) {
                Some(rest) if c != '\n' => column = rest,
                _ => return start + at,
            }
        }
        text.len()
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let start = self.line_starts[line];
        let before = self.document.text()[start..].char_indices().take_while(|(at, _)| start + at < offset);
        let (line, column) = (line as u32, before.map(|(_, c)| c.len_utf16() as u32).sum::<u32>());
        Position { line, character: self.marks_in(line) + column }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// Edits that turn the text into `new`. There is one edit for each changed line, unless lines were added
    /// or removed.
    pub fn edits_to(&self, new: &str) -> Vec<TextEdit> {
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

    /// The edit leaves out the text that `old` and `new` share at the start and at the end.
    fn edit(&self, start: usize, old: &str, new: &str) -> TextEdit {
        fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
            old.zip(new).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        }
        let head = shared(old.chars(), new.chars());
        let tail = shared(old[head..].chars().rev(), new[head..].chars().rev());
        let span = Span { start: start + head, end: start + old.len() - tail };
        TextEdit {
            range: self.range(span),
            new_text: new[head..new.len() - tail].replace('\n', self.document.line_end()),
        }
    }
}
