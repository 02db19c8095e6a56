//! Finds the second place that a syntax error is about. The toml crate gives only one place.

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use crate::base::document::Span;

/// The last bracket before `error` that nothing in `text` closes.
pub(super) fn unclosed_bracket(text: &str, error: Span) -> Option<Span> {
    let (mut square, mut curly) = (Vec::new(), Vec::new());
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket => square.push(token.span().start()),
            TokenKind::LeftCurlyBracket => curly.push(token.span().start()),
            TokenKind::RightSquareBracket => drop(square.pop()),
            TokenKind::RightCurlyBracket => drop(curly.pop()),
            _ => {}
        }
    }
    let last =
        |starts: &[usize]| starts[..starts.partition_point(|&start| start < error.start)].last().copied();
    let start = last(&square).max(last(&curly))?;
    Some((start..start + 1).into())
}

/// Where the key at `second` was first written. `text` ends with the line of that key.
pub(super) fn first_of_duplicate(text: &str, second: Span) -> Option<Span> {
    // Give the second key another name and parse again. That shows which table the key is in.
    const STAND_IN: &str = "the-second-of-two-keys";
    let alone = format!("{} = 0", text.get(second.start..second.end)?);
    let name = DeTable::parse(&alone).ok()?.into_inner().keys().next()?.get_ref().to_string();
    let renamed = format!("{}{STAND_IN}{}", &text[..second.start], &text[second.end..]);
    let root = DeTable::parse_recoverable(&renamed).0.into_inner();
    let mut tables = vec![&root];
    while let Some(table) = tables.pop() {
        if table.contains_key(STAND_IN) {
            return Some(table.get_key_value(name.as_str())?.0.span().into());
        }
        tables.extend(table.values().filter_map(|value| value.get_ref().as_table()));
    }
    None
}
