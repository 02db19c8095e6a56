//! Compares two files, by name.

use layers_compiler::internal::{Draft, Response};
use serde::Serialize;

use super::comparison::{Comparison, Unchecked};
use super::entry::{Entry, Fact, Item, ItemType, UNFILTERED, Values, Weight, entries};
use super::pairs::Pairs;
use super::rename::{Rename, has, new_name, renames};
use super::stored_numbers::{Reuse, reused};
use super::unfiltered;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    pub behaviour_changed: bool,
    pub numbers_changed: bool,
    /// Pairs of layers and states that both files have, by their new names.
    pub started: Pairs,
    pub stopped: Pairs,
    /// Pairs that meet in both files, and overlap in only one.
    pub started_blocking: Pairs,
    pub stopped_blocking: Pairs,
    /// `started`, split into the pairs that block and the pairs that overlap.
    #[serde(skip)]
    pub started_by_verdict: [Pairs; 2],
    /// `added` and `removed` also include the new and the old name of each rename.
    pub added: Vec<Item>,
    pub removed: Vec<Item>,
    pub renamed: Vec<Rename>,
    pub changed: Vec<Change<Vec<String>>>,
    pub numbers: Vec<Change<String>>,
    /// The numbers that a removed thing had, and that a new thing has now.
    pub reused: Vec<Reuse>,
    /// Whether the behaviour changed in some way other than a rename.
    #[serde(skip)]
    pub acts_otherwise: bool,
}

#[derive(Serialize)]
pub struct Change<T> {
    pub kind: ItemType,
    pub name: String,
    pub field: &'static str,
    pub old: T,
    pub new: T,
}

impl Changes {
    /// The categories and group indexes that changed. Games store these numbers. Masks are left out, because
    /// a mask follows from the pairs.
    pub fn stored_numbers(&self) -> impl Iterator<Item = &Change<String>> {
        self.numbers.iter().filter(|change| match change.field {
            // To join a group or to leave one is a change of pairs.
            "groupIndex" => change.old != "0" && change.new != "0",
            field => field == "categoryBits",
        })
    }

    /// The changes, with what could not be compared.
    pub fn compare(old: Draft<'_>, new: Draft<'_>) -> Comparison<Self> {
        let without_numbers = [old, new].into_iter().filter(|view| view.numbered().is_none());
        let unchecked = without_numbers.map(|view| Unchecked {
            message: "this file has more layers than bits, so it has no numbers".into(),
            file: view.document().name().to_owned(),
            line: None,
        });
        Comparison::new(Self::between(old, new), unchecked.collect())
    }

    pub(crate) fn between(old: Draft<'_>, new: Draft<'_>) -> Self {
        Self::with_renames(old, new, |_| true)
    }

