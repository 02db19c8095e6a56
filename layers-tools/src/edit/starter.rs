//! The text of a new file.

use layers_compiler::internal::{DEFAULT_ENGINE, Engine};

const STARTER: &str = include_str!("starter.toml");
const EVENTS: &str = "# This engine reports nothing until events are turned on. With this line, generated \
    code does that.\n\
    events = true\n";
/// The text after this mark is examples, written as comments.
const FIRST_EXAMPLE: &str = "\n# Exceptions to";

pub fn starter(engine: &Engine) -> String {
    let events = if engine.has_event_flags() { EVENTS } else { "" };
    let engine_line = format!("\"{}\"\n{events}", engine.name);
    let text = STARTER.replace('\r', "").replace(&format!("\"{}\"\n", DEFAULT_ENGINE.name), &engine_line);
    // In other engines, a shape with no filter cannot act as the terrain.
    if engine.default_is_bit_0() {
        text
    } else {
        text.replace("default_layer = \"terrain\"", "default_layer = false")
    }
}

/// The starter file for the grid. It has no examples, because nobody edits the text there.
pub fn bare_starter(engine: &Engine) -> String {
    starter(engine).split(FIRST_EXAMPLE).next().unwrap_or_default().to_owned()
}
