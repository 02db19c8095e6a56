//! Changes to lists of references. A reference finds a name in any of its spellings.

use std::collections::{BTreeMap, HashMap, HashSet};

use layers_compiler::internal::Span;

use super::names::{is_same, reference_key};
use super::text::{Path, Statement, Text, Word, path_of};

/// Names to add to lists. They are collected, so that the text is changed only once. A name is not added to a
/// list that already has it.
#[derive(Default)]
pub struct Additions {
    /// The path of each list, with its new names, in the order of the first request for each list.
    lists: Vec<(Path, Vec<String>)>,
    positions: HashMap<Path, usize>,
}

impl Additions {
    pub fn add(&mut self, path: &[&str], name: &str) {
        let position = *self.positions.entry(path_of(path)).or_insert(self.lists.len());
        if position == self.lists.len() {
            self.lists.push((path_of(path), Vec::new()));
        }
        self.lists[position].1.push(name.to_owned());
    }

    pub fn apply(self, text: &mut Text) {
        let existing: HashMap<Path, &Statement> =
            text.statements.iter().map(|it| (it.owned_keys(), it)).collect();
        let (mut edits, mut missing) = (Vec::new(), BTreeMap::<Path, Vec<(String, Vec<String>)>>::new());
        for (mut path, mut names) in self.lists {
            let list = existing.get(&path);
            let mut present: HashSet<String> =
                list.iter().flat_map(|list| list.items()).map(|item| reference_key(&item.text)).collect();
            names.retain(|name| present.insert(reference_key(name)));
            match list {
                Some(list) => edits.extend(text.adding_items(list, &names)),
                None => {
                    let key = path.pop().unwrap_or_default();
                    missing.entry(path).or_default().push((key, names));
                }
            }
        }
        text.apply(&edits);
        for (table, lists) in missing {
            if table[0] == "layers" {
                text.make_layers_tables();
            }
            let entries: Vec<_> =
                lists.iter().map(|(key, names)| (key.as_str(), text.new_list(names))).collect();
            text.apply(&text.putting(&table.iter().map(String::as_str).collect::<Vec<_>>(), &entries));
        }
    }
}

/// Finds the rows under `[pairs]`, in any spelling of their keys.
pub struct Rows<'t>(HashMap<(Vec<&'t str>, String), &'t str>);

impl<'t> Rows<'t> {
    pub fn of(text: &'t Text) -> Self {
        // If two rows spell the same key differently, the first row is found.
        let rows = text.statements.iter().rev().filter_map(|row| {
            let (key, mut table) = (&row.row_key()?.text, row.keys());
            table.pop();
            Some(((table, reference_key(key)), key.as_str()))
        });
        Self(rows.collect())
    }

    pub fn has(&self, table: &[&'t str], key: &str) -> bool {
        self.0.contains_key(&(table.to_vec(), reference_key(key)))
    }

    /// The path of the row of `table` whose key means `key`. If there is no such row, the path of a new row.
    pub fn path<'k>(&self, table: &[&'t str], key: &'k str) -> Vec<&'k str>
    where
        't: 'k,
    {
        [table, &[self.0.get(&(table.to_vec(), reference_key(key))).copied().unwrap_or(key)]].concat()
    }
}

pub fn add_once(text: &mut Text, path: &[&str], name: &str) {
    let mut additions = Additions::default();
    additions.add(path, name);
    additions.apply(text);
}

pub fn add_to_row(text: &mut Text, table: &[&str], key: &str, name: &str) {
    let mut additions = Additions::default();
    additions.add(&Rows::of(text).path(table, key), name);
    additions.apply(text);
}

/// Removes every entry for `name` from a list.
pub fn take_out(text: &mut Text, path: &[&str], name: &str) {
    take_out_where(text, |list, item| list.is_at(path) && is_same(&item.text, name));
}

pub fn take_out_entries(text: &mut Text, entries: impl IntoIterator<Item = Span>) {
    let entries: HashSet<Span> = entries.into_iter().collect();
    take_out_where(text, |_, item| entries.contains(&item.span));
}

/// A list that becomes empty is deleted too, unless an empty list has its own meaning.
pub fn take_out_where(text: &mut Text, goes: impl Fn(&Statement, &Word) -> bool) {
    let (mut shortened, mut emptied) = (HashMap::new(), HashSet::new());
    for list in &text.statements {
        let Some(key) = list.format_key().filter(|key| key.references) else { continue };
        let flags: Vec<bool> = list.items().iter().map(|item| goes(list, item)).collect();
        if !flags.contains(&true) {
            continue;
        }
        if flags.contains(&false) || key.kept_if_empty {
            shortened.insert(list.owned_keys(), flags);
        } else {
            emptied.insert(list.owned_keys());
        }
    }
    text.remove_items(shortened);
    text.delete_all(&emptied);
}

/// If a table has several rows that spell one of `names` differently, merges those rows into one.
pub fn merge_rows(text: &mut Text, names: &HashSet<String>) {
    let (rows, mut additions, mut merged) = (Rows::of(text), Additions::default(), HashSet::new());
    for row in &text.statements {
        let Some(key) = row.row_key().filter(|key| names.contains(&reference_key(&key.text))) else {
            continue;
        };
        let own = row.keys();
        let first = rows.path(&own[..own.len() - 1], &key.text);
        if first != own {
            row.items().iter().for_each(|item| additions.add(&first, &item.text));
            merged.insert(row.owned_keys());
        }
    }
    additions.apply(text);
    text.delete_all(&merged);
}
