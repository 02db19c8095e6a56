//! Blanks out comments and strings, so that nothing in them is taken for code.

use crate::number::language::Language::{self, C, CSharp, GdScript, Go, JavaScript, Lua, Python, Rust};
use crate::number::token::is_in_word;

/// A placeholder for a line break that does not end a statement. It is white space, and counts as a line.
pub const SOFT_BREAK: char = '\u{B}';

/// Returns the code without comments and strings. Every line keeps its number, and a string is replaced by
/// one `"`.
pub fn code_of(source: &str, language: Language) -> String {
    blanked(source, language, false)
}

/// The same as [`code_of`], but a string on one line stays as it is.
pub fn code_with_short_strings(source: &str, language: Language) -> String {
    blanked(source, language, true)
}

fn blanked(source: &str, language: Language, keeps_short_strings: bool) -> String {
    let (mut code, mut rest) = (String::new(), source);
    while let Some(first) = rest.chars().next() {
        let blanked = comment_length(rest, language)
            .map(|length| (length, ' '))
            .or_else(|| string_length(rest, &code, language).map(|length| (length, '"')))
            .or_else(|| rest.starts_with("\\\n").then_some((2, ' ')));
        let (length, stand_in) = blanked.unwrap_or((first.len_utf8(), first));
        let is_kept = keeps_short_strings
            && stand_in == '"'
            && !rest[..length].contains('\n')
            && !rest.starts_with("\"\"\"");
        if is_kept {
            code += &rest[..length]
        } else {
            code.push(stand_in)
        }
        if blanked.is_some() {
            // A comment of several lines separates two statements, as a line break does.
            let parts_statements = stand_in == ' ' && first != '\\' && language != C;
            code.extend(
                rest[..length].matches('\n').map(|_| if parts_statements { '\n' } else { SOFT_BREAK }),
            );
        }
        rest = &rest[length..];
    }
    code
}

/// The length of `text` to the end of the first `closer` past `start`, or to its own end.
fn through(text: &str, start: usize, closer: &str) -> usize {
    text[start..].find(closer).map_or(text.len(), |at| start + at + closer.len())
}

fn comment_length(text: &str, language: Language) -> Option<usize> {
    let line = || text.find('\n').unwrap_or(text.len());
    match language {
        Python | GdScript => text.starts_with('#').then(line),
        Lua => text.strip_prefix("--").map(|rest| long_bracket_length(rest).map_or_else(line, |it| it + 2)),
        _ if text.starts_with("//") => Some(line()),
        _ if !text.starts_with("/*") => None,
        Rust | Language::Kotlin | Language::Swift => Some(nested_comment_length(text)),
        _ => Some(through(text, 2, "*/")),
    }
}

fn nested_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

/// Lua's `[[ ]]`, or `[==[ ]==]`.
fn long_bracket_length(text: &str) -> Option<usize> {
    let after_signs = text.strip_prefix('[')?.trim_start_matches('=');
    let signs = &text[1..text.len() - after_signs.len()];
    if !after_signs.starts_with('[') {
        return None;
    }
    Some(through(text, signs.len() + 2, &format!("]{signs}]")))
}

/// `before` is the code so far.
fn string_length(text: &str, before: &str, language: Language) -> Option<usize> {
    let quote = text.chars().next()?;
    match (quote, language) {
        ('[', Lua) => long_bracket_length(text),
        ('`', Go | JavaScript) => Some(through(text, 1, "`")),
        ('"', C) if before.ends_with('R') => Some(through(text, 1, ")\"")),
        ('"', CSharp) if before.ends_with('@') => Some(through(text, 1, "\"")),
        ('"', Rust) if before.ends_with("r#") => Some(through(text, 1, "\"#")),
        ('"', Rust) if before.ends_with('r') => Some(through(text, 1, "\"")),
        ('"', _) if text.starts_with("\"\"\"") => Some(through(text, 3, "\"\"\"")),
        ('\'', Python | GdScript) if text.starts_with("'''") => Some(through(text, 3, "'''")),
        // This `'` is a digit separator or a Rust lifetime, and does not start a string.
        ('\'', C) if before.ends_with(is_in_word) && !before.ends_with('L') => None,
        ('\'', Rust) if text[1..].starts_with(is_in_word) && text.chars().nth(2) != Some('\'') => None,
        ('"' | '\'', _) => {
            let mut rest = text.char_indices().skip(1);
            while let Some((at, c)) = rest.next() {
                match c {
                    '\\' => _ = rest.next(),
                    '\n' if language != Rust => return Some(at),
                    _ if c == quote => return Some(at + 1),
                    _ => {}
                }
            }
            Some(text.len())
        }
        _ => None,
    }
}
