//! Makes the change that a fix of the compiler asks for.

use layers_compiler::internal::prose::string_literal;
use layers_compiler::internal::{Fix, Span};

use super::lists::{Additions, add_to_row, take_out_entries};
use super::text::{Statement, Text, Value};

/// `None` if the change cannot be made, because of the way the file is written.
pub fn apply(original: &Text, fix: &Fix) -> Option<Text> {
    let mut text = original.clone();
    match fix {
        Fix::Replace { span, toml } => replace(&mut text, *span, toml),
        Fix::RemoveEntry(entry) => take_out_entries(&mut text, [*entry]),
        Fix::AddPartners { list, names, .. } => {
            text.apply(&original.adding_items(original.list_at(*list)?, names))
        }
        Fix::AddPair { names: [a, b], response, is_same_team } => {
            let table: &[&str] = if *is_same_team { &["pairs", "same_team"] } else { &["pairs"] };
            add_to_row(&mut text, &[table, &[response.word()]].concat(), a, b)
        }
        Fix::SplitEntry { key, entry, names } => split_entry(&mut text, key, *entry, names)?,
        Fix::DefaultLayer(layer) => {
            let value = layer.as_ref().map_or("false".to_owned(), |layer| text.string(layer));
            text.assign(&["default_layer"], Some(&value));
        }
    }
    Some(text)
}

/// If a row would get the same key as another row, the two rows are merged.
fn replace(text: &mut Text, span: Span, toml: &str) {
    let row = text.statements.iter().find(|row| row.row_key().is_some_and(|key| key.span == span)).cloned();
    let twin = row.as_ref().and_then(|row| {
        let table = &row.keys()[..row.path.len() - 1];
        let is_twin = |other: &&Statement| {
            other.is_under(table) && other.row_key().is_some_and(|key| string_literal(&key.text) == toml)
        };
        text.statements.iter().find(is_twin)
    });
    let (Some(row), Some(twin)) = (&row, twin) else { return text.replace(span, toml) };
    let mut additions = Additions::default();
    row.items().iter().for_each(|item| additions.add(&twin.keys(), &item.text));
    additions.apply(text);
    text.delete(&row.keys());
}

fn split_entry(text: &mut Text, key: &str, entry: Span, names: &[String]) -> Option<()> {
    let list = text.find(&[key]).filter(|list| list.items().iter().any(|item| item.span == entry))?;
    let entries = names.iter().map(|name| string_literal(name)).collect::<Vec<_>>().join(", ");
    text.replace(entry, if matches!(list.value, Value::Lone(_)) { format!("[{entries}]") } else { entries });
    Some(())
}
