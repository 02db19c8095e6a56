//! Extracts the JSON after a marker, and undoes the changes that shells and log tools have made to it.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memchr;
use memchr::memmem::Finder;

use super::lines::{Found, MARKER};

/// How Windows PowerShell shortens the first line when it quotes that line in its error record.
const POWERSHELL_QUOTATION: &[u8] = b"{\"e...";
/// PowerShell wraps lines at the width of the console, so one entry may take this many lines.
const MAX_WRAPPED_LINES: usize = 40;

pub enum Payload<'l> {
    /// The text only mentions the marker, for example in a stack trace that goes through a probe.
    Mention,
    /// The marker starts a line, and no JSON follows.
    Missing,
    Json {
        /// The text starts with `{`. Other text may follow the JSON object.
        text: Cow<'l, [u8]>,
        /// How many bytes of the log the entry used.
        length: usize,
    },
}

pub fn after_marker<'l>(found: &Found<'l>) -> Payload<'l> {
    let json = without_leading_colours(found.rest);
    let skipped = found.rest.len() - json.len();
    if json.starts_with(POWERSHELL_QUOTATION) {
        return Payload::Mention;
    }
    if !json.starts_with(b"{") {
        let is_a_whole_word = skipped > 0 || json.is_empty();
        return if found.starts_line && is_a_whole_word { Payload::Missing } else { Payload::Mention };
    }
    let json = before_next_entry(json);
    let line = first_line(json);
    if line.starts_with(b"{\\\"") {
        return Payload::Json { text: unescaped(line), length: skipped + line.len() };
    }
    // Lines are joined only in PowerShell's logs. In other logs, a line break inside an entry means that
    // another thread printed there.
    if found.is_utf_16
        && !line.trim_ascii_end().ends_with(b"}")
        && let Some((text, length)) = unwrapped(json)
    {
        return Payload::Json { text: text.into(), length: skipped + length };
    }
    Payload::Json { text: line.into(), length: skipped + line.len() }
}

pub fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr(b'\n', text).unwrap_or(text.len())]
}

/// One line may have several entries, if its line breaks were lost. A label may also contain the marker.
fn before_next_entry(json: &[u8]) -> &[u8] {
    // Building a finder takes longer than searching one line, so the finder is built once.
    static FINDER: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(MARKER));
    for start in FINDER.find_iter(json) {
        let starts_a_line = json[..start].ends_with(b"\n");
        if starts_a_line || without_leading_colours(&json[start + MARKER.len()..]).starts_with(b"{\"") {
            return &json[..start];
        }
    }
    json
}

/// `text` without the colour codes and the white space at its start.
fn without_leading_colours(mut text: &[u8]) -> &[u8] {
    while let Some(code) = text.trim_ascii_start().strip_prefix(b"\x1B[") {
        text = &code[code.iter().position(u8::is_ascii_alphabetic).map_or(code.len(), |end| end + 1)..];
    }
    text.trim_ascii_start()
}

/// Docker and other tools keep each line of a log as a JSON string.
fn unescaped(line: &[u8]) -> Cow<'_, [u8]> {
    let string = [b"\"", line].concat();
    match serde_json::Deserializer::from_slice(&string).into_iter::<String>().next() {
        Some(Ok(text)) => text.into_bytes().into(),
        _ => line.into(),
    }
}

/// Joins lines until the JSON object is complete. Returns the text, and the number of bytes in those lines.
fn unwrapped(json: &[u8]) -> Option<(Vec<u8>, usize)> {
    let mut text = Vec::new();
    let mut length = 0;
    for line in json.split_inclusive(|&byte| byte == b'\n').take(MAX_WRAPPED_LINES) {
        length += line.len();
        text.extend(line.iter().filter(|byte| !matches!(byte, b'\r' | b'\n')));
        if serde_json::from_slice::<serde::de::IgnoredAny>(&text).is_ok() {
            return Some((text, length));
        }
    }
    None
}
