//! Parses unfinished text, one statement at a time.
//!
//! The recovery of the toml crate loses every table after an unclosed list or an unfinished key.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_parser::lexer::{Token, TokenKind};

use crate::base::diagnostic::{Report, Warnings};
use crate::base::document::Document;
use crate::pipeline::{FrontHalf, pairs};
use crate::read::syntax::first_too_deep;
use crate::read::{self, Read};

/// How many values may be dropped from the end of a broken statement, to save the rest of the statement.
const ATTEMPTS: usize = 4;

type Path<'s> = Vec<Spanned<DeString<'s>>>;

/// One statement of the file. It has text only if it could be repaired into valid TOML.
struct Statement {
    is_header: bool,
    /// The repaired text, and the part of the file that it stands for.
    repaired: Option<(String, Range<usize>)>,
}

/// The front half of a run, for an editor. It continues to read after a syntax error.
pub fn analyse(document: &Document) -> FrontHalf {
    let mut report = Report::new(Warnings::Pass);
    let analysis = match read::read(document, &mut report) {
        Some(read) => pairs(document, &read, &mut report),
        // Other problems are not reported, because they may be caused only by the lines that were lost.
        None => recover(document).and_then(|read| pairs(document, &read, &mut Report::default())),
    };
    FrontHalf { document: document.clone(), report, analysis }
}

/// The parts that can be read of a file that has a syntax error.
fn recover(document: &Document) -> Option<Read> {
    let statements = repaired_statements(document.text());
    let read = read::typed(tree(&statements), &mut Report::default())?;
    Some(Read { is_recovered: true, ..read })
}

fn repaired_statements(text: &str) -> Vec<Statement> {
    let tokens: Vec<Token> = toml_parser::Source::new(text).lex().collect();
    let statement = |tokens: &[Token]| Statement {
        is_header: tokens[0].kind() == TokenKind::LeftSquareBracket,
        repaired: repaired(text, tokens),
    };
    statements(&tokens).into_iter().map(statement).collect()
}

fn tree(statements: &[Statement]) -> DeTable<'_> {
    let mut root = DeTable::new();
    // `None` under a header that cannot be repaired.
    let mut section = Some(Path::new());
    for Statement { is_header, repaired } in statements {
        let parsed = repaired.as_ref().and_then(|(text, within)| Some((DeTable::parse(text).ok()?, within)));
        let table = parsed.map(|(table, within)| placed_table(table.into_inner(), within));
        if *is_header {
            section = table.as_ref().map(path_of);
            merge(&mut root, table.unwrap_or_default());
        } else if let Some((table, into)) = table.zip(section.as_ref().and_then(|path| at(&mut root, path))) {
            merge(into, table);
        }
    }
    root
}

fn is_blank(token: &Token) -> bool {
    matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline | TokenKind::Eof)
}

/// Splits at each line that starts with a header or with `key =`, even if an earlier bracket is still open.
fn statements(tokens: &[Token]) -> Vec<&[Token]> {
    let mut starts = Vec::new();
    let (mut open, mut last, mut position) = (Vec::new(), TokenKind::Newline, 0);
    for line in tokens.split_inclusive(|token| token.kind() == TokenKind::Newline) {
        let kinds: Vec<TokenKind> = line.iter().filter(|token| !is_blank(token)).map(Token::kind).collect();
        let after_key = kinds
            .iter()
            .find(|kind| !matches!(kind, TokenKind::Atom | TokenKind::Dot) && kind.encoding().is_none());
        let continues_a_table = open.last() == Some(&TokenKind::RightCurlyBracket)
            && matches!(last, TokenKind::Comma | TokenKind::LeftCurlyBracket);
        let starts_one = matches!(kinds[..], [TokenKind::LeftSquareBracket, TokenKind::Atom, ..])
            || (after_key == Some(&TokenKind::Equals) && !continues_a_table);
        if open.is_empty() || starts_one {
            starts.extend(line.iter().position(|token| !is_blank(token)).map(|first| position + first));
            open.clear();
        }
        kinds.iter().for_each(|&kind| track(&mut open, kind));
        last = kinds.last().copied().unwrap_or(last);
        position += line.len();
    }
    starts.push(tokens.len());
    starts.windows(2).map(|bounds| &tokens[bounds[0]..bounds[1]]).collect()
}

