//! The physics engines: which filters each engine supports, and how it decides a pair.

mod advice;
mod conditions;
mod table;

pub use self::advice::advice;
pub use self::conditions::{BodyRule, Conditions, EventRule, MissingTest, PairRules, ShapeTypes};
pub use self::table::{AVIAN, BOX2D_2, BOX2D_3, DEFAULT_ENGINE, ENGINES, RAPIER, WIDEST_ENGINE};

/// The facts about one engine. [`ENGINES`] lists all engines.
#[derive(Debug, PartialEq, Eq)]
pub struct Engine {
    /// The name in a layer file, such as `box2d-2`.
    pub name: &'static str,
    /// The name that people see in a list of engines.
    pub title: &'static str,
    pub other_names: &'static [OtherName],
    /// The number of bits in a category or a mask.
    pub bits: u32,
    /// The number of bits in the signed group index.
    pub group_bits: u32,
    pub groups: Groups,
    /// Whether a shape's mask must also accept the query that looks for it.
    pub mutual_queries: bool,
    pub conditions: &'static Conditions,
    pub overlaps: Overlaps,
    /// Whether a shape has a sensor flag. If not, game code decides for each pair whether the pair blocks.
    pub has_sensor_flag: bool,
    /// The engine's default filter, which a shape has if game code sets no filter.
    pub unfiltered: Filter,
    /// The default filter of a body that is not dynamic, if the engine has a separate default for such
    /// bodies.
    pub unfiltered_static: Option<Filter>,
    /// Set if no layer can act like a shape with no filter. The text gives the reason, and continues the
    /// sentence "such a shape …".
    pub no_default_layer_since: Option<&'static str>,
    pub one_number: Option<OneNumber>,
    /// The field names of the category and the mask in the engine's JavaScript build: first of a shape, and
    /// then of a query.
    pub js_fields: [&'static str; 2],
    pub js_query_fields: [&'static str; 2],
    /// The field name of the group index in JavaScript. `None` if game code passes a body as the filter, and
    /// a body has no such field.
    pub js_group_field: Option<&'static str>,
    /// A second set of names for the category, the mask and the group index, which some calls of the engine
    /// read instead.
    pub js_aliases: Option<[&'static str; 3]>,
    pub narrow_js_build: Option<NarrowBuild>,
    /// The names of the two `int` fields in the engine's C++ build, if they differ from Box2D's names.
    pub c_fields: Option<[&'static str; 2]>,
    /// What the engine's API calls the category, if that name is not among the fields above.
    pub category_field: Option<&'static str>,
}

/// Another name that people use for an engine, or the name of a library that contains the engine.
#[derive(Debug, PartialEq, Eq)]
pub struct OtherName {
    /// The spellings of the name, in lower case and without punctuation.
    pub spellings: &'static [&'static str],
    pub help: &'static str,
}

/// A build of an engine that has fewer filter bits than the engine normally has, such as ammo.js for Bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NarrowBuild {
    pub name: &'static str,
    pub bits: u32,
}

/// One of the three numbers of a [`Filter`].
#[derive(Clone, Copy)]
pub enum FilterField {
    Category,
    Mask,
    Group,
}

/// How an engine packs a category and a mask into one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OneNumber {
    /// The category is the upper half.
    Groups,
    /// The mask is the upper half.
    ObjectLayer,
}

impl OneNumber {
    pub fn key(self) -> &'static str {
        match self {
            Self::Groups => "groups",
            Self::ObjectLayer => "objectLayer",
        }
    }

    /// Reorders a category and a mask into the upper and the lower half of the number. The same call also
    /// converts back.
    pub fn ordered<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self == Self::Groups { [a, b] } else { [b, a] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Groups {
    /// Shapes with the same positive index always collide. Shapes with the same negative index never collide.
    Signed,
    /// Shapes with the same index never collide, and indexes are positive.
    NeverOnly,
    None,
}

/// How the engine supports an overlap between two shapes that are not sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlaps {
    /// Game code turns the contact off in a callback.
    Callback,
    /// A second category and mask decide which contacts push the shapes apart.
    SolverGroups,
    /// The engine does not support such an overlap: a contact that does not push is not reported either.
    SensorsOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupRule {
    Never,
    Always,
}

impl GroupRule {
    pub const ALL: [Self; 2] = [Self::Never, Self::Always];

    /// The rule that the sign of an index means, in Box2D and in a layer file.
    pub fn of_index(index: i64) -> Self {
        if index > 0 { Self::Always } else { Self::Never }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Never => "never",
            Self::Always => "always",
        }
    }
}

/// The three numbers that decide what a shape collides with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    pub category: u64,
    pub mask: u64,
    pub group: i32,
}

