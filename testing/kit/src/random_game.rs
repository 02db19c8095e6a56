//! Seeded random files with sensors, overlaps and teams, and a model of what they mean.

use fastrand::Rng;

use crate::case::{Case, Query, RuntimeGroup, Target, square};

/// In the order that a tie goes.
const RESPONSES: [&str; 3] = ["ignore", "overlap", "collide"];
const OVERLAP: usize = 1;

#[derive(Clone, PartialEq)]
struct Side {
    text: String,
    score: u8,
    layers: Vec<usize>,
}

struct Rule {
    sides: [Side; 2],
    response: usize,
    same_team: bool,
}

struct Game {
    rng: Rng,
    target: Target,
    teams: Vec<String>,
    /// The declared layers come first.
    sides: Vec<Side>,
    /// For each layer, its team.
    team_of: Vec<Option<usize>>,
    rules: Vec<Rule>,
    /// The fixed group's members, and whether it is `always`.
    group: (Vec<usize>, bool),
    case: Case,
}

fn list(sides: &[Side]) -> String {
    format!("{:?}", sides.iter().map(|side| &side.text).collect::<Vec<_>>())
}

fn has(sides: &[Side], layer: usize) -> bool {
    sides.iter().any(|side| side.layers.contains(&layer))
}

impl Game {
    fn pick(&mut self, most: usize) -> Vec<Side> {
        let count = self.rng.usize(1..=most);
        self.rng.choose_multiple(self.sides.iter().cloned(), count)
    }

    /// The names that a declaration gives, each with its team.
    fn copies(&self, name: &str, per_team: bool) -> Vec<(String, Option<usize>)> {
        match per_team {
            true => {
                self.teams.iter().enumerate().map(|(n, team)| (format!("{team}_{name}"), Some(n))).collect()
            }
            false => vec![(name.to_owned(), None)],
        }
    }

    /// Adds the rules from `key` that are no error.
    fn add_rules(&mut self, key: &Side, response: usize, same_team: bool) -> Vec<Side> {
        let mut values = self.pick(3);
        values.retain(|value| {
            let contradicts = self.rules.iter().any(|rule| {
                let has_both =
                    rule.sides == [key.clone(), value.clone()] || rule.sides == [value.clone(), key.clone()];
                has_both && rule.same_team == same_team && rule.response != response
            });
            let is_in_group =
                |side: &Side| side.score >= 2 && side.layers.iter().all(|layer| self.group.0.contains(layer));
            let opposes_group = is_in_group(key) && is_in_group(value) && (response != 0) != self.group.1;
            let is_sensor = |side: &Side| side.layers.iter().all(|layer| self.case.sensors.contains(layer));
            let is_supported =
                response != OVERLAP || self.target.overlaps || is_sensor(key) || is_sensor(value);
            !contradicts && !opposes_group && is_supported
        });
        self.rules.extend(values.iter().map(|value| Rule {
            sides: [key.clone(), value.clone()],
            response,
            same_team,
        }));
        values
    }

    fn by_rules(&self, a: usize, b: usize) -> usize {
        let are_teammates = self.team_of[a].is_some() && self.team_of[a] == self.team_of[b];
        let covering = self.rules.iter().filter(|rule| {
            let holds = |side: usize, layer| rule.sides[side].layers.contains(&layer);
            ((holds(0, a) && holds(1, b)) || (holds(0, b) && holds(1, a)))
                && (are_teammates || !rule.same_team)
        });
        let strength = |rule: &Rule| match rule.sides[0].score + rule.sides[1].score {
            score if rule.same_team => 10 + score,
            6 => 20,
            score => score,
        };
        covering.max_by_key(|rule| (strength(rule), 2 - rule.response)).map_or(0, |rule| rule.response)
    }

    fn layers_meet(&self, a: usize, b: usize) -> bool {
        if self.group.0.contains(&a) && self.group.0.contains(&b) {
            self.group.1
        } else {
            self.by_rules(a, b) != 0
        }
    }

