//! What was seen, whatever it was seen in.

use std::collections::BTreeMap;
use std::fmt;

use layers_compiler::internal::prose::{abridged, quoted, visible};
use layers_compiler::internal::{DEFAULT_ENGINE, Engine, Filter, GroupRule, Groups, low_bits};
use serde::{Deserialize, Serialize};

use crate::number::{CategoryName, bit_list};

#[derive(Clone)]
pub struct Seen {
    pub engine: &'static Engine,
    pub origin: Origin,
    /// What a shape with no filter has.
    pub unfiltered: Filter,
    pub kinds: Vec<Kind>,
    /// The game's own names, by category.
    pub category_names: BTreeMap<u64, CategoryName>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// It has only what was played.
    Recording,
    Table {
        tells_sensors: bool,
    },
}

/// Shapes or queries with the same numbers and sensor flag; or one row of a table.
#[derive(Clone)]
pub struct Kind {
    /// Fit for a layer file, and unlike that of any other kind.
    pub name: String,
    pub what: What,
    pub filter: Filter,
    pub is_sensor: bool,
    /// If each object has a group index of its own. That of `filter` is then 0.
    pub run_time_group: Option<GroupRule>,
    /// Some of those indexes.
    pub indexes: Vec<i32>,
    pub sightings: Vec<Sighting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum What {
    Shape,
    Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    Static,
    Kinematic,
    Dynamic,
}

/// One place where a kind was made.
#[derive(Clone, Default, PartialEq)]
pub struct Sighting {
    pub place: Place,
    /// The game's own frames, innermost first.
    pub frames: Vec<String>,
    pub body: Option<Body>,
    /// As the game has it, which in Chipmunk may be an address.
    pub group: i128,
    /// Whether Rapier was told to report it beside bodies that are not dynamic.
    pub has_collision_types: bool,
    pub has_solver_groups: bool,
    /// Whether it is a sensor on a solid body of matter-js, where a part cannot have a filter of its own.
    pub is_part: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// What the game calls the thing there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Its shape and position, for an engine that keeps no names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", visible(&self.file), self.line)?;
        let about: Vec<String> = self.label.iter().chain(&self.near).map(|text| visible(text)).collect();
        if about.is_empty() { Ok(()) } else { write!(f, " ({})", about.join(", ")) }
    }
}

impl Body {
    pub fn word(self) -> &'static str {
        match self {
            Self::Static => "static",
            Self::Kinematic => "kinematic",
            Self::Dynamic => "dynamic",
        }
    }
}

impl Kind {
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.sightings.iter().map(|sighting| sighting.place.clone())
    }

    pub fn is_only_a_part(&self) -> bool {
        self.sightings.iter().all(|sighting| sighting.is_part)
    }

    pub fn has_body(&self, body: Body) -> bool {
        self.sightings.iter().any(|sighting| sighting.body == Some(body))
    }
}

impl Seen {
    /// The engine whose rule the numbers follow. A table with groups is not from one that has none.
    pub fn rule(&self) -> &'static Engine {
        if self.engine.groups == Groups::None { DEFAULT_ENGINE } else { self.engine }
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.iter().filter(|kind| kind.what == What::Shape)
    }

    pub fn queries(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.iter().filter(|kind| kind.what == What::Query)
    }

    pub fn is_unfiltered(&self, kind: &Kind) -> bool {
        kind.what == What::Shape
            && kind.filter.group == 0
            && kind.run_time_group.is_none()
            && self.has_default_bits(kind)
    }

    /// What shapes with no filter have: one filter, or in Bullet two.
    pub fn defaults(&self) -> impl Iterator<Item = Filter> {
        std::iter::once(self.unfiltered).chain(self.engine.unfiltered_static)
    }

    pub fn has_default_bits(&self, kind: &Kind) -> bool {
        self.defaults().any(|default| default == Filter { group: 0, ..kind.filter })
    }

    /// The bits that some shape's category has. A category of every bit claims none.
    pub fn owned_bits(&self) -> u64 {
        let categories = self.shapes().map(|kind| kind.filter.category);
        categories.filter(|&category| !is_every_bit(category)).fold(0, |all, category| all | category)
    }

    /// `bit 3`, or the game's names for those bits.
    pub fn bits_in_words(&self, bits: u64) -> String {
        let names = self.category_names.iter().filter(|(bit, _)| bit.is_power_of_two() && *bit & bits != 0);
        let unnamed = names.clone().fold(bits, |rest, (bit, _)| rest & !bit);
        let named = names.map(|(_, name)| quoted(&name.constant));
        abridged(named.chain((unnamed != 0).then(|| bit_list(unnamed))).collect())
    }
}

/// Whether a mask is written as what it leaves out, and so asks for nobody in particular.
pub fn is_all_but_some(mask: u64, owned: u64) -> bool {
    [16, 32, 64].into_iter().any(|width| {
        let (all, top) = (low_bits(width), 1 << (width - 1));
        let left_out = (all & !mask).count_ones();
        let has_unowned_bits = mask & !owned != 0 && (mask | owned == all || mask & !owned & top != 0);
        (mask | owned) <= all && (left_out <= 2 || (has_unowned_bits && left_out < mask.count_ones()))
    })
}

pub fn is_every_bit(bits: u64) -> bool {
    [16, 32, 64].map(low_bits).contains(&bits)
}
