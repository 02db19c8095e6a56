//! Reads tables with fixed keys, and tables whose keys are the user's names.
//!
//! serde's derive would stop at the first error, and would put `syn` into every game's build.

use toml::de::DeValue;

use super::key::Key;
use super::shape_help;
use super::value::{Field, FromToml, Reader, Value, in_file_order};
use crate::base::diagnostic::{Code, Finding};
use crate::base::document::At;
use crate::base::name;
use crate::base::prose::{list, quoted};

/// Declares a table with fixed keys. One declaration gives the reader, the JSON Schema, and the [`Key`] that
/// the tools use for each key. `#[key(...)]` names the flags of that [`Key`].
macro_rules! table {
    (
        $(#[doc = $doc:literal])*
        $(#[schemars $schema:tt])?
        $name:ident($place:literal) {$(
            $(#[doc = $field_doc:literal])*
            $(#[key($($flag:ident),*)])?
            $(#[schemars $field_schema:tt])?
            $field:ident: $type:ty,
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive(Default)]
        #[cfg_attr(
            feature = "_tools",
            derive(schemars::JsonSchema),
            schemars(default, deny_unknown_fields),
            $(schemars $schema)?
        )]
        pub struct $name {
            $(
                $(#[doc = $field_doc])*
                $(#[cfg_attr(feature = "_tools", schemars $field_schema)])?
                pub $field: Field<$type>,
            )*
            /// The names under a misspelled key. References elsewhere in the file probably mean these names.
            #[cfg_attr(feature = "_tools", schemars(skip))]
            pub stray_names: Vec<String>,
        }

        impl $name {
            const KEYS: &[Key] = &[$(Key { $($($flag: true,)*)? ..Key::named(stringify!($field)) },)*];
        }

        impl FromToml for $name {
            fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
                let mut table = Self::default();
                let slots: &mut [&mut dyn Slot] = &mut [$(&mut table.$field,)*];
                table.stray_names = fill(Self::KEYS, slots, $place, value, key, reader)?;
                Some(table)
            }

            fn key_at(path: &[&str], _: Key) -> Option<Key> {
                let (first, rest) = path.split_first()?;
                let key = *Self::KEYS.iter().find(|key| key.name == *first)?;
                match key.name {
                    $(stringify!($field) => <$type>::key_at(rest, key),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use table;

/// A [`Field`] of any type.
pub(super) trait Slot {
    fn read(&mut self, value: Value<'_>, key: &str, reader: &mut Reader<'_>);
    /// A misspelled key is one mistake, so the right key must not be reported missing as well.
    fn misspelled(&mut self);
}

impl<T: FromToml> Slot for Field<T> {
    fn read(&mut self, value: Value<'_>, key: &str, reader: &mut Reader<'_>) {
        let read = T::from_toml(value, key, reader);
        *self = read.map_or(Self::Broken, |read| Self::Given(At { value: read, span: value.span }));
    }

    fn misspelled(&mut self) {
        if self.is_missing() {
            *self = Self::Broken;
        }
    }
}

/// Reads each key into its slot, and returns the names found under unknown keys.
pub(super) fn fill(
    keys: &[Key],
    slots: &mut [&mut dyn Slot],
    place: &str,
    value: Value<'_>,
    key: &str,
    reader: &mut Reader<'_>,
) -> Option<Vec<String>> {
    let known: Vec<&str> = keys.iter().map(|key| key.name).collect();
    let choices = || format!("The keys of {place} are {}.", list(known.iter().map(|key| quoted(key)), "and"));
    let Some(table) = value.value.as_table() else {
        let help = shape_help::list_for_entry(reader.key.name, key, value.value).unwrap_or_else(choices);
        return reader.wrong_type(value, key, "a section with its own keys", &help);
    };
    let mut stray_names = Vec::new();
    for (key, value) in in_file_order(table) {
        let is_known = known.contains(&key.value);
        let other_shape = (!is_known && !(reader.is_setting)(key.value))
            .then(|| shape_help::stray_key(reader.key.name, key.value, value.value))
            .flatten();
        let meant = match is_known {
            true => known.iter().copied().find(|known| *known == key.value),
            false if other_shape.is_some() || reader.report.is_flooded() => None,
            // In a query, `teams = "own"` is a typo for `team`. With a list, `teams` is the misplaced
            // setting.
            false if key.value == "teams" && !value.value.is_str() => None,
            false => name::near_miss(key.value, &known),
        };
        let outer = reader.key;
        let slot = keys.iter().zip(slots.iter_mut()).find(|(key, _)| Some(key.name) == meant);
        reader.key = slot.as_ref().map_or(outer, |(key, _)| **key);
        match slot {
            Some((_, slot)) if is_known => {
                slot.read(value, key.value, reader);
            }
            None if misplaced_setting(key, value, reader) => {}
            slot => {
                if let Some((_, slot)) = slot {
                    slot.misspelled();
                }
                stray_names.extend(names_in(value.value));
                reader.error(Code::UnknownKey, key.span, || {
                    let guess = meant.map(|meant| format!("Did you mean `{meant}`?"));
                    let help = guess.or(other_shape).unwrap_or_else(choices);
                    Finding::new(
                        format!("{} is not a key of {place}", quoted(key.value)),
                        "unknown key",
                        help,
                    )
                    .respell_key(key.span, meant)
                });
            }
        }
        reader.key = outer;
    }
    Some(stray_names)
}

fn names_in(value: &DeValue<'_>) -> Vec<String> {
    match value {
        DeValue::Table(table) => table.keys().map(|key| key.get_ref().to_string()).collect(),
        DeValue::Array(items) => {
            items.iter().filter_map(|item| item.get_ref().as_str().map(String::from)).collect()
        }
        _ => Vec::new(),
    }
}

/// Reports a setting that was added at the end of the file. TOML puts such a key into the last section.
fn misplaced_setting(key: At<&str>, value: Value<'_>, reader: &mut Reader<'_>) -> bool {
    let misplaced = (reader.is_setting)(key.value) && !value.value.is_table();
    if misplaced {
        reader.error(Code::UnknownKey, key.span, || {
            Finding::new(
                format!("`{}` is a setting of the whole file, but here it is inside a section", key.value),
                "belongs to the [section] above it",
                "Move this line to the top of the file, before the first [section].",
            )
        });
    }
    misplaced
}

/// A table whose keys are names, in file order. A name is kept even if its value has an error.
pub struct Entries<T>(pub Vec<(At<String>, Option<T>)>);

impl<T: FromToml> FromToml for Entries<T> {
    fn from_toml(value: Value<'_>, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let Some(table) = value.value.as_table() else {
            let help = "Start a section with its title in single square brackets. Under the title, write \
                one entry on each line.";
            return reader.wrong_type(value, key, "a section of named entries", help);
        };
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in in_file_order(table) {
            // A layer may have the name of a setting, such as `teams`. So a key whose value is a name or a
            // list is read as an entry.
            if value.value.is_str() || value.value.is_array() || !misplaced_setting(key, value, reader) {
                let name = At { value: name::composed(key.value), span: key.span };
                entries.push((name, T::from_toml(value, key.value, reader)));
            }
        }
        Some(Self(entries))
    }

    fn key_at(path: &[&str], key: Key) -> Option<Key> {
        T::key_at(path.get(1..)?, key)
    }
}

impl<T> Field<Entries<T>> {
    pub fn entries(&self) -> &[(At<String>, Option<T>)] {
        self.value().map_or(&[], |entries| &entries.0)
    }
}
