//! Seeded random layer files.

use fastrand::Rng;

use crate::case::{Case, Query, RuntimeGroup, Target, square};
pub use crate::random_game::game;

/// A layer, a set or `*`.
#[derive(Clone)]
struct Side {
    text: String,
    weight: u8,
    layers: Vec<usize>,
}

struct Rule {
    sides: [Side; 2],
    collide: bool,
}

struct Draft {
    rng: Rng,
    /// The layers come first.
    sides: Vec<Side>,
    layer_count: usize,
    rules: Vec<Rule>,
    /// Each layer's fixed group, and whether that is `always`.
    fixed: Vec<Option<(usize, bool)>>,
}

fn list(sides: &[Side]) -> String {
    match sides {
        [only] if only.weight != 1 => format!("{:?}", only.text),
        _ => format!("{:?}", sides.iter().map(|side| &side.text).collect::<Vec<_>>()),
    }
}

fn has(sides: &[Side], layer: usize) -> bool {
    sides.iter().any(|side| side.layers.contains(&layer))
}

impl Draft {
    fn pick(&mut self, most: usize) -> Vec<Side> {
        let count = self.rng.usize(1..=most);
        let mut picked = self.rng.choose_multiple(self.sides.iter().cloned(), count);
        self.rng.shuffle(&mut picked);
        picked
    }

    fn shared_group(&self, a: usize, b: usize) -> Option<bool> {
        self.fixed[a].filter(|_| self.fixed[a] == self.fixed[b]).map(|(_, always)| always)
    }

    /// Adds rules from `key` to some sides, leaving out those that would be an error.
    fn add_rules(&mut self, key: &Side, collide: bool) -> Vec<Side> {
        let mut values = self.pick(4);
        values.retain(|value| {
            let has_sides = |rule: &Rule, a: &Side, b: &Side| {
                rule.sides[0].text == a.text && rule.sides[1].text == b.text
            };
            let contradicts = self.rules.iter().any(|rule| {
                rule.collide != collide && (has_sides(rule, key, value) || has_sides(rule, value, key))
            });
            let opposes_group = key.weight + value.weight == 4
                && self.shared_group(key.layers[0], value.layers[0]) == Some(!collide);
            !contradicts && !opposes_group
        });
        self.rules.extend(values.iter().map(|value| Rule { sides: [key.clone(), value.clone()], collide }));
        values
    }

    fn layers_collide(&self, a: usize, b: usize) -> bool {
        let best = |collide: bool| {
            let covers = |rule: &&Rule| {
                let [x, y] = [0, 1].map(|side| &rule.sides[side].layers);
                rule.collide == collide
                    && ((x.contains(&a) && y.contains(&b)) || (x.contains(&b) && y.contains(&a)))
            };
            self.rules.iter().filter(covers).map(|rule| rule.sides[0].weight + rule.sides[1].weight).max()
        };
        self.shared_group(a, b).unwrap_or_else(|| best(true) > best(false))
    }

    fn sets(&mut self) -> String {
        let mut toml = String::from("[sets]\n");
        for set in 0..self.rng.usize(0..4) {
            let members = self.pick(3);
            toml += &format!("set_{set} = {}\n", list(&members));
            let layers = (0..self.layer_count).filter(|&layer| has(&members, layer)).collect();
            self.sides.push(Side { text: format!("@set_{set}"), weight: 1, layers });
        }
        toml
    }

    fn fixed_groups(&mut self) -> String {
        let mut toml = String::new();
        for group in 0..self.rng.usize(0..3) {
            let always = self.rng.bool();
            let members: Vec<usize> =
                (0..self.layer_count).filter(|&layer| self.fixed[layer].is_none()).collect();
            let count = self.rng.usize(1..4);
            let members = self.rng.choose_multiple(members, count);
            if !members.is_empty() {
                members.iter().for_each(|&layer| self.fixed[layer] = Some((group, always)));
                let sides: Vec<Side> = members.iter().map(|&layer| self.sides[layer].clone()).collect();
                let (rule, sign) = if always { ("always", "") } else { ("never", "-") };
                let pin = if self.rng.bool() {
                    format!("index = {sign}{}\n", 2 + 3 * group)
                } else {
                    String::new()
                };
                toml +=
                    &format!("[groups.fixed_{group}]\nrule = \"{rule}\"\nmembers = {}\n{pin}", list(&sides));
            }
        }
        toml
    }

    fn layers(&mut self, bits: usize) -> String {
        let mut toml = String::new();
        // The top bit is the one that signed numbers get wrong.
        let mut pins: Vec<usize> = (0..bits - 1).collect();
        self.rng.shuffle(&mut pins);
        pins.push(bits - 1);
        for layer in 0..self.layer_count {
            let key = self.sides[layer].clone();
            toml += &format!("[layers.{}]\n", key.text);
            if self.rng.u8(..4) == 0 {
                toml.extend(pins.pop().map(|bit| format!("bit = {bit}\n")));
            }
            for (name, collide) in [("collides_with", true), ("ignores", false)] {
                let values = if self.rng.u8(..3) == 0 { self.add_rules(&key, collide) } else { Vec::new() };
                if !values.is_empty() {
                    toml += &format!("{name} = {}\n", list(&values));
                }
            }
        }
        toml
    }

    fn pairs(&mut self) -> String {
        let mut toml = String::new();
        for (name, collide) in [("collide", true), ("ignore", false)] {
            toml += &format!("[pairs.{name}]\n");
            for key in self.pick(self.sides.len()) {
                toml += &format!("{:?} = {}\n", key.text, list(&self.add_rules(&key, collide)));
            }
        }
        toml
    }
}

