//! Makes the change that a fix of the compiler asks for.

use layers_compiler::internal::prose::string_literal;
use layers_compiler::internal::{Change, Span};

use super::lists::{Additions, add_to_row, take_out_entries};
use super::text::{Statement, Text, Value};

/// `None` if the change cannot be made, because of the way the file is written.
pub fn apply(original: &Text, change: &Change) -> Option<Text> {
    let mut text = original.clone();
    match change {
        Change::Replace { span, toml } => replace(&mut text, *span, toml),
        Change::RemoveEntry(entry) => take_out_entries(&mut text, [*entry]),
        Change::AddEntries { list, names } => {
            text.apply(&original.adding_items(original.list_at(*list)?, names))
        }
        Change::AddPair { table, names: [a, b] } => {
            add_to_row(&mut text, &[&["pairs"], &table[..]].concat(), a, b)
        }
        Change::SplitEntry { key, entry, names } => split_entry(&mut text, key, *entry, names)?,
        Change::Upgrade { setting } => upgrade(&mut text, setting.as_deref()),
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

fn upgrade(text: &mut Text, setting: Option<&str>) {
    let under = setting.map(|line| format!("\n{line}")).unwrap_or_default();
    if let Some(version) = text.find(&["version"]) {
        let end = text.line_end(version.span.end);
        text.replace(end..end, under);
        text.replace(version.value_span, "2");
    } else if text.document.text().starts_with("#:") {
        // An editor looks for `#:schema` on the first line.
        let end = text.line_end(0);
        text.replace(end..end, format!("\nversion = 2{under}"));
    } else {
        text.replace(0..0, format!("version = 2{under}\n"));
    }
}