/// Updates the closing brackets that are still needed after a token of this `kind`.
fn track(closers: &mut Vec<TokenKind>, kind: TokenKind) {
    match kind {
        TokenKind::LeftSquareBracket => closers.push(TokenKind::RightSquareBracket),
        TokenKind::LeftCurlyBracket => closers.push(TokenKind::RightCurlyBracket),
        _ if closers.last() == Some(&kind) => drop(closers.pop()),
        _ => {}
    }
}

/// The statement with its brackets closed, and shortened if necessary.
fn repaired(text: &str, statement: &[Token]) -> Option<(String, Range<usize>)> {
    let start = statement[0].span().start();
    let ends = (0..statement.len()).rev().filter(|&last| !is_blank(&statement[last]));
    ends.take(2 * ATTEMPTS).find_map(|last| {
        let mut closers = Vec::new();
        statement[..=last].iter().for_each(|token| track(&mut closers, token.kind()));
        let end = statement[last].span().end();
        let mut closed = text[start..end].to_owned();
        if statement[last].kind() == TokenKind::Equals {
            closed += "[]";
        }
        closed.extend(
            closers.iter().rev().map(|&kind| if kind == TokenKind::RightCurlyBracket { '}' } else { ']' }),
        );
        if first_too_deep(&closed).is_some() || DeTable::parse(&closed).is_err() {
            return None;
        }
        Some((closed, start..end))
    })
}

/// Moves every span to where the statement is in the file.
fn placed_table<'s>(table: DeTable<'s>, within: &Range<usize>) -> DeTable<'s> {
    let entry = |(key, value): (Spanned<DeString<'s>>, _)| {
        let span = moved(key.span(), within);
        (Spanned::new(span, key.into_inner()), placed(value, within))
    };
    table.into_iter().map(entry).collect()
}

fn placed<'s>(value: Spanned<DeValue<'s>>, within: &Range<usize>) -> Spanned<DeValue<'s>> {
    let span = moved(value.span(), within);
    let value = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(placed_table(table, within)),
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| placed(item, within)).collect()),
        other => other,
    };
    Spanned::new(span, value)
}

fn moved(span: Range<usize>, within: &Range<usize>) -> Range<usize> {
    (within.start + span.start).min(within.end)..(within.start + span.end).min(within.end)
}

fn path_of<'s>(header: &DeTable<'s>) -> Path<'s> {
    let first = |table: &'_ DeTable<'s>| table.iter().next().map(|(key, value)| (key.clone(), value.clone()));
    let steps = std::iter::successors(first(header), |(_, value)| first(value.get_ref().as_table()?));
    steps.map(|(key, _)| key).collect()
}

fn at<'t, 's>(root: &'t mut DeTable<'s>, path: &Path<'s>) -> Option<&'t mut DeTable<'s>> {
    path.iter().try_fold(root, |table, key| match table.get_mut(key)?.get_mut() {
        DeValue::Table(inner) => Some(inner),
        _ => None,
    })
}

/// If a key has two values, the first value is kept.
fn merge<'s>(into: &mut DeTable<'s>, from: DeTable<'s>) {
    for (key, value) in from {
        match into.get_mut(&key).map(Spanned::get_mut) {
            None => drop(into.insert(key, value)),
            Some(DeValue::Table(old)) => {
                if let DeValue::Table(new) = value.into_inner() {
                    merge(old, new);
                }
            }
            Some(_) => {}
        }
    }
}
