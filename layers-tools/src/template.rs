//! Fills in the templates that are built into this crate.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

/// The environment escapes nothing automatically. A name that is missing from the data is an error.
pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    let syntax =
        SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
    environment.set_syntax(syntax.expect("the usual delimiters"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment
}

pub fn render(environment: &Environment<'_>, template: &str, data: &impl Serialize) -> String {
    environment.render_str(template, Serde(data)).expect("a built-in template fits its data")
}
