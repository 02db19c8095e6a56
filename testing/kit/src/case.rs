//! A layer file and what it should do.

use crate::numbers::Numbers;

/// What a generator must know about an engine.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub name: &'static str,
    pub bits: usize,
    pub never_groups: bool,
    pub always_groups: bool,
    pub mutual_queries: bool,
    /// Whether two layers that are not sensors can overlap.
    pub overlaps: bool,
    /// What a shape has if it is given no filter.
    pub unfiltered: Numbers,
    /// Whether any layer can stand for such a shape.
    pub has_default_layer: bool,
}

pub const TARGETS: [Target; 12] = {
    const ALL: u64 = 0xFFFF_FFFF;
    const fn target(
        name: &'static str,
        bits: usize,
        [never_groups, always_groups, mutual_queries, overlaps]: [bool; 4],
        (category, mask): (u64, u64),
    ) -> Target {
        Target {
            name,
            bits,
            never_groups,
            always_groups,
            mutual_queries,
            overlaps,
            unfiltered: (category, mask, 0),
            has_default_layer: true,
        }
    }
    [
        target("box2d-2", 16, [true, true, false, true], (1, 0xFFFF)),
        target("box2d-3", 64, [true, true, true, false], (1, u64::MAX)),
        target("planck", 32, [true, true, false, true], (1, 0xFFFF)),
        target("matter", 32, [true, true, false, true], (1, ALL)),
        target("chipmunk", 32, [true, false, true, true], (ALL, ALL)),
        target("rapier", 32, [false, false, true, true], (ALL, ALL)),
        target("avian", 32, [false, false, false, false], (1, ALL)),
        target("rapier-js", 16, [false, false, true, true], (0xFFFF, 0xFFFF)),
        Target { has_default_layer: false, ..target("bullet", 32, [false, false, true, true], (1, ALL)) },
        Target { has_default_layer: false, ..target("jolt", 16, [false, false, true, true], (0, 0)) },
        target("cannon", 32, [false, false, true, false], (1, ALL)),
        Target { has_default_layer: false, ..target("arcade", 32, [false, false, false, true], (1, 1)) },
    ]
};

impl Target {
    pub const BOX2D: Self = TARGETS[0];

    /// Whether a shape with no filter acts as the layer on bit 0.
    pub fn default_is_bit_0(self) -> bool {
        self.has_default_layer && self.unfiltered.0 == 1
    }

    pub fn named(name: &str) -> Self {
        *TARGETS.iter().find(|target| target.name == name).expect("a known engine")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub label: String,
    pub toml: String,
    /// The layers, then the states.
    pub names: Vec<String>,
    pub layer_count: usize,
    /// For each state, its layer.
    pub state_layers: Vec<usize>,
    /// For every two of `names`.
    pub meets: Vec<Vec<bool>>,
    /// The layers that are sensors.
    pub sensors: Vec<usize>,
    /// Pairs of layers, in both orders, whose winning rule says overlap.
    pub overlap_rules: Vec<(usize, usize)>,
    pub default_layer: Option<usize>,
    pub queries: Vec<Query>,
    pub groups: Vec<RuntimeGroup>,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub name: String,
    /// For each of the case's names.
    pub hits: Vec<bool>,
}

#[derive(Clone, Debug)]
pub struct RuntimeGroup {
    pub name: String,
    pub always: bool,
    pub instances: usize,
}

pub fn square(size: usize, cell: impl Fn(usize, usize) -> bool) -> Vec<Vec<bool>> {
    (0..size).map(|a| (0..size).map(|b| cell(a, b)).collect()).collect()
}

impl Case {
    /// A file that lists each colliding pair. `settings` are its first lines.
    pub fn from_matrix(
        label: &str,
        settings: &str,
        size: usize,
        collide: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let names: Vec<String> = (0..size).map(|layer| format!("layer_{layer}")).collect();
        let meets = square(size, |a, b| collide(a.min(b), a.max(b)));
        let mut toml = format!("{settings}\n");
        toml.extend(names.iter().map(|name| format!("[layers.{name}]\n")));
        toml += "[lints]\ninert-layer = \"allow\"\n[pairs.collide]\n";
        for a in 0..size {
            let partners: Vec<&String> = (a..size).filter(|&b| meets[a][b]).map(|b| &names[b]).collect();
            toml += &format!("{} = {partners:?}\n", names[a]);
        }
        Self { label: label.to_owned(), toml, names, layer_count: size, meets, ..Self::default() }
    }

    pub fn pin(&mut self, layer: usize, bit: usize) {
        let heading = format!("[layers.{}]\n", self.names[layer]);
        self.toml = self.toml.replace(&heading, &format!("{heading}bit = {bit}\n"));
    }

    /// Adds a state. All states must come before any query.
    pub fn add_state(&mut self, layer: usize, dropped: &[usize]) {
        let name = format!("state_{}", self.names.len());
        let ignores: Vec<&String> = dropped.iter().map(|&other| &self.names[other]).collect();
        self.toml += &format!("[states.{name}]\nlayer = \"{}\"\nignores = {ignores:?}\n", self.names[layer]);
        let mut row: Vec<bool> = (0..self.names.len())
            .map(|other| self.meets[layer][other] && !dropped.contains(&self.layer_of(other)))
            .collect();
        self.meets.iter_mut().zip(&row).for_each(|(other, &meets)| other.push(meets));
        row.push(row[layer]);
        self.meets.push(row);
        self.names.push(name);
        self.state_layers.push(layer);
    }

    pub fn add_query(&mut self, layers: &[usize]) {
        let name = format!("query_{}", self.queries.len());
        let hit_names: Vec<&String> = layers.iter().map(|&layer| &self.names[layer]).collect();
        self.toml += &format!("[queries.{name}]\nhits = {hit_names:?}\n");
        let hits = (0..self.names.len()).map(|filter| layers.contains(&self.layer_of(filter))).collect();
        self.queries.push(Query { name, hits });
    }

    /// The same file with a query that moves each filter, in place of the queries that a test asks about.
    pub fn with_movers(mut self, target: Target) -> Self {
        self.queries.clear();
        for mover in 0..self.names.len() {
            let name = format!("walk_{mover}");
            self.toml += &format!("\n[queries.{name}]\nmoves = {:?}\n", self.names[mover]);
            // Only a mutual query can see that a shape's state has dropped the mover.
            let seen = |shape| if target.mutual_queries { shape } else { self.layer_of(shape) };
            let blocks = |shape| self.meets[mover][seen(shape)] && !self.passes(mover, shape);
            let hits = (0..self.names.len()).map(blocks).collect();
            self.queries.push(Query { name, hits });
        }
        self
    }

    pub fn is_sensor(&self, filter: usize) -> bool {
        self.sensors.contains(&self.layer_of(filter))
    }

    /// Whether the two would only overlap, if they met.
    pub fn passes(&self, f: usize, g: usize) -> bool {
        self.is_sensor(f)
            || self.is_sensor(g)
            || self.overlap_rules.contains(&(self.layer_of(f), self.layer_of(g)))
    }

    pub fn layer_of(&self, filter: usize) -> usize {
        filter.checked_sub(self.layer_count).map_or(filter, |state| self.state_layers[state])
    }
}
