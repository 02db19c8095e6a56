//! Looks up every name, and turns a [`File`] into a [`Model`].

mod default_layer;
mod groups;
pub mod model;
mod queries;
mod required;
mod rules;
mod scope;
mod sets;
pub mod symbols;
mod unknown;

use self::model::{DefaultLayer, Layer, Model, OwnList, State, Team, union};
use self::required::required;
use self::scope::Scope;
use self::symbols::{Role, Symbol, Symbols};
use crate::base::bitset::LayerSet;
use crate::base::diagnostic::Report;
use crate::base::document::At;
use crate::base::id::{IdVec, LayerId};
use crate::declare::settings::{self, Settings};
use crate::declare::{Declared, LayerEntries};
use crate::read::{Read, file};
use crate::teams::Roster;

pub(crate) struct Resolved {
    pub model: Model,
    pub symbols: Symbols,
    /// Whether the model has everything that the file says about pairs, states and queries.
    pub is_complete: bool,
}

/// Leaves out everything that has an error. Each declaration is checked once, however many copies it has.
pub(crate) fn resolve(
    read: &Read,
    settings: Settings,
    entries: &LayerEntries,
    roster: &Roster,
    report: &mut Report,
) -> Resolved {
    let file = &read.file;
    let mut scope = Scope::new(file, entries, roster);
    let mut layers = layers(entries, roster, &scope, &settings, report);
    let (mut model, are_references_sound) = report.finds_no_error(|report| {
        let scope = &mut scope;
        let sets = sets::resolve(file.sets.entries(), scope, report);
        let rules = rules::resolve(entries, &file.pairs, &mut layers, scope, report);
        let (mut states, mut groups, mut queries) = (Vec::new(), Vec::new(), Vec::new());
        for ((name, entry), copies) in file.states.entries().iter().zip(&roster.states) {
            let Some(entry) = entry else { continue };
            states.extend(state(name, entry, copies, scope, report).unwrap_or_default());
        }
        for (name, entry) in file.groups.entries() {
            let Some(entry) = entry else { continue };
            groups.extend(groups::resolve(name, entry, scope, report));
        }
        for ((name, entry), copies) in file.queries.entries().iter().zip(&roster.queries) {
            let Some(entry) = entry else { continue };
            queries.extend(queries::resolve(name, entry, copies, &states, scope, report).unwrap_or_default());
        }
        let team = |id| Team { name: roster.teams[id].clone(), layers: scope.team_layers[id] };
        Model {
            settings,
            default_layer: DefaultLayer::Unsaid,
            teams: roster.teams.ids().map(team).collect(),
            layers,
            sets,
            rules,
            states,
            groups: groups.into(),
            queries: queries.into(),
            is_recovered: read.is_recovered,
        }
    });
    default_layer::resolve(&file.default_layer, &mut model, &mut scope, report);
    let is_whole = !read.is_recovered && !read.has_lost_pairs;
    let symbols = with_declarations(scope.symbols, &model);
    Resolved { model, symbols, is_complete: is_whole && are_references_sound }
}

fn with_declarations(mut symbols: Symbols, model: &Model) -> Symbols {
    let mut declare = |span, symbol| symbols.add(span, symbol, Role::Declares);
    let is_first = |declared: &Declared| declared.team() == model.teams.ids().next();
    for filter in model.all_filters().iter() {
        let declared = model.declared(filter);
        if declared.copy.is_some() && is_first(declared) {
            declare(declared.span, Symbol::PerTeam(filter));
        }
        declare(declared.span, Symbol::Filter(filter));
    }
    for team in model.teams.ids() {
        declare(model.teams[team].name.span, Symbol::Team(team));
    }
    for set in model.sets.ids() {
        declare(model.sets[set].declared.span, Symbol::Set(set));
    }
    for group in model.groups.ids() {
        declare(model.groups[group].declared.span, Symbol::Group(group));
    }
    for query in model.queries.ids() {
        declare(model.queries[query].declared.span, Symbol::Query(query));
    }
    symbols
}

fn layers(
    entries: &LayerEntries,
    roster: &Roster,
    scope: &Scope<'_>,
    settings: &Settings,
    report: &mut Report,
) -> IdVec<LayerId, Layer> {
    let (bare, mut layers) = (file::Layer::default(), Vec::new());
    for (((_, entry), copies), &side) in entries.iter().zip(&roster.layers).zip(&scope.declared_sides) {
        let entry = entry.as_ref().unwrap_or(&bare);
        let bit = entry.bit.given().filter(|_| copies[0].copy.is_none());
        let pin = bit.and_then(|bit| settings::pin(*bit, settings, report));
        let own_list = entry.collides_with.given().map(|list| {
            let value = if list.value.items.is_empty() { OwnList::Empty } else { OwnList::Names };
            At { value, span: list.span }
        });
        for declared in copies {
            layers.push(Layer {
                declared: declared.clone(),
                pin,
                own_list,
                has_empty_row: false,
                is_sensor: entry.sensor.value() == Some(&file::Sensor::Yes),
                is_mixed: entry.sensor.value() == Some(&file::Sensor::Mixed),
                family: scope.layers_of(side),
                teammates: declared.team().map_or(LayerSet::EMPTY, |team| scope.team_layers[team]),
            });
        }
    }
    layers.into()
}

fn state(
    name: &At<String>,
    entry: &file::State,
    copies: &[Declared],
    scope: &mut Scope<'_>,
    report: &mut Report,
) -> Option<Vec<State>> {
    let only = scope.optional_list(&entry.only, report);
    let ignores = scope.optional_list(&entry.ignores, report);
    let help = "Say which layer this state belongs to, like: layer = \"player\"";
    let layer = required(&entry.layer, "layer", name, help, report)?;
    let help = "Name one layer here, and add a separate state for each other layer.";
    let layers = scope.one_layer(layer, "a state belongs to one layer, not to", help, report)?;
    let offered = if entry.only.is_missing() { scope.all_layers() } else { union(&only) };
    let keeps = offered - union(&ignores);
    let state = |(declared, layer): (&Declared, _)| State {
        declared: declared.clone(),
        layer,
        keeps,
        only: At { value: only.clone(), span: entry.only.given().map_or(name.span, |list| list.span) },
        ignores: ignores.clone(),
    };
    Some(copies.iter().zip(layers.iter()).map(state).collect())
}
