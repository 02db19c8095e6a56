//! Stage two: names are declared and looked up, and a [`File`] becomes a [`Model`].

mod declare;
mod groups;
mod rules;
mod scope;
mod sets;
mod settings;

use self::declare::{declared, required};
use self::scope::Scope;
use crate::diagnostic::Report;
use crate::model::{self, Model};
use crate::read::file::{self, File};
use crate::source::At;

/// Leaves out what has an error. `None` if the layers themselves are unusable.
pub(crate) fn resolve(file: &File, report: &mut Report) -> Option<Model> {
    let settings = report.beside_matrix(|report| settings::resolve(file, report));
    let layer_entries = declare::all(file, report)?;
    let mut scope = Scope::new(file, layer_entries);
    let sets = sets::resolve(file.sets.entries(), &mut scope, report);
    let rules = rules::resolve(layer_entries, &file.pairs, &scope, report);
    let layers =
        layer_entries.iter().map(|(name, entry)| layer(name, entry.as_ref(), &settings, report)).collect();
    let states = each(file.states.entries(), |name, entry| state(name, entry, &scope, report));
    let groups = each(file.groups.entries(), |name, entry| groups::resolve(name, entry, &scope, report));
    let queries = each(file.queries.entries(), |name, entry| query(name, entry, &scope, report));
    Some(Model { settings, layers, sets, rules, states, groups, queries })
}

fn each<T, R>(
    entries: &[(At<String>, Option<T>)],
    mut resolve: impl FnMut(&At<String>, &T) -> Option<R>,
) -> Vec<R> {
    entries.iter().filter_map(|(name, entry)| resolve(name, entry.as_ref()?)).collect()
}

fn layer(
    name: &At<String>,
    entry: Option<&file::Layer>,
    settings: &model::Settings,
    report: &mut Report,
) -> model::Layer {
    let bare = file::Layer::default();
    let entry = entry.unwrap_or(&bare);
    let pin = entry
        .bit
        .given()
        .and_then(|bit| report.beside_matrix(|report| settings::pin(*bit, settings, report)));
    let own_list =
        entry.collides_with.given().map(|list| At { value: list.value.items.is_empty(), span: list.span });
    model::Layer { declared: declared(name, &entry.doc), pin, own_list }
}

fn state(
    name: &At<String>,
    entry: &file::State,
    scope: &Scope<'_>,
    report: &mut Report,
) -> Option<model::State> {
    let only = scope.optional_list(&entry.only, report);
    let ignores = scope.optional_list(&entry.ignores, report);
    let help = "Say which layer this is a state of, like: layer = \"player\"";
    let layer = scope.one_layer(required(&entry.layer, "layer", name, help, report)?, report)?;
    let offered = if entry.only.is_missing() { scope.all_layers() } else { model::union(&only) };
    let keeps = offered - model::union(&ignores);
    Some(model::State { declared: declared(name, &entry.doc), layer, keeps, only, ignores })
}

fn query(
    name: &At<String>,
    entry: &file::Query,
    scope: &Scope<'_>,
    report: &mut Report,
) -> Option<model::Query> {
    let ignores = scope.optional_list(&entry.ignores, report);
    let help = "Say which layers it finds, like: hits = [\"terrain\"]";
    let hits = scope.list(&required(&entry.hits, "hits", name, help, report)?.value, report).references;
    Some(model::Query {
        declared: declared(name, &entry.doc),
        hits: model::union(&hits) - model::union(&ignores),
    })
}
