//! Finds each object of one recording in the other recording. Line numbers are not used, because any edit
//! moves them.

use indexmap::IndexMap;

use super::differences::{differences, have_the_same_group};
use crate::game::{Actor, Game, Object, actors};

#[derive(Default)]
pub(super) struct Matching {
    pub matches: Vec<Match>,
    pub added: Vec<Object>,
    pub removed: Vec<Object>,
}

/// One object, as each recording has it.
pub(super) struct Match {
    pub old: Object,
    pub new: Object,
    pub differences: Vec<String>,
}

/// What two objects must have in common to count as the same object.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Named {
        family: String,
        is_query: bool,
    },
    /// An object with no label is identified by its file and its category.
    Unnamed {
        file: Option<String>,
        category: u64,
        is_query: bool,
    },
}

/// The actors of one identity.
#[derive(Default)]
struct Versions {
    old: Vec<Object>,
    new: Vec<Object>,
}

pub(super) fn match_objects(old: &Game, new: &Game) -> Matching {
    let mut by_identity: IndexMap<Identity, Versions> = IndexMap::new();
    for actor in actors(new) {
        by_identity.entry(identity(new, &actor)).or_default().new.push(actor.object);
    }
    for actor in actors(old) {
        by_identity.entry(identity(old, &actor)).or_default().old.push(actor.object);
    }
    let mut matching = Matching::default();
    for mut versions in by_identity.into_values() {
        let unchanged = versions.take_unchanged(new);
        let changed = versions.take_changed(new, &unchanged);
        matching.matches.extend(unchanged.into_iter().chain(changed));
        matching.added.extend(versions.new);
        matching.removed.extend(versions.old);
    }
    matching
}

fn identity(game: &Game, Actor { family, object }: &Actor) -> Identity {
    let is_query = object.is_query;
    if object.location.label.is_some() || !game.is_recorded() {
        return Identity::Named { family: family.clone(), is_query };
    }
    let file = (!object.frames.is_empty()).then(|| object.location.file.clone());
    Identity::Unnamed { file, category: object.filter.category, is_query }
}

impl Versions {
    fn take_unchanged(&mut self, game: &Game) -> Vec<Match> {
        let mut matches = Vec::new();
        for new in std::mem::take(&mut self.new) {
            let is_the_same = |old: &Object| {
                (old.filter.category, old.filter.mask) == (new.filter.category, new.filter.mask)
                    && !has_another_number(old, &new)
                    && differences(game, old, &new).is_empty()
            };
            match self.old.iter().position(is_the_same) {
                Some(position) => matches.push(Match::of(game, self.old.remove(position), new)),
                None => self.new.push(new),
            }
        }
        matches
    }

    /// An object counts as changed only if none of its variants stayed the same. For example, if one
    /// recording has the hero during a dash and the other has the hero when hurt, those are two variants and
    /// not a change.
    fn take_changed(&mut self, game: &Game, unchanged: &[Match]) -> Vec<Match> {
        let is_a_form = |object: &Object| unchanged.iter().any(|same| is_the_same_part(&same.new, object));
        let mut matches = Vec::new();
        for new in std::mem::take(&mut self.new) {
            let candidates =
                self.old.iter().enumerate().filter(|(_, old)| !(is_a_form(old) || is_a_form(&new)));
            let distance = |old: &Object| {
                (old.title() != new.title(), !is_the_same_part(old, &new), old.is_sensor != new.is_sensor)
            };
            match candidates.min_by_key(|(_, old)| distance(old)).map(|(position, _)| position) {
                Some(position) => matches.push(Match::of(game, self.old.remove(position), new)),
                None => self.new.push(new),
            }
        }
        matches
    }
}

/// Whether the labels differ only in their number, like `Player 1` and `Player 2`.
fn has_another_number(a: &Object, b: &Object) -> bool {
    let is_numbered = |object: &Object| {
        object.location.label.as_ref().is_some_and(|label| label.ends_with(|c: char| c.is_ascii_digit()))
    };
    is_numbered(a) && is_numbered(b) && a.title() != b.title()
}

fn is_the_same_part(a: &Object, b: &Object) -> bool {
    a.filter.category == b.filter.category && a.is_sensor == b.is_sensor && !has_another_number(a, b)
}

impl Match {
    fn of(game: &Game, mut old: Object, new: Object) -> Self {
        let differences = differences(game, &old, &new);
        if have_the_same_group(&old, &new) {
            (old.filter.group, old.raw_group, old.has_many_groups) =
                (new.filter.group, new.raw_group, new.has_many_groups);
        }
        Self { old, new, differences }
    }
}
