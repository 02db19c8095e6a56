//! Splits the code of a file into statements, and each statement into parts.

use super::blank::SOFT_BREAK;
use crate::number::arithmetic::Operator;
use crate::number::language::Language;
use crate::number::token::Token::{Mark, Word};
use crate::number::token::{Token, tokens_with_offsets};

/// A token, with its position.
#[derive(Clone, Copy)]
pub struct Piece<'c> {
    pub token: Token<'c>,
    pub offset: usize,
    pub line: usize,
    /// The indentation, if the token is the first token of its line.
    pub indent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Open,
    Close,
    Semicolon,
    /// A comma or a line break.
    Other,
}

pub fn pieces(code: &str) -> Vec<Piece<'_>> {
    let (mut line, mut end) = (1, 0);
    let piece = |(offset, token): (usize, Token<'_>)| {
        let gap = code.get(end..offset).unwrap_or_default();
        line += gap.matches(['\n', SOFT_BREAK]).count();
        let indent = gap.rfind('\n').map(|at| gap.len() - at - 1).or((end == 0).then_some(offset));
        end = offset + token.text().len();
        (line, indent)
    };
    let tokens = tokens_with_offsets(code);
    let places = tokens.iter().copied().map(piece);
    places
        .zip(&tokens)
        .map(|((line, indent), &(offset, token))| Piece { token, offset, line, indent })
        .collect()
}

/// The length of the statement that `rest` starts with, and what ends it. `depth` counts the open brackets.
pub fn next(rest: &[Piece<'_>], depth: &mut usize, is_in_list: bool, language: Language) -> (usize, End) {
    for (at, piece) in rest.iter().enumerate() {
        let is_line_end = at > 0 && piece.indent.is_some() && *depth == 0 && !is_in_list;
        if is_line_end
            && language.line_ends_statement()
            && !goes_on(rest[at - 1].token, piece.token, language)
        {
            return (at, End::Other);
        }
        match piece.token {
            Mark("{") if language == Language::Python => *depth += 1,
            Mark("}") if language == Language::Python => *depth = depth.saturating_sub(1),
            Mark("{") => return (at, End::Open),
            Mark("}") => return (at, End::Close),
            // Go's `const (` opens a list of statements.
            Mark("(")
                if language == Language::Go && at == 1 && matches!(rest[0].token, Word("const" | "var")) =>
            {
                return (at, End::Semicolon);
            }
            Mark(")") if language == Language::Go && *depth == 0 => return (at, End::Semicolon),
            Mark("(" | "[") => *depth += 1,
            Mark(")" | "]") => *depth = depth.saturating_sub(1),
            Mark(";") if *depth == 0 => return (at, End::Semicolon),
            Mark(",") if *depth == 0 && is_in_list => return (at + 1, End::Other),
            _ => {}
        }
    }
    (rest.len(), End::Other)
}

/// Whether a statement continues after a line break between these two tokens.
fn goes_on(last: Token<'_>, next: Token<'_>, language: Language) -> bool {
    let joins = |token: Token<'_>| {
        Operator::of(token.text(), Some(language)).is_some()
            || matches!(
                token,
                Mark("." | "," | "=" | "?" | "^" | "/" | "%" | "**" | "||" | "&&" | "==")
                    | Word("and" | "or")
            )
    };
    match language {
        // No statement starts with one of these.
        _ if matches!(next, Mark("|" | "&" | "^" | "<<" | ".")) => true,
        Language::Python | Language::GdScript => false,
        Language::Go => joins(last),
        Language::Kotlin => joins(last) || matches!(next, Mark("=" | "?" | ":" | "{")),
        _ => joins(last) || joins(next) || matches!(next, Mark(":" | "{")),
    }
}

/// The positions of the pieces that no bracket holds, with the outermost brackets themselves.
pub fn outside_brackets<'s>(pieces: &'s [Piece<'_>]) -> impl Iterator<Item = usize> + 's {
    let mut depth = 0_usize;
    (0..pieces.len()).filter(move |&at| {
        depth = depth.saturating_sub(matches!(pieces[at].token, Mark(")" | "]" | "}")).into());
        let is_outside = depth == 0;
        depth += usize::from(matches!(pieces[at].token, Mark("(" | "[" | "{")));
        is_outside
    })
}

pub fn position(pieces: &[Piece<'_>], wanted: impl Fn(Token<'_>) -> bool) -> Option<usize> {
    outside_brackets(pieces).find(|&at| wanted(pieces[at].token))
}

pub fn split_at_commas<'s, 'c>(pieces: &'s [Piece<'c>]) -> Vec<&'s [Piece<'c>]> {
    let ends = outside_brackets(pieces).filter(|&at| pieces[at].token == Mark(",")).chain([pieces.len()]);
    ends.scan(0, |start, end| Some(&pieces[std::mem::replace(start, end + 1)..end])).collect()
}

/// Removes `#[…]`, `[…]`, `@Name(…)`, `pub(…)` and `__attribute__(…)`, which do not affect a value.
pub fn without_attributes<'c>(mut rest: &[Piece<'c>], language: Language) -> Vec<Piece<'c>> {
    let mut kept: Vec<Piece<'c>> = Vec::new();
    let through_brackets = |rest: &[Piece<'_>], opener: usize| {
        outside_brackets(&rest[opener..]).nth(1).map_or(rest.len(), |closer| opener + closer + 1)
    };
    while let Some(&first) = rest.first() {
        let token = |at: usize| rest.get(at).map(|piece| piece.token);
        let length = match (first.token, token(1), token(2), language) {
            (Mark("#"), Some(Mark("[")), _, Language::Rust) => through_brackets(rest, 1),
            (Mark("["), Some(Mark("[")), _, Language::C) => through_brackets(rest, 0),
            (Mark("["), _, _, Language::CSharp) if kept.is_empty() => through_brackets(rest, 0),
            (Word("pub" | "__attribute__" | "__declspec"), Some(Mark("(")), ..) => through_brackets(rest, 1),
            (Mark("@"), Some(Word(_)), Some(Mark("(")), _) => through_brackets(rest, 2),
            (Mark("@"), Some(Word(_)), ..) => 2,
            (Mark("<"), Some(Word("const")), Some(Mark(">")), Language::Lua) => 3,
            // What follows is the value.
            (Mark("="), ..) => return [&kept, rest].concat(),
            _ => {
                kept.push(first);
                1
            }
        };
        rest = &rest[length..];
    }
    kept
}
