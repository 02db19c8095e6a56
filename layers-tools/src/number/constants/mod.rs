//! Reads named numbers from a game's source code. A name either gets its correct value, or is refused with
//! the cause.

pub(super) mod blank;
mod categories;
mod declaration;
mod doubts;
mod families;
mod outline;
mod reading;
mod scan;
mod statements;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{DecodeError, Engine, decode};

use self::categories::Choice;
pub use self::categories::{CategoryName, Clues, LabelsByCategory};
use self::outline::Outline;
use self::reading::Reading;
use super::Number;
use super::language::{LANGUAGES, Language};
use crate::error::{Error, Result};
use layers_compiler::internal::{Document, View, Warnings, run};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Constants {
    /// Usually one reading. If the extension of a file does not give its language, there is one reading for
    /// each language.
    readings: Vec<Reading>,
    /// The language of each file whose extension names one.
    languages: Vec<Language>,
    /// The layers of the files that are layer files, by category.
    layers: BTreeMap<u64, CategoryName>,
    pub clues: Clues,
}

impl Constants {
    /// Reads the files, each with its name. A name that is not a constant gives an error only when the name
    /// is used.
    pub fn read(files: &[(String, Vec<u8>)]) -> Result<Self> {
        let (layer_files, files): (Vec<_>, Vec<_>) =
            files.iter().partition(|(name, _)| name.to_lowercase().ends_with(".toml"));
        let mut layers = BTreeMap::new();
        for (name, bytes) in layer_files {
            layers.extend(layer_names(name, bytes)?);
        }
        let texts = files.iter().map(|(name, bytes)| text_of(bytes).map_err(|error| error.at(name)));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let languages: Vec<Language> = files.iter().filter_map(|(name, _)| Language::of_file(name)).collect();
        let guesses = if languages.len() == files.len() { &LANGUAGES[..1] } else { &LANGUAGES[..] };
        let reading = |&(guess, _): &(Language, &str)| {
            let mut outline = Outline::default();
            for ((name, _), text) in files.iter().zip(&texts) {
                scan::scan(&mut outline, name, text, Language::of_file(name).unwrap_or(guess))?;
            }
            Ok(Reading::of(outline))
        };
        Ok(Self {
            readings: guesses.iter().map(reading).collect::<Result<_>>()?,
            languages,
            layers,
            clues: Clues::default(),
        })
    }

    /// The game's names for its categories. `None` if no source file was given.
    pub(crate) fn categories(
        &self,
        in_use: &LabelsByCategory<'_>,
        engine: &'static Engine,
    ) -> Result<Option<Choice>> {
        if !self.layers.is_empty() {
            return Ok(Some(Choice { names: self.layers.clone(), remark: None }));
        }
        let readings = self.readings.iter().filter(|reading| !reading.outline.files.is_empty());
        let choices = readings.map(|reading| categories::choose(reading, in_use, engine, &self.clues));
        choices.rev().max_by_key(|choice| choice.as_ref().ok().map(|choice| choice.names.len())).transpose()
    }

    /// The language whose special syntax an expression may use, if the common syntax fails.
    pub(super) fn dialect(&self) -> Option<Language> {
        self.languages.iter().copied().find(|language| matches!(language, Language::Kotlin | Language::Rust))
    }

    /// The names that have a value.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.readings.iter().flat_map(Reading::names)
    }

    /// `None` if the sources do not mention this name.
    pub(super) fn value(&self, path: &[&str]) -> Option<Result<Number>> {
        let results: Vec<_> = self.readings.iter().filter_map(|reading| reading.value(path)).collect();
        let mut numbers = results.iter().flatten();
        let Some(&first) = numbers.next() else { return results.into_iter().next() };
        Some(match numbers.find(|other| other.value != first.value) {
            None => Ok(first),
            Some(other) => Err(Error::new(format!(
                "{} is {} in one language and {} in another",
                quoted(&path.join(".")),
                first.value,
                other.value
            ))
            .help("Give the source file the usual extension of its language.")),
        })
    }

    pub(super) fn expansion(&self, name: &str) -> Option<&str> {
        self.readings.iter().find_map(|reading| reading.expansion(name))
    }

    /// Where the sources first use the name, as `file:line`.
    pub(super) fn first_use(&self, name: &str) -> Option<String> {
        self.readings.first()?.first_use(name)
    }
}

fn layer_names(file: &str, bytes: &[u8]) -> Result<BTreeMap<u64, CategoryName>> {
    let Some(compiled) = run(&Document::new(file, bytes), Warnings::Pass).compiled else {
        return Err(Error::new("this layer file has errors").help("`layers check` shows them.").at(file));
    };
    let name = |layer: &str| CategoryName { constant: layer.to_owned(), short: layer.to_owned() };
    // If packed layers share a category, the category gets the name of the first layer.
    Ok(View::of(&compiled)
        .layers()
        .iter()
        .rev()
        .map(|layer| (layer.numbers.category, name(layer.name)))
        .collect())
}

/// Decodes source code. Comments may be in a legacy code page, so invalid bytes are not an error.
fn text_of(bytes: &[u8]) -> Result<String> {
    let decoded = decode(bytes);
    match decoded.error {
        Some(DecodeError::CodePage) => Ok(String::from_utf8_lossy(bytes).replace("\r\n", "\n")),
        _ => crate::error::text_of(decoded),
    }
}
