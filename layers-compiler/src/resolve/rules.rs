//! Turns both ways of stating pairs into one list of rules.

use super::declare::LayerEntries;
use super::scope::Scope;
use crate::diagnostic::Report;
use crate::model::{Reference, Rule, Side};
use crate::read::file::Pairs;
use crate::read::value::Field;

pub(super) fn resolve(
    layers: &LayerEntries,
    pairs: &Field<Pairs>,
    scope: &Scope<'_>,
    report: &mut Report,
) -> Vec<Rule> {
    let mut rules = Vec::new();
    let reference = |side, span| Reference { side, layers: scope.layers_of(side), span };
    for (layer, (name, entry)) in layers.iter().enumerate() {
        let Some(entry) = entry else { continue };
        let key = reference(Side::Layer(layer), name.span);
        let rule = |value, collide| Rule { key, value, collide, owner: Some(layer) };
        for (list, collide) in [(&entry.collides_with, true), (&entry.ignores, false)] {
            rules.extend(scope.optional_list(list, report).into_iter().map(|value| rule(value, collide)));
        }
        if let Some(empty) =
            entry.collides_with.given().filter(|list| list.value.items.is_empty() && !list.value.incomplete)
        {
            rules.push(rule(reference(Side::All, empty.span), false));
        }
    }
    for (table, collide) in
        pairs.value().into_iter().flat_map(|pairs| [(&pairs.collide, true), (&pairs.ignore, false)])
    {
        for (text, names) in table.entries() {
            let key = scope.reference(text, report);
            // A setting that was added at the end of the file is one mistake, not two.
            if key.is_none() && text.value == "engine" {
                continue;
            }
            let values = names.as_ref().map(|names| scope.list(names, report).references).unwrap_or_default();
            rules.extend(
                values.into_iter().filter_map(|value| Some(Rule { key: key?, value, collide, owner: None })),
            );
        }
    }
    rules.sort_by_key(|rule| rule.value.span);
    rules
}
