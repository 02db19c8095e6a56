//! What a typed name means, and where the text names it.

use std::collections::HashMap;

use layers_compiler::internal::name::{lookup_key, near_miss, why_invalid};
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{CopyItem, Draft, LayerSet};

use serde::{Deserialize, Serialize};

use super::text::{Statement, Text};
use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum NameKind {
    Layer,
    State,
    Set,
    Group,
    Query,
    Team,
}

impl NameKind {
    pub const ALL: [Self; 6] = [Self::Layer, Self::State, Self::Set, Self::Group, Self::Query, Self::Team];

    pub fn word(self) -> &'static str {
        ["layer", "state", "set", "group", "query", "team"][self as usize]
    }

    /// The key that declares them.
    pub(crate) fn table(self) -> &'static str {
        ["layers", "states", "sets", "groups", "queries", "teams"][self as usize]
    }

    /// Each one's name, and its declared name if it is a team's copy.
    fn names(self, view: Draft<'_>) -> Vec<(&str, Option<CopyItem<'_>>)> {
        match self {
            Self::Layer => view.layers().iter().map(|it| (it.name, it.copy)).collect(),
            Self::State => view.states().iter().map(|it| (it.name, it.copy)).collect(),
            Self::Set => view.sets().iter().map(|it| (it.name, None)).collect(),
            Self::Group => view.groups().iter().map(|it| (it.name, None)).collect(),
            Self::Query => view.queries().iter().map(|it| (it.name, it.copy)).collect(),
            Self::Team => view.teams().iter().map(|it| (it.name, None)).collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Named<'a> {
    pub kind: NameKind,
    pub name: &'a str,
    /// The declared name, if this is one team's copy.
    pub copy_of: Option<&'a str>,
}

pub fn all_of<'a>(view: Draft<'a>, kinds: &[NameKind]) -> Vec<Named<'a>> {
    let mut all = Vec::new();
    for &kind in kinds {
        for (name, copy) in kind.names(view) {
            let declared = copy.map(|copy| Named { kind, name: copy.of, copy_of: None });
            all.extend(declared.filter(|declared| !all.contains(declared)));
            all.push(Named { kind, name, copy_of: copy.map(|copy| copy.of) });
        }
    }
    all
}

pub fn look_up<'a>(view: Draft<'a>, typed: &str, kinds: &[NameKind]) -> Result<Named<'a>> {
    let bare = typed.strip_prefix('@');
    let mut all = all_of(view, kinds);
    all.retain(|named| bare.is_none() || matches!(named.kind, NameKind::Set | NameKind::Team));
    let bare = bare.unwrap_or(typed);
    let found: Vec<&Named<'_>> = all.iter().filter(|named| is_same(named.name, bare)).collect();
    match found[..] {
        [only] => Ok(*only),
        [] => {
            let kinds = list(kinds.iter().map(|kind| kind.word().to_owned()), "or");
            let error = Error::new(format!("there is no {kinds} called {}", quoted(typed)));
            Err(match near_miss(bare, &all.iter().map(|named| named.name).collect::<Vec<_>>()) {
                Some(name) => error.help(format!("Did you mean {}?", quoted(name))),
                None => error,
            })
        }
        _ => {
            let kinds = list(found.iter().map(|named| format!("a {}", named.kind.word())), "and");
            let error = Error::of(ErrorKind::Undecided, format!("{} is {kinds}", quoted(typed)));
            Err(error.help(format!("Say which one you mean, as in --kind {}.", found[0].kind.word())))
        }
    }
}

impl<'a> Named<'a> {
    /// Finds the declaration of a name. A team's copy has no declaration, so it is refused.
    pub fn declared(view: Draft<'a>, typed: &str, kind: Option<NameKind>) -> Result<Self> {
        look_up(view, typed, kind.as_ref().map_or(&NameKind::ALL, std::slice::from_ref))?.unless_a_copy()
    }

    pub fn unless_a_copy(self) -> Result<Self> {
        let Some(declared) = self.copy_of.map(quoted) else { return Ok(self) };
        Err(Error::new(format!("{} is one team's copy of {declared}", quoted(self.name)))
            .help(format!("All teams share one declaration. Name {declared} instead.")))
    }