    /// Declares the layers, and returns the keys of each so far.
    fn layers(&mut self, plain: usize, per_team: usize, names_copies: bool) -> Vec<String> {
        let mut kinds = [vec![false; plain], vec![true; per_team]].concat();
        self.rng.shuffle(&mut kinds);
        let (mut tables, mut copies) = (Vec::new(), Vec::new());
        for (n, per_team) in kinds.into_iter().enumerate() {
            let (name, first, is_sensor) = (format!("kind_{n}"), self.team_of.len(), self.rng.u8(..3) == 0);
            for (copy, team) in self.copies(&name, per_team) {
                copies.extend(team.map(|_| Side {
                    text: copy.clone(),
                    score: 3,
                    layers: vec![self.team_of.len()],
                }));
                self.case.sensors.extend(is_sensor.then_some(self.team_of.len()));
                self.case.names.push(copy);
                self.team_of.push(team);
            }
            tables.push(format!("[layers.{name}]\nper_team = {per_team}\nsensor = {is_sensor}\n"));
            self.sides.push(Side { text: name, score: 2, layers: (first..self.team_of.len()).collect() });
        }
        self.case.layer_count = self.team_of.len();
        let all = 0..self.case.layer_count;
        self.sides.push(Side { text: "*".into(), score: 0, layers: all.clone().collect() });
        if names_copies {
            self.sides.extend(self.rng.choose_multiple(copies, 3));
            for (n, team) in self.teams.iter().enumerate().take(2) {
                let layers = all.clone().filter(|&layer| self.team_of[layer] == Some(n)).collect();
                self.sides.push(Side { text: format!("@{team}"), score: 1, layers });
            }
        }
        tables
    }

    fn rules(&mut self, mut layers: Vec<String>) -> String {
        let members = self.pick(2);
        let in_set = (0..self.case.layer_count).filter(|&layer| has(&members, layer)).collect();
        let mut toml = format!("[sets]\nsome = {}\n", list(&members));
        self.sides.push(Side { text: "@some".into(), score: 1, layers: in_set });
        if self.rng.bool() {
            let members = self.rng.choose_multiple(self.sides[..layers.len()].to_vec(), 2);
            self.group =
                ((0..self.case.layer_count).filter(|&layer| has(&members, layer)).collect(), self.rng.bool());
            let rule = if self.group.1 { "always" } else { "never" };
            toml += &format!("[groups.fixed]\nrule = \"{rule}\"\nmembers = {}\n", list(&members));
        }
        for (n, table) in layers.iter_mut().enumerate() {
            let (key, response) = if self.rng.bool() { ("collides_with", 2) } else { ("ignores", 0) };
            let values = if self.rng.u8(..4) == 0 {
                self.add_rules(&self.sides[n].clone(), response, false)
            } else {
                Vec::new()
            };
            table.extend((!values.is_empty()).then(|| format!("{key} = {}\n", list(&values))));
        }
        toml.extend(layers);
        for same_team in [false, true].into_iter().take(1 + usize::from(!self.teams.is_empty())) {
            for response in [2, 1, 0] {
                toml += &format!(
                    "[pairs.{}{}]\n",
                    if same_team { "same_team." } else { "" },
                    RESPONSES[response]
                );
                for key in self.pick(if response == 2 && !same_team { 6 } else { 2 }) {
                    toml +=
                        &format!("{:?} = {}\n", key.text, list(&self.add_rules(&key, response, same_team)));
                }
            }
        }
        toml
    }

    fn states(&mut self) -> String {
        let mut toml = String::new();
        let mut dropped = vec![Vec::new(); self.case.layer_count];
        for n in 0..self.rng.usize(0..3) {
            let layer = self
                .rng
                .choice(self.sides.iter().filter(|side| side.score >= 2).collect::<Vec<_>>())
                .cloned()
                .expect("a layer");
            let ignores = self.pick(2);
            toml += &format!("[states.form_{n}]\nlayer = {:?}\nignores = {}\n", layer.text, list(&ignores));
            let per_team = layer.score == 2 && self.team_of[layer.layers[0]].is_some();
            for ((name, _), &layer) in
                self.copies(&format!("form_{n}"), per_team).into_iter().zip(&layer.layers)
            {
                self.case.names.push(name);
                self.case.state_layers.push(layer);
                dropped.push(ignores.clone());
            }
        }
        self.case.meets = square(self.case.names.len(), |f, g| {
            let (a, b) = (self.case.layer_of(f), self.case.layer_of(g));
            self.layers_meet(a, b) && !has(&dropped[f], b) && !has(&dropped[g], a)
        });
        toml
    }

