//! Turns an index that all shapes of a category have into a fixed group. Other indexes become run-time groups.

use std::collections::BTreeSet;

use crate::game::holds_index;
use indexmap::IndexMap;
use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{BitSet, Engine, Filter, GroupRule};

use super::categories::Category;
use crate::game::Game;
use crate::game::free_name;
use crate::import::setup::{Group, Row};
use crate::remark::Remark;

/// A recording shows only some indexes, so the last run-time group of a rule gets at least this many.
const INSTANCES: i64 = 1000;

pub struct Groups<'g> {
    pub game: &'g Game,
    pub engine: &'static Engine,
    pub categories: &'g [Category<'g>],
    /// They start with a layer for each category.
    pub rows: &'g [Row],
}

impl Groups<'_> {
    pub fn all(&self, remarks: &mut Vec<Remark>) -> Vec<Group> {
        let mut groups = self.fixed(remarks);
        for rule in GroupRule::ALL {
            self.add_run_time(rule, &mut groups, remarks);
        }
        groups
    }

    fn rule_of(&self, group: i32) -> Option<GroupRule> {
        let filter = Filter { category: 1, mask: 1, group };
        self.game.rule().group_override(filter, filter)
    }

    fn names(&self, layers: BitSet) -> String {
        abridged(layers.iter().map(|layer| quoted(&self.rows[layer].name)).collect())
    }

    fn fixed(&self, remarks: &mut Vec<Remark>) -> Vec<Group> {
        let mut members: IndexMap<i32, BitSet> = IndexMap::new();
        for (layer, category) in self.categories.iter().enumerate() {
            members.entry(category.filter.group).or_insert(BitSet::EMPTY).insert(layer);
        }
        let mut groups: Vec<Group> = Vec::new();
        for (recorded, members) in members {
            let Some(rule) = self.rule_of(recorded) else { continue };
            let distance = i64::from(recorded).abs();
            let index = as_written(rule, distance);
            // In an engine where every index means never collide, 1 and -1 are two different groups.
            let keeps_index =
                groups.iter().all(|it| it.index != Some(index)) && holds_index(self.engine, rule, recorded);
            if !keeps_index && self.engine == self.game.rule() {
                remarks.push(Remark::Warning(format!(
                    "the group index {recorded} of {} does not fit in a layer file, so the group gets another index.",
                    self.names(members)
                )));
            }
            let name = name_for(&groups, &format!("{}_{distance}", rule.word()));
            let comment = self.changed_masks(rule, members, &name);
            remarks.extend(comment.iter().map(|text| Remark::Warning(text.replace('\n', " "))));
            groups.push(Group {
                name,
                rule,
                index: keeps_index.then_some(index),
                members,
                instances: None,
                comment,
            });
        }
        groups
    }

    /// One recorded object looks like a fixed group, even if the game would give a second object another index.
    fn changed_masks(&self, rule: GroupRule, members: BitSet, group: &str) -> Option<String> {
        let shapes = || members.iter().flat_map(|layer| &self.categories[layer].shapes);
        let is_overridden =
            shapes().any(|a| shapes().any(|b| a.filter.masks_agree(b.filter) != (rule == GroupRule::Always)));
        if !is_overridden || !self.game.is_recorded() {
            return None;
        }
        Some(format!(
            "all shapes of {} had one group index, so any two of them now {} collide.\n\
             If each object should have its own index, replace the `members` of {} with `instances = {INSTANCES}`,\n\
             and write the pairs of those layers under [pairs].",
            self.names(members),
            rule.word(),
            quoted(group)
        ))
    }

    fn add_run_time(&self, rule: GroupRule, groups: &mut Vec<Group>, remarks: &mut Vec<Remark>) {
        let indexes_of = |layer: usize| {
            self.categories[layer].run_time_indexes.iter().filter(|&&it| self.rule_of(it) == Some(rule))
        };
        let owners =
            BitSet::below(self.categories.len()).filter(|layer: usize| indexes_of(layer).next().is_some());
        let Some(first_owner) = owners.first() else { return };
        if !self.engine.has_group(rule) {
            let text = format!(
                "{} has no such groups as the shapes of {} use, so these groups were not imported.",
                self.engine.name,
                self.names(owners)
            );
            return remarks.push(Remark::Warning(text));
        }
        let fitting = owners.iter().flat_map(indexes_of).filter(|&&it| holds_index(self.engine, rule, it));
        let distances: BTreeSet<i64> = fitting.map(|&it| i64::from(it).abs()).collect();
        let fixed: Vec<i64> =
            groups.iter().filter(|it| it.rule == rule).filter_map(|it| Some(it.index?.abs())).collect();
        let mut names = Vec::new();
        for (first, instances) in ranges(&distances, &fixed, self.engine.farthest_index(rule) as i64) {
            let name = name_for(groups, &format!("each_{}", self.rows[first_owner].name));
            names.push(quoted(&name));
            let (index, instances) = (Some(as_written(rule, first)), Some(instances));
            groups.push(Group { name, rule, index, members: BitSet::EMPTY, instances, comment: None });
        }
        remarks.push(Remark::Warning(format!(
            "game code gives group indexes to the shapes of {}, and the generated filters have the index 0. Keep \
             setting those indexes after you apply a filter. The file reserves them as {}.",
            self.names(owners),
            abridged(names)
        )));
    }
}

/// The first index and the length of each range. The ranges cover `used`, and leave out `fixed`.
fn ranges(used: &BTreeSet<i64>, fixed: &[i64], largest: i64) -> Vec<(i64, i64)> {
    let mut ranges: Vec<(i64, i64)> = Vec::new();
    for &index in used {
        if ranges.last().is_some_and(|(first, length)| index < first + length) || fixed.contains(&index) {
            continue;
        }
        let end = fixed.iter().copied().filter(|&it| it > index).min().unwrap_or(largest + 1);
        let last_used = used.range(..end).next_back().copied().unwrap_or(index);
        ranges.push((index, (last_used + 1).max(index + INSTANCES).min(end.max(index + 1)) - index));
    }
    ranges
}

fn as_written(rule: GroupRule, distance: i64) -> i64 {
    if rule == GroupRule::Never { -distance } else { distance }
}

fn name_for(groups: &[Group], wanted: &str) -> String {
    free_name(&groups.iter().map(|group| group.name.clone()).collect::<Vec<_>>(), wanted)
}
