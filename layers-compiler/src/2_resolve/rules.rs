//! Turns both ways of stating pairs into one list of rules.

use super::declare::LayerEntries;
use super::scope::Scope;
use crate::base::diagnostic::Report;
use crate::base::document::At;
use crate::base::id::{IdVec, RuleId};
use crate::read::file::{Entries, Pairs};
use crate::read::value::{Field, Names};
use crate::resolve::model::{Origin, Response, Rule, Side};

pub(super) fn resolve(
    layers: &LayerEntries,
    pairs: &Field<Pairs>,
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> IdVec<RuleId, Rule> {
    let mut rules = Vec::new();
    for (layer, (name, entry)) in scope.all_layers().iter().zip(layers) {
        let Some(entry) = entry else { continue };
        let key = scope.placed(Side::Layer(layer), name.span);
        for (list, response) in
            [(&entry.collides_with, Response::Collide), (&entry.ignores, Response::Ignore)]
        {
            for value in scope.optional_list(list, report) {
                rules.push(Rule { key, value, response, origin: Origin::OwnList(layer) });
            }
        }
        let is_empty = |list: &&At<Names>| list.value.items.is_empty() && !list.value.incomplete;
        if let Some(empty) = entry.collides_with.given().filter(is_empty) {
            let value = scope.placed(Side::All, empty.span);
            rules.push(Rule { key, value, response: Response::Ignore, origin: Origin::EmptyList(layer) });
        }
    }
    if let Some(pairs) = pairs.value() {
        table(&pairs.collide, Response::Collide, scope, report, &mut rules);
        table(&pairs.ignore, Response::Ignore, scope, report, &mut rules);
    }
    rules.sort_by_key(|rule| rule.value.span);
    rules.into()
}

fn table(
    table: &Field<Entries<Names>>,
    response: Response,
    scope: &mut Scope<'_>,
    report: &mut Report,
    rules: &mut Vec<Rule>,
) {
    for (text, names) in table.entries() {
        let key = scope.reference(text, report);
        // A setting that was added at the end of the file is one mistake, not two.
        if key.is_none() && text.value == "engine" {
            continue;
        }
        let values = names.as_ref().map(|names| scope.list(names, report).references).unwrap_or_default();
        let Some(key) = key else { continue };
        for value in values {
            rules.push(Rule { key, value, response, origin: Origin::Pairs });
        }
    }
}
