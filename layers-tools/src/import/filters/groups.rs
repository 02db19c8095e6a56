//! Turns shared group indexes into fixed groups. Indexes that differ for each object become run-time groups.

use layers_compiler::internal::{BitSet, GroupRule};

use super::table::{RunTimeGroup, Table};
use crate::game::{free_name, holds_index};
use crate::import::setup::Group;

/// The number of instances of an imported group. A recording shows only that there are many.
const INSTANCES: u32 = 1000;

pub fn groups(table: &Table, layers: BitSet, notes: &mut Vec<String>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for layer in layers.iter() {
        let filter = table.filters[layer];
        let Some(rule) = table.rule.group_override(filter, filter) else { continue };
        if groups.iter().any(|group| group.members.contains(layer)) {
            continue;
        }
        let distance = i64::from(filter.group).abs();
        let index = if rule == GroupRule::Never { -distance } else { distance };
        let mut name = format!("{}_{distance}", rule.word());
        // In an engine where every index means never collide, 1 and -1 are two different groups.
        let is_taken = groups.iter().any(|group| group.name == name);
        if is_taken {
            name += "_other";
        }
        let keeps_index = !is_taken && holds_index(table.engine, rule, filter.group);
        if !keeps_index && table.engine == table.rule {
            let engine = table.engine.name;
            notes.push(format!(
                "the group index {} does not fit in {engine}. The pairs of that group stay the same.",
                filter.group
            ));
        }
        let members = layers.filter(|other| table.filters[other].group == filter.group);
        groups.push(Group { name, rule, index: keeps_index.then_some(index), members, instances: None });
    }
    for RunTimeGroup { rule, owner } in &table.run_time_groups {
        let taken: Vec<String> = groups.iter().map(|group| group.name.clone()).collect();
        let name = free_name(&taken, &format!("each_{owner}"));
        notes.push(format!(
            "each `{owner}` object has its own group index, so the file has a run-time group, `{name}`. In \
             game code, replace those indexes with instances of the group."
        ));
        groups.push(Group {
            name,
            rule: *rule,
            index: None,
            members: BitSet::EMPTY,
            instances: Some(INSTANCES),
        });
    }
    groups
}
