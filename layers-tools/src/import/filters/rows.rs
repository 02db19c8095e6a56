//! Makes a layer of each category, and a state of each narrower mask on that category.

use indexmap::IndexMap;
use layers_compiler::internal::prose::abridged;
use layers_compiler::internal::{BitSet, Engine, Filter, limits};

use super::categories::Category;
use super::names::{self, Name};
use super::pins::pins;
use crate::error::{Error, Result};
use crate::game::TakenNames;
use crate::game::is_all_but_some;
use crate::game::{Game, ObjectKind};
use crate::import::setup::{OldCategory, Row};

/// The rows, and the numbers that each has in the game. The layers come first, in the order of their categories.
pub struct Rows {
    pub rows: Vec<Row>,
    pub filters: Vec<Filter>,
}

/// The shapes of one category that become one row.
struct Form<'g> {
    layer: usize,
    filter: Filter,
    shapes: Vec<&'g ObjectKind>,
}

pub fn rows(
    game: &Game,
    categories: &[Category<'_>],
    default: Option<usize>,
    engine: &Engine,
) -> Result<Rows> {
    check_count(categories.len())?;
    let forms = forms(game, categories);
    check_count(forms.len())?;
    let filters: Vec<Filter> = forms.iter().map(|form| form.filter).collect();
    let pins = pins(categories, default, engine);
    let layers = BitSet::below(categories.len());
    // The rows of a table keep their names.
    let row_names =
        if game.is_recorded() { Vec::new() } else { game.shapes().map(|row| &row.name).collect() };
    let mut taken = TakenNames::of(row_names);
    let mut rows: Vec<Row> = Vec::new();
    for (position, form) in forms.iter().enumerate() {
        let (category, is_a_layer) = (&categories[form.layer], layers.contains(position));
        let meets =
            BitSet::below(filters.len()).filter(|row: usize| game.rule().collides(form.filter, filters[row]));
        let Name { candidates, doc } = if is_a_layer {
            names::of_layer(game, category, form.shapes.first().copied())
        } else {
            let layer = &rows[form.layer];
            let partners = [meets, layer.meets - meets]
                .map(|it| (it & layers).iter().map(|row| &*rows[row].name).collect());
            names::of_state(game, &layer.name, &form.shapes, partners)
        };
        let is_a_table_row = !game.is_recorded() && !form.shapes.is_empty();
        let (is_sensor, is_mixed) = sensor_flags(category, Some(form.layer) == default);
        rows.push(Row {
            name: if is_a_table_row { candidates[0].clone() } else { taken.take_first_free(&candidates) },
            doc,
            meets,
            is_sensor,
            is_mixed,
            wants_all: Some(is_all_but_some(form.filter.mask, game.owned_bits()) && !category.is_unseen()),
            pin: if is_a_layer { pins[position] } else { None },
            state_of: if is_a_layer { None } else { Some(form.layer) },
            old: if is_a_layer { old_category(game, category) } else { None },
            is_added: form.shapes.is_empty(),
            is_unseen: category.is_unseen(),
        });
    }
    Ok(Rows { rows, filters })
}

fn check_count(rows: usize) -> Result {
    if rows <= limits::DECLARATIONS {
        return Ok(());
    }
    let message = format!(
        "this game needs {rows} layers and states, and the limit of a layer file is {}",
        limits::DECLARATIONS
    );
    Err(Error::new(message).help(
        "`layers audit` lists the kinds. In the game, give the same numbers to kinds that do the same job.",
    ))
}

/// One form for each category, and then the forms that become states.
fn forms<'g>(game: &Game, categories: &[Category<'g>]) -> Vec<Form<'g>> {
    let partners = |filter: Filter| {
        BitSet::below(categories.len())
            .filter(|other: usize| game.rule().collides(filter, categories[other].filter))
    };
    let mut layers = Vec::new();
    let mut states: IndexMap<(usize, u128, Option<&str>), Form<'g>> = IndexMap::new();
    for (layer, category) in categories.iter().enumerate() {
        let mut widest = Form { layer, filter: category.filter, shapes: Vec::new() };
        for &shape in &category.shapes {
            let filter = category.filter_of(shape);
            // Each row of a table stays a row, so that it keeps its name.
            let has_room = game.is_recorded() || (widest.shapes.is_empty() && !category.has_added_default);
            if has_room && partners(filter) == partners(category.filter) {
                widest.shapes.push(shape);
            } else {
                let key = (
                    layer,
                    partners(filter).bits(),
                    if game.is_recorded() { None } else { Some(shape.name.as_str()) },
                );
                states.entry(key).or_insert(Form { layer, filter, shapes: Vec::new() }).shapes.push(shape);
            }
        }
        layers.push(widest);
    }
    layers.into_iter().chain(states.into_values()).collect()
}

/// Whether the layer is a sensor, and whether it is mixed.
fn sensor_flags(category: &Category<'_>, is_default: bool) -> (bool, bool) {
    // Game code does not choose the filter of a part of a body, or of a library's own sensor.
    let chosen =
        || category.shapes.iter().filter(|shape| !shape.is_only_a_part() && !shape.is_a_librarys_sensor());
    let has_sensors = chosen().any(|shape| shape.is_sensor);
    let has_solids = is_default || chosen().any(|shape| !shape.is_sensor);
    (has_sensors && !has_solids, has_sensors && has_solids)
}

/// `None` if game code never names the category, because the shapes have no filter.
fn old_category(game: &Game, category: &Category<'_>) -> Option<OldCategory> {
    let filtered: Vec<_> = category.shapes.iter().filter(|shape| !game.is_unfiltered(shape)).collect();
    if filtered.is_empty() && !category.is_unseen() {
        return None;
    }
    let places = filtered.iter().flat_map(|shape| shape.locations()).map(|place| place.to_string()).collect();
    Some(OldCategory { bits: category.filter.category, places: abridged(places) })
}
