//! The objects of one recording, each with its variants. Line numbers are not used, because any edit moves them.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use layers_compiler::internal::Filter;

use crate::game::names::without_digits;
use crate::game::object::without_number;
use crate::game::probes::MAX_ALIKE;
use crate::game::switches::{Collider, Switches};
use crate::game::{BodyType, Game, Object};

/// What two objects must have in common to count as the same object.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    Named {
        name: String,
        is_query: bool,
    },
    /// An object with no label is identified by its file and its category.
    Unnamed {
        file: Option<String>,
        category: u64,
        is_query: bool,
    },
}

/// An object with one set of settings, such as the hero during a dash.
#[derive(Clone)]
pub struct Variant {
    pub object: Object,
    /// How many source lines create it.
    pub places: usize,
}

/// Everything that a verdict depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Settings<'o> {
    is_query: bool,
    filter: Filter,
    has_many_groups: bool,
    is_sensor: bool,
    body: Option<BodyType>,
    switches: &'o Switches,
    colliders: Option<&'o [Collider]>,
}

impl<'o> Settings<'o> {
    pub fn of(object: &'o Object) -> Self {
        let group = if object.has_many_groups { object.filter.group.signum() } else { object.filter.group };
        Self {
            is_query: object.is_query,
            filter: Filter { group, ..object.filter },
            has_many_groups: object.has_many_groups,
            is_sensor: object.is_sensor,
            body: object.body,
            switches: &object.switches,
            colliders: object.colliders.as_deref(),
        }
    }
}

/// The labels that lost one variant and gained another. Such a label is an object of its own, so that the variants of
/// `Door 2` cannot hide an edit of `Door 1`.
pub fn edited_labels<'g>(old: &'g Game, new: &'g Game) -> HashSet<&'g str> {
    let [old, new] = [old, new].map(Labels::of);
    let is_edited = |label: &&str| old.has_more_than(&new, label) && new.has_more_than(&old, label);
    old.variants.keys().copied().filter(is_edited).collect()
}

#[derive(Default)]
struct Labels<'g> {
    variants: HashMap<&'g str, HashSet<Settings<'g>>>,
    /// How many labels, with the same text apart from digits, have a variant.
    counts: HashMap<(String, Settings<'g>), usize>,
}

impl<'g> Labels<'g> {
    fn of(game: &'g Game) -> Self {
        let mut labels = Self::default();
        for object in game.objects() {
            let Some(label) = &object.location.label else { continue };
            let filter = Filter { group: object.filter.group.signum(), ..object.filter };
            let settings =
                Settings { filter, has_many_groups: false, colliders: None, ..Settings::of(object) };
            if labels.variants.entry(label).or_default().insert(settings) {
                *labels.counts.entry((without_digits(label), settings)).or_default() += 1;
            }
        }
        labels
    }

    /// Whether the label has a variant here that it lacks in `other`, although the probe would have printed it.
    fn has_more_than(&self, other: &Self, label: &str) -> bool {
        let (Some(own), Some(others)) = (self.variants.get(label), other.variants.get(label)) else {
            return false;
        };
        let count = |settings: &Settings<'g>| other.counts.get(&(without_digits(label), *settings)).copied();
        own.difference(others).any(|settings| count(settings).unwrap_or(0) < MAX_ALIKE)
    }
}

pub fn objects(game: &Game, edited_labels: &HashSet<&str>) -> IndexMap<Identity, Vec<Variant>> {
    let mut variants: IndexMap<(Identity, Settings<'_>), (Object, HashSet<_>)> = IndexMap::new();
    for kind in &game.kinds {
        for object in kind.objects.iter().filter(|object| !object.is_an_arcade_group()) {
            let has_many_groups = kind.run_time_group.is_some() && object.filter.group != 0;
            let group = if has_many_groups { object.filter.group.signum() } else { object.filter.group };
            let settings = Settings {
                filter: Filter { group, ..object.filter },
                has_many_groups,
                colliders: None,
                ..Settings::of(object)
            };
            let (variant, places) = variants
                .entry((identity(game, object, edited_labels), settings))
                .or_insert_with(|| (Object { has_many_groups, ..object.clone() }, HashSet::new()));
            merge(variant, object);
            places.insert(&object.frames);
        }
    }
    let mut objects: IndexMap<Identity, Vec<Variant>> = IndexMap::new();
    for ((identity, _), (object, places)) in variants {
        objects.entry(identity).or_default().push(Variant { object, places: places.len() });
    }
    objects
}

fn identity(game: &Game, object: &Object, edited_labels: &HashSet<&str>) -> Identity {
    let is_query = object.is_query;
    match &object.location.label {
        _ if !game.is_recorded() => Identity::Named { name: object.title().to_owned(), is_query },
        Some(label) if edited_labels.contains(label.as_str()) => {
            Identity::Named { name: label.clone(), is_query }
        }
        Some(label) => Identity::Named { name: without_digits(label), is_query },
        None => {
            let file = if object.frames.is_empty() { None } else { Some(object.location.file.clone()) };
            Identity::Unnamed { file, category: object.filter.category, is_query }
        }
    }
}

/// `Coin 1` and `Coin 2` together are called `Coin`.
fn merge(own: &mut Object, other: &Object) {
    if own.location.label != other.location.label
        && let Some(label) = &mut own.location.label
        && !without_number(label).is_empty()
    {
        label.truncate(without_number(label).len());
    }
    if let Some(colliders) = &mut own.colliders {
        for collider in other.colliders.iter().flatten() {
            if !colliders.contains(collider) {
                colliders.push(collider.clone());
            }
        }
    }
}
