//! Makes the change that a fix of the compiler asks for.

use layers_compiler::internal::prose::string_literal;
use layers_compiler::internal::{Change, Span};

use super::lists::take_out_at;
use super::outline::Value;
use super::text::Text;

/// `None` if the file is written in a way that the change does not fit.
pub fn apply(original: &Text, change: &Change) -> Option<Text> {
    let mut text = original.clone();
    match change {
        Change::Replace { span, toml } => text.replace(*span, toml),
        Change::RemoveEntry(entry) => {
            let list = original.list_at(*entry)?;
            take_out_at(&mut text, &list.keys(), list.items().iter().position(|item| item.span == *entry)?);
        }
        Change::AddEntries { list, names } => {
            let path = original.list_at(*list)?.keys();
            names.iter().for_each(|name| text.add_item(&path, name));
        }
        Change::SplitLayer { entry, names } => split_layer(&mut text, *entry, names)?,
        Change::Upgrade { setting } => upgrade(&mut text, setting.as_deref()),
    }
    Some(text)
}

fn split_layer(text: &mut Text, entry: Span, names: &[String]) -> Option<()> {
    let list = text.find(&["layers"]).filter(|list| list.items().iter().any(|item| item.span == entry))?;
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
