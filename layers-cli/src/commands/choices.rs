//! Arguments whose value must be one of a fixed list, such as an engine or a language.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use layers_compiler::internal::prose::visible;
use layers_compiler::internal::{ENGINES, Engine, engine_advice};

pub fn one_of<T: Sync>(
    rows: &'static [T],
    name: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = &'static T> {
    PossibleValuesParser::new(rows.iter().map(name))
        .try_map(move |given| rows.iter().find(|row| name(row) == given).ok_or("not one of the choices"))
}

/// Parses an engine's name with the inner parser. Adds advice if the user typed another name of an engine,
/// such as `love`.
#[derive(Clone)]
pub struct WithEngineAdvice<P>(pub P);

impl<P: TypedValueParser> TypedValueParser for WithEngineAdvice<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        given: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, argument, given).map_err(|error| {
            match engine_advice(&given.to_string_lossy()) {
                Some(advice) => {
                    let message = format!(
                        "`{}` is not one of the choices\n help: {}\n",
                        visible(&given.to_string_lossy()),
                        advice.help
                    );
                    clap::Error::raw(ErrorKind::InvalidValue, message)
                }
                None => error,
            }
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

pub fn an_engine() -> impl TypedValueParser<Value = &'static Engine> {
    WithEngineAdvice(one_of(&ENGINES, |engine| engine.name))
}