impl Filter {
    /// Whether the mask of this filter accepts the category of `other`. A collision needs this in both
    /// directions.
    pub fn accepts(self, other: Self) -> bool {
        self.mask & other.category != 0
    }

    pub fn masks_agree(self, other: Self) -> bool {
        self.accepts(other) && other.accepts(self)
    }
}

impl Engine {
    pub fn named(name: &str) -> Option<&'static Self> {
        ENGINES.iter().find(|engine| engine.name == name)
    }

    /// All names that the engine's APIs use for one field of a filter.
    pub fn field_names(&self, field: FilterField) -> impl Iterator<Item = &'static str> {
        let alias = self.js_aliases.map(|aliases| aliases[field as usize]);
        let in_cpp = self.c_fields.and_then(|fields| fields.get(field as usize).copied());
        let usual = match field {
            FilterField::Category => [Some(self.js_fields[0]), self.category_field],
            FilterField::Mask => [Some(self.js_fields[1]), None],
            FilterField::Group => [self.js_group_field, None],
        };
        usual.into_iter().chain([alias, in_cpp]).flatten()
    }

    /// If the two filters share a group, returns the rule of that group, which overrides the masks.
    pub fn group_override(&self, a: Filter, b: Filter) -> Option<GroupRule> {
        let shared = a.group != 0 && a.group == b.group;
        match self.groups {
            Groups::Signed if shared => Some(GroupRule::of_index(a.group.into())),
            Groups::NeverOnly if shared => Some(GroupRule::Never),
            _ => None,
        }
    }

    /// Whether two filters meet, by the engine's rule.
    pub fn collides(&self, a: Filter, b: Filter) -> bool {
        self.group_override(a, b).map_or_else(|| a.masks_agree(b), |rule| rule == GroupRule::Always)
    }

    /// Packs a category and a mask into one number, if this engine uses a number of the given kind.
    pub fn number(&self, kind: OneNumber, filter: Filter) -> Option<u32> {
        let [upper, lower] = kind.ordered([filter.category, filter.mask]);
        if self.one_number != Some(kind) {
            return None;
        }
        Some((upper << self.bits | lower) as u32)
    }

    /// The unused bit that lets queries find a shape that meets nothing. `None` if the engine needs no such
    /// bit, or if no bit is free.
    pub fn spare_bit(&self, budget: u32, owned: u64) -> Option<u32> {
        // Bit 0 is never used for this, because it is the category of every shape with no filter.
        (1..budget).rev().find(|bit| self.mutual_queries && owned >> bit & 1 == 0)
    }

    /// Whether a query finds a shape.
    pub fn finds(&self, query: Filter, shape: Filter) -> bool {
        query.accepts(shape) && (!self.mutual_queries || shape.accepts(query))
    }

    /// Whether the engine reports a contact only if game code has turned events on.
    pub fn has_event_flags(&self) -> bool {
        self.conditions.contacts.events != EventRule::Always
    }

    pub fn has_group(&self, rule: GroupRule) -> bool {
        match self.groups {
            Groups::Signed => true,
            Groups::NeverOnly => rule == GroupRule::Never,
            Groups::None => false,
        }
    }

    /// The largest distance from zero that the index of a group with this rule can have.
    pub fn farthest_index(&self, rule: GroupRule) -> i128 {
        let half = 1 << (self.group_bits - 1);
        if rule == GroupRule::Never && self.groups == Groups::Signed { half } else { half - 1 }
    }

    /// Whether a shape with no filter acts as the layer on bit 0.
    pub fn default_is_bit_0(&self) -> bool {
        self.unfiltered.category == 1 && self.no_default_layer_since.is_none()
    }

    pub fn default_has_every_category(&self) -> bool {
        self.unfiltered.category == low_bits(self.bits)
    }

    /// `bits` in hex, padded to the engine's width.
    pub fn hex(&self, bits: u64) -> String {
        hex(bits, self.bits)
    }
}

/// `bits` in hex, padded to `width` bits.
pub fn hex(bits: u64, width: u32) -> String {
    format!("0x{bits:0digits$X}", digits = width as usize / 4)
}

/// The number whose lowest `count` bits are set, for a count from 1 to 64.
pub fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}
