//! What each physics engine can express.

/// One row of [`ENGINES`].
#[derive(Debug, PartialEq, Eq)]
pub struct Engine {
    pub name: &'static str,
    /// The width of a category and a mask.
    pub bits: u32,
    /// The width of the signed group index.
    pub group_bits: u32,
    pub groups: Groups,
    /// Whether a shape's mask must also accept the query that looks for it.
    pub mutual_queries: bool,
    /// Whether a shape that nobody gave a filter has category 1, rather than every bit.
    pub default_is_bit_0: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Groups {
    /// A shared positive index always collides, a shared negative one never.
    Signed,
    /// Any shared index means never, and indexes are positive.
    NeverOnly,
    None,
}

#[rustfmt::skip]
pub static ENGINES: [Engine; 7] = [
    Engine { name: "box2d-2",  bits: 16, group_bits: 16, groups: Groups::Signed,    mutual_queries: false, default_is_bit_0: true },
    Engine { name: "box2d-3",  bits: 64, group_bits: 32, groups: Groups::Signed,    mutual_queries: true,  default_is_bit_0: true },
    Engine { name: "planck",   bits: 32, group_bits: 32, groups: Groups::Signed,    mutual_queries: false, default_is_bit_0: true },
    Engine { name: "matter",   bits: 32, group_bits: 32, groups: Groups::Signed,    mutual_queries: false, default_is_bit_0: true },
    Engine { name: "chipmunk", bits: 32, group_bits: 32, groups: Groups::NeverOnly, mutual_queries: true,  default_is_bit_0: false },
    Engine { name: "rapier",   bits: 32, group_bits: 32, groups: Groups::None,      mutual_queries: true,  default_is_bit_0: false },
    Engine { name: "avian",    bits: 32, group_bits: 32, groups: Groups::None,      mutual_queries: false, default_is_bit_0: true },
];

pub static DEFAULT_ENGINE: &Engine = &ENGINES[0];
/// Expresses everything that any other engine does.
pub static WIDEST_ENGINE: &Engine = &ENGINES[1];

/// The three numbers that a shape carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub category: u64,
    pub mask: u64,
    pub group: i32,
}

impl Filter {
    /// One half of the mask test.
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

    /// The answer of a shared group, where there is one to override the masks.
    pub fn group_override(&self, a: Filter, b: Filter) -> Option<bool> {
        let shared = a.group != 0 && a.group == b.group;
        match self.groups {
            Groups::Signed if shared => Some(a.group > 0),
            Groups::NeverOnly if shared => Some(false),
            _ => None,
        }
    }

    /// The engine's rule.
    pub fn collides(&self, a: Filter, b: Filter) -> bool {
        self.group_override(a, b).unwrap_or_else(|| a.masks_agree(b))
    }

    /// Whether a group index can force two shapes to collide (`true`), or keep them apart.
    pub fn has_group(&self, collide: bool) -> bool {
        match self.groups {
            Groups::Signed => true,
            Groups::NeverOnly => !collide,
            Groups::None => false,
        }
    }

    /// How far from zero the index of an `always` (`true`) or a `never` group can be.
    pub fn farthest_index(&self, collide: bool) -> i128 {
        let half = 1 << (self.group_bits - 1);
        if !collide && self.groups == Groups::Signed { half } else { half - 1 }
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
