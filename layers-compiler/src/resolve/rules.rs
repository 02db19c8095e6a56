//! Turns both ways of stating pairs into one list of rules.

use super::scope::Scope;
use crate::base::diagnostic::Report;
use crate::base::document::At;
use crate::base::id::{IdVec, LayerId, RuleId};
use crate::base::response::Response;
use crate::declare::LayerEntries;
use crate::read::file::{Pairs, is_setting};
use crate::read::value::{Field, Names};
use crate::resolve::model::{Layer, Origin, Rule, Side};

pub(super) fn resolve(
    entries: &LayerEntries,
    pairs: &Field<Pairs>,
    layers: &mut IdVec<LayerId, Layer>,
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> IdVec<RuleId, Rule> {
    let mut rules = Vec::new();
    for (position, (name, entry)) in entries.iter().enumerate() {
        let Some(entry) = entry else { continue };
        let key = scope.placed(scope.declared_sides[position], name.span);
        for (list, response) in
            [(&entry.collides_with, Response::Collide), (&entry.ignores, Response::Ignore)]
        {
            let values = scope.optional_list(list, report);
            rules.extend(values.into_iter().map(|value| Rule {
                key,
                value,
                response,
                origin: Origin::OwnList,
            }));
        }
        let is_empty = |list: &&At<Names>| list.value.items.is_empty() && !list.value.incomplete;
        if let Some(empty) = entry.collides_with.given().filter(is_empty) {
            let value = scope.placed(Side::All, empty.span);
            rules.push(Rule { key, value, response: Response::Ignore, origin: Origin::EmptyList });
        }
    }
    let mut tables = Vec::new();
    if let Some(pairs) = pairs.value() {
        tables.push((Origin::Pairs, [&pairs.collide, &pairs.overlap, &pairs.ignore]));
        if let Some(same) = pairs.same_team.value() {
            tables.push((Origin::SameTeam, [&same.collide, &same.overlap, &same.ignore]));
        }
    }
    for (origin, [collide, overlap, ignore]) in tables {
        for (table, response) in
            [(collide, Response::Collide), (overlap, Response::Overlap), (ignore, Response::Ignore)]
        {
            for (text, names) in table.entries() {
                let key = scope.reference(text, report);
                // A setting that was added at the end of the file is one mistake, not two.
                if key.is_none() && is_setting(&text.value) {
                    continue;
                }
                let values =
                    names.as_ref().map(|names| scope.list(names, report).references).unwrap_or_default();
                let Some(key) = key else { continue };
                if values.is_empty() && (origin, response) == (Origin::Pairs, Response::Collide) {
                    for layer in key.layers.iter() {
                        layers[layer].has_empty_row = true;
                    }
                }
                rules.extend(values.into_iter().map(|value| Rule { key, value, response, origin }));
            }
        }
    }
    rules.sort_by_key(|rule| rule.value.span);
    rules.into()
}
