//! A sensor or a moving body has the engine's default filter, in a game that filters its other moving bodies.

use layers_compiler::internal::Filter;
use layers_compiler::internal::prose::visible;

use crate::game::audit::shared::names;
use crate::game::audit::{Code, Finding};
use crate::game::{BodyType, Game, Object, ObjectKind};

pub fn find(game: &Game) -> Vec<Finding> {
    let filtered_count = count_filtered_bodies(game);
    if filtered_count == 0 || !filters_matter(game) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for default in game.default_filters() {
        for is_sensor in [true, false] {
            let objects = objects_with(game, default, is_sensor);
            // If most moving bodies have no filter, the game does that on purpose.
            let is_an_exception = is_sensor || objects.len() <= filtered_count;
            if is_an_exception && !objects.is_empty() {
                findings.push(describe(game, default, &objects));
            }
        }
    }
    findings
}

/// The objects that have a filter, and are not known to be static.
fn count_filtered_bodies(game: &Game) -> usize {
    let filtered = game.shapes().filter(|shape| !game.has_default_bits(shape));
    filtered.flat_map(|shape| &shape.objects).filter(|object| object.body != Some(BodyType::Static)).count()
}

/// Whether a missing filter changes anything. It does not if no shape has its own mask, and the default
/// filter has every category or an empty mask.
fn filters_matter(game: &Game) -> bool {
    let has_a_mask = game.shapes().any(|shape| shape.filter.mask != game.unfiltered.mask);
    has_a_mask || (!game.engine.default_has_every_category() && game.unfiltered.mask != 0)
}

fn objects_with(game: &Game, default: Filter, is_sensor: bool) -> Vec<&Object> {
    // If the default filter collides with nothing, static shapes are reported too.
    let static_shapes_count = is_sensor || default.category == 0;
    let mut objects = Vec::new();
    for shape in game.shapes().filter(|shape| game.is_unfiltered(shape) && !shape.is_only_a_part()) {
        if shape.filter == default && shape.is_sensor == is_sensor {
            let chosen_by_the_game = shape.objects.iter().filter(|object| !object.is_made_by_windfield());
            objects.extend(chosen_by_the_game.filter(|object| static_shapes_count || object.moves()));
        }
    }
    objects
}

fn describe(game: &Game, default: Filter, objects: &[&Object]) -> Finding {
    let is_sensor = objects[0].is_sensor;
    let verb = if is_sensor { "is triggered by" } else { "collides with" };
    let message = format!(
        "{}{} {verb} {}",
        subject(objects),
        mistaken_for(game, default, is_sensor),
        partners(game, default)
    );
    let mut help = "Give the shape a category and a mask, as the game does for its other shapes.".to_owned();
    if let Some(frame) = shared_first_frame(objects) {
        help += &format!(" All of these shapes are created through {}.", visible(frame));
    }
    let may_be_on_purpose = is_sensor && objects.iter().all(|sensor| is_a_twin_from_a_library(game, sensor));
    if may_be_on_purpose {
        help += " A library creates this sensor together with a solid shape, so the sensor may be meant to \
            detect everything.";
    }
    let locations = objects.iter().map(|object| object.location.clone());
    Finding::new(Code::Unfiltered, locations, message, help)
        .naming([if is_sensor { "sensor" } else { "solid" }])
        .with_pairs(met(game, default).iter().map(|kind| format!("meets {}", kind.base_name)))
        .only_a_note_if(may_be_on_purpose)
}

/// Whether one call from the game into a library made both this sensor and a solid shape.
fn is_a_twin_from_a_library(game: &Game, sensor: &Object) -> bool {
    const LIBRARY_FOLDERS: [&str; 7] =
        ["lib", "libs", "libraries", "vendor", "thirdparty", "third_party", "external"];
    let Some((first, callers)) = sensor.frames.split_first() else { return false };
    let is_in_a_library = first.split(['/', '\\']).any(|folder| LIBRARY_FOLDERS.contains(&folder));
    is_in_a_library && game.objects().any(|other| !other.is_sensor && other.frames.get(1..) == Some(callers))
}

fn subject(objects: &[&Object]) -> String {
    let [one, several] = if objects[0].is_sensor {
        ["sensor", "sensors"]
    } else if objects.iter().all(|object| object.moves()) {
        ["moving body", "moving bodies"]
    } else {
        ["body", "bodies"]
    };
    match objects.len() {
        1 => format!("this {one} has no filter, so it"),
        count => format!("{count} {several} have no filter, so each"),
    }
}

fn mistaken_for(game: &Game, default: Filter, is_sensor: bool) -> String {
    if game.engine.default_has_every_category() {
        return " has every category, and".to_owned();
    }
    let is_another_kind = |shape: &ObjectKind| !game.is_unfiltered(shape) || (is_sensor && !shape.is_sensor);
    let owners: Vec<&ObjectKind> = game
        .shapes()
        .filter(|shape| shape.filter.category == default.category && is_another_kind(shape))
        .collect();
    if owners.is_empty() { String::new() } else { format!(" has the category of {}, and", names(&owners)) }
}

/// The filtered shapes that a shape with the `default` filter meets.
fn met(game: &Game, default: Filter) -> Vec<&ObjectKind> {
    game.shapes()
        .filter(|shape| !game.is_unfiltered(shape) && game.rule().collides(default, shape.filter))
        .collect()
}

fn partners(game: &Game, default: Filter) -> String {
    let met = met(game, default);
    if met.is_empty() { "nothing that has a filter".to_owned() } else { names(&met) }
}

/// The helper function through which all these objects were created, if there is one.
fn shared_first_frame<'g>(objects: &[&'g Object]) -> Option<&'g String> {
    let frame = objects[0].frames.first()?;
    let is_shared = objects.len() > 1 && objects.iter().all(|object| object.frames.first() == Some(frame));
    if !is_shared {
        return None;
    }
    Some(frame)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::game::examples::{recording, said};

    fn beside_a_hero(keys: serde_json::Value) -> Vec<String> {
        let hero = (2, 1, json!({ "body": "dynamic", "label": "hero" }));
        said(find(&recording("planck", &[hero, (1, 0xFFFF, keys)])))
    }

    #[test]
    fn a_sensor_that_a_library_makes_on_purpose_is_not_the_games_fault() {
        let severities = |library: &str| {
            let at = |line| json!([format!("{library}:{line}"), "hero.lua:3"]);
            let hero = (2, 1, json!({ "body": "dynamic", "at": at(10) }));
            let twin = (1, 0xFFFF, json!({ "body": "dynamic", "sensor": true, "at": at(14) }));
            find(&recording("box2d-2", &[hero, twin]))
                .iter()
                .map(|finding| finding.severity.word())
                .collect::<String>()
        };
        assert_eq!(
            ["windfield/init.lua", "libs/other.lua", "physics.lua"].map(severities),
            ["", "note", "warning"]
        );
    }

    #[test]
    fn a_static_wall_may_have_no_filter_but_a_sensor_or_a_moving_body_may_not() {
        assert!(beside_a_hero(json!({ "body": "static" })).is_empty());
        assert_eq!(
            beside_a_hero(json!({ "body": "static", "sensor": true })),
            ["warning: this sensor has no filter, so it is triggered by `hero`"]
        );
        assert_eq!(
            beside_a_hero(json!({ "body": "dynamic" })),
            ["warning: this moving body has no filter, so it collides with `hero`"]
        );
    }
}
