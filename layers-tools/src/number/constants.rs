//! The named numbers in a game's own source.

use std::collections::BTreeMap;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{DecodeError, decode};

use super::source::{self, Definition, Value};
use super::{Number, expression, literal};
use crate::error::{Error, Result};

/// How often to go through the definitions, for those that use a later one.
const PASSES: usize = 8;
/// A name that is defined more often than this is a variable.
const MAX_DEFINITIONS: usize = 32;

#[derive(Default)]
pub struct Constants {
    entries: Vec<Entry>,
    by_name: BTreeMap<String, Vec<usize>>,
}

struct Entry {
    file: String,
    definition: Definition,
    value: Result<Number>,
}

impl Constants {
    /// Each file comes with its name. What is not a constant is an error only if it is used.
    pub fn read(files: &[(String, Vec<u8>)]) -> Result<Self> {
        let mut constants = Self::default();
        for (file, bytes) in files {
            let first = constants.entries.len();
            for mut definition in source::definitions(&text_of(bytes).map_err(|error| error.at(file))?) {
                if let Value::After(Some(position)) = &mut definition.value {
                    *position += first;
                }
                constants.by_name.entry(definition.name.clone()).or_default().push(constants.entries.len());
                let value = Err(Error::new("it depends on itself"));
                constants.entries.push(Entry { file: file.clone(), definition, value });
            }
        }
        for _ in 0..PASSES {
            let mut is_settled = true;
            for position in 0..constants.entries.len() {
                if constants.entries[position].value.is_err() {
                    constants.entries[position].value =
                        constants.work_out(&constants.entries[position].definition);
                    is_settled &= constants.entries[position].value.is_err();
                }
            }
            if is_settled {
                break;
            }
        }
        Ok(constants)
    }

    fn work_out(&self, definition: &Definition) -> Result<Number> {
        let missing = |name: &str| Error::new(format!("it needs the value of {}", quoted(name)));
        match &definition.value {
            Value::After(None) => Ok(Number::of(0)),
            Value::After(Some(position)) => {
                let Entry { definition, value, .. } = &self.entries[*position];
                value
                    .as_ref()
                    .map(|before| Number::of(before.value + 1))
                    .map_err(|_| missing(&definition.name))
            }
            Value::Expression(text) => expression::evaluate(text, &|path| {
                let value = self
                    .value_from(&definition.scope, path)
                    .map_or_else(|| literal::well_known(path), Result::ok);
                value.ok_or_else(|| missing(path[path.len() - 1]))
            }),
        }
    }

    /// The names that have a value.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| entry.value.is_ok()).map(|entry| entry.definition.name.as_str())
    }

    /// `None` if nothing has this name.
    pub(super) fn value(&self, path: &[&str]) -> Option<Result<Number>> {
        self.value_from("", path)
    }

    fn value_from(&self, scope: &str, path: &[&str]) -> Option<Result<Number>> {
        let (name, qualifiers) = path.split_last()?;
        let (positions, shown) = (self.by_name.get(*name)?, quoted(name));
        if positions.len() > MAX_DEFINITIONS {
            return Some(Err(Error::new(format!("{shown} is set in {} places", positions.len()))));
        }
        let scope =
            qualifiers.last().filter(|part| !matches!(**part, "Self" | "self" | "this")).unwrap_or(&scope);
        let all = positions.iter().map(|&position| &self.entries[position]);
        let is_in_scope = |entry: &&Entry| entry.definition.scope == *scope;
        let any_in_scope = !scope.is_empty() && all.clone().any(|entry| is_in_scope(&entry));
        let place = |entry: &Entry| format!("{}:{}", entry.file, entry.definition.line);
        let mut first: Option<(&Entry, Number)> = None;
        for entry in all.filter(|entry| !any_in_scope || is_in_scope(entry)) {
            let error = match (&entry.value, first) {
                (Ok(number), None) => {
                    first = Some((entry, *number));
                    continue;
                }
                (Ok(number), Some((_, earlier))) if number.value == earlier.value => continue,
                (Ok(number), Some((other, earlier))) => Error::new(format!(
                    "{shown} is {} at {}, and {} at {}",
                    earlier.value,
                    place(other),
                    number.value,
                    place(entry)
                ))
                .help(
                    "Put the name of its enum or class before it, like Category.PLAYER, or write the number.",
                ),
                (Err(cause), _) => {
                    cause.clone().at(&format!("{shown}, at {}, cannot be worked out", place(entry)))
                }
            };
            return Some(Err(error));
        }
        first.map(|(_, number)| Ok(number))
    }
}

/// Source may well have comments in a legacy code page, and those do not matter.
fn text_of(bytes: &[u8]) -> Result<String> {
    let decoded = decode(bytes);
    match decoded.error {
        Some(DecodeError::CodePage) => Ok(String::from_utf8_lossy(bytes).replace("\r\n", "\n")),
        _ => crate::error::text_of(decoded),
    }
}
