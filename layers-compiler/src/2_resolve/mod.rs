//! Stage two: names are declared and looked up, and a [`File`] becomes a [`Model`].

mod declare;
mod groups;
pub mod model;
mod rules;
mod scope;
mod sets;
mod settings;
pub mod symbols;

use self::declare::{declared, required};
use self::model::{Model, OwnList};
use self::scope::Scope;
use self::symbols::{Role, Symbol, Symbols};
use crate::base::diagnostic::Report;
use crate::base::document::At;
use crate::read::{Read, file};

/// The keys that have no say in which layers collide.
const BESIDE_MATRIX: [&str; 7] = ["version", "engine", "max_bits", "pack", "lints", "doc", "bit"];

pub(crate) struct Resolved {
    pub model: Model,
    pub symbols: Symbols,
    /// Whether the model has everything that the file says about pairs, states and queries.
    pub is_complete: bool,
}

/// Leaves out what has an error. `None` if the layers themselves are unusable.
pub(crate) fn resolve(read: &Read, report: &mut Report) -> Option<Resolved> {
    let file = &read.file;
    let settings = settings::resolve(file, report);
    let (layer_entries, are_names_sound) = report.finds_no_fault(|report| declare::all(file, report));
    let layer_entries = layer_entries?;
    let layers =
        layer_entries.iter().map(|(name, entry)| layer(name, entry.as_ref(), &settings, report)).collect();
    let mut scope = Scope::new(file, layer_entries);
    let (model, are_references_sound) = report.finds_no_fault(|report| {
        let scope = &mut scope;
        let sets = sets::resolve(file.sets.entries(), scope, report);
        let rules = rules::resolve(layer_entries, &file.pairs, scope, report);
        let states = each(file.states.entries(), |name, entry| state(name, entry, scope, report));
        let groups =
            each(file.groups.entries(), |name, entry| groups::resolve(name, entry, scope, report)).into();
        let queries = each(file.queries.entries(), |name, entry| query(name, entry, scope, report)).into();
        Model { settings, layers, sets, rules, states, groups, queries, is_salvaged: read.is_salvaged }
    });
    let is_whole = !read.is_salvaged && read.damaged_keys.iter().all(|key| BESIDE_MATRIX.contains(key));
    let symbols = with_declarations(scope.symbols, &model);
    Some(Resolved { model, symbols, is_complete: is_whole && are_names_sound && are_references_sound })
}

fn with_declarations(mut symbols: Symbols, model: &Model) -> Symbols {
    for filter in model.all_filters().iter() {
        symbols.add(model.declared(filter).span, Symbol::Filter(filter), Role::Declares);
    }
    for set in model.sets.ids() {
        symbols.add(model.sets[set].declared.span, Symbol::Set(set), Role::Declares);
    }
    for group in model.groups.ids() {
        symbols.add(model.groups[group].declared.span, Symbol::Group(group), Role::Declares);
    }
    for query in model.queries.ids() {
        symbols.add(model.queries[query].declared.span, Symbol::Query(query), Role::Declares);
    }
    symbols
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
    let pin = entry.bit.given().and_then(|bit| settings::pin(*bit, settings, report));
    let own_list = entry.collides_with.given().map(|list| {
        let value = if list.value.items.is_empty() { OwnList::Empty } else { OwnList::Names };
        At { value, span: list.span }
    });
    model::Layer { declared: declared(name, &entry.doc), pin, own_list }
}

fn state(
    name: &At<String>,
    entry: &file::State,
    scope: &mut Scope<'_>,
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
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> Option<model::Query> {
    let ignores = scope.optional_list(&entry.ignores, report);
    let help = "Say which layers it finds, like: hits = [\"terrain\"]";
    let written = required(&entry.hits, "hits", name, help, report)?;
    let hits = scope.list(&written.value, report).references;
    Some(model::Query {
        declared: declared(name, &entry.doc),
        hits: model::union(&hits) - model::union(&ignores),
        hit_list: At { value: hits, span: written.span },
        ignores,
    })
}
