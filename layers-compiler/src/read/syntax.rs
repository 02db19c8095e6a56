//! Parses TOML, or finds the first syntax error.

use toml::de::{DeTable, Error};
use toml_parser::lexer::TokenKind;

use super::other_files;
use super::syntax_help::explain;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::{Document, Span};
use crate::base::encoding::DecodeError;
use crate::base::limits;

pub(super) fn parse<'s>(document: &'s Document, report: &mut Report) -> Option<DeTable<'s>> {
    let text = document.text();
    if let Some(error) = document.error() {
        let code = if error == DecodeError::TooLarge { Code::Limit } else { Code::Syntax };
        let end = (text.len()..text.len()).into();
        match other_files::describe(&String::from_utf8_lossy(document.saved_start())) {
            Some(finding) => report.add(code, Span::default(), || finding),
            None => {
                report.add(code, end, || Finding::new(error.cause(), "reading stopped here", error.help()))
            }
        }
        return None;
    }
    if text.trim().is_empty() {
        let help = "If the file should not be empty, saving or copying it went wrong. To start a new file, \
            write: layers = [\"terrain\", \"player\"]";
        report.add(Code::InvalidValue, Span::default(), || {
            Finding::new("this file is empty, so it has no layers", "nothing here", help)
        });
        return None;
    }
    let (span, error) = match first_too_deep(text) {
        Some(span) => (span, None),
        None => match DeTable::parse(text) {
            Ok(root) => return Some(root.into_inner()),
            Err(error) => (place(&error, text), Some(error)),
        },
    };
    if let Some(finding) = other_files::describe(text) {
        report.add(Code::Syntax, Span::default(), || finding);
        return None;
    }
    // Look for an earlier error. The toml crate reports errors of structure before errors of values, wherever
    // they are in the file. Also, many lines that each lack a `]` look like deep nesting.
    let earlier = earliest_error(&text[..document.line_at(span.start).start]);
    match earlier.map(|error| (place(&error, text), error)).or(error.map(|error| (span, error))) {
        Some((span, error)) => {
            let (span, finding) = explain(document, &error, span);
            report.add(Code::Syntax, span, || finding);
        }
        None => report.add(Code::Limit, span, || {
            Finding::new(
                format!("this is nested more than {} levels deep", limits::NESTING),
                "too deep",
                "A layer file needs four levels at most. Remove the extra brackets or dots.",
            )
        }),
    }
    None
}

fn place(error: &Error, text: &str) -> Span {
    error.span().unwrap_or(text.len()..text.len()).into()
}

/// The first error in `lines`, which are the start of a file. An unexpected end of the text does not count.
fn earliest_error(lines: &str) -> Option<Error> {
    let is_real =
        |error: &&Error| place(error, lines).start < lines.len() && !error.message().starts_with("unclosed");
    DeTable::parse_recoverable(lines)
        .1
        .iter()
        .filter(is_real)
        .min_by_key(|error| place(error, lines))
        .cloned()
}

/// The toml crate has separate limits for brackets and for dotted keys, but the two together can overflow the
/// stack.
pub(crate) fn first_too_deep(text: &str) -> Option<Span> {
    let mut closers = Vec::new();
    let mut dots = 0;
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket => closers.push(TokenKind::RightSquareBracket),
            TokenKind::LeftCurlyBracket => closers.push(TokenKind::RightCurlyBracket),
            TokenKind::Dot => dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            kind if closers.last() == Some(&kind) => drop(closers.pop()),
            _ => {}
        }
        if closers.len() > limits::NESTING || dots >= limits::NESTING {
            return Some((token.span().start()..token.span().end()).into());
        }
    }
    None
}
