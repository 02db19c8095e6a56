//! The text format of scenes, resources and `project.godot`: `[tag key=value]`, and then lines of `key =
//! value`.
//!
//! Values are kept as text and not parsed, because most of a scene is tile and mesh data that we do not need.

use std::borrow::Cow;

#[derive(Debug, PartialEq)]
pub struct SyntaxError {
    pub line: usize,
    pub cause: &'static str,
}

#[derive(Default)]
pub struct Section<'t> {
    /// Empty for the lines before the first heading.
    pub tag: &'t str,
    pub line: usize,
    pub attributes: Vec<Entry<'t>>,
    pub properties: Vec<Entry<'t>>,
}

#[derive(Clone, Copy)]
pub struct Entry<'t> {
    pub key: &'t str,
    pub value: &'t str,
    pub line: usize,
}

impl<'t> Section<'t> {
    pub fn attribute(&self, key: &str) -> Option<Entry<'t>> {
        self.attributes.iter().rfind(|entry| entry.key == key).copied()
    }

    pub fn text(&self, attribute: &str) -> Option<String> {
        self.attribute(attribute).map(Entry::text)
    }

    pub fn property(&self, key: &str) -> Option<Entry<'t>> {
        self.properties.iter().rfind(|entry| entry.key == key).copied()
    }
}

impl Entry<'_> {
    /// A string, or the one argument of `ExtResource(…)`, `NodePath(…)` and the like.
    pub fn text(self) -> String {
        let Some((_, quoted)) = self.value.split_once('"') else {
            let argument = self.value.split_once('(').map_or(self.value, |(_, argument)| argument);
            return argument.trim_end_matches(')').trim().to_owned();
        };
        let mut text = String::new();
        let mut rest = quoted.chars();
        while let Some(next) = rest.next().filter(|&next| next != '"') {
            text.extend(if next == '\\' { escaped(&mut rest) } else { Some(next) });
        }
        text
    }

    /// Reads a number as Godot does: a negative number wraps around, and reading stops at the first character
    /// that is not a digit.
    pub fn bits(self) -> u32 {
        let end = self.value.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(self.value.len());
        self.value[..end].parse::<i64>().unwrap_or(0) as u32
    }
}

fn escaped(rest: &mut std::str::Chars<'_>) -> Option<char> {
    match rest.next()? {
        'n' => Some('\n'),
        't' => Some('\t'),
        'r' => Some('\r'),
        'u' => char::from_u32(u32::from_str_radix(&rest.take(4).collect::<String>(), 16).ok()?),
        other => Some(other),
    }
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Passes one section at a time to the caller, so that the sections of a large file are never all in memory.
pub fn each_section<'t>(text: &'t str, mut take: impl FnMut(Section<'t>)) -> Result<(), SyntaxError> {
    if let Some(start) = memchr::memmem::find_iter(text.as_bytes(), "<<<<<<< ")
        .find(|&start| start == 0 || text.as_bytes()[start - 1] == b'\n')
    {
        return Err(conflict_at(text[..start].matches('\n').count() + 1));
    }
    if !text.contains('\n') && text.contains('\r') {
        return Err(SyntaxError { line: 1, cause: "its lines end in CR alone, and not in LF or CRLF" });
    }
    let mut reader = Reader { rest: text, line: 1 };
    let mut section = Section::default();
    loop {
        reader.skip_space();
        match reader.rest.bytes().next() {
            None => break,
            Some(_) if starts_with_conflict_mark(reader.rest.as_bytes()) => {
                return Err(conflict_at(reader.line));
            }
            Some(b';') => _ = reader.take_until(|c| c == '\n'),
            Some(b'[') => take(std::mem::replace(&mut section, reader.heading()?)),
            Some(_) => section.properties.push(reader.entry(|byte| matches!(byte, b'\n' | b';'))?),
        }
    }
    take(section);
    Ok(())
}

fn conflict_at(line: usize) -> SyntaxError {
    SyntaxError { line, cause: "it has a merge conflict" }
}

/// Inside a string, such a line may be the underline of a heading. Anywhere else, the line is left over from
/// a merge.
fn starts_with_conflict_mark(line: &[u8]) -> bool {
    [b"=======", b">>>>>>>", b"|||||||"].iter().any(|mark| line.starts_with(*mark))
}

struct Reader<'t> {
    rest: &'t str,
    line: usize,
}

impl<'t> Reader<'t> {
    fn take(&mut self, length: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += memchr::memchr_iter(b'\n', taken.as_bytes()).count();
        taken
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'t str {
        self.take(self.rest.find(stop).unwrap_or(self.rest.len()))
    }

    fn skip_space(&mut self) {
        self.take_until(|c| !c.is_whitespace());
    }

    fn skip(&mut self, sign: char) -> bool {
        let is_there = self.rest.starts_with(sign);
        self.take(usize::from(is_there));
        is_there
    }

    fn heading(&mut self) -> Result<Section<'t>, SyntaxError> {
        self.skip('[');
        let line = self.line;
        let tag = self.take_until(|c| c.is_whitespace() || c == ']');
        let mut section = Section { tag, line, ..Section::default() };
        loop {
            self.skip_space();
            if self.skip(']') {
                return Ok(section);
            }
            let attribute = self.entry(|byte| byte.is_ascii_whitespace() || byte == b']');
            section
                .attributes
                .push(attribute.map_err(|_| SyntaxError { line, cause: "this heading is not complete" })?);
        }
    }

    fn entry(&mut self, ends_value: fn(u8) -> bool) -> Result<Entry<'t>, SyntaxError> {
        let line = self.line;
        let key = self.balanced(|byte| matches!(byte, b'=' | b'\n'))?.trim();
        if !self.skip('=') {
            return Err(SyntaxError { line, cause: "this line is neither a heading nor `name = value`" });
        }
        self.skip_space();
        Ok(Entry { key, value: self.balanced(ends_value)?.trim_end(), line })
    }

    /// The text up to the first `stop` that is outside strings and brackets.
    fn balanced(&mut self, stop: fn(u8) -> bool) -> Result<&'t str, SyntaxError> {
        let unclosed = |cause| SyntaxError { line: self.line, cause };
        let bytes = self.rest.as_bytes();
        let mut position = 0;
        let mut depth = 0_usize;
        while let Some(&byte) = bytes.get(position).filter(|&&byte| depth > 0 || !stop(byte)) {
            match byte {
                b'"' => position = string_end(bytes, position).ok_or(unclosed("a string is never closed"))?,
                b'\n' if starts_with_conflict_mark(&bytes[position + 1..]) => {
                    return Err(conflict_at(
                        self.line + memchr::memchr_iter(b'\n', &bytes[..=position]).count(),
                    ));
                }
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            position += 1;
        }
        if depth > 0 { Err(unclosed("a bracket is never closed")) } else { Ok(self.take(position)) }
    }
}

fn string_end(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut position = opening + 1;
    loop {
        position += memchr::memchr2(b'"', b'\\', bytes.get(position..)?)?;
        if bytes[position] == b'"' {
            return Some(position);
        }
        position += 2;
    }
}