    /// Each spelling that lists use for this name. For a team's copy, the team and the layer are included.
    pub fn references(self, view: Draft<'a>) -> Vec<(String, Option<CopyItem<'a>>)> {
        let own = match self.kind {
            NameKind::Layer | NameKind::State => Some(self.name.to_owned()),
            NameKind::Set | NameKind::Team => Some(format!("@{}", self.name)),
            NameKind::Group | NameKind::Query => None,
        };
        let is_its_copy = |copy: &CopyItem<'_>| {
            (matches!(self.kind, NameKind::Layer | NameKind::State) && self.name == copy.of)
                || (self.kind, self.name) == (NameKind::Team, copy.team_name)
        };
        let copies = view.filters().into_iter().filter(|layer| layer.copy.as_ref().is_some_and(is_its_copy));
        own.map(|own| (own, None))
            .into_iter()
            .chain(copies.map(|layer| (layer.name.to_owned(), layer.copy)))
            .collect()
    }
}

/// Refuses a name that cannot be declared, or that something other than `owner` already has.
pub fn check_new_name(view: Draft<'_>, kind: NameKind, new: &str, owner: Option<Named<'_>>) -> Result {
    if let Some(reason) = why_invalid(new) {
        return Err(Error::new(format!("the name {} {reason}", quoted(new))));
    }
    let rivals: &[NameKind] = match kind {
        NameKind::Layer | NameKind::State => &[NameKind::Layer, NameKind::State],
        NameKind::Set | NameKind::Team => &[NameKind::Set, NameKind::Team],
        NameKind::Group | NameKind::Query => &[kind],
    };
    match all_of(view, rivals).iter().find(|other| Some(**other) != owner && is_same(other.name, new)) {
        Some(other) => Err(Error::new(format!(
            "the name is already used by the {} {}",
            other.kind.word(),
            quoted(other.name)
        ))),
        None => Ok(()),
    }
}

/// The layers that each entry of a list means, by the [`reference_key`] of the entry.
pub struct Meanings(HashMap<String, LayerSet>);

impl Meanings {
    pub fn of(view: Draft<'_>) -> Self {
        let mut meanings = HashMap::from([("*".to_owned(), view.all_layers())]);
        for layer in view.layers() {
            for name in [layer.name, layer.written()] {
                meanings.entry(reference_key(name)).or_default().insert(layer.layer);
            }
        }
        let sets = view.sets().into_iter().chain(view.teams());
        meanings.extend(sets.map(|set| (reference_key(&format!("@{}", set.name)), set.layers)));
        Self(meanings)
    }

    pub fn layers_of(&self, reference: &str) -> LayerSet {
        self.0.get(&reference_key(reference)).copied().unwrap_or_default()
    }
}

/// For one entry.
pub fn layers_of(view: Draft<'_>, reference: &str) -> LayerSet {
    Meanings::of(view).layers_of(reference)
}

/// The layers' names as they are declared, in order.
pub fn declared_layers(view: Draft<'_>) -> Vec<&str> {
    let mut names: Vec<&str> = view.layers().iter().map(|it| it.written()).collect();
    names.dedup();
    names
}

/// A key that is the same for all spellings of one reference.
pub fn reference_key(name: &str) -> String {
    match name.trim().strip_prefix('@') {
        Some(set) => format!("@{}", lookup_key(set)),
        None => lookup_key(name),
    }
}

/// Whether a reference that is spelt `a` finds `b`.
pub fn is_same(a: &str, b: &str) -> bool {
    reference_key(a) == reference_key(b)
}

/// The key under which `table` declares `name`, as the text spells it.
pub fn key_of(text: &Text, table: &str, name: &str) -> String {
    let keys = text.statements.iter().filter(|it| it.is_under(&[table])).filter_map(|it| it.path.get(1));
    let listed = text.statements.iter().filter(|it| it.keys() == [table]).flat_map(Statement::items);
    keys.chain(listed).find(|key| is_same(&key.text, name)).map_or(name, |key| &key.text).to_owned()
}

/// Turns `teams = 3` into a list of three names, so that one name can be changed.
pub fn spell_out_teams(text: &mut Text, view: Draft<'_>) {
    let count =
        text.find(&["teams"]).filter(|teams| !text.at(teams.value_span).starts_with(['[', '"', '\'']));
    if let Some(count) = count {
        let names: Vec<String> = view.teams().iter().map(|team| text.string(team.name)).collect();
        text.replace(count.value_span, format!("[{}]", names.join(", ")));
    }
}
