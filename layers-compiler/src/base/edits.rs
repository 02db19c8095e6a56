//! The small edits that fixes are made of. Each leaves valid TOML, and every comment.

use toml_parser::lexer::TokenKind;

use super::document::{Edit, Span};

fn edit(start: usize, end: usize, text: &str) -> Edit {
    Edit { span: Span { start, end }, text: text.to_owned() }
}

/// Adds a setting of the whole file: under `after` if there is such a setting, or else at the top.
pub fn add_setting(text: &str, after: Option<Span>, line: &str) -> Vec<Edit> {
    // An editor looks for `#:schema` on the first line.
    let Some(end) = after.map(|span| span.end).or(text.starts_with("#:").then_some(0)) else {
        return vec![edit(0, 0, &format!("{line}\n"))];
    };
    let line_end = text[end..].find('\n').map_or(text.len(), |at| end + at);
    vec![edit(line_end, line_end, &format!("\n{line}"))]
}

/// Takes the name at `entry` out of its list.
pub fn remove_entry(text: &str, entry: Span) -> Vec<Edit> {
    let before = text[..entry.start].trim_end_matches([' ', '\t']);
    if before.ends_with('=') {
        return vec![edit(entry.start, entry.end, "[]")];
    }
    let after = &text[entry.end..];
    for token in toml_parser::Source::new(after).lex() {
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline => {}
            TokenKind::Comma => {
                let rest = after[token.span().end()..].trim_start_matches(' ');
                let comma = edit(entry.end + token.span().start(), text.len() - rest.len(), "");
                return vec![edit(entry.start, entry.end, ""), comma];
            }
            _ => break,
        }
    }
    vec![edit(before.strip_suffix(',').map_or(entry.start, str::len), entry.end, "")]
}

/// Adds `entries`, which are TOML, to the list or the lone name at `list`.
pub fn add_entries(text: &str, list: Span, entries: &str) -> Vec<Edit> {
    let written = &text[list.start..list.end];
    if !written.starts_with('[') {
        return vec![edit(list.start, list.end, &format!("[{written}, {entries}]"))];
    }
    let mut last_name = None;
    for token in toml_parser::Source::new(written).lex() {
        if token.kind().encoding().is_some() {
            last_name = Some(list.start + token.span().end());
        }
    }
    vec![match last_name {
        Some(end) => edit(end, end, &format!(", {entries}")),
        None => edit(list.start + 1, list.start + 1, entries),
    }]
}