    fn queries(&mut self) -> String {
        let mut toml = String::new();
        for n in 0..self.rng.usize(0..3) {
            let hits = self.pick(3);
            let which =
                [None, Some("own"), Some("others")][self.rng.usize(..3)].filter(|_| !self.teams.is_empty());
            toml += &format!("[queries.ray_{n}]\nhits = {}\n", list(&hits));
            toml.extend(which.map(|which| format!("team = \"{which}\"\n")));
            for (name, team) in self.copies(&format!("ray_{n}"), which.is_some()) {
                let is_hit = |layer: usize| {
                    let is_of_the_right_team = which.is_none()
                        || self.team_of[layer].is_none()
                        || (self.team_of[layer] == team) == (which == Some("own"));
                    has(&hits, layer) && is_of_the_right_team
                };
                let hits =
                    (0..self.case.names.len()).map(|filter| is_hit(self.case.layer_of(filter))).collect();
                self.case.queries.push(Query { name, hits });
            }
        }
        toml
    }

    /// A layer that the engine's default filter can act as.
    fn default_layer(&mut self) -> Option<usize> {
        let case = &self.case;
        let has_a_mask =
            |f: usize| case.meets[f].contains(&true) || case.queries.iter().any(|query| query.hits[f]);
        let can_be = |&layer: &usize| {
            self.target.default_is_bit_0()
                || (0..case.names.len()).all(|f| case.meets[layer][f] == has_a_mask(f))
        };
        self.rng.choice(
            (0..case.layer_count)
                .filter(|&layer| self.target.has_default_layer && self.team_of[layer].is_none())
                .filter(can_be)
                .collect::<Vec<_>>(),
        )
    }
}

/// Mixes teams, overlaps, sensors, states, groups and queries. One seed in four has more layers than bits.
pub fn game(seed: u64, target: Target) -> Case {
    let mut rng = Rng::with_seed(seed);
    let is_packed = seed % 4 == 3;
    let team_count = if is_packed { rng.usize(6..=7) } else { rng.usize(0..=3) };
    let (plain, per_team) = if is_packed {
        (rng.usize(5..=6), 2)
    } else {
        (rng.usize(1..=4), rng.usize(1..=3).min(3 * team_count))
    };
    let by_count = rng.bool();
    let teams: Vec<String> =
        (1..=team_count).map(|n| format!("{}{n}", if by_count { "team" } else { "side" })).collect();
    let mut toml = format!("engine = \"{}\"\nmax_bits = 16\npack = {is_packed}\n", target.name);
    if team_count > 0 {
        toml += &if by_count { format!("teams = {team_count}\n") } else { format!("teams = {teams:?}\n") };
    }
    let case = Case { label: format!("game {seed}"), ..Case::default() };
    let (sides, team_of, rules) = Default::default();
    let mut game = Game { rng, target, teams, sides, team_of, rules, group: (Vec::new(), false), case };
    let layers = game.layers(plain, per_team, !is_packed || seed % 8 == 7);
    let mut body = [game.rules(layers), game.states(), game.queries()].concat();
    for (rule, always, is_supported) in
        [("never", false, target.never_groups), ("always", true, target.always_groups)]
    {
        if is_supported && game.rng.bool() {
            body += &format!("[groups.loose_{rule}]\nrule = \"{rule}\"\ninstances = 9\n");
            game.case.groups.push(RuntimeGroup { name: format!("loose_{rule}"), always, instances: 9 });
        }
    }
    let layers = 0..game.case.layer_count;
    let pairs = layers.clone().flat_map(|a| layers.clone().map(move |b| (a, b)));
    let overlap_rules = pairs.filter(|&(a, b)| game.by_rules(a, b) == OVERLAP).collect();
    let default_layer = game.default_layer();
    let default = default_layer.map_or("false".to_owned(), |layer| format!("{:?}", game.case.names[layer]));
    Case {
        toml: format!("{toml}default_layer = {default}\n{body}"),
        overlap_rules,
        default_layer,
        ..game.case
    }
}
