//! Renames something, everywhere in the file.

use std::collections::HashMap;

use layers_compiler::internal::prose::is_bare_key;
use layers_compiler::internal::{Code, CopyItem, Edit};

use super::lists::merge_rows;
use super::names::{NameKind, Named, check_new_name, is_same, reference_key, spell_out_teams};
use super::proof::{Edited, Original, is_unchanged};
use super::text::{Text, Word, quoted_like};
use crate::error::Result;

pub fn rename(file: Original<'_>, old: &str, new: &str, kind: Option<NameKind>) -> Result<Edited> {
    let named = Named::declared(file.view, old, kind)?;
    let takes_an_at = matches!(named.kind, NameKind::Set | NameKind::Team);
    let new = if takes_an_at { new.strip_prefix('@').unwrap_or(new).trim() } else { new.trim() };
    check_new_name(file.view, named.kind, new, Some(named))?;
    let mut text = file.text();
    if named.kind == NameKind::Team {
        spell_out_teams(&mut text, file.view);
    }
    let respell = |(spelling, copy): (String, Option<CopyItem<'_>>)| {
        let new = match copy {
            Some(copy) if named.kind == NameKind::Team => format!("{new}_{}", copy.of),
            Some(copy) => format!("{}_{new}", copy.team_name),
            None => format!("{}{new}", if takes_an_at { "@" } else { "" }),
        };
        (reference_key(&spelling), new)
    };
    let spellings: HashMap<String, String> = named.references(file.view).into_iter().map(respell).collect();
    // Two rows that spell the old name differently would get the same key.
    merge_rows(&mut text, &spellings.keys().cloned().collect());
    let mut edits = Vec::new();
    for statement in text.statements.iter().filter(|statement| statement.is_under(&[named.kind.table()])) {
        let key = if statement.inherited <= 1 { statement.path.get(1) } else { None };
        let listed = if statement.path.len() == 1 { statement.items() } else { &[] };
        let words = key.map(|key| (key, true)).into_iter().chain(listed.iter().map(|item| (item, false)));
        let declarations = words.filter(|(word, _)| is_same(&word.text, named.name));
        edits.extend(declarations.map(|(word, is_key)| respelt(&text, word, is_key, new)));
    }
    for list in text.lists_of_references() {
        let is_a_name = |item: &&Word| text.at(item.span).starts_with(['"', '\'']);
        let items = list.items().iter().filter(is_a_name).map(|item| (item, false));
        for (word, is_key) in list.row_key().map(|key| (key, true)).into_iter().chain(items) {
            edits.extend(
                spellings.get(&reference_key(&word.text)).map(|new| respelt(&text, word, is_key, new)),
            );
        }
    }
    text.apply(&edits);
    file.prove(&text, &[Code::SuspiciousName], |new| is_unchanged(file.view, new))
}

/// Removes quotes that the old name needed and the new name does not need. Other quotes are the file's style,
/// and stay.
fn respelt(text: &Text, word: &Word, is_key: bool, new: &str) -> Edit {
    let written = text.at(word.span);
    let is_bare = written == word.text;
    let text = match is_bare {
        _ if is_key && is_bare_key(new) && (is_bare || !is_bare_key(&word.text)) => new.to_owned(),
        true => text.string(new),
        false => quoted_like(written, new),
    };
    Edit { span: word.span, text }
}
