//! Turns a file's bytes into text, in whichever encoding an editor or a shell saved them.

use std::io::{self, Read};
use std::ops::Range;

use crate::base::limits;

/// Text with `\n` line ends and no byte-order mark.
#[derive(Debug)]
pub struct Decoded {
    /// After an error, this is only the text before the error.
    pub text: String,
    pub error: Option<DecodeError>,
    encoding: Encoding,
    /// The line end of the first line. The other lines most likely use the same.
    pub line_end: &'static str,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    fn width(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16Little | Self::Utf16Big => 2 * c.len_utf16(),
        }
    }
}

impl Decoded {
    /// `text` in the encoding and the line ends of this file.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(&text.replace('\n', self.line_end))
    }

    /// How many bytes of byte-order marks `saved` starts with.
    pub fn mark_length(&self, saved: &[u8]) -> usize {
        let mark = self.encoding.encode("\u{FEFF}");
        saved.chunks(mark.len()).take_while(|chunk| *chunk == mark).count() * mark.len()
    }

    /// The number of bytes that `part` of the text has in `saved`. `saved` starts at the start of that part.
    pub fn saved_length(&self, saved: &[u8], part: Range<usize>) -> usize {
        let crlf = self.encoding.encode("\r\n");
        self.text[part].chars().fold(0, |at, c| {
            at + if c == '\n' && saved[at..].starts_with(&crlf) { crlf.len() } else { self.encoding.width(c) }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    TooLarge,
    Binary,
    CodePage,
    BrokenUtf16,
    Utf32,
}

impl DecodeError {
    pub fn cause(self) -> &'static str {
        match self {
            Self::TooLarge => "this file is larger than the limit of 1 MiB",
            Self::Binary => "this file is not text: it contains binary data",
            Self::CodePage => {
                "this file is not UTF-8 text: it seems to be saved in a legacy code page, such as \
                 Windows-1252 or EUC-KR"
            }
            Self::BrokenUtf16 => "this file is UTF-16 text that is cut off or damaged",
            Self::Utf32 => "this file is saved as UTF-32, not UTF-8",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::TooLarge | Self::Binary => "Check that this is the right file.",
            _ => "Open the file in your editor, and save it again with the encoding UTF-8.",
        }
    }
}

/// Reads at most one byte past the size limit, so that an endless input is refused too.
pub fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let encoding = match bytes {
        // Without a byte-order mark, UTF-16 is recognised by two ASCII characters that are each next to a
        // zero byte.
        [0xFF, 0xFE, ..] | [9..=126, 0, 9..=126, 0, ..] => Encoding::Utf16Little,
        [0xFE, 0xFF, ..] | [0, 9..=126, 0, 9..=126, ..] => Encoding::Utf16Big,
        _ => Encoding::Utf8,
    };
    let (mut text, mut error) = match (bytes, encoding) {
        _ if bytes.len() > limits::FILE_BYTES => (String::new(), Some(DecodeError::TooLarge)),
        ([0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..], _) => (String::new(), Some(DecodeError::Utf32)),
        (_, Encoding::Utf16Little) => utf16(bytes, u16::from_le_bytes),
        (_, Encoding::Utf16Big) => utf16(bytes, u16::from_be_bytes),
        (_, Encoding::Utf8) => utf8(bytes),
    };
    if let Some(nul) = text.find('\0') {
        text.truncate(nul);
        error = Some(DecodeError::Binary);
    }
    let text = text.trim_start_matches('\u{FEFF}');
    let line_end = match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    };
    let ending = if line_end == "\r" { "\r" } else { "\r\n" };
    let text = if text.contains('\r') { text.replace(ending, "\n") } else { text.to_owned() };
    Decoded { text, error, encoding, line_end }
}

fn utf8(bytes: &[u8]) -> (String, Option<DecodeError>) {
    let valid = match std::str::from_utf8(bytes) {
        Ok(text) => return (text.to_owned(), None),
        Err(error) => String::from_utf8_lossy(&bytes[..error.valid_up_to()]),
    };
    (valid.into_owned(), Some(if bytes.contains(&0) { DecodeError::Binary } else { DecodeError::CodePage }))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<DecodeError>) {
    let mut text = String::new();
    for c in char::decode_utf16(bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]))) {
        match c {
            Ok(c) => text.push(c),
            Err(_) => return (text, Some(DecodeError::BrokenUtf16)),
        }
    }
    (text, (bytes.len() % 2 == 1).then_some(DecodeError::BrokenUtf16))
}