/// A file with one bit for each layer, that uses every part of the format.
pub fn rules(seed: u64, target: Target) -> Case {
    let mut rng = Rng::with_seed(seed);
    // Mutual queries may need a spare bit, which is never bit 0.
    let most = target.bits - if target.mutual_queries { 2 } else { 0 };
    let layer_count = if seed % 8 == 7 { most } else { rng.usize(1..=14) };
    let mut names: Vec<String> = (0..layer_count).map(|layer| format!("layer_{layer}")).collect();
    rng.shuffle(&mut names);
    let mut sides: Vec<Side> = names
        .iter()
        .enumerate()
        .map(|(layer, name)| Side { text: name.clone(), weight: 2, layers: vec![layer] })
        .collect();
    sides.push(Side { text: "*".into(), weight: 0, layers: (0..layer_count).collect() });
    let mut draft = Draft { rng, sides, layer_count, rules: Vec::new(), fixed: vec![None; layer_count] };
    let mut toml = format!("engine = \"{}\"\n", target.name);
    toml.extend([draft.sets(), draft.fixed_groups(), draft.layers(target.bits), draft.pairs()]);

    let mut layer_of: Vec<usize> = (0..layer_count).collect();
    let mut keeps = vec![vec![true; layer_count]; layer_count];
    for state in 0..draft.rng.usize(0..4) {
        let layer = draft.rng.usize(..layer_count);
        let mut only = draft.rng.bool().then(|| draft.pick(5));
        only.iter_mut().for_each(|only| {
            only.retain(|side| side.weight < 2 || draft.layers_collide(layer, side.layers[0]))
        });
        let ignores = draft.pick(2);
        toml +=
            &format!("[states.state_{state}]\nlayer = \"{}\"\nignores = {}\n", names[layer], list(&ignores));
        toml.extend(only.iter().map(|only| format!("only = {}\n", list(only))));
        keeps.push(
            (0..layer_count)
                .map(|other| only.as_ref().is_none_or(|only| has(only, other)) && !has(&ignores, other))
                .collect(),
        );
        names.push(format!("state_{state}"));
        layer_of.push(layer);
    }
    let mut queries = Vec::new();
    for query in 0..draft.rng.usize(0..3) {
        let (hits, ignores) = (draft.pick(5), draft.pick(1));
        toml += &format!("[queries.query_{query}]\nhits = {}\nignores = {}\n", list(&hits), list(&ignores));
        queries.push(Query {
            name: format!("query_{query}"),
            hits: layer_of.iter().map(|&layer| has(&hits, layer) && !has(&ignores, layer)).collect(),
        });
    }
    let mut groups = Vec::new();
    for (rule, always, is_supported) in
        [("never", false, target.never_groups), ("always", true, target.always_groups)]
    {
        if is_supported && draft.rng.bool() {
            let instances = draft.rng.usize(2..3000);
            toml += &format!("[groups.loose_{rule}]\nrule = \"{rule}\"\ninstances = {instances}\n");
            groups.push(RuntimeGroup { name: format!("loose_{rule}"), always, instances });
        }
    }
    let meets = square(names.len(), |f, g| {
        draft.layers_collide(layer_of[f], layer_of[g]) && keeps[f][layer_of[g]] && keeps[g][layer_of[f]]
    });
    Case {
        label: format!("rules {seed}"),
        toml,
        names,
        layer_count,
        state_layers: layer_of.split_off(layer_count),
        meets,
        queries,
        groups,
        ..Case::default()
    }
}

/// A file with more layers than `bits`. It can be packed, since it is made from hidden 5-bit filters.
pub fn packed(seed: u64, target: Target, bits: usize) -> Case {
    let mut rng = Rng::with_seed(seed);
    let size = bits + rng.usize(1..=10);
    let hidden: Vec<(u8, u8)> =
        (0..size).map(|_| (1 << rng.u8(..5) | 1 << rng.u8(..5), rng.u8(..32))).collect();
    let settings = format!("engine = \"{}\"\npack = true\nmax_bits = {bits}", target.name);
    let collide = |a: usize, b: usize| hidden[a].1 & hidden[b].0 != 0 && hidden[b].1 & hidden[a].0 != 0;
    let mut case = Case::from_matrix(&format!("packed {seed}"), &settings, size, collide);
    let with_bits = |bits: u8| (0..size).filter(|&layer| hidden[layer].0 & bits != 0).collect::<Vec<_>>();
    for (layer, bit) in [(3, bits - 1), (8, if rng.bool() { 0 } else { 4 })] {
        if rng.bool() {
            case.pin(layer, bit);
        }
    }
    for _ in 0..rng.usize(0..3) {
        let accepted = with_bits(rng.u8(..32));
        case.add_state(
            rng.usize(..size),
            &(0..size).filter(|layer| !accepted.contains(layer)).collect::<Vec<_>>(),
        );
    }
    for _ in 0..rng.usize(0..3) {
        case.add_query(&with_bits(rng.u8(1..32)));
    }
    if target.never_groups {
        // A layer that never meets itself can be a group of one, which must not change anything.
        if let Some(layer) = (0..size).find(|&layer| !collide(layer, layer)) {
            case.toml += &format!("[groups.fixed]\nrule = \"never\"\nmembers = \"layer_{layer}\"\n");
        }
        case.toml += "[groups.loose]\nrule = \"never\"\ninstances = 9\n";
        case.groups.push(RuntimeGroup { name: "loose".into(), always: false, instances: 9 });
    }
    case
}

/// Each pair collides with the given chance. Such noise is the hardest thing to pack.
pub fn noise(seed: u64, settings: &str, size: usize, chance: f64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let cells: Vec<bool> = (0..size * size).map(|_| rng.f64() < chance).collect();
    Case::from_matrix(&format!("noise, {:.0}% of pairs", chance * 100.0), settings, size, |a, b| {
        cells[a * size + b]
    })
}
