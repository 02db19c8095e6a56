//! Compares two Godot projects.

mod differences;
mod listing;
mod matching;

use indexmap::{IndexMap, IndexSet};

use self::differences::differences;
use self::matching::{Match, Matching, Version};
use super::{Cause, ChangedPair, GameChanges, Outcome, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::game::godot::{NodeId, Project, Role, Traits, judge};

const MAX_CHANGED_PAIRS: usize = 2_000_000;

/// Nodes whose pairs all change in the same way, and for the same reason.
#[derive(PartialEq, Eq, Hash)]
struct Class {
    old: Traits,
    new: Traits,
    /// `None` if the nodes did not change.
    cause: Option<String>,
}

impl Class {
    /// An area that gets its first signal starts to detect, and one that loses its last signal stops.
    fn new(old: Traits, new: Traits, cause: Option<String>) -> Self {
        let needs_a_signal = old.needs_a_signal || new.needs_a_signal;
        let [old, new] = [old, new].map(|mut traits| {
            traits.needs_a_signal = needs_a_signal;
            traits
        });
        Self { old, new, cause }
    }
}

pub fn between_projects(old: &Project, new: &Project) -> Result<GameChanges> {
    let (old, new) = (Version::of(old), Version::of(new));
    let matching = Matching::of(&old, &new);
    let differs = |bits: fn(&Traits) -> u32| {
        matching
            .matches
            .iter()
            .chain(&matching.lost_overrides)
            .any(|it| bits(&old.traits[it.old]) != bits(&new.traits[it.new]))
    };
    let mut changes = GameChanges {
        behaviour_changed: new.has_a_new_kind(&matching.added) || old.has_a_new_kind(&matching.removed),
        numbers_changed: differs(Traits::layer) || differs(Traits::mask),
        numbers_moved: differs(Traits::layer),
        added: listing::listed(&new, &matching.added),
        removed: listing::listed(&old, &matching.removed),
        source: Source::Godot,
        ..GameChanges::default()
    };
    let comparison = Comparison { old, new, matching };
    changes.set_causes(comparison.causes()?);
    Ok(changes)
}

struct Comparison<'p> {
    old: Version<'p>,
    new: Version<'p>,
    matching: Matching,
}

impl Comparison<'_> {
    fn causes(&self) -> Result<Vec<Cause>> {
        let classes = self.classes();
        // A node that changed is listed even if none of its pairs did.
        let mut pairs_by_cause: IndexMap<String, IndexSet<ChangedPair>> =
            classes.keys().filter_map(|class| Some((class.cause.clone()?, IndexSet::new()))).collect();
        let mut total = 0;
        for (a, a_names) in &classes {
            for (b, b_names) in &classes {
                let (old, new) = (outcome(&self.old, &a.old, &b.old), outcome(&self.new, &a.new, &b.new));
                if old == new {
                    continue;
                }
                total += a_names.len() * b_names.len();
                if total > MAX_CHANGED_PAIRS {
                    let message =
                        format!("more than {MAX_CHANGED_PAIRS} pairs change, which is too many to show");
                    return Err(Error::of(ErrorKind::Undecided, message)
                        .help("Compare two versions that differ less."));
                }
                let pairs = pairs_by_cause.entry(self.blame(a, b, old)).or_default();
                for a in a_names {
                    pairs.extend(b_names.iter().map(|b| ChangedPair {
                        a: a.clone(),
                        b: b.clone(),
                        old,
                        new,
                    }));
                }
            }
        }
        Ok(pairs_by_cause
            .into_iter()
            .map(|(message, pairs)| Cause { message, pairs: pairs.into_iter().collect() })
            .collect())
    }

    /// Groups the nodes into classes, and returns each class with the names of its nodes. An instance that
    /// equals its base in both versions gets the name of the base.
    fn classes(&self) -> IndexMap<Class, IndexSet<String>> {
        let traits = |id: NodeId| Some((self.old.traits[self.matching.old_of(id)?], self.new.traits[id]));
        let stand_ins = self.new.project.stand_ins(|id, base| traits(id) == traits(base));
        let in_play = self
            .matching
            .matches
            .iter()
            .filter(|it| self.new.is_in_play(it.new) || self.old.is_in_play(it.old));
        let mut classes: IndexMap<Class, IndexSet<String>> = IndexMap::new();
        for id in in_play.map(|it| stand_ins[it.new]).collect::<IndexSet<NodeId>>() {
            let Some((old, new)) = traits(id) else { continue };
            classes
                .entry(Class::new(old, new, self.cause(id)))
                .or_default()
                .insert(self.new.node(id).location.title());
        }
        for &ids in &self.matching.lost_overrides {
            let (old, new, location) =
                (self.old.traits[ids.old], self.new.traits[ids.new], &self.old.node(ids.old).location);
            if old != new {
                let cause = Some(self.old.in_words(ids.old, differences(&self.old, &self.new, ids)));
                classes.entry(Class::new(old, new, cause)).or_default().insert(location.title());
            }
        }
        classes
    }

    /// The cause names the base scene, if the edit was made there.
    fn cause(&self, mut id: NodeId) -> Option<String> {
        let differences_of = |new: NodeId| {
            Some(differences(&self.old, &self.new, Match { old: self.matching.old_of(new)?, new }))
        };
        let found = differences_of(id).filter(|found| !found.is_empty())?;
        while let Some(base) =
            self.new.node(id).base.filter(|&base| differences_of(base).as_ref() == Some(&found))
        {
            id = base;
        }
        Some(self.new.in_words(id, found))
    }

    fn blame(&self, a: &Class, b: &Class, old: Outcome) -> String {
        match (&a.cause, &b.cause) {
            (Some(of_a), Some(of_b)) if of_a != of_b => {
                let is_a_enough = outcome(&self.old, &a.new, &b.old) != old;
                let is_b_enough = outcome(&self.old, &a.old, &b.new) != old;
                match (is_a_enough, is_b_enough) {
                    (true, _) => of_a.clone(),
                    (false, true) => of_b.clone(),
                    (false, false) => format!("{}, and {}", of_a.min(of_b), of_a.max(of_b)),
                }
            }
            (Some(cause), _) | (_, Some(cause)) => cause.clone(),
            (None, None) => {
                "The physics engine, or one of its settings, changed in `project.godot`".to_owned()
            }
        }
    }
}

fn outcome(version: &Version<'_>, a: &Traits, b: &Traits) -> Outcome {
    if b.role == Role::Cast {
        return Outcome::NONE;
    }
    let judgement = judge(&version.project.settings, a, b);
    Outcome { verdict: judgement.verdict(), reported: judgement.reported }
}