    /// For a caller that knows which of the likely renames really were renames.
    pub(crate) fn with_renames(
        old_view: Draft<'_>,
        new_view: Draft<'_>,
        is_real: impl Fn(&Rename) -> bool,
    ) -> Self {
        let (old, new) = (entries(old_view), entries(new_view));
        let only_in = |own: &[Entry<'_>], other: &[Entry<'_>]| {
            own.iter()
                .map(|entry| entry.item.clone())
                .filter(|item| !has(other, item.kind, &item.name))
                .collect()
        };
        let mut changes = Self {
            added: only_in(&new, &old),
            removed: only_in(&old, &new),
            renamed: renames(&old, &new).into_iter().filter(is_real).collect(),
            ..Self::default()
        };
        let moved_states = changes.compare_pairs(old_view, new_view);
        for now in &new {
            let is_it = |before: &&Entry<'_>| {
                before.item.kind == now.item.kind
                    && new_name(&changes.renamed, now.item.kind, &before.item.name) == now.item.name
            };
            if let Some(before) = old.iter().find(is_it) {
                changes.compare_entry(before, now, &moved_states);
            }
        }
        let (added, removed) = changes.without_renames();
        let came_or_went = added.iter().chain(&removed).any(|item| item.kind != ItemType::Set);
        changes.acts_otherwise |= came_or_went
            || [&changes.started, &changes.stopped, &changes.started_blocking, &changes.stopped_blocking]
                .iter()
                .any(|pairs| !pairs.is_empty());
        // If the same layer has bit 0 and a pair changed, that pair already explains the change.
        let moves_bit_0 = changes.changed.iter().any(|change| change.field == UNFILTERED);
        if (moves_bit_0 || !changes.acts_otherwise)
            && let Some(change) = unfiltered::change(old_view, new_view, &changes.renamed)
        {
            changes.changed.push(change);
            changes.acts_otherwise = true;
        }
        changes.reused = reused(old_view, new_view, [&changes.removed, &changes.added], &changes.renamed);
        changes.behaviour_changed =
            changes.acts_otherwise || changes.renamed.iter().any(|it| it.kind != ItemType::Set);
        changes.numbers_changed = !changes.numbers.is_empty();
        changes
    }

    /// What was really added, and what was really removed.
    pub fn without_renames(&self) -> (Vec<&Item>, Vec<&Item>) {
        let is_renamed = |item: &Item, name: fn(&Rename) -> &str| {
            self.renamed.iter().any(|rename| rename.kind == item.kind && name(rename) == item.name)
        };
        (
            self.added.iter().filter(|item| !is_renamed(item, |rename| &rename.new)).collect(),
            self.removed.iter().filter(|item| !is_renamed(item, |rename| &rename.old)).collect(),
        )
    }

    /// Returns the states that both files have, but under different layers.
    fn compare_pairs(&mut self, old: Draft<'_>, new: Draft<'_>) -> Vec<String> {
        let mut common = Vec::new();
        for before in old.filters() {
            let name = new_name(
                &self.renamed,
                if before.is_state() { ItemType::State } else { ItemType::Layer },
                before.name,
            );
            common.extend(new.filters().into_iter().find(|now| now.name == name).map(|now| (before, now)));
        }
        common.sort_by_key(|(_, now)| now.id);
        let mut changed = Vec::new();
        for (position, (old_f, f)) in common.iter().enumerate() {
            for (old_g, g) in &common[position..] {
                let verdicts = (old.response(old_f, old_g), new.response(f, g));
                if verdicts.0 != verdicts.1 {
                    changed.push((verdicts, [f.id, g.id]));
                }
            }
        }
        let pairs = |is_wanted: fn((Response, Response)) -> bool| {
            let wanted = changed.iter().filter(|(verdicts, _)| is_wanted(*verdicts));
            Pairs::new(new, &wanted.map(|(_, pair)| *pair).collect::<Vec<_>>())
        };
        self.started = pairs(|(before, _)| before == Response::Ignore);
        self.stopped = pairs(|(_, now)| now == Response::Ignore);
        self.started_blocking = pairs(|verdicts| verdicts == (Response::Overlap, Response::Collide));
        self.stopped_blocking = pairs(|verdicts| verdicts == (Response::Collide, Response::Overlap));
        self.started_by_verdict = [
            pairs(|verdicts| verdicts == (Response::Ignore, Response::Collide)),
            pairs(|verdicts| verdicts == (Response::Ignore, Response::Overlap)),
        ];
        common.retain(|(before, now)| {
            new_name(&self.renamed, ItemType::Layer, old.name(before.layer)) != new.name(now.layer)
        });
        common.into_iter().map(|(_, now)| now.name.to_owned()).collect()
    }

    fn compare_entry(&mut self, old: &Entry<'_>, new: &Entry<'_>, moved_states: &[String]) {
        let (kind, name) = (new.item.kind, &new.item.name);
        for (before, Fact { field, values, of, weight }) in old.facts.iter().zip(&new.facts) {
            let kinds: &[ItemType] = match of {
                Values::Words => &[],
                Values::Layers => &[ItemType::Layer],
                Values::States => &[ItemType::State],
                Values::Filters => &[ItemType::Layer, ItemType::State],
            };
            // Any other state only follows its layer.
            let counts = |value: &String| *of != Values::States || moved_states.contains(value);
            let before = before.values.iter().map(|value| {
                kinds
                    .iter()
                    .fold(value.as_str(), |name, &kind| new_name(&self.renamed, kind, name))
                    .to_owned()
            });
            let (old, new): (Vec<_>, Vec<_>) = (
                before.filter(counts).collect(),
                values.iter().filter(|item| counts(item)).cloned().collect(),
            );
            if old.len() != new.len() || old.iter().any(|value| !new.contains(value)) {
                self.acts_otherwise |= *weight == Weight::Behaviour;
                self.changed.push(Change { kind, name: name.clone(), field, old, new });
            }
        }
        for ((field, before, old), (_, after, new)) in old.numbers.iter().zip(&new.numbers) {
            if before != after {
                self.numbers.push(Change {
                    kind,
                    name: name.clone(),
                    field,
                    old: old.clone(),
                    new: new.clone(),
                });
            }
        }
    }
}
