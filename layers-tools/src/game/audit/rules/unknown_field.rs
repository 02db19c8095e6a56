//! A JavaScript engine ignores a misspelt field of a filter, and uses its default.

use indexmap::IndexMap;
use layers_compiler::internal::prose::{list, quoted};

use crate::game::audit::{Code, Finding};
use crate::game::{Game, Object};

/// One finding for each misspelling.
pub fn find(game: &Game) -> Vec<Finding> {
    let mut by_field: IndexMap<&str, Vec<&Object>> = IndexMap::new();
    for object in game.objects() {
        for field in &object.switches.unknown_fields {
            by_field.entry(field).or_default().push(object);
        }
    }
    by_field.into_iter().map(|(field, objects)| describe(game, field, &objects)).collect()
}

fn describe(game: &Game, field: &str, objects: &[&Object]) -> Finding {
    let message = format!(
        "{} has the field {}, which {} does not read",
        quoted(objects[0].title()),
        quoted(field),
        game.engine.name
    );
    let engine = game.engine;
    let names = list(engine.js_fields.into_iter().chain(engine.js_group_field).map(quoted), "and");
    let fields = match engine.js_aliases {
        Some(aliases) => format!(
            "A filter has {names}, and the options of a new shape have {}.",
            list(aliases.map(quoted), "and")
        ),
        None => format!("A filter has {names}."),
    };
    let help = format!("{fields} If you meant one of these fields, correct the name.");
    Finding::new(Code::UnknownField, objects.iter().map(|object| object.location.clone()), message, help)
        .naming([field])
}
