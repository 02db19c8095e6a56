//! What a typed name means, and where the text names it.

use layers_compiler::internal::name::{lookup_key, near_miss, why_invalid};
use layers_compiler::internal::prose::{list, quoted};
use layers_compiler::internal::{CopyItem, Draft, LayerSet};

use super::outline::Statement;
use super::text::Text;
use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Layer,
    State,
    Set,
    Group,
    Query,
    Team,
}

impl Kind {
    pub const ALL: [Self; 6] = [Self::Layer, Self::State, Self::Set, Self::Group, Self::Query, Self::Team];

    pub fn word(self) -> &'static str {
        ["layer", "state", "set", "group", "query", "team"][self as usize]
    }

    /// The key that declares them.
    pub(super) fn table(self) -> &'static str {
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
    pub kind: Kind,
    pub name: &'a str,
    /// The declared name, if this is one team's copy.
    pub copy_of: Option<&'a str>,
}

pub fn all_of<'a>(view: Draft<'a>, kinds: &[Kind]) -> Vec<Named<'a>> {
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

pub fn look_up<'a>(view: Draft<'a>, typed: &str, kinds: &[Kind]) -> Result<Named<'a>> {
    let bare = typed.strip_prefix('@');
    let mut all = all_of(view, kinds);
    all.retain(|named| bare.is_none() || matches!(named.kind, Kind::Set | Kind::Team));
    let bare = bare.unwrap_or(typed);
    let found: Vec<&Named<'_>> = all.iter().filter(|named| is_same(named.name, bare)).collect();
    match found[..] {
        [only] => Ok(*only),
        [] => {
            let kinds = list(kinds.iter().map(|kind| kind.word().to_owned()), "or");
            let error = Error::new(format!("there is no {kinds} called {}", quoted(typed)));
            Err(match near_miss(bare, &Vec::from_iter(all.iter().map(|named| named.name))) {
                Some(name) => error.help(format!("Did you mean {}?", quoted(name))),
                None => error,
            })
        }
        _ => {
            let kinds = list(found.iter().map(|named| format!("a {}", named.kind.word())), "and");
            let error = Error::of(ErrorKind::Undecided, format!("{} is {kinds}", quoted(typed)));
            Err(error.help(format!("Say which, as in --kind {}.", found[0].kind.word())))
        }
    }
}

impl<'a> Named<'a> {
    /// Something that has a declaration of its own to change.
    pub fn declared(view: Draft<'a>, typed: &str, kind: Option<Kind>) -> Result<Self> {
        look_up(view, typed, kind.as_ref().map_or(&Kind::ALL, std::slice::from_ref))?.unless_a_copy()
    }

    pub fn unless_a_copy(self) -> Result<Self> {
        let Some(declared) = self.copy_of.map(quoted) else { return Ok(self) };
        Err(Error::new(format!("{} is one team's copy of {declared}", quoted(self.name)))
            .help(format!("All teams share one declaration. Name {declared} instead.")))
    }

    /// Each spelling that lists have for it, with the team and the layer if it stands for a copy.
    pub fn references(self, view: Draft<'a>) -> Vec<(String, Option<CopyItem<'a>>)> {
        let own = match self.kind {
            Kind::Layer => Some(self.name.to_owned()),
            Kind::Set | Kind::Team => Some(format!("@{}", self.name)),
            Kind::State | Kind::Group | Kind::Query => None,
        };
        let is_its_copy = |copy: &CopyItem<'_>| {
            (self.kind, self.name) == (Kind::Layer, copy.of)
                || (self.kind, self.name) == (Kind::Team, copy.team_name)
        };
        let copies = view.layers().into_iter().filter(|layer| layer.copy.as_ref().is_some_and(is_its_copy));
        own.map(|own| (own, None))
            .into_iter()
            .chain(copies.map(|layer| (layer.name.to_owned(), layer.copy)))
            .collect()
    }
}

/// Refuses a name that cannot be declared, or that anything but `owner` has.
pub fn check_new_name(view: Draft<'_>, kind: Kind, new: &str, owner: Option<Named<'_>>) -> Result {
    if let Some(reason) = why_invalid(new) {
        return Err(Error::new(format!("the name {} {reason}", quoted(new))));
    }
    let rivals: &[Kind] = match kind {
        Kind::Layer | Kind::State => &[Kind::Layer, Kind::State],
        Kind::Set | Kind::Team => &[Kind::Set, Kind::Team],
        Kind::Group | Kind::Query => &[kind],
    };
    match all_of(view, rivals).iter().find(|other| Some(**other) != owner && is_same(other.name, new)) {
        Some(other) => {
            Err(Error::new(format!("the name is taken, by the {} {}", other.kind.word(), quoted(other.name))))
        }
        None => Ok(()),
    }
}

/// The layers that an entry of a list stands for.
pub fn layers_of(view: Draft<'_>, reference: &str) -> LayerSet {
    let mut sets = view.sets().into_iter().chain(view.teams());
    let set = sets.find(|set| is_same(&format!("@{}", set.name), reference));
    view.all_layers().filter(|id| {
        let layer = view.filter(id);
        reference.trim() == "*"
            || set.is_some_and(|set| set.layers.contains(id))
            || is_same(layer.name, reference)
            || layer.copy.is_some_and(|copy| is_same(copy.of, reference))
    })
}

/// The layers' names as they are declared, in order.
pub fn declared_layers(view: Draft<'_>) -> Vec<&str> {
    let mut names: Vec<&str> = view.layers().iter().map(|it| it.written()).collect();
    names.dedup();
    names
}

/// Whether a reference that is spelt `a` finds `b`.
pub fn is_same(a: &str, b: &str) -> bool {
    match [a, b].map(|name| name.trim().strip_prefix('@')) {
        [Some(a), Some(b)] => lookup_key(a) == lookup_key(b),
        [None, None] => lookup_key(a) == lookup_key(b),
        _ => false,
    }
}

/// The key under which `table` declares `name`, as the text spells it.
pub fn key_of(text: &Text, table: &str, name: &str) -> String {
    let keys = text.statements.iter().filter(|it| it.is_under(&[table])).filter_map(|it| it.path.get(1));
    let listed = text.statements.iter().filter(|it| it.keys() == [table]).flat_map(Statement::items);
    keys.chain(listed).find(|key| is_same(&key.text, name)).map_or(name, |key| &key.text).to_owned()
}

/// Turns `teams = 3` into the list that it stands for, so that one name can change.
pub fn spell_out_teams(text: &mut Text, view: Draft<'_>) {
    let count =
        text.find(&["teams"]).filter(|teams| !text.at(teams.value_span).starts_with(['[', '"', '\'']));
    if let Some(count) = count {
        let names: Vec<String> = view.teams().iter().map(|team| text.string(team.name)).collect();
        text.replace(count.value_span, format!("[{}]", names.join(", ")));
    }
}
