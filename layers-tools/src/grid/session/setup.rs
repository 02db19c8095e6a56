//! The data for the Setup panel: the sets, groups, teams and settings of the file.

use layers_compiler::internal::{Code, Draft, GroupRule};
use serde::Serialize;

use super::words;
use crate::edit::{NameKind, Written};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setup<'a> {
    engine: &'static str,
    /// Whether the engine supports run-time groups.
    has_groups: bool,
    max_bits: Option<String>,
    pack: bool,
    /// The value of `events`. `None` if the engine has no event flags and the file does not set the key.
    events: Option<bool>,
    /// The name of the default layer. `None` if the file does not say, and empty for `default_layer = false`.
    default_layer: Option<&'a str>,
    teams: Vec<&'a str>,
    /// Each pinned layer, with its bit.
    pins: Vec<(&'a str, u32)>,
    sets: Vec<Set<'a>>,
    groups: Vec<Group<'a>>,
    /// Each query that has a `team`.
    query_teams: Vec<(&'a str, String)>,
    lints: Vec<Lint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NamedSet"))]
struct Set<'a> {
    name: &'a str,
    /// The entries as they are written in the file, so a nested set has its `@`.
    entries: Vec<String>,
    rules: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Group<'a> {
    name: &'a str,
    doc: Option<&'a str>,
    is_always: bool,
    members: Vec<&'a str>,
    instances: Option<i64>,
    index: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Lint {
    code: &'static str,
    about: &'static str,
    level: Option<String>,
}

impl<'a> Setup<'a> {
    pub fn of(view: Draft<'a>, written: &Written) -> Self {
        let meanings = std::cell::LazyCell::new(|| crate::edit::Meanings::of(view));
        let set = |name| Set {
            name,
            entries: written.of_declared(NameKind::Set, name, None),
            rules: written.rules_of(name, view, &meanings),
        };
        let groups = view.groups().into_iter().map(|group| Group {
            name: group.name,
            doc: group.doc,
            is_always: group.rule == GroupRule::Always,
            members: group.members.iter().map(|layer| view.filter(layer).written()).collect(),
            instances: group.instances,
            index: written.of_declared(NameKind::Group, group.name, Some("index")).pop(),
        });
        let queries = view.per_team_queries().into_iter().map(|family| family.name);
        let lint = |code: &Code| Lint {
            code: code.as_str(),
            about: words::summary(*code),
            level: written.values(&["lints", code.as_str()]).pop(),
        };
        Self {
            engine: view.engine().name,
            has_groups: view.engine().has_group(GroupRule::Never),
            max_bits: written.values(&["max_bits"]).pop(),
            pack: view.may_pack(),
            events: (view.engine().has_event_flags() || view.asks_for_events())
                .then(|| view.asks_for_events()),
            default_layer: view
                .default_layer()
                .map(|layer| view.name(layer))
                .or(view.filters_every_shape().then_some("")),
            teams: view.teams().iter().map(|team| team.name).collect(),
            pins: view
                .layers()
                .iter()
                .filter_map(|layer| Some((layer.name, view.pin(layer.layer)?)))
                // The default layer is on bit 0 without a `bit` in the file, so it does not count as pinned.
                .filter(|(name, _)| !written.of_declared(NameKind::Layer, name, Some("bit")).is_empty())
                .collect(),
            sets: view.sets().iter().map(|it| set(it.name)).collect(),
            groups: groups.collect(),
            query_teams: queries
                .filter_map(|name| {
                    Some((name, written.of_declared(NameKind::Query, name, Some("team")).pop()?))
                })
                .collect(),
            lints: Code::WARNINGS.iter().map(lint).collect(),
        }
    }
}
