//! Small changes to TOML, made as a person would make them. A change follows the style of the file, and keeps
//! every comment except the comments of deleted lines. `toml_edit` is not used, because it changes line ends
//! and moves comments.
//!
//! Every change reads the text again, so many changes are gathered and made at once.

mod entries;
mod keys;
mod outline;

use std::cell::OnceCell;

use layers_compiler::internal::prose::{is_bare_key, string_literal};
use layers_compiler::internal::{Document, Edit, Span};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use self::outline::outline;
pub use self::outline::{Statement, Value, Word};

/// The keys that lead from the top of the file to a statement.
pub type Path = Vec<String>;

pub fn path_of(keys: &[&str]) -> Path {
    keys.iter().map(|&key| key.to_owned()).collect()
}

const BLANKS: [char; 2] = [' ', '\t'];

/// Any change makes earlier statements and spans out of date, so things are found again by their path.
#[derive(Clone)]
pub struct Text {
    pub document: Document,
    pub statements: Vec<Statement>,
    /// The comments that were deleted together with their line.
    pub taken_comments: Vec<String>,
    prefers_lone_names: OnceCell<bool>,
}

impl Text {
    pub fn new(document: Document) -> Self {
        Self {
            statements: outline(document.text()),
            document,
            taken_comments: Vec::new(),
            prefers_lone_names: OnceCell::new(),
        }
    }

    pub fn at(&self, span: Span) -> &str {
        &self.document.text()[span.start..span.end]
    }

    pub fn find(&self, path: &[&str]) -> Option<Statement> {
        self.statements.iter().find(|statement| statement.is_at(path)).cloned()
    }

    /// Every statement whose value names layers or sets.
    pub fn lists_of_references(&self) -> impl Iterator<Item = &Statement> {
        let names_layers =
            |it: &&Statement| it.format_key().is_some_and(|key| key.reference || key.references);
        self.statements.iter().filter(names_layers)
    }

    /// The list of references that contains `place`.
    pub fn list_at(&self, place: Span) -> Option<&Statement> {
        self.lists_of_references().find(|list| list.span.start <= place.start && place.end <= list.span.end)
    }

    pub fn apply(&mut self, edits: &[Edit]) {
        // A text that has grown past the size limit is left unchanged. The proof then refuses the edit.
        if !edits.is_empty() && self.document.error().is_none() {
            let document = Document::new(self.document.name(), &self.document.edited(edits));
            *self = Self { taken_comments: std::mem::take(&mut self.taken_comments), ..Self::new(document) };
        }
    }

    /// Applies edits that delete text, and records the comments that they delete.
    fn apply_cuts(&mut self, edits: &[Edit]) {
        for cut in edits.iter().filter(|cut| cut.text.is_empty()) {
            self.taken_comments.extend(self.comments(cut.span));
        }
        self.apply(edits);
    }

    pub fn replace(&mut self, span: impl Into<Span>, text: impl Into<String>) {
        self.apply(&[edit(span, text)]);
    }

    /// `name` as a string, in the kind of quotes that the file uses first.
    pub fn string(&self, name: &str) -> String {
        let items = self.statements.iter().flat_map(Statement::items);
        let first = items.map(|item| self.at(item.span)).find(|written| written.starts_with(['"', '\'']));
        quoted_like(first.unwrap_or_default(), name)
    }

    pub fn key(&self, name: &str) -> String {
        if is_bare_key(name) { name.to_owned() } else { self.string(name) }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.document.line_at(offset).start
    }

    pub fn line_end(&self, offset: usize) -> usize {
        let line = self.document.line_at(offset);
        line.start + line.text.len()
    }

    /// The white space before `offset`, if the line has nothing else before `offset`.
    fn indent(&self, offset: usize) -> Option<&str> {
        Some(&self.document.text()[self.line_start(offset)..offset])
            .filter(|before| before.trim_start().is_empty())
    }

    /// The comma that follows `offset`. Comments before the comma are skipped.
    fn comma_after(&self, offset: usize) -> Option<usize> {
        let is_layout =
            |kind| matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment);
        let next =
            Source::new(&self.document.text()[offset..]).lex().find(|token| !is_layout(token.kind()))?;
        if next.kind() != TokenKind::Comma {
            return None;
        }
        Some(offset + next.span().start())
    }

    pub fn comments(&self, span: Span) -> Vec<String> {
        let written = self.at(span);
        let comments = Source::new(written).lex().filter(|token| token.kind() == TokenKind::Comment);
        comments.map(|token| written[token.span().start()..token.span().end()].to_owned()).collect()
    }

    /// For an item that shares its lines with no other item, three spans: the comment lines just above the
    /// item, the item, and the rest of its line after any comma.
    pub fn with_comments(&self, span: Span) -> Option<[Span; 3]> {
        self.indent(span.start)?;
        let (own_line, end) = (self.line_start(span.start), self.line_end(span.end));
        let rest = self.at((span.end..end).into());
        let rest = rest.trim_start_matches(BLANKS).strip_prefix(',').unwrap_or(rest);
        if !rest.trim().is_empty() && !rest.trim().starts_with('#') {
            return None;
        }
        let mut start = own_line;
        while start > 0 && self.is_a_comment_line(self.line_start(start - 1)) {
            start = self.line_start(start - 1);
        }
        // Comments at the start of the file are about the whole file, and not about the first item.
        let start = if start == 0 { own_line } else { start };
        Some([(start..own_line).into(), span, (end - rest.len()..end).into()])
    }

    /// Deletes the comment lines just above a declaration. Without the declaration, they would describe the next one.
    pub fn delete_comment_above(&mut self, table: &str, key: &str) {
        let entry = self
            .find(&[table])
            .and_then(|list| Some(list.items().iter().find(|item| item.text == key)?.span));
        let span = entry.or_else(|| Some(self.statements.iter().find(|it| it.is_under(&[table, key]))?.span));
        if let Some([above, ..]) =
            span.and_then(|span| self.with_comments(span)).filter(|[above, ..]| above.start < above.end)
        {
            self.apply_cuts(&[edit(above, "")]);
        }
    }

    fn is_a_comment_line(&self, start: usize) -> bool {
        let is_around = |span: Span| span.start < start && start < span.end;
        let mut items = self.statements.iter().filter(|it| is_around(it.span)).flat_map(Statement::items);
        self.document.text()[start..].trim_start_matches(BLANKS).starts_with('#')
            && !items.any(|item| is_around(item.span))
    }

    /// The three spans of [`with_comments`](Self::with_comments), joined into one span.
    pub fn whole_lines(&self, span: Span) -> Option<Span> {
        self.with_comments(span).map(|[above, _, after]| (above.start..after.end).into())
    }
}

fn edit(span: impl Into<Span>, text: impl Into<String>) -> Edit {
    Edit { span: span.into(), text: text.into() }
}

/// `name` as a string, in the same quotes as `model` if those quotes can contain the name.
pub fn quoted_like(model: &str, name: &str) -> String {
    let lines: Vec<String> = name.split('\n').map(string_literal).collect();
    let basic =
        format!("\"{}\"", lines.iter().map(|line| &line[1..line.len() - 1]).collect::<Vec<_>>().join("\\n"));
    let is_plain = !name.contains('\'') && basic.len() == name.len() + 2;
    if model.starts_with('\'') && is_plain { format!("'{name}'") } else { basic }
}
