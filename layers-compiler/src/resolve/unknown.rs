//! The message for a reference that finds nothing.

use super::model::Side;
use super::scope::Scope;
use crate::base::diagnostic::Finding;
use crate::base::document::Span;
use crate::base::engine::Engine;
use crate::base::name::{self, lookup_key};
use crate::base::prose::{brief, quoted, string_literal};
use crate::declare::Declared;
use crate::read::file::is_setting;

/// The declared name and the full name of each copy.
fn spellings(declarations: &[Vec<Declared>]) -> Vec<&str> {
    declarations.iter().flatten().flat_map(|copy| [copy.written(), &copy.name]).collect()
}

impl Scope<'_> {
    fn is_a_group(&self, key: &str) -> bool {
        self.file.groups.entries().iter().any(|(name, _)| lookup_key(&name.value) == key)
    }

    pub(super) fn unknown_set(&self, typed: &str, key: &str, span: Span) -> Finding {
        let sets = self.file.sets.entries().iter().map(|(name, _)| name);
        let sets: Vec<&str> = sets.chain(self.roster.teams.iter()).map(|name| name.value.as_str()).collect();
        let mut meant = None;
        let help = if self.layers.contains_key(key) {
            meant = Some(string_literal(typed));
            format!("{} is a layer. Remove the `@`, which is only for sets.", quoted(typed))
        } else if self.is_a_group(key) {
            format!(
                "{} is a group, and a list cannot contain a group. Put the layers of the group in a set under [sets].",
                quoted(typed)
            )
        } else if let Some(guess) = name::near_miss(typed, &sets) {
            meant = Some(string_literal(&format!("@{guess}")));
            format!("Did you mean `@{}`?", brief(guess))
        } else if let Some((nearest, _)) = name::closest(typed, &sets) {
            format!(
                "The most similar set is `@{}`. If you mean a new set, add it under [sets].",
                brief(nearest)
            )
        } else {
            "Add the set under [sets], like: foes = [\"enemy\", \"boss\"]".to_owned()
        };
        Finding::new(format!("there is no set called `@{}`", brief(typed)), "unknown set", help)
            .respell(span, meant)
    }

    pub(super) fn unknown_layer(&self, typed: &str, key: &str, span: Span) -> Finding {
        let shown = quoted(typed);
        let other_kind = |kind: &str, help: &str| {
            Finding::new(format!("{shown} is a {kind}, not a layer"), "a layer is needed here", help)
        };
        if let Some(side) = self.sets.get(key) {
            let kind = if matches!(side, Side::Team(_)) { "team" } else { "set" };
            return other_kind(kind, &format!("Write a {kind} with its `@`: \"@{}\".", brief(typed)))
                .respell(span, Some(string_literal(&format!("@{typed}"))));
        }
        if spellings(&self.roster.states).iter().any(|name| lookup_key(name) == key) {
            return other_kind(
                "state",
                "Name the layer of the state here. To change what the state collides with, edit the `only` \
                 or `ignores` of the state.",
            );
        }
        if self.is_a_group(key) {
            return other_kind("group", "Name its layers here, or put those layers in a set under [sets].");
        }
        let layers = spellings(&self.roster.layers);
        let negated =
            typed.strip_prefix(['!', '-', '~']).filter(|rest| self.layers.contains_key(&lookup_key(rest)));
        let mut meant = None;
        let help = if let Some(rest) = negated {
            format!(
                "Did you mean {}? To exclude a layer, list it in `ignores` or under [pairs.ignore].",
                quoted(rest)
            )
        } else if is_setting(key) {
            "If this line is a setting, move it to the top of the file, before the first [section]."
                .to_owned()
        } else if matches!(key, "all" | "any" | "everything" | "everyone" | "anything" | "all_layers") {
            meant = Some(string_literal("*"));
            "For every layer, write \"*\".".to_owned()
        } else if matches!(key, "none" | "nothing" | "nobody" | "") {
            "For no layer, write an empty list: []".to_owned()
        } else if let Some(guess) = name::near_miss(typed, &layers) {
            meant = Some(string_literal(guess));
            format!("Did you mean {}?", quoted(guess))
        } else if typed.contains(',') {
            "Put each name in its own quotes, like [\"enemy\", \"coin\"].".to_owned()
        } else if Engine::named(key).is_some() {
            "If this line is meant to choose the engine, move it to the top of the file, before the first \
             [section]."
                .to_owned()
        } else {
            let nearest = name::closest(typed, &layers).map_or("", |(nearest, _)| nearest);
            format!(
                "The most similar layer is {}. If you mean a new layer, add it to `layers`.",
                quoted(nearest)
            )
        };
        Finding::new(format!("there is no layer called {shown}"), "unknown layer", help).respell(span, meant)
    }
}
