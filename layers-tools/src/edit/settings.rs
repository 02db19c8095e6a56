//! Changes the settings of the whole file. These edits change no pair.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Engine};
use serde::{Deserialize, Serialize};

use super::names::{NameKind, key_of, look_up};
use super::proof::{Edited, Original, pairs_stay};
use crate::error::{Error, Result};

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "key", content = "value", rename_all = "snake_case")]
pub enum Setting {
    Engine(String),
    /// `None` means all bits of the engine.
    MaxBits(Option<u32>),
    Pack(bool),
    Events(bool),
    /// `None` says that every shape has a filter.
    DefaultLayer(Option<String>),
    /// A code with its level. `None` means the default level.
    Lint(String, Option<String>),
    NoTeams,
}

pub fn change_setting(file: Original<'_>, setting: &Setting) -> Result<Edited> {
    let (view, mut text) = (file.view, file.text());
    match setting {
        Setting::Engine(name) => {
            let engine = Engine::named(name)
                .ok_or_else(|| Error::new(format!("there is no engine called {}", quoted(name))))?;
            text.assign(&["engine"], Some(&text.string(engine.name)));
            // As in a new file. Without events, the game would no longer be told about any pair.
            if engine.has_event_flags()
                && !view.engine().has_event_flags()
                && text.find(&["events"]).is_none()
            {
                text.assign(&["events"], Some("true"));
            }
            if view.budget() > engine.bits {
                text.assign(&["max_bits"], None);
            }
        }
        Setting::MaxBits(bits) => text.assign(&["max_bits"], bits.map(|bits| bits.to_string()).as_deref()),
        Setting::Pack(is_on) => text.assign(&["pack"], is_on.then_some("true")),
        Setting::Events(is_on) => text.assign(&["events"], is_on.then_some("true")),
        Setting::DefaultLayer(None) => text.assign(&["default_layer"], Some("false")),
        Setting::DefaultLayer(Some(layer)) => {
            let layer = look_up(view, layer, &[NameKind::Layer])?.name;
            text.assign(&["default_layer"], Some(&text.string(layer)));
            // The default layer gets bit 0, so any pin that conflicts with this is removed.
            let is_in_the_way = |name: &str, pin: u32| (name == layer) != (pin == 0);
            for other in view.layers() {
                if view.engine().default_is_bit_0()
                    && view.pin(other.layer).is_some_and(|pin| is_in_the_way(other.name, pin))
                {
                    text.assign(&["layers", &key_of(&text, "layers", other.name), "bit"], None);
                }
            }
        }
        Setting::Lint(code, level) => {
            text.assign(&["lints", code], level.as_ref().map(|it| text.string(it)).as_deref())
        }
        Setting::NoTeams => {
            text.assign(&["teams"], None);
            text.delete(&["pairs", "same_team"]);
        }
    }
    // If the new engine lacks a feature of the file, that is shown as a problem with its possible fixes.
    let mut implied = Code::WARNINGS.to_vec();
    if matches!(setting, Setting::Engine(_)) {
        implied.push(Code::Unsupported);
    }
    file.prove(&text, &implied, |new| pairs_stay(view, new, None))
}
