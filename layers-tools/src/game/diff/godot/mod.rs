//! Compares two Godot projects.

mod differences;
mod listing;
mod matching;
mod strangers;
mod unchecked;

use indexmap::{IndexMap, IndexSet};

use self::differences::differences;
use self::matching::{Match, Matching, Version};
use self::strangers::strangers;
pub use self::unchecked::ChangedFiles;
use super::blame::{Class, Rules, causes};
use super::{Edit, GameChanges, Outcome, Source};
use crate::diff::{Comparison, Found, Phrase};
use crate::game::godot::{NodeId, Project, Role, Traits, judge};

pub fn between_projects(old: &Project, new: &Project, files: &dyn ChangedFiles) -> Comparison<GameChanges> {
    let unchecked = unchecked::unchecked(old, new, files);
    let (mut old, mut new) = (Version::of(old), Version::of(new));
    let matching = Matching::of(&old, &new);
    // If a node moved into an imported model or out of one, the model is not compared. The node's layers still are.
    for it in &matching.matches {
        let (before, after) = (old.traits[it.old], new.traits[it.new]);
        match [before.role, after.role].map(|role| role == Role::Unknown) {
            [true, false] => old.traits[it.old] = before.with_class_of(after),
            [false, true] => new.traits[it.new] = after.with_class_of(before),
            _ => {}
        }
    }
    let differs = |bits: fn(&Traits) -> u32| {
        let mut all = matching.matches.iter().chain(&matching.lost_overrides);
        all.any(|it| bits(&old.traits[it.old]) != bits(&new.traits[it.new]))
    };
    let removed = listing::listed(&old, strangers(&old, &new, &matching.removed));
    let added = listing::listed(&new, strangers(&new, &old, &matching.added));
    let found = Found {
        behaviour: !added.is_empty() || !removed.is_empty(),
        numbers: differs(Traits::layer) || differs(Traits::mask),
        moved: differs(Traits::layer),
    };
    let versions = Versions { old, new, matching };
    let causes = causes(&versions, &versions.classes());
    Comparison::new(GameChanges::new(Source::Godot, found, [removed, added], causes), unchecked)
}

struct Versions<'p> {
    old: Version<'p>,
    new: Version<'p>,
    matching: Matching,
}

impl Rules for Versions<'_> {
    type Settings = Traits;
    const IS_DIRECTED: bool = true;

    fn old_outcome(&self, a: &Traits, b: &Traits) -> Outcome {
        outcome(&self.old, a, b)
    }

    fn new_outcome(&self, a: &Traits, b: &Traits) -> Outcome {
        outcome(&self.new, a, b)
    }

    fn other_cause(&self) -> Edit {
        let subject = "The physics engine, or one of its settings,";
        Edit { subjects: vec![subject.into()], differences: vec!["changed in `project.godot`".into()] }
    }
}

/// The nodes of one class, and where their edit was made.
#[derive(Default)]
struct Members {
    names: IndexSet<String>,
    subjects: IndexSet<Phrase>,
}

impl Versions<'_> {
    /// An instance that equals its base in both versions gets the name of the base.
    fn classes(&self) -> Vec<Class<Traits>> {
        let traits = |id: NodeId| Some([self.old.traits[self.matching.old_of(id)?], self.new.traits[id]]);
        let stand_ins = self.new.project.stand_ins(|id, base| traits(id) == traits(base));
        let in_play = self
            .matching
            .matches
            .iter()
            .filter(|it| self.new.is_in_play(it.new) || self.old.is_in_play(it.old));
        let mut groups: IndexMap<([Traits; 2], Vec<Phrase>), Members> = IndexMap::new();
        for id in in_play.map(|it| stand_ins[it.new]).collect::<IndexSet<NodeId>>() {
            let Some(traits) = traits(id) else { continue };
            let differences = self.differences(id).unwrap_or_default();
            let edited = self.edited_node(id, &differences);
            let members = groups.entry((traits, differences)).or_default();
            members.names.insert(self.new.node(id).location.title());
            members.subjects.extend(edited.map(|id| self.new.subject(id)));
        }
        for &ids in &self.matching.lost_overrides {
            let traits = [self.old.traits[ids.old], self.new.traits[ids.new]];
            if traits[0] != traits[1] {
                let members = groups.entry((traits, differences(&self.old, &self.new, ids))).or_default();
                members.names.insert(self.old.node(ids.old).location.title());
                members.subjects.insert(self.old.subject(ids.old));
            }
        }
        let has_other_rules = !self.old.project.settings.has_the_rules_of(&self.new.project.settings);
        let mut classes = Vec::new();
        for (([mut old, mut new], differences), Members { names, subjects }) in groups {
            // An area that gets its first signal starts to detect, and one that loses its last signal stops.
            old.needs_a_signal |= new.needs_a_signal;
            new.needs_a_signal = old.needs_a_signal;
            let edit = (!differences.is_empty())
                .then(|| Edit { subjects: subjects.into_iter().collect(), differences });
            let names = names.into_iter().collect();
            classes.push(Class { old, new, names, edit, may_differ: has_other_rules || old != new });
        }
        classes
    }

    fn differences(&self, new: NodeId) -> Option<Vec<Phrase>> {
        Some(differences(&self.old, &self.new, Match { old: self.matching.old_of(new)?, new }))
    }

    /// The node of the base scene, if the edit was made there.
    fn edited_node(&self, mut id: NodeId, differences: &[Phrase]) -> Option<NodeId> {
        if differences.is_empty() {
            return None;
        }
        while let Some(base) = self.new.node(id).base
            && self.differences(base).is_some_and(|of_base| of_base == differences)
        {
            id = base;
        }
        Some(id)
    }
}

fn outcome(version: &Version<'_>, a: &Traits, b: &Traits) -> Outcome {
    if b.role == Role::Cast {
        return Outcome::NONE;
    }
    let judgement = judge(&version.project.settings, a, b);
    Outcome {
        verdict: judgement.verdict(),
        blocks: judgement.blocks,
        reported: judgement.reported,
        ..Outcome::NONE
    }
}
