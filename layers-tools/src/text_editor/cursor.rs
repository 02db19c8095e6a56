//! Finds the table or key that a cursor is in. The text may be unfinished, at the cursor or before it.

use layers_compiler::internal::Span;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Header,
    Key,
    Value,
    Item,
}

pub struct Cursor {
    /// The table in which a key is being typed, or the key whose value is being typed.
    pub path: Vec<String>,
    pub slot: Slot,
    /// The word under the cursor, with its quotes. It may be empty.
    pub word: Span,
}

#[derive(Default)]
struct Walk {
    section: Vec<String>,
    /// The path of each list and inline table that is open, and whether it is a list.
    open: Vec<(Vec<String>, bool)>,
    key: Vec<String>,
    is_past_equals: bool,
    is_in_header: bool,
}

impl Walk {
    fn is_in_list(&self) -> bool {
        self.open.last().is_some_and(|(_, is_list)| *is_list)
    }

    fn path(&self) -> Vec<String> {
        let table = self.open.last().map_or(&self.section, |(path, _)| path);
        let key: &[String] = if self.is_in_list() { &[] } else { &self.key };
        [table, key].concat()
    }

    fn step(&mut self, kind: TokenKind, word: String) {
        match kind {
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Dot | TokenKind::Eof => return,
            TokenKind::Equals => {
                // A list cannot contain a key, so the list above was never closed.
                self.open.pop_if(|(_, is_list)| *is_list);
                self.is_past_equals = true;
                return;
            }
            TokenKind::LeftSquareBracket if !self.is_past_equals => {
                *self = Self { is_in_header: true, ..Self::default() };
                return;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                // A valid file is much less deep. Stop here, because a path is copied for each level.
                if self.open.len() < 64 {
                    self.open.push((self.path(), kind == TokenKind::LeftSquareBracket));
                }
            }
            TokenKind::RightSquareBracket if self.is_in_header => self.section = self.key.clone(),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = self.open.pop(),
            TokenKind::Comma | TokenKind::Newline => {}
            _ if self.is_past_equals => return,
            _ => return self.key.push(word),
        }
        (self.key, self.is_past_equals, self.is_in_header) = (Vec::new(), false, false);
    }
}

/// `None` in a comment, and just after a closed string.
pub fn cursor(text: &str, offset: usize) -> Option<Cursor> {
    let (mut walk, mut word) = (Walk::default(), Span { start: offset, end: offset });
    for token in Source::new(text).lex().take_while(|token| token.span().start() < offset) {
        let (kind, span) = (token.kind(), Span { start: token.span().start(), end: token.span().end() });
        let written = &text[span.start..span.end];
        let is_string = kind.encoding().is_some();
        if span.end >= offset && (is_string || matches!(kind, TokenKind::Atom | TokenKind::Comment)) {
            let is_closed = is_string && written.len() > 1 && written.ends_with(&written[..1]);
            if kind == TokenKind::Comment || (is_closed && span.end == offset) {
                return None;
            }
            // A string with no closing quote continues to the next quote, or to the end of its line.
            let runs_on = is_string && (!is_closed || text[offset..span.end].contains([',', ']', '}', '=']));
            word = Span { start: span.start, end: if runs_on { offset } else { span.end } };
            break;
        }
        walk.step(kind, written.trim_matches(['"', '\'']).to_owned());
    }
    let slot = match walk {
        Walk { is_in_header: true, .. } => Slot::Header,
        Walk { is_past_equals: true, .. } => Slot::Value,
        _ if walk.is_in_list() => Slot::Item,
        _ => Slot::Key,
    };
    Some(Cursor { path: walk.path(), slot, word })
}
