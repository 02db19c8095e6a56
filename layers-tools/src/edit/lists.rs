//! Changes to lists of references, which find a name however it is spelt.

use layers_compiler::internal::Key;

use super::names::is_same;
use super::outline::Statement;
use super::text::Text;

/// Adds `name` to the row of `table` whose key finds `key`, however that is spelt.
pub fn add_to_row(text: &mut Text, table: &[&str], key: &str, name: &str) {
    let row = row_of(text, table, key);
    add_once(text, &[table, &[row.as_deref().unwrap_or(key)]].concat(), name);
}

pub fn row_of(text: &Text, table: &[&str], key: &str) -> Option<String> {
    let rows = text.statements.iter().filter(|statement| statement.is_under(table));
    rows.filter_map(Statement::row_key).find(|row| is_same(&row.text, key)).map(|row| row.text.clone())
}

pub fn add_once(text: &mut Text, path: &[&str], name: &str) {
    if !text.find(path).is_some_and(|list| list.items().iter().any(|item| is_same(&item.text, name))) {
        text.add_item(path, name);
    }
}

/// Takes `name` out of a list, wherever it stands there.
pub fn take_out(text: &mut Text, path: &[&str], name: &str) {
    let position = |list: Statement| list.items().iter().position(|item| is_same(&item.text, name));
    while let Some(position) = text.find(path).and_then(position) {
        take_out_at(text, path, position);
    }
}

/// An emptied list goes too, unless to be empty is not to be absent.
pub fn take_out_at(text: &mut Text, path: &[&str], position: usize) {
    let is_the_last = text.find(path).is_some_and(|list| list.items().len() == 1);
    if is_the_last && !Key::at(path).is_some_and(|key| key.kept_if_empty) {
        text.delete(path);
    } else {
        text.remove_item(path, position);
    }
}
