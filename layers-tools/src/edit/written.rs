//! Reads values exactly as the file writes them, for the input boxes of the page.

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Document, Draft, Span};

use super::names::{Meanings, NameKind, is_same, key_of};
use super::text::Text;

pub struct Written(Text);

impl Written {
    /// The text must be TOML.
    pub fn of(document: &Document) -> Self {
        Self(Text::new(document.clone()))
    }

    /// The entries or the one value at `path`, without quotes.
    pub fn values(&self, path: &[&str]) -> Vec<String> {
        self.0.find(path).iter().flat_map(|it| it.items()).map(|item| item.text.clone()).collect()
    }

    /// Like `values`, for a set. With `key`, for one key of another declaration.
    pub fn of_declared(&self, kind: NameKind, name: &str, key: Option<&str>) -> Vec<String> {
        let name = key_of(&self.0, kind.table(), name);
        self.values(&[kind.table(), &name].into_iter().chain(key).collect::<Vec<_>>())
    }

    /// Each rule under `pairs` that names the set, in words such as "ignore `coin`". A member for which another rule wins is named.
    pub fn rules_of(&self, set: &str, view: Draft<'_>, meanings: &Meanings) -> Vec<String> {
        let (own, mut rules) = (format!("@{set}"), Vec::new());
        for list in &self.0.statements {
            let (verb, key, scope) = match list.keys()[..] {
                ["pairs", "same_team", verb, key] => (verb, key, " within one team"),
                ["pairs", verb, key] => (verb, key, ""),
                _ => continue,
            };
            let meets = verb != "ignore";
            let exceptions = |partners: &str| {
                let partners = meanings.layers_of(partners);
                let members = meanings.layers_of(&own).iter().map(|layer| view.filter(layer));
                let differing = members.filter(|member| {
                    let team = |layer| view.filter(layer).copy.map(|copy| copy.team);
                    let is_ruled = |other: &_| {
                        scope.is_empty() || team(*other).is_some_and(|it| team(member.layer) == Some(it))
                    };
                    partners.iter().filter(is_ruled).any(|other| member.response_to(other).meets() != meets)
                });
                let names: Vec<String> = differing.map(|member| quoted(member.name)).collect();
                if names.is_empty() {
                    String::new()
                } else {
                    format!(" (but another rule wins for {})", abridged(names))
                }
            };
            let verb = if verb == "collide" { "collide with" } else { verb };
            for item in list.items() {
                let other = [(key, item.text.as_str()), (&item.text, key)]
                    .into_iter()
                    .find(|(side, _)| is_same(side, &own));
                rules.extend(other.map(|(_, other)| {
                    let name = if other == "*" { "everything".to_owned() } else { quoted(other) };
                    format!("{verb} {name}{scope}{}", exceptions(other))
                }));
            }
        }
        rules
    }

    /// The keys that lead to `place`. For an entry of `layers = […]`, the entry itself is the last key.
    pub fn path_at(&self, place: Span) -> Vec<String> {
        let holds = |span: Span| span.start <= place.start && place.end <= span.end;
        let Some(statement) = self.0.statements.iter().rfind(|it| holds(it.span)) else { return Vec::new() };
        let entry = statement.items().iter().find(|item| holds(item.span) && statement.is_at(&["layers"]));
        statement.path.iter().chain(entry).map(|word| word.text.clone()).collect()
    }
}
