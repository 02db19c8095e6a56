//! The text of a layer file, and places in it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::encoding::{self, Decoded, Fault};

/// The text of a layer file, with the name that diagnostics call it by. Cheap to clone.
///
/// UTF-8 and UTF-16 are read, with any line ends. Contents that are too large or are not text
/// still make a `Source`: [`compile`](crate::compile) reports them like any other mistake.
#[derive(Clone, Debug)]
pub struct Source(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    name: String,
    decoded: Decoded,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A layer file that is already in memory, as text or bytes.
    pub fn new(name: impl Into<String>, contents: impl AsRef<[u8]>) -> Self {
        let decoded = encoding::decode(contents.as_ref());
        Self(Arc::new(Contents { name: name.into(), decoded, line_starts: OnceLock::new() }))
    }

    /// Reads the file at `path`, but never more of it than the size limit allows.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened or read, or is a folder.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::read_as(path.as_ref(), &path.as_ref().to_string_lossy())
    }

    #[doc(hidden)]
    pub fn read_as(path: &Path, name: &str) -> io::Result<Self> {
        Self::from_reader(name, open(path)?)
    }

    #[doc(hidden)]
    pub fn from_reader(name: &str, reader: impl Read) -> io::Result<Self> {
        Ok(Self::new(name, encoding::read_bounded(reader)?))
    }

    #[doc(hidden)]
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.decoded.text
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.0.decoded.fault
    }

    /// The line that holds the byte at `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> Line<'_> {
        let text = self.text();
        let starts = self.0.line_starts.get_or_init(|| {
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).map_or(text.len(), |next| next - 1);
        Line { number, start, text: &text[start..end] }
    }
}

/// Opens a file, with one message on every platform for a folder.
pub fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file"));
    }
    File::open(path)
}

pub(crate) struct Line<'s> {
    /// From 1.
    pub number: usize,
    pub start: usize,
    pub text: &'s str,
}

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

/// A value and where the file says it.
#[derive(Clone, Copy, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}
