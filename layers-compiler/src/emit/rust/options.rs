//! `with` and `derive`, which the macro, the build script and the command line all take.

use super::with::{CRATES, Crate, CrateRole};
use crate::base::name::near_miss;
use crate::base::prose::{list, quoted};
use crate::view::View;

/// The traits that `Layer` and `Team` always implement.
const IMPLEMENTED: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// The options as the user wrote them.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub with: Vec<String>,
    pub derive: Vec<String>,
}

/// An option that cannot be given for this file.
pub struct OptionError {
    /// The position of the option, counted through the list `with` and then through the list `derive`.
    pub option: usize,
    pub message: String,
    pub help: String,
}

impl Options {
    pub fn is_empty(&self) -> bool {
        self.with.is_empty() && self.derive.is_empty()
    }

    /// The options as flags of `layers build`.
    pub(super) fn as_flags(&self) -> String {
        let flags = [("--with", &self.with), ("--derive", &self.derive)]
            .into_iter()
            .filter(|(_, values)| !values.is_empty());
        flags.map(|(flag, values)| format!("{flag} {}", values.join(","))).collect::<Vec<_>>().join(" ")
    }

    /// Whether the code has `Filter::apply_to`.
    pub fn can_apply_filters(&self, view: View<'_>) -> bool {
        self.with.iter().filter_map(|name| Crate::named(name)).any(|named| named.takes_filters(view))
    }

    /// The crates that `with` names, in its order.
    pub(super) fn check(&self, view: View<'_>) -> Result<Vec<&'static Crate>, OptionError> {
        let error = |option, (message, help)| OptionError { option, message, help };
        let mut crates = Vec::new();
        for position in 0..self.with.len() {
            crates.push(self.crate_at(position, view).map_err(|why| error(position, why))?);
        }
        for position in 0..self.derive.len() {
            self.check_derive(position).map_err(|why| error(self.with.len() + position, why))?;
        }
        Ok(crates)
    }

    fn crate_at(&self, position: usize, view: View<'_>) -> Result<&'static Crate, (String, String)> {
        let (typed, engine) = (self.with[position].as_str(), view.engine());
        let names = || CRATES.iter().map(|known| known.name);
        let Some(found) = Crate::named(typed) else {
            let guess =
                near_miss(typed, &names().collect::<Vec<_>>()).map(|name| format!("Did you mean `{name}`? "));
            let choices = list(names().map(|name| format!("`{name}`")), "and");
            let help = format!("{}The choices are {choices}.", guess.unwrap_or_default());
            return Err((format!("`with` does not know the crate {}", quoted(typed)), help));
        };
        let named = || self.with.iter().filter_map(|name| Crate::named(name));
        match found.role {
            _ if named().take(position).any(|earlier| earlier.name == found.name) => Err(twice(typed)),
            CrateRole::Physics(physics) if physics.engine != engine => {
                let (needed, given) = (physics.engine.name, engine.name);
                Err((
                    format!(
                        "`{}` needs the engine \"{needed}\", and the layer file is for \"{given}\"",
                        found.name
                    ),
                    format!("Write `engine = \"{needed}\"` at the top of the layer file."),
                ))
            }
            CrateRole::Bevy if named().all(|other| other.components().is_empty()) => Err((
                "`bevy` does nothing without a physics crate".to_owned(),
                "Add a physics crate to `with`: `avian2d`, `avian3d`, `bevy_rapier2d` or `bevy_rapier3d`."
                    .to_owned(),
            )),
            CrateRole::BevyComponent if !named().any(|other| matches!(other.role, CrateRole::Bevy)) => Err((
                "`bevy_component` needs `bevy`".to_owned(),
                "Add `bevy` and a physics crate to `with`, as in `with = [avian2d, bevy, bevy_component]`."
                    .to_owned(),
            )),
            _ => Ok(found),
        }
    }

    fn check_derive(&self, position: usize) -> Result<(), (String, String)> {
        let path = self.derive[position].as_str();
        if !is_path(path) {
            let help = "Write a path, like `bevy::reflect::Reflect`.".to_owned();
            Err((format!("{} is not the name of a derive macro", quoted(path)), help))
        } else if IMPLEMENTED.contains(&path) {
            let help = "Remove it from `derive`. `Default` is implemented if the layer file has a \
                `default_layer`. The other standard traits are always implemented.";
            Err((format!("`{path}` cannot be added with `derive`"), help.to_owned()))
        } else if self.derive[..position].iter().any(|earlier| earlier == path) {
            Err(twice(path))
        } else {
            Ok(())
        }
    }
}

fn twice(name: &str) -> (String, String) {
    (format!("`{name}` is named twice"), "Remove one of the two.".to_owned())
}

fn is_path(text: &str) -> bool {
    text.strip_prefix("::").unwrap_or(text).split("::").all(|word| {
        word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    })
}
