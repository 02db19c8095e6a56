//! Reads TOML values into Rust values, and continues after a wrong value.

use toml::de::{DeTable, DeValue};

use super::key::Key;
use crate::base::diagnostic::{Code, Finding, Level, Report};
use crate::base::document::{At, Span};
use crate::base::engine::advice;
use crate::base::engine::{ENGINES, Engine, GroupRule};
use crate::base::name;
use crate::base::prose::{list, quoted, string_literal};

pub(crate) type Value<'v> = At<&'v DeValue<'v>>;

pub(crate) trait FromToml: Sized {
    /// Reports the problem and returns `None` if the value is wrong. `key` is the value's key in the file.
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self>;

    /// The key of the format that has a plain value or a list at `path`. The path starts at this type, which
    /// is the value of `key`.
    fn key_at(path: &[&str], key: Key) -> Option<Key> {
        path.is_empty().then_some(key)
    }
}

pub(crate) struct Reader<'r> {
    pub report: &'r mut Report,
    /// The innermost key of the format that is being read.
    pub key: Key,
    /// Whether a name is the name of a key that belongs above the first section.
    pub is_setting: fn(&str) -> bool,
    /// Whether a key that affects the pairs has an error.
    pub has_lost_pairs: bool,
}

impl Reader<'_> {
    pub fn error(&mut self, code: Code, span: Span, describe: impl FnOnce() -> Finding) {
        self.has_lost_pairs |= !self.key.no_pairs;
        self.report.add(code, span, describe);
    }

    pub fn wrong_type<T>(&mut self, value: Value<'_>, key: &str, wanted: &str, help: &str) -> Option<T> {
        let found = match value.value {
            DeValue::String(_) => "text in quotes",
            DeValue::Integer(_) => "a whole number",
            DeValue::Float(_) => "a number with a decimal point",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a section",
        };
        self.error(Code::InvalidValue, value.span, || {
            Finding::new(format!("{} takes {wanted}", quoted(key)), format!("this is {found}"), help)
        });
        None
    }

    /// The position of the value among `keywords`.
    fn keyword(&mut self, value: Value<'_>, key: &str, keywords: &[&str]) -> Option<usize> {
        let choices = || list(keywords.iter().map(|keyword| string_literal(keyword)), "or");
        let Some(text) = value.value.as_str() else {
            return self.wrong_type(value, key, "a word in quotes", &format!("Write {}.", choices()));
        };
        let position = keywords.iter().position(|keyword| *keyword == text);
        if position.is_none() {
            self.error(Code::InvalidValue, value.span, || {
                let guess = name::near_miss(text, keywords);
                let asked = guess.map(|guess| format!("Did you mean \"{guess}\"? ")).unwrap_or_default();
                let message = format!("{} cannot be {}", quoted(key), quoted(text));
                Finding::new(
                    message,
                    "not one of the choices",
                    format!("{asked}The choices are {}.", choices()),
                )
                .respell(value.span, guess.map(string_literal))
            });
        }
        position
    }
}

/// The value of a key that may be left out.
#[derive(Default)]
pub enum Field<T> {
    #[default]
    Missing,
    /// Wrong or misspelled, and already reported.
    Broken,
    Given(At<T>),
}

impl<T> Field<T> {
    pub fn given(&self) -> Option<&At<T>> {
        match self {
            Self::Given(given) => Some(given),
            _ => None,
        }
    }

    pub fn value(&self) -> Option<&T> {
        self.given().map(|given| &given.value)
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Self::Broken)
    }
}

/// A table's entries in file order. The order that the toml crate gives depends on features that other crates
/// turn on.
pub(super) fn in_file_order<'v>(table: &'v DeTable<'v>) -> Vec<(At<&'v str>, Value<'v>)> {
    let mut entries: Vec<_> = table
        .iter()
        .map(|(key, value)| {
            let key = At { value: key.get_ref().as_ref(), span: Span::from(key.span()) };
            (key, At { value: value.get_ref(), span: value.span().into() })
        })
        .collect();
    entries.sort_by_key(|(key, _)| key.span);
    entries
}

pub(super) fn integer(value: &DeValue<'_>) -> Option<i64> {
    let integer = value.as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}

impl FromToml for i64 {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        integer(value.value).or_else(|| match value.value {
            DeValue::Integer(_) => {
                reader.wrong_type(value, key, "a much smaller number", "Look for extra digits.")
            }
            _ => reader.wrong_type(
                value,
                key,
                "a whole number",
                "Write only digits, without quotes or a decimal point.",
            ),
        })
    }
}

impl FromToml for bool {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let help = "Write true or false, without quotes.";
        value.value.as_bool().or_else(|| reader.wrong_type(value, key, "true or false", help))
    }
}

impl FromToml for String {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let text = value.value.as_str().map(name::composed);
        text.or_else(|| {
            reader.wrong_type(
                value,
                key,
                "one piece of text",
                "Write the text between straight quotes, without brackets.",
            )
        })
    }
}

/// A list of names, or one name that stands for a list of one.
pub struct Names {
    pub items: Vec<At<String>>,
    /// Whether an item was left out because it was not a name.
    pub incomplete: bool,
}

impl FromToml for Names {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let mut name = |value: Value<'_>| one_name(value, key, reader);
        let Some(array) = value.value.as_array() else {
            return Some(Self { items: vec![name(value)?], incomplete: false });
        };
        let items =
            array.iter().filter_map(|item| name(At { value: item.get_ref(), span: item.span().into() }));
        let items: Vec<_> = items.collect();
        Some(Self { incomplete: items.len() < array.len(), items })
    }
}

fn one_name(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<At<String>> {
    let help = match value.value {
        DeValue::String(text) => return Some(At { value: name::composed(text), span: value.span }),
        DeValue::Table(_) => {
            "Write the list like [\"enemy\", \"coin\"]. If the name before `=` contains a dot, put that name in quotes."
        }
        DeValue::Boolean(_) => {
            "List the layers, like [\"enemy\", \"coin\"]. For every layer, write \"*\". For no layer, write []."
        }
        _ => "Put each name in quotes, like [\"enemy\", \"coin\"].",
    };
    let grid = super::shape_help::tick_boxes(key, value.value);
    reader.wrong_type(value, key, "a name or a list of names", grid.as_deref().unwrap_or(help))
}

impl FromToml for &'static Engine {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if let Some((text, advice)) = value.value.as_str().and_then(|text| Some((text, advice(text)?))) {
            reader.error(Code::InvalidValue, value.span, || {
                Finding::new(
                    format!("{} cannot be {}", quoted(key), quoted(text)),
                    "not one of the choices",
                    advice.help,
                )
                .respell(value.span, advice.engine.map(string_literal))
            });
            return None;
        }
        Some(&ENGINES[reader.keyword(value, key, &ENGINES.each_ref().map(|engine| engine.name))?])
    }
}

impl FromToml for GroupRule {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        Some(Self::ALL[reader.keyword(value, key, &Self::ALL.map(Self::word))?])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhichTeam {
    Own,
    Others,
}

pub(crate) const TEAM_WORDS: [&str; 2] = ["own", "others"];

impl FromToml for WhichTeam {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        Some([Self::Own, Self::Others][reader.keyword(value, key, &TEAM_WORDS)?])
    }
}

pub(crate) const LEVELS: [&str; 3] = ["allow", "warn", "deny"];

impl FromToml for Level {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        Some([Self::Allow, Self::Warn, Self::Deny][reader.keyword(value, key, &LEVELS)?])
    }
}
