//! What each edit is called in the history and on the Undo button.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Draft, Engine, Response};

use super::action::{Edit, has_a_sensor};
use crate::edit::{Field, NameKind, Setting, Teams};

impl Edit {
    pub fn title(&self, view: Draft<'_>) -> String {
        match self {
            Self::Set { a, b, response, teams, .. } => {
                let response = if response.meets() && has_a_sensor(view, [a, b]) {
                    Response::Overlap
                } else {
                    *response
                };
                let scope = match teams {
                    Teams::Any => "",
                    Teams::Same => " within one team (friendly fire)",
                    Teams::Others => " across teams",
                };
                format!("Let {} and {} {}{scope}", quoted(a), quoted(b), response.verb())
            }
            Self::Rule { a, b, response } => {
                format!("Let {} and {} {}", quoted(a), quoted(b), response.verb())
            }
            Self::Row { name, kind, all } => row(name, *kind, *all),
            Self::Hit { query, layer, on, .. } => {
                format!("Let {} {} {}", quoted(query), if *on { "find" } else { "miss" }, quoted(layer))
            }
            Self::Add { name } | Self::Declare { name, .. } => format!("Add {}", quoted(name.trim())),
            Self::Copy { name, like } => format!("Copy {} as {}", quoted(like), quoted(name.trim())),
            Self::Rename { name, to, .. } => format!("Rename {} to {}", quoted(name), quoted(to.trim())),
            Self::Describe { name, .. } => format!("Describe {}", quoted(name)),
            Self::Remove { name, .. } => format!("Remove {}", quoted(name)),
            Self::Merge { name, into } => format!("Merge {} into {}", quoted(name), quoted(into)),
            Self::Move { name, .. } => format!("Move {}", quoted(name)),
            Self::Sensor { name, on } => {
                format!("Make {} {}", quoted(name), if *on { "a sensor" } else { "solid" })
            }
            Self::Member { name, set, on } => membership(name, &format!("@{set}"), *on),
            Self::Join { name, group, on } => membership(name, group, *on),
            Self::Field { name, field: changed } => field(name, changed),
            Self::Setting { setting: changed } => setting(changed),
            Self::Unpin => "Release the fixed numbers".to_owned(),
            Self::Pin => "Keep the numbers".to_owned(),
        }
    }
}

fn membership(name: &str, of: &str, is_in: bool) -> String {
    let [name, of] = [name, of].map(quoted);
    if is_in { format!("Put {name} in {of}") } else { format!("Remove {name} from {of}") }
}

fn row(name: &str, kind: NameKind, is_all: bool) -> String {
    let action = match (kind, is_all) {
        (NameKind::Query, true) => "find everything that it can",
        (NameKind::Query, false) => "find nothing",
        (NameKind::State, true) => "meet everything that its layer meets",
        (_, true) => "meet everything",
        (_, false) => "pass through everything",
    };
    format!("Let {} {action}", quoted(name))
}

fn field(name: &str, field: &Field) -> String {
    let name = quoted(name);
    match field {
        Field::Bit(Some(_)) | Field::Index(Some(_)) => format!("Give {name} a fixed number"),
        Field::Bit(None) | Field::Index(None) => format!("Release the fixed number of {name}"),
        Field::PerTeam(true) => format!("Give each team its own {name}"),
        Field::PerTeam(false) => format!("Let all teams share one {name}"),
        Field::Always(is_always) => {
            format!("Let the members of {name} {} collide", if *is_always { "always" } else { "never" })
        }
        Field::Instances(_) => format!("Use {name} for the parts of each object"),
        Field::Team(None) => format!("Let {name} look at every team"),
        Field::Team(Some(team)) => {
            format!("Let {name} look at {}", if team == "own" { "its own team" } else { "the other teams" })
        }
    }
}

fn setting(setting: &Setting) -> String {
    let on_or_off = |is_on: &bool| if *is_on { "on" } else { "off" };
    match setting {
        Setting::Engine(name) => format!(
            "Change the engine to {}",
            Engine::named(name).map_or(name.as_str(), |engine| engine.title)
        ),
        Setting::MaxBits(Some(count)) => format!("Leave room for {count} layers"),
        Setting::MaxBits(None) => "Use all the room that the engine has".to_owned(),
        Setting::Pack(is_on) => format!("Turn packing {}", on_or_off(is_on)),
        Setting::Events(is_on) => format!("Turn {} telling the game about every pair", on_or_off(is_on)),
        Setting::DefaultLayer(Some(layer)) => format!("Make {} the default layer", quoted(layer)),
        Setting::DefaultLayer(None) => "Use no default layer".to_owned(),
        Setting::Lint(_, level) => match level.as_deref() {
            Some("allow") => "Hide one kind of warning",
            Some("deny") => "Let one kind of warning stop the build",
            _ => "Show one kind of warning",
        }
        .to_owned(),
        Setting::NoTeams => "Remove the teams".to_owned(),
    }
}
