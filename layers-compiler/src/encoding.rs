//! Turns a file's bytes into text, however an editor or a shell saved them.

use std::io::{self, Read};

use crate::limits;

/// Text with `\n` line ends and no byte-order mark.
#[derive(Debug)]
pub struct Decoded {
    /// After a fault, only what came before it.
    pub text: String,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    TooLarge,
    Binary,
    CodePage,
    BrokenUtf16,
    Utf32,
}

impl Fault {
    pub fn cause(self) -> &'static str {
        match self {
            Self::TooLarge => "this file is larger than the limit of 1 MiB",
            Self::Binary => "this file is not text: it holds binary data",
            Self::CodePage => {
                "this file is not UTF-8 text: it seems to be saved in a legacy code page, such as Windows-1252 or EUC-KR"
            }
            Self::BrokenUtf16 => "this file is UTF-16 text that is cut off or damaged",
            Self::Utf32 => "this file is saved as UTF-32, not UTF-8",
        }
    }

    pub fn mend(self) -> &'static str {
        match self {
            Self::TooLarge | Self::Binary => "Check that this is the right file.",
            _ => "Open it in your editor and save it again with the encoding UTF-8.",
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
    let (mut text, mut fault) = match bytes {
        _ if bytes.len() > limits::FILE_BYTES => (String::new(), Some(Fault::TooLarge)),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => (String::new(), Some(Fault::Utf32)),
        // Without a mark, two ASCII characters in a row give UTF-16 away.
        [0xFF, 0xFE, ..] | [9..=126, 0, 9..=126, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 9..=126, 0, 9..=126, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    if let Some(nul) = text.find('\0') {
        text.truncate(nul);
        fault = Some(Fault::Binary);
    }
    let text = text.trim_start_matches('\u{FEFF}');
    let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
    Decoded { text: text.replace(line_end, "\n"), fault }
}

fn utf8(bytes: &[u8]) -> (String, Option<Fault>) {
    let valid = match std::str::from_utf8(bytes) {
        Ok(text) => return (text.to_owned(), None),
        Err(error) => String::from_utf8_lossy(&bytes[..error.valid_up_to()]),
    };
    (valid.into_owned(), Some(if bytes.contains(&0) { Fault::Binary } else { Fault::CodePage }))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<Fault>) {
    let mut text = String::new();
    for c in char::decode_utf16(bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]))) {
        match c {
            Ok(c) => text.push(c),
            Err(_) => return (text, Some(Fault::BrokenUtf16)),
        }
    }
    (text, (bytes.len() % 2 == 1).then_some(Fault::BrokenUtf16))
}
