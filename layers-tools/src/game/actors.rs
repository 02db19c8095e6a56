//! The objects of a game without their source locations. `diff` and `matrix` work with these.

use indexmap::IndexMap;
use layers_compiler::internal::Filter;

use super::switches::Switches;
use super::{BodyType, Game, Object};

/// All objects that have the same name and the same settings.
#[derive(Clone)]
pub struct Actor {
    /// The label without a number at its end, or else the name of the kind.
    pub family: String,
    /// One object that represents all of these objects. If their labels differ, its label is the family.
    pub object: Object,
}

#[derive(PartialEq, Eq, Hash)]
struct Key<'g> {
    family: &'g str,
    kind: usize,
    filter: Filter,
    body: Option<BodyType>,
    switches: &'g Switches,
}

pub fn actors(game: &Game) -> Vec<Actor> {
    let mut actors: IndexMap<Key<'_>, Actor> = IndexMap::new();
    for (position, kind) in game.kinds.iter().enumerate() {
        for object in kind.objects.iter().filter(|object| !object.is_an_arcade_group()) {
            let family = object.family();
            let key = Key {
                family,
                kind: position,
                filter: kind.filter,
                body: object.body,
                switches: &object.switches,
            };
            actors
                .entry(key)
                .or_insert_with(|| Actor { family: family.to_owned(), object: object.clone() })
                .add(object);
        }
    }
    actors.into_values().collect()
}

impl Actor {
    pub fn name(&self) -> &str {
        self.object.title()
    }

    fn add(&mut self, other: &Object) {
        let own = &mut self.object;
        own.has_many_groups |= other.has_many_groups || other.raw_group != own.raw_group;
        if own.location.label != other.location.label {
            own.location.label = Some(self.family.clone());
        }
        if let Some(colliders) = &mut own.colliders {
            for collider in other.colliders.iter().flatten() {
                if !colliders.contains(collider) {
                    colliders.push(collider.clone());
                }
            }
        }
    }
}
