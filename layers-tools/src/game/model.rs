//! The objects of a recording or a table, sorted into kinds.

use std::collections::{BTreeMap, HashSet};

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{DEFAULT_ENGINE, Engine, Filter, GroupRule, Groups};

use super::bits::{bits_with_value, is_every_bit, single_bits};
use super::object::{BodyType, Location, Object};
use crate::number::CategoryName;
use crate::remark::Remark;

#[derive(Clone)]
pub struct Game {
    pub engine: &'static Engine,
    pub origin: Origin,
    /// The name of the probe that made the recording. One engine may have several probes, each for another API.
    pub probe: Option<String>,
    /// The filter that a shape has if the game sets no filter.
    pub unfiltered: Filter,
    pub kinds: Vec<ObjectKind>,
    /// The game's own names, by category.
    pub category_names: BTreeMap<u64, CategoryName>,
    /// While there are any, no gate passes.
    pub lost_lines: Vec<LostLines>,
}

/// A part of a recording that is damaged, or that the probe did not print.
#[derive(Clone)]
pub struct LostLines {
    /// A line of the log.
    pub location: Location,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A recording has only what was played.
    Recording,
    Table {
        has_sensor_column: bool,
    },
}

/// Shapes or queries with the same numbers and sensor flag; or one row of a table.
#[derive(Clone)]
pub struct ObjectKind {
    /// A name that is valid in a layer file, and that no other kind has.
    pub name: String,
    /// The name without the suffix that makes it unique. This name does not change when other kinds appear or
    /// disappear.
    pub base_name: String,
    pub is_query: bool,
    pub filter: Filter,
    pub is_sensor: bool,
    /// Set if each object has its own group index. The group of `filter` is then 0.
    pub run_time_group: Option<GroupRule>,
    /// A sample of the group indexes of those objects.
    pub run_time_indexes: Vec<i32>,
    /// There is at least one object.
    pub objects: Vec<Object>,
}

impl ObjectKind {
    /// A kind with only this object.
    pub(super) fn of(object: Object) -> Self {
        Self {
            name: object.name.clone(),
            base_name: object.name.clone(),
            is_query: object.is_query,
            filter: object.filter,
            is_sensor: object.is_sensor,
            run_time_group: None,
            run_time_indexes: Vec::new(),
            objects: vec![object],
        }
    }

    pub(super) fn set_name(&mut self, name: String, base_name: String) {
        for object in &mut self.objects {
            object.name.clone_from(&name);
        }
        self.name = name;
        self.base_name = base_name;
    }

    /// The names by which the user knows its objects. Every command spells them in this way.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        let mut seen = HashSet::new();
        self.objects.iter().map(Object::family).filter(move |title| seen.insert(*title))
    }

    pub fn title(&self) -> &str {
        self.objects[0].family()
    }

    /// The objects of this kind, without the objects that differ from an earlier object only in their flags.
    pub fn listed_objects(&self) -> impl Iterator<Item = &Object> {
        let mut listed = HashSet::new();
        self.objects
            .iter()
            .filter(move |object| listed.insert((&object.location.label, &object.frames, object.body)))
    }

    /// One object for each set of settings, without the groups of Arcade, which touch nothing themselves.
    pub fn samples(&self) -> Vec<&Object> {
        let mut seen = HashSet::new();
        let objects = self.objects.iter().filter(|object| !object.is_an_arcade_group());
        objects
            .filter(|it| {
                seen.insert((it.filter.group, it.has_many_groups, it.body, &it.switches, &it.colliders))
            })
            .collect()
    }

    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.listed_objects().map(|object| object.location.clone())
    }

    /// Whether it is a cast that the game gave no filter at all.
    pub fn tests_no_masks(&self) -> bool {
        self.objects.iter().all(|object| object.switches.tests_no_masks)
    }

    pub fn is_only_a_part(&self) -> bool {
        self.objects.iter().all(|object| object.switches.is_part)
    }

    pub fn has_body(&self, body: BodyType) -> bool {
        self.objects.iter().any(|object| object.body == Some(body))
    }

    /// Whether a library gives this sensor to every body, so that the game cannot choose its filter.
    pub fn is_a_librarys_sensor(&self) -> bool {
        self.is_sensor && self.objects.iter().all(Object::is_made_by_windfield)
    }

    pub fn may_move(&self) -> bool {
        self.objects.iter().any(Object::moves)
    }
}

impl Game {
    /// Warnings about the lost lines, for a command that does not list them in its result.
    pub fn remarks(&self) -> Vec<Remark> {
        let warning =
            |LostLines { location, message, help }: &LostLines| format!("{location}: {message}. {help}");
        self.lost_lines.iter().map(warning).map(Remark::Warning).collect()
    }

    /// The engine whose rule applies to the numbers. If the engine has no groups, this is Box2D, because a
    /// table may still have a group column.
    pub fn rule(&self) -> &'static Engine {
        if self.engine.groups == Groups::None { DEFAULT_ENGINE } else { self.engine }
    }

    pub fn is_recorded(&self) -> bool {
        self.origin == Origin::Recording
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.kinds.iter().flat_map(|kind| &kind.objects)
    }

    pub fn shapes(&self) -> impl Iterator<Item = &ObjectKind> + Clone {
        self.kinds.iter().filter(|kind| !kind.is_query)
    }

    pub fn queries(&self) -> impl Iterator<Item = &ObjectKind> + Clone {
        self.kinds.iter().filter(|kind| kind.is_query)
    }

    pub fn is_unfiltered(&self, kind: &ObjectKind) -> bool {
        let has_a_group = kind.filter.group != 0 || kind.run_time_group.is_some();
        !kind.is_query && !has_a_group && self.has_default_bits(kind)
    }

    /// The filters that shapes with no filter have. Bullet has two such filters, and other engines have one.
    pub fn default_filters(&self) -> impl Iterator<Item = Filter> {
        std::iter::once(self.unfiltered).chain(self.engine.unfiltered_static)
    }

    pub fn has_default_bits(&self, kind: &ObjectKind) -> bool {
        self.default_filters().any(|default| default == Filter { group: 0, ..kind.filter })
    }

    /// The bits that are in the category of some shape. A category that has every bit is ignored.
    pub fn owned_bits(&self) -> u64 {
        let categories = self.shapes().map(|kind| kind.filter.category);
        categories.filter(|&category| !is_every_bit(category)).fold(0, |all, category| all | category)
    }

    /// `bit 3 (value 0x8)`, or the game's names for those bits.
    pub fn bits_in_words(&self, bits: u64) -> String {
        let mut words = Vec::new();
        let mut unnamed = 0;
        for bit in single_bits(bits) {
            match self.category_names.get(&bit) {
                Some(name) => words.push(quoted(&name.constant)),
                None => unnamed |= bit,
            }
        }
        if unnamed != 0 {
            words.push(bits_with_value(unnamed));
        }
        abridged(words)
    }
}
