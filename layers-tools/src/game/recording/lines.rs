//! Finds a probe's lines in a log of any size. Only a small part of the log is in memory at a time.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr_iter;
use memchr::memmem::Finder;

pub const MARKER: &str = "layers-seen";
/// How many bytes after a marker are read.
const MAX_LINE_BYTES: usize = 64 << 10;
const CHUNK_BYTES: usize = 256 << 10;
/// Room for a marker and its line. The number is round, because reading to an unaligned address can be four
/// times as slow.
const OVERLAP_BYTES: usize = MAX_LINE_BYTES + 1024;

/// The byte patterns that the search looks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Marker,
    /// A part of a probe's line that is not near any marker.
    Fragment,
    /// A marker in text that was added to the log in another encoding.
    OtherEncoding,
    /// The start of a probe's message to the user.
    Message,
}

const IN_ANY_LOG: [(Sign, &str); 3] =
    [(Sign::Marker, MARKER), (Sign::Fragment, r#""category":"0x"#), (Sign::Message, "layers probe: ")];
/// The marker in UTF-16.
const IN_UTF_8: [&str; 1] = ["l\0a\0y\0e\0r\0s\0-\0s\0e\0e\0n"];
/// What the marker's bytes give if they are decoded as UTF-16, from an even offset and from an odd one.
const IN_UTF_16: [&str; 2] =
    ["\u{616C}\u{6579}\u{7372}\u{732D}\u{6565}", "\u{7961}\u{7265}\u{2D73}\u{6573}\u{6E65}"];

pub struct Found<'l> {
    pub sign: Sign,
    /// The bytes after the sign. They may continue past the end of the line.
    pub rest: &'l [u8],
    pub line: usize,
    pub starts_line: bool,
    /// Whether the log is in UTF-16, as Windows PowerShell writes it.
    pub is_utf_16: bool,
}

/// Calls `take` for each sign. `take` returns how many bytes of `rest` it has used, and the search continues
/// after those bytes.
pub fn each_sign<E: From<io::Error>>(
    mut log: impl Read,
    mut take: impl FnMut(&Found<'_>) -> Result<usize, E>,
) -> Result<(), E> {
    let mut start = Vec::new();
    log.by_ref().take(2).read_to_end(&mut start)?;
    let is_utf_16 = encoding_rs::Encoding::for_bom(&start).is_some();
    // UTF-16 is recognised by its byte-order mark. All other bytes are passed on unchanged.
    let mut log = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(start.chain(log));
    let mut search = Search::new(is_utf_16);
    let mut buffer = Vec::new();
    let mut line = 1;
    let mut byte_before = b'\n';
    loop {
        let is_last = log.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut buffer)? < CHUNK_BYTES;
        // The line of a sign after this point may be incomplete, so that sign is handled with the next chunk.
        let limit = if is_last { buffer.len() } else { buffer.len() - OVERLAP_BYTES };
        let mut counted = 0;
        let mut done = 0;
        search.restart(&buffer);
        while let Some(hit) = search.next(&buffer, done).filter(|hit| hit.start < limit) {
            line += memchr_iter(b'\n', &buffer[counted..hit.start]).count();
            counted = hit.start;
            let rest = &buffer[hit.end..buffer.len().min(hit.end + MAX_LINE_BYTES)];
            let starts_line = hit.start.checked_sub(1).map_or(byte_before, |before| buffer[before]) == b'\n';
            done = hit.end + take(&Found { sign: hit.sign, rest, line, starts_line, is_utf_16 })?;
        }
        if is_last {
            return Ok(());
        }
        let kept_from = limit.max(done);
        line += memchr_iter(b'\n', &buffer[counted..kept_from]).count();
        byte_before = buffer[kept_from - 1];
        buffer.drain(..kept_from);
    }
}

struct Hit {
    sign: Sign,
    start: usize,
    end: usize,
}

/// Searches for all signs together. Each byte is read once for each sign.
struct Search(Vec<Needle>);

struct Needle {
    sign: Sign,
    finder: Finder<'static>,
    /// The next position of this sign in the buffer.
    next: Option<usize>,
}

impl Search {
    fn new(is_utf_16: bool) -> Self {
        let foreign: &[&str] = if is_utf_16 { &IN_UTF_16 } else { &IN_UTF_8 };
        let signs = IN_ANY_LOG.into_iter().chain(foreign.iter().map(|&text| (Sign::OtherEncoding, text)));
        Self(signs.map(|(sign, text)| Needle { sign, finder: Finder::new(text), next: None }).collect())
    }

    fn restart(&mut self, buffer: &[u8]) {
        for needle in &mut self.0 {
            needle.next = needle.finder.find(buffer);
        }
    }

    /// The first sign at or after `from`.
    fn next(&mut self, buffer: &[u8], from: usize) -> Option<Hit> {
        // A probe prints many lines in a row. Then the next marker follows the line end, with no room for
        // another sign.
        if buffer[from..].strip_prefix(b"\n").is_some_and(|rest| rest.starts_with(MARKER.as_bytes())) {
            return Some(Hit { sign: Sign::Marker, start: from + 1, end: from + 1 + MARKER.len() });
        }
        for needle in self.0.iter_mut().filter(|needle| needle.next.is_some_and(|next| next < from)) {
            needle.next = needle.finder.find(&buffer[from..]).map(|offset| from + offset);
        }
        self.0.iter().filter_map(Needle::hit).min_by_key(|hit| hit.start)
    }
}

impl Needle {
    fn hit(&self) -> Option<Hit> {
        self.next.map(|start| Hit { sign: self.sign, start, end: start + self.finder.needle().len() })
    }
}
