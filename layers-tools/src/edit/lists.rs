//! Changes to lists of references, which find a name however it is spelt.

use super::names::{is_same, row_key};
use super::text::Text;

/// Adds `name` to the row of `table` whose key finds `key`, however that is spelt.
pub fn add_to_row(text: &mut Text, table: &[&str], key: &str, name: &str) {
    let row = row_of(text, table, key);
    add_once(text, &[table, &[row.as_deref().unwrap_or(key)]].concat(), name);
}

pub fn row_of(text: &Text, table: &[&str], key: &str) -> Option<String> {
    let rows = text.statements.iter().filter(|statement| statement.is_under(table));
    rows.filter_map(row_key).find(|row| is_same(&row.text, key)).map(|row| row.text.clone())
}

pub fn add_once(text: &mut Text, path: &[&str], name: &str) {
    if !text.find(path).is_some_and(|list| list.items().iter().any(|item| is_same(&item.text, name))) {
        text.add_item(path, name);
    }
}

/// Takes `name` out of a list. An emptied list goes too, unless to be empty is not to be absent.
pub fn take_out(text: &mut Text, path: &[&str], name: &str) {
    while let Some(list) = text.find(path) {
        let Some(position) = list.items().iter().position(|item| is_same(&item.text, name)) else { return };
        if list.items().len() == 1
            && !matches!(
                path,
                ["sets", _] | ["states" | "groups" | "queries", _, "only" | "members" | "hits"]
            )
        {
            text.delete(path);
        } else {
            text.remove_item(path, position);
        }
    }
}
