//! The text of a layer file, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

use super::encoding::{self, DecodeError, Decoded};
use super::limits;

/// A layer file as saved bytes and as text, with the name that problems show for it. Cheap to clone.
#[derive(Clone)]
pub struct Document(Arc<Contents>);

struct Contents {
    name: String,
    saved: Vec<u8>,
    decoded: Decoded,
    line_starts: OnceLock<Vec<usize>>,
}

impl Document {
    pub fn new(name: &str, saved: &[u8]) -> Self {
        Self(Arc::new(Contents {
            name: name.to_owned(),
            saved: saved[..saved.len().min(limits::FILE_BYTES)].to_vec(),
            decoded: encoding::decode(saved),
            line_starts: OnceLock::new(),
        }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text has `\n` line ends and no byte-order mark. Every [`Span`] is a range of this text.
    pub fn text(&self) -> &str {
        &self.0.decoded.text
    }

    /// The start of the file as it was saved, even if the file is too large or is not text.
    pub(crate) fn saved_start(&self) -> &[u8] {
        &self.0.saved
    }

    /// The line end that the saved file uses.
    pub fn line_end(&self) -> &'static str {
        self.0.decoded.line_end
    }

    /// The reason why the text is not the whole file, if there is one.
    pub fn error(&self) -> Option<DecodeError> {
        self.0.decoded.error
    }

    /// The saved bytes with `edits` made, in the file's own encoding and line ends.
    /// The edits must not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Vec<u8> {
        let Contents { saved, decoded, .. } = &*self.0;
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        // The positions reached so far, in the text and in the saved bytes.
        let (mut done, mut at) = (0, decoded.mark_length(saved));
        let mut bytes = saved[..at].to_vec();
        for Edit { span, text } in edits {
            let start = at + decoded.saved_length(&saved[at..], done..span.start);
            bytes.extend(&saved[at..start]);
            bytes.extend(decoded.encode(text));
            (done, at) = (span.end, start + decoded.saved_length(&saved[start..], span.start..span.end));
        }
        bytes.extend(&saved[at..]);
        bytes
    }

    /// The line and the column of the byte at `offset`, both from 1. A column is a character.
    pub(crate) fn place_of(&self, offset: usize) -> (usize, usize) {
        let line = self.line_at(offset);
        (line.number, line.text[..boundary(line.text, offset - line.start)].chars().count() + 1)
    }

    /// The line that contains the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> Line<'_> {
        let text = self.text();
        let starts = self
            .0
            .line_starts
            .get_or_init(|| iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).map_or(text.len(), |next| next - 1);
        Line { number, start, text: &text[start..end] }
    }
}

/// The last character boundary at or before `offset`.
pub(crate) fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Document").field(&self.name()).finish()
    }
}

pub struct Line<'s> {
    /// Counted from 1.
    pub number: usize,
    pub start: usize,
    pub text: &'s str,
}

/// A range of bytes in a [`Document`]'s text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

/// A value and its place in the file.
#[derive(Clone, Copy, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

/// Replaces the text at `span` with `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}
