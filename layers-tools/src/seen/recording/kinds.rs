//! Sorts a recording's lines into kinds, and tells fixed groups from those that each object has of its own.

use std::collections::{BTreeSet, HashMap, HashSet};

use layers_compiler::internal::{Engine, Filter, GroupRule, Groups};

use super::Recording;
use super::entry::Key;
use crate::seen::model::{Kind, Place, Sighting};
use crate::seen::places::Frames;

/// A kind with this many group indexes hands them out as the game runs.
const RUN_TIME_INDEXES: usize = 3;

impl Recording {
    /// They have no names yet.
    pub fn kinds(&self, engine: &Engine) -> Vec<Kind> {
        let (run_time, stand_ins) = (self.run_time_indexes(), self.stand_ins());
        let mut places: Vec<_> = self.places.iter().collect();
        places.sort_by_key(|((key, group, spot), first)| {
            (**first, key.category, key.mask, *group, &spot.frames)
        });
        let frames = Frames::of(places.iter().map(|((_, _, spot), _)| &spot.frames[..]));
        let (mut kinds, mut positions) = (Vec::<Kind>::new(), HashMap::new());
        for ((key, group, spot), &(log, line)) in places {
            let Key { what, category, mask, is_sensor } = *key;
            let index = if engine.groups == Groups::None { 0 } else { stand_ins[group] };
            let is_run_time = index != 0 && run_time.contains(group);
            // Objects of such a kind that have no group yet are no other kind.
            let has_run_time =
                is_run_time || (index == 0 && self.kinds[key].iter().any(|it| run_time.contains(it)));
            let filter = Filter { category, mask, group: if has_run_time { 0 } else { index } };
            let position = *positions.entry((what, filter, is_sensor)).or_insert(kinds.len());
            if position == kinds.len() {
                let (name, indexes, sightings) = Default::default();
                kinds.push(Kind { name, what, filter, is_sensor, run_time_group: None, indexes, sightings });
            }
            let kind = &mut kinds[position];
            if is_run_time && !kind.indexes.contains(&index) {
                let is_signed = engine.groups == Groups::Signed;
                kind.run_time_group =
                    Some(if is_signed { GroupRule::of_index(index.into()) } else { GroupRule::Never });
                kind.indexes.push(index);
            }
            let (file, line) = frames.telling(&spot.frames).unwrap_or((&self.logs[log], line));
            let sighting = Sighting {
                place: Place {
                    file: file.to_owned(),
                    line,
                    label: spot.label.clone(),
                    near: spot.near.clone(),
                },
                frames: spot.frames.clone(),
                body: spot.body,
                group: *group,
                has_collision_types: spot.has_collision_types,
                has_solver_groups: spot.has_solver_groups,
                is_part: spot.is_part,
            };
            let is_twin = |other: &Sighting| {
                (&other.frames, &other.place.label, other.body)
                    == (&sighting.frames, &sighting.place.label, sighting.body)
            };
            if !kind.sightings.iter().any(is_twin) {
                kind.sightings.push(sighting);
            }
        }
        kinds
    }

    /// An index is one of them if any kind that has it has many.
    fn run_time_indexes(&self) -> HashSet<i128> {
        let of_one_sign = self.kinds.values().flat_map(|indexes| {
            [-1, 1].map(|sign| Vec::from_iter(indexes.iter().copied().filter(|index| index.signum() == sign)))
        });
        of_one_sign.filter(|indexes| indexes.len() >= RUN_TIME_INDEXES).flatten().collect()
    }

    /// Each index as a layer file can hold it. Chipmunk's may be an address, and then gets a free one.
    fn stand_ins(&self) -> HashMap<i128, i32> {
        let all: BTreeSet<i128> = self.kinds.values().flatten().copied().collect();
        let mut free = (1..).filter(|&it: &i32| !all.contains(&it.into()) && !all.contains(&(-it).into()));
        let mut fitted = |index: i128| {
            i32::try_from(index).unwrap_or_else(|_| free.next().unwrap_or(i32::MAX) * index.signum() as i32)
        };
        all.iter().map(|&index| (index, fitted(index))).collect()
    }
}
