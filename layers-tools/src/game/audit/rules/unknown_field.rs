//! A JavaScript engine ignores a misspelt field of a filter, and uses its default.

use indexmap::IndexMap;
use layers_compiler::internal::Severity;
use layers_compiler::internal::prose::{list, quoted};

use crate::game::audit::{Code, Finding};
use crate::game::switches::UnknownField;
use crate::game::{Game, Object};

/// One finding for each misspelling.
pub fn find(game: &Game) -> Vec<Finding> {
    let mut by_field: IndexMap<&UnknownField, Vec<&Object>> = IndexMap::new();
    for object in game.objects() {
        for field in &object.switches.unknown_fields {
            by_field.entry(field).or_default().push(object);
        }
    }
    by_field.into_iter().map(|(field, objects)| describe(game, field, &objects)).collect()
}

fn describe(game: &Game, field: &UnknownField, objects: &[&Object]) -> Finding {
    let engine = game.engine;
    let owner = if field.is_in_the_filter { "the filter of " } else { "" };
    let message = format!(
        "{owner}{} has the field {}, which {} does not read",
        quoted(objects[0].title()),
        quoted(&field.name),
        engine.name
    );
    let names = list(engine.js_fields.into_iter().chain(engine.js_group_field).map(quoted), "and");
    let fields = match engine.js_aliases {
        Some(aliases) => {
            format!(
                "A filter has {names}, and the options of a new shape have {}.",
                list(aliases.map(quoted), "and")
            )
        }
        None => format!("A filter has {names}."),
    };
    let help = format!("{fields} If you meant one of these fields, correct the name.");
    let locations = objects.iter().map(|object| object.location.clone());
    let severity = if field.is_in_the_filter { Severity::Warning } else { Severity::Note };
    Finding { severity, ..Finding::new(Code::UnknownField, locations, message, help).naming([&field.name]) }
}
