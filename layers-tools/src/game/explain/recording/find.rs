//! Finds the objects that the user means by a name.

use layers_compiler::internal::prose::quoted;

use crate::error::{Error, Result};
use crate::game::names::without_digits;
use crate::game::object::without_number;
use crate::game::pattern::{Pattern, nearest_names};
use crate::game::recording::frames::Frame;
use crate::game::{Game, Location, Object};

type Way = fn(&Game, &Object, &Pattern) -> bool;

/// The ways to name an object. A name means the objects of all ways in one row, and a later row is tried only if the
/// earlier rows match nothing.
///
/// A name from the listing is not in the first row, because a kind may include objects with other labels.
const WAYS: [&[Way]; 5] = [
    &[has_title, has_label_with_a_number, has_constant],
    &[has_listed_name],
    &[is_shown_at, has_file_stem],
    &[is_made_at],
    &[is_of_type_or_group],
];

pub(super) fn objects<'g>(game: &'g Game, typed: &str) -> Result<Vec<&'g Object>> {
    let pattern = Pattern::new(typed);
    let candidates = || game.objects().filter(|object| !object.is_an_arcade_group());
    for ways in WAYS {
        let matches = |object: &&Object| ways.iter().any(|way| way(game, object, &pattern));
        let found: Vec<&Object> = candidates().filter(matches).collect();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let names = candidates().flat_map(|object| [object.title(), &object.name]);
    let constants = game.category_names.values().map(|name| name.constant.as_str());
    let mut help = nearest_names(typed, names.chain(constants));
    if game.is_recorded() {
        help += " A recording has only the objects that were in the physics world during a step.";
    }
    if game.engine.conditions.needs_a_collider {
        help += " A tilemap layer is there only if it has solid tiles, or the game passes it to `collider` \
            or `overlap`.";
    }
    let source = if game.is_recorded() { "recording" } else { "table" };
    Err(Error::new(format!("nothing in the {source} is called {}", quoted(typed))).help(help))
}

fn has_title(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    pattern.matches(object.title())
}

/// `Coin` finds `Coin 17`.
fn has_label_with_a_number(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    object.location.label.as_deref().is_some_and(|label| {
        pattern.matches(without_number(label)) || pattern.matches(&without_digits(label))
    })
}

fn has_listed_name(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    pattern.matches(&object.name)
}

fn has_constant(game: &Game, object: &Object, pattern: &Pattern) -> bool {
    let name = if object.is_query { None } else { game.category_names.get(&object.filter.category) };
    name.is_some_and(|name| {
        let last_part = name.constant.rsplit(['.', ':']).next().unwrap_or_default();
        [name.constant.as_str(), last_part, &name.short].iter().any(|form| pattern.matches(form))
    })
}

fn is_shown_at(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    is_at(&object.location, pattern)
}

/// `asteroid` finds what `src/asteroid.ts` makes.
fn has_file_stem(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    !object.frames.is_empty()
        && object.location.file.rsplit_once('.').is_some_and(|(stem, _)| pattern.matches_path(stem))
}

/// A line inside a helper function matches everything that the helper creates.
fn is_made_at(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    let frames = object.frames.iter().filter_map(|frame| Frame::parse(frame));
    let mut locations =
        frames.map(|frame| Location::new(frame.file, frame.line)).chain(object.filter_set_at.clone());
    locations.any(|location| is_at(&location, pattern))
}

fn is_at(location: &Location, pattern: &Pattern) -> bool {
    pattern.matches_path(&location.file)
        || pattern.matches_path(&format!("{}:{}", location.file, location.line))
}

/// `controller` finds the casts of a character controller, and the name of an Arcade group finds its members.
fn is_of_type_or_group(_: &Game, object: &Object, pattern: &Pattern) -> bool {
    let cast = if object.is_query { object.switches.shape.as_deref() } else { None };
    let groups =
        object.colliders.iter().flatten().filter_map(|collider| collider.group.as_ref()?.name.as_deref());
    cast.into_iter().chain(groups).any(|name| pattern.matches(name))
}
