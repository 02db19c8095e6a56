//! Sorts a recording's lines into kinds.

use std::collections::{BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::{Engine, Filter, GroupRule, Groups};

use super::entry::Entry;
use super::frames::{Frame, Stacks};
use super::run_time_groups::{Site, run_time_sites};
use super::{LogLine, Recording};
use crate::game::switches::Collider;
use crate::game::{Location, Object, ObjectKind};

#[derive(PartialEq, Eq, Hash)]
struct KindKey {
    is_query: bool,
    filter: Filter,
    is_sensor: bool,
}

impl Recording {
    /// The kinds have no names yet.
    pub fn kinds(&self, engine: &Engine) -> Vec<ObjectKind> {
        let run_time_sites = run_time_sites(&self.group_indexes);
        let small_indexes = self.small_indexes();
        let entries = self.entries_in_order();
        let all_frames: Vec<&[String]> = entries.iter().map(|(entry, _)| &entry.frames[..]).collect();
        let stacks = Stacks::of(&all_frames);
        let colliders = colliders_by_source(&entries);

        let mut kinds: IndexMap<KindKey, ObjectKind> = IndexMap::new();
        // The position of each object in its kind. Objects that differ only in their position in the world, or in
        // their index of one run-time group, are listed once.
        let mut listed = HashMap::new();
        for (order, (entry, log_line)) in entries.into_iter().enumerate() {
            let index = if engine.groups == Groups::None { 0 } else { small_indexes[&entry.group] };
            let mut object = object_of(entry, index, self.location_of(entry, log_line, &stacks));
            object.order = order;
            let set_at = entry.filter_frames.first().and_then(|frame| Frame::parse(frame));
            object.filter_set_at = set_at.map(|frame| Location::new(frame.file, frame.line));
            if engine.conditions.needs_a_collider && entry.probe.is_some() {
                object.colliders = Some(colliders[&source_of(entry)].iter().copied().cloned().collect());
            }
            let is_run_time = index != 0 && run_time_sites.contains(&Site::of(entry));
            let filter = if is_run_time { Filter { group: 0, ..object.filter } } else { object.filter };
            let key = KindKey { is_query: object.is_query, filter, is_sensor: object.is_sensor };
            let slot = kinds.entry(key);
            let twin = (slot.index(), source_of(entry), entry.body, &entry.switches, index.signum());
            let kind = slot.or_insert_with(|| ObjectKind {
                filter,
                objects: Vec::new(),
                ..ObjectKind::of(object.clone())
            });
            let position = *listed.entry(twin).or_insert(kind.objects.len());
            match kind.objects.get_mut(position) {
                Some(twin) => {
                    twin.has_many_groups |= twin.raw_group != object.raw_group;
                    twin.collision_type = object.collision_type;
                }
                None => kind.objects.push(object),
            }
            if is_run_time && !kind.run_time_indexes.contains(&index) {
                kind.run_time_group = Some(rule_of(index, engine));
                kind.run_time_indexes.push(index);
            }
        }
        kinds.into_values().collect()
    }

    fn entries_in_order(&self) -> Vec<(&Entry, LogLine)> {
        let mut entries: Vec<_> = self.entries.iter().map(|(entry, log_line)| (entry, *log_line)).collect();
        entries.sort_by_key(|&(entry, log_line)| {
            (log_line, entry.numbers.category, entry.numbers.mask, entry.group, &entry.frames)
        });
        entries
    }

    /// The location of an entry with no frames is its line in the log.
    fn location_of(&self, entry: &Entry, log_line: LogLine, stacks: &Stacks<'_>) -> Location {
        let location = match stacks.telling_frame(&entry.frames) {
            Some(frame) => Location::new(frame.file, frame.line),
            None => Location::new(&self.logs[log_line.log], log_line.line),
        };
        Location { label: entry.label.clone(), near: entry.near.clone(), ..location }
    }

    /// Maps each group to an index that fits in a layer file. A Chipmunk group may be a memory address, and
    /// then gets a small unused index.
    fn small_indexes(&self) -> HashMap<i128, i32> {
        let all: BTreeSet<i128> = self.group_indexes.values().flatten().copied().collect();
        let is_free = |&index: &i32| !all.contains(&index.into()) && !all.contains(&(-index).into());
        let mut free = (1..).filter(is_free);
        let mut small = HashMap::new();
        for &index in &all {
            let stand_in = |_| free.next().unwrap_or(i32::MAX) * index.signum() as i32;
            small.insert(index, i32::try_from(index).unwrap_or_else(stand_in));
        }
        small
    }
}

fn object_of(entry: &Entry, group: i32, location: Location) -> Object {
    Object {
        is_query: entry.numbers.is_query,
        filter: Filter { category: entry.numbers.category, mask: entry.numbers.mask, group },
        raw_group: entry.group,
        is_sensor: entry.numbers.is_sensor,
        body: entry.body,
        switches: entry.switches.clone(),
        location,
        frames: entry.frames.clone(),
        collision_type: entry.collision_type,
        ..Object::default()
    }
}

/// The label and the frames, which stay the same when the game changes an object's settings.
type Source<'e> = (&'e Option<String>, &'e [String]);

fn source_of(entry: &Entry) -> Source<'_> {
    (&entry.label, &entry.frames)
}

/// The Arcade colliders of each object. The probe prints a collider once, and not again when the settings of
/// the object change.
fn colliders_by_source<'e>(entries: &[(&'e Entry, LogLine)]) -> HashMap<Source<'e>, IndexSet<&'e Collider>> {
    let mut colliders: HashMap<_, IndexSet<_>> = HashMap::new();
    for (entry, _) in entries {
        colliders.entry(source_of(entry)).or_default().extend(&entry.collider);
    }
    colliders
}

fn rule_of(index: i32, engine: &Engine) -> GroupRule {
    if engine.groups == Groups::Signed { GroupRule::of_index(index.into()) } else { GroupRule::Never }
}
