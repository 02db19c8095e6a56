//! Part of a sentence in which the user's own text is kept apart, so that each format can escape that text.

use layers_compiler::internal::prose::{abridged, list, markdown, markdown_name, quoted, visible};
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Markdown,
}

impl Style {
    /// In Markdown a name is code, so that `@name` notifies nobody.
    pub fn name(self, name: &str) -> String {
        match self {
            Self::Plain => quoted(name),
            Self::Markdown => markdown_name(name),
        }
    }

    pub fn names<'n>(self, names: impl IntoIterator<Item = &'n str>) -> String {
        abridged(names.into_iter().map(|name| self.name(name)).collect())
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Phrase(Vec<Piece>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Piece {
    Words(String),
    Name(String),
    Quotation(String),
    List { items: Vec<Phrase>, is_abridged: bool },
}

impl Phrase {
    /// Our own words, which need no escaping.
    pub fn words(self, words: impl Into<String>) -> Self {
        self.with(Piece::Words(words.into()))
    }

    pub fn name(self, name: impl Into<String>) -> Self {
        self.with(Piece::Name(name.into()))
    }

    /// A message that may contain anything from the user's files.
    pub fn quotation(self, text: impl Into<String>) -> Self {
        self.with(Piece::Quotation(text.into()))
    }

    /// `a, b and c`.
    pub fn list(self, items: Vec<Self>) -> Self {
        self.with(Piece::List { items, is_abridged: false })
    }

    /// Like `list`, but a long list ends with a count.
    pub fn abridged(self, items: Vec<Self>) -> Self {
        self.with(Piece::List { items, is_abridged: true })
    }

    fn with(mut self, piece: Piece) -> Self {
        self.0.push(piece);
        self
    }

    pub fn text(&self, style: Style) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Name(name) => style.name(name),
            Piece::Quotation(text) if style == Style::Markdown => markdown(text),
            Piece::Quotation(text) => visible(text),
            Piece::List { items, is_abridged } => {
                let items = items.iter().map(|item| item.text(style));
                if *is_abridged { abridged(items.collect()) } else { list(items, "and") }
            }
        };
        self.0.iter().map(piece).collect()
    }
}

impl From<&str> for Phrase {
    fn from(words: &str) -> Self {
        Self::default().words(words)
    }
}

impl From<String> for Phrase {
    fn from(words: String) -> Self {
        Self::default().words(words)
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text(Style::Plain).serialize(serializer)
    }
}
