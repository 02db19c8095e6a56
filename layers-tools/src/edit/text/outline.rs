//! Finds the place of each statement of a file. The text must be valid TOML.

use layers_compiler::internal::{Key, Span};
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

/// One part of a key, or one value that is not a table or a list.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// The statement is a `[header]`.
    Section,
    InlineTable,
    List(Vec<Word>),
    Lone(Word),
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// The path from the top of the file. The first `inherited` parts come from the table that contains the
    /// statement.
    pub path: Vec<Word>,
    pub inherited: usize,
    pub is_inline: bool,
    pub span: Span,
    pub value_span: Span,
    pub value: Value,
}

impl Statement {
    pub fn keys(&self) -> Vec<&str> {
        self.path.iter().map(|key| key.text.as_str()).collect()
    }

    pub fn owned_keys(&self) -> Vec<String> {
        self.path.iter().map(|key| key.text.clone()).collect()
    }

    pub fn is_at(&self, path: &[&str]) -> bool {
        self.path.len() == path.len() && self.is_under(path)
    }

    pub fn is_under(&self, path: &[&str]) -> bool {
        self.path.len() >= path.len() && self.path.iter().zip(path).all(|(own, key)| own.text == *key)
    }

    pub fn is_section(&self) -> bool {
        matches!(self.value, Value::Section)
    }

    /// The key of the format that this statement's list or plain value belongs to.
    pub fn format_key(&self) -> Option<Key> {
        Key::at(&self.keys())
    }

    /// The key of a row under `[pairs]`, which is a reference too.
    pub fn row_key(&self) -> Option<&Word> {
        if self.format_key()?.rows { self.path.last() } else { None }
    }

    /// The entries of a list, whether or not it has brackets.
    pub fn items(&self) -> &[Word] {
        match &self.value {
            Value::List(items) => items,
            Value::Lone(item) => std::slice::from_ref(item),
            Value::Section | Value::InlineTable => &[],
        }
    }
}

/// The statements in the order of the text. An inline table comes before the statements inside it.
pub fn outline(text: &str) -> Vec<Statement> {
    let is_layout = |kind| {
        matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment | TokenKind::Eof)
    };
    let mut tokens: Vec<Token> = Source::new(text).lex().filter(|token| !is_layout(token.kind())).collect();
    tokens.reverse();
    let mut reader = Reader { source: Source::new(text), tokens, end: 0, statements: Vec::new() };
    let mut section = Vec::new();
    while let Some(start) = reader.next_start() {
        if reader.take(TokenKind::LeftSquareBracket) {
            section = reader.key();
            reader.take(TokenKind::RightSquareBracket);
            let span = Span { start, end: reader.end };
            let (path, value) = (section.clone(), Value::Section);
            reader.statements.push(Statement {
                path,
                inherited: 0,
                is_inline: false,
                span,
                value_span: span,
                value,
            });
        } else {
            reader.statement(&section, false);
        }
    }
    reader.statements
}

struct Reader<'t> {
    source: Source<'t>,
    /// The remaining tokens, in reverse order.
    tokens: Vec<Token>,
    /// The end of the last token that was taken.
    end: usize,
    statements: Vec<Statement>,
}

impl Reader<'_> {
    fn next_start(&self) -> Option<usize> {
        Some(self.tokens.last()?.span().start())
    }

    fn take(&mut self, kind: TokenKind) -> bool {
        let taken = self.tokens.pop_if(|token| token.kind() == kind);
        self.end = taken.map_or(self.end, |token| token.span().end());
        taken.is_some()
    }

    /// Whether the list or the table that `closer` ends has another entry.
    fn has_more(&mut self, closer: TokenKind) -> bool {
        self.take(TokenKind::Comma);
        !self.take(closer) && !self.tokens.is_empty()
    }

    fn word(&mut self) -> Word {
        let mut word = Word { text: String::new(), span: Span { start: self.end, end: self.end } };
        if let Some((token, raw)) = self.tokens.pop().and_then(|token| Some((token, self.source.get(token)?)))
        {
            if token.kind().encoding().is_some() {
                _ = raw.decode_scalar(&mut word.text, &mut ());
            } else {
                word.text = raw.as_str().to_owned();
            }
            word.span = (token.span().start()..token.span().end()).into();
        }
        self.end = word.span.end;
        word
    }

    fn key(&mut self) -> Vec<Word> {
        let mut parts = vec![self.word()];
        while self.take(TokenKind::Dot) {
            parts.push(self.word());
        }
        parts
    }

    fn statement(&mut self, table: &[Word], is_inline: bool) {
        let path = [table, &self.key()].concat();
        self.take(TokenKind::Equals);
        let (position, value_start) = (self.statements.len(), self.next_start().unwrap_or(self.end));
        let value = if self.take(TokenKind::LeftCurlyBracket) {
            while self.has_more(TokenKind::RightCurlyBracket) {
                self.statement(&path, true);
            }
            Value::InlineTable
        } else if self.take(TokenKind::LeftSquareBracket) {
            let mut items = Vec::new();
            while self.has_more(TokenKind::RightSquareBracket) {
                items.push(self.word());
            }
            Value::List(items)
        } else {
            Value::Lone(self.word())
        };
        let [span, value_span] =
            [path[table.len()].span.start, value_start].map(|start| Span { start, end: self.end });
        self.statements
            .insert(position, Statement { path, inherited: table.len(), is_inline, span, value_span, value });
    }
}
