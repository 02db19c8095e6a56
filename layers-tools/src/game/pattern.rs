//! A name that the user typed, in which `*` matches any text.

use indexmap::IndexSet;
use layers_compiler::internal::name::{closest, lookup_key, near_miss};
use layers_compiler::internal::prose::{list, quoted};
use wildmatch::WildMatchPattern;

const NAMES_SUGGESTED: usize = 5;

/// The wildcard for one character is set to NUL, which no name contains. So `?` is an ordinary character.
pub struct Pattern(WildMatchPattern<'*', '\0'>);

impl Pattern {
    pub fn new(typed: &str) -> Self {
        Self(WildMatchPattern::new(&key(typed)))
    }

    /// Letter case is ignored.
    pub fn matches(&self, name: &str) -> bool {
        self.0.matches(&key(name))
    }

    /// The pattern may leave out any number of folders at the start of the path.
    pub fn matches_path(&self, path: &str) -> bool {
        let starts = path.match_indices(['/', '\\']).map(|(position, _)| position + 1);
        std::iter::once(0).chain(starts).any(|start| self.matches(&path[start..]))
    }
}

fn key(text: &str) -> String {
    lookup_key(text).replace('\\', "/")
}

/// The help for a name that matches nothing.
pub fn nearest_names<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let mut names: Vec<&str> = names.into_iter().collect::<IndexSet<_>>().into_iter().collect();
    if let Some(guess) = near_miss(typed, &names) {
        return format!("Did you mean {}?", quoted(guess));
    }
    names.sort_by_cached_key(|name| closest(typed, &[name]).map(|(_, distance)| distance));
    format!(
        "The most similar names are {}.",
        list(names.iter().take(NAMES_SUGGESTED).map(|name| quoted(name)), "and")
    )
}
