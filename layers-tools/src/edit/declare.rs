//! Declares a new state, query, set, group or team.

use layers_compiler::internal::Code;
use serde::Deserialize;

use super::lists::add_once;
use super::names::{NameKind, check_new_name, layers_of, look_up, spell_out_teams};
use super::proof::{Edited, Original, pairs_change_only_for, pairs_stay};
use super::text::Text;
use crate::error::Result;

/// How many instances a new run-time group has.
pub(super) const INSTANCES: u32 = 100;

#[derive(Clone, Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum New {
    /// A new state, which ignores nothing yet.
    State {
        layer: String,
    },
    /// A new query. It finds nothing yet, unless it moves a layer or a state.
    Query {
        moves: Option<String>,
    },
    Set,
    /// A new group whose members never collide. With no member, it is a run-time group.
    Group {
        member: Option<String>,
    },
    Team,
}

impl New {
    pub fn kind(&self) -> NameKind {
        match self {
            Self::State { .. } => NameKind::State,
            Self::Query { .. } => NameKind::Query,
            Self::Set => NameKind::Set,
            Self::Group { .. } => NameKind::Group,
            Self::Team => NameKind::Team,
        }
    }
}

pub fn declare(file: Original<'_>, name: &str, new: &New) -> Result<Edited> {
    let (view, mut text) = (file.view, file.text());
    let name = match (new, name.trim().strip_prefix('@')) {
        (New::Set | New::Team, Some(bare)) => bare,
        _ => name.trim(),
    };
    check_new_name(view, new.kind(), name, None)?;
    let named =
        |typed: &str, kinds: &[NameKind]| look_up(view, typed, kinds).map(|named| text.string(named.name));
    let keys = match new {
        New::State { layer } => vec![("layer", named(layer, &[NameKind::Layer])?)],
        New::Query { moves: Some(mover) } => {
            vec![("moves", named(mover, &[NameKind::Layer, NameKind::State])?)]
        }
        New::Query { moves: None } => vec![("hits", "[]".to_owned())],
        New::Group { member: Some(member) } => {
            let member = look_up(view, member, &[NameKind::Layer])?.name.to_owned();
            vec![("rule", text.string("never")), ("members", text.new_list(&[member]))]
        }
        New::Group { member: None } => {
            vec![("rule", text.string("never")), ("instances", INSTANCES.to_string())]
        }
        New::Set | New::Team => Vec::new(),
    };
    match new {
        New::Set => text.put(&["sets", name], "[]"),
        New::Team if view.teams().is_empty() => {
            text.assign(&["teams"], Some(&format!("[{}]", text.string(name))))
        }
        New::Team => {
            spell_out_teams(&mut text, view);
            add_once(&mut text, &["teams"], name);
        }
        _ => put_table(&mut text, [new.kind().table(), name], &keys),
    }
    file.prove(&text, Code::WARNINGS, |after| match new {
        New::Group { member: Some(member) } => pairs_change_only_for(layers_of(view, member), view, after),
        _ => pairs_stay(view, after, None),
    })
}

/// In the form that the last of its kind has.
fn put_table(text: &mut Text, path: [&str; 2], keys: &[(&str, String)]) {
    let lines: Vec<String> = keys.iter().map(|(key, value)| format!("{key} = {value}")).collect();
    let last = text.statements.iter().rfind(|it| it.is_under(&path[..1]) && !it.is_inline);
    if last.is_none_or(|last| last.inherited == 2 || (last.is_section() && last.path.len() == 2)) {
        text.apply(&[text.adding_section(&path, &lines)]);
    } else {
        text.put(&path, &format!("{{ {} }}", lines.join(", ")));
    }
}
