//! What shows only in a running game: shapes that got no filter, and casts and sensors that miss.

use layers_compiler::internal::prose::visible;
use layers_compiler::internal::{Filter, View};

use super::finding::{Code, Finding, agreeing, names, places};
use crate::seen::{Body, Kind, Seen, Sighting, is_all_but_some};

fn moves(sighting: &Sighting) -> bool {
    matches!(sighting.body, Some(Body::Dynamic | Body::Kinematic))
}

pub fn unfiltered(seen: &Seen) -> Vec<Finding> {
    let has_own_bits = |shape: &&Kind| !seen.has_default_bits(shape);
    let may_move = |sighting: &&Sighting| sighting.body != Some(Body::Static);
    let filtered =
        seen.shapes().filter(has_own_bits).flat_map(|shape| &shape.sightings).filter(may_move).count();
    // With every category and no mask anywhere, a shape meets just what a filtered one does.
    let filters_matter = !seen.engine.default_has_every_category()
        || seen.shapes().any(|shape| shape.filter.mask != seen.unfiltered.mask);
    let finding = |(default, is_sensor): (Filter, bool)| {
        let kinds = seen.shapes().filter(|shape| {
            seen.is_unfiltered(shape)
                && shape.filter == default
                && shape.is_sensor == is_sensor
                && !shape.is_only_a_part()
        });
        // A default that meets nothing can be meant for no shape, however still.
        let matters = |it: &&Sighting| is_sensor || moves(it) || default.category == 0;
        let sightings: Vec<&Sighting> = kinds.flat_map(|shape| &shape.sightings).filter(matters).collect();
        // A game whose moving bodies mostly have no filter means them to have none.
        let is_an_exception = filtered > 0 && filters_matter && (is_sensor || sightings.len() <= filtered);
        (is_an_exception && !sightings.is_empty())
            .then(|| without_filter(seen, default, &sightings, is_sensor))
    };
    seen.defaults().flat_map(|default| [(default, true), (default, false)]).filter_map(finding).collect()
}

fn without_filter(seen: &Seen, default: Filter, sightings: &[&Sighting], is_sensor: bool) -> Finding {
    let (noun, nouns, verb) = if is_sensor {
        ("sensor", "sensors", "is set off by")
    } else if sightings.iter().all(|it| moves(it)) {
        ("moving body", "moving bodies", "collides with")
    } else {
        ("body", "bodies", "collides with")
    };
    let subject = match sightings.len() {
        1 => format!("this {noun} has no filter, so it"),
        many => format!("{many} {nouns} have no filter, so each"),
    };
    let filtered = || seen.shapes().filter(|shape| !seen.is_unfiltered(shape));
    let others = seen.shapes().filter(|shape| !seen.is_unfiltered(shape) || (is_sensor && !shape.is_sensor));
    let twins: Vec<&Kind> = others.filter(|shape| shape.filter.category == default.category).collect();
    let met: Vec<&Kind> = filtered().filter(|shape| seen.rule().collides(default, shape.filter)).collect();
    let taken_for = match twins[..] {
        _ if seen.engine.default_has_every_category() => " has every category, and".to_owned(),
        [] => String::new(),
        _ => format!(" has the category of {}, and", names(&twins)),
    };
    let met = if met.is_empty() { "nothing that has a filter".to_owned() } else { names(&met) };
    let first_frames: Vec<_> = sightings.iter().map(|sighting| sighting.frames.first()).collect();
    let helper = first_frames[0]
        .filter(|_| first_frames.len() > 1 && first_frames.iter().all(|it| *it == first_frames[0]));
    let help = format!(
        "Give it a category and a mask, as the game does for its other bodies.{}",
        helper.map(|frame| format!(" All of them are made through {}.", visible(frame))).unwrap_or_default()
    );
    let places = sightings.iter().map(|sighting| sighting.place.clone());
    Finding::new(Code::UNFILTERED, places, format!("{subject}{taken_for} {verb} {met}"), help)
}

/// A query of `file` is right as it is: one that moves something means to pass what has dropped that.
pub fn blind_queries(seen: &Seen, file: Option<View<'_>>) -> Vec<Finding> {
    let (declared, owned) = (file.map(View::queries).unwrap_or_default(), seen.owned_bits());
    let finding = |query: &Kind| {
        let asks_for_all = is_all_but_some(query.filter.mask, owned);
        let is_missed = |shape: &&Kind| {
            query.filter.accepts(shape.filter)
                && !seen.engine.finds(query.filter, shape.filter)
                && !(asks_for_all && shape.filter.mask == 0)
        };
        let missed: Vec<&Kind> = seen.shapes().filter(is_missed).collect();
        let message = format!(
            "{} asks for {}, and never finds {}, since a shape's own mask must accept a query's category too",
            names(&[query]),
            names(&missed),
            agreeing(&missed, "it", "them"),
        );
        let help = match (missed.iter().any(|shape| shape.filter.mask == 0), file) {
            (_, Some(_)) => "Declare the query in the layer file, and use its generated constant.",
            (true, _) => {
                "Give the query every category, and a shape whose mask is 0 one bit that no shape has."
            }
            (false, _) => "Give the query every category, so that its mask alone decides.",
        };
        let places = query.places().chain(places(&missed));
        (!missed.is_empty()).then(|| Finding::new(Code::BLIND_QUERY, places, message, help))
    };
    let is_declared = |query: &Kind| {
        declared
            .iter()
            .any(|it| (it.numbers.category, it.numbers.mask) == (query.filter.category, query.filter.mask))
    };
    seen.queries().filter(|query| !is_declared(query)).filter_map(finding).collect()
}

pub fn no_dynamic_body(seen: &Seen) -> Vec<Finding> {
    let has_as_it_is = |shape: &Kind, body| {
        shape.sightings.iter().any(|it| it.body == Some(body) && !it.has_collision_types)
    };
    let finding = |sensor: &Kind| {
        let (is_static, is_kinematic) =
            (has_as_it_is(sensor, Body::Static), has_as_it_is(sensor, Body::Kinematic));
        let is_missed = |other: &&Kind| {
            !other.is_sensor
                && has_as_it_is(other, Body::Kinematic)
                && seen.rule().collides(sensor.filter, other.filter)
        };
        let missed: Vec<&Kind> = seen.shapes().filter(is_missed).collect();
        let message = format!(
            "the sensor {} should meet the kinematic {}, but {} reports a pair only if one body is dynamic",
            names(&[sensor]),
            names(&missed),
            seen.engine.name
        );
        let help = "Make one of the two bodies dynamic. Rapier can report them as they are: add KINEMATIC_FIXED or \
                    KINEMATIC_KINEMATIC to one collider's ActiveCollisionTypes.";
        let places = sensor.places().chain(places(&missed));
        ((is_static || is_kinematic) && !missed.is_empty())
            .then(|| Finding::new(Code::NO_DYNAMIC_BODY, places, message, help))
    };
    seen.shapes()
        .filter(|shape| shape.is_sensor && seen.engine.sensors_need_a_dynamic_body)
        .filter_map(finding)
        .collect()
}
