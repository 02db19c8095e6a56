//! Writes the pairs of a game as a small number of rules, with each pair in one rule.

use std::cmp::Reverse;

use layers_compiler::internal::BitSet;
use layers_compiler::internal::prose::toml_key;

use super::setup::{Set, Setup};
use super::toml::list;

/// What a rule names: a set, or a layer that is in no set.
struct Side {
    name: String,
    layers: BitSet,
    /// One of those layers. They all have the same partners.
    first: usize,
}

/// One line under `[pairs]`. Its numbers are positions in `Writer::sides`.
struct Rule {
    side: usize,
    partners: BitSet,
}

struct Writer<'s> {
    setup: &'s Setup,
    sides: Vec<Side>,
    all: BitSet,
    /// The sides that meet nothing.
    inert: BitSet,
}

/// The sets that the rules use, and the rules.
pub fn toml(setup: &Setup) -> String {
    let mut sets: Vec<&Set> = setup.sets.iter().collect();
    let mut text = with_sets(setup, &sets);
    // A set is one more name to learn, so a set is kept only if it makes the file shorter.
    for set in setup.sets.iter().filter(|set| !is_queried(setup, set.members)) {
        let fewer: Vec<&Set> = sets.iter().copied().filter(|other| other.name != set.name).collect();
        let without = with_sets(setup, &fewer);
        if without.len() <= text.len() {
            sets = fewer;
            text = without;
        }
    }
    text
}

fn is_queried(setup: &Setup, layers: BitSet) -> bool {
    setup.queries.iter().any(|query| setup.set_of(query).is_some_and(|set| set.members == layers))
}

fn with_sets(setup: &Setup, sets: &[&Set]) -> String {
    let writer = Writer::new(setup, sets);
    let as_meant = writer.with_stars(writer.all.filter(|side| writer.deserves_a_star(side)));
    // If the masks do not show what was meant, choose the shorter way to write the pairs.
    if setup.rows.iter().all(|row| row.wants_all.is_none()) && writer.inert.is_empty() {
        return std::cmp::min_by_key(as_meant, writer.with_stars(writer.all), String::len);
    }
    as_meant
}

fn sides(setup: &Setup, sets: &[&Set]) -> Vec<Side> {
    let mut sides = Vec::new();
    for first in setup.layers().iter() {
        match sets.iter().find(|set| set.members.contains(first)) {
            None => {
                sides.push(Side { name: setup.rows[first].name.clone(), layers: BitSet::one(first), first })
            }
            Some(set) if set.members.first() == Some(first) => {
                sides.push(Side { name: format!("@{}", set.name), layers: set.members, first });
            }
            Some(_) => {}
        }
    }
    sides
}

impl<'s> Writer<'s> {
    fn new(setup: &'s Setup, sets: &[&Set]) -> Self {
        let sides = sides(setup, sets);
        let mut writer = Self { setup, all: BitSet::below(sides.len()), sides, inert: BitSet::EMPTY };
        writer.inert = writer.all.filter(|side| writer.partners(side).is_empty());
        writer
    }

    fn partners(&self, side: usize) -> BitSet {
        let meets = self.setup.rows[self.sides[side].first].meets;
        self.all.filter(|other: usize| meets.contains(self.sides[other].first))
    }

    /// The sides whose pair with this side needs a rule, since no group decides it.
    fn undecided(&self, side: usize) -> BitSet {
        self.all.filter(|other: usize| {
            let both = self.sides[side].layers | self.sides[other].layers;
            !self.setup.groups.iter().any(|group| (both - group.members).is_empty())
        })
    }

    fn deserves_a_star(&self, side: usize) -> bool {
        let wants_all = self.setup.rows[self.sides[side].first].wants_all;
        let undecided = self.undecided(side) - self.inert;
        let partners = undecided & self.partners(side);
        let has_few_exceptions = (undecided - partners).len() < partners.len();
        let meets_all = self.partners(side) == self.all;
        // A mask that lists its partners must not meet a layer that is added later.
        wants_all.map_or(meets_all, |is_open| is_open && (has_few_exceptions || meets_all))
    }

    /// The `starred` sides collide with `*`, but for the exceptions under `[pairs.ignore]`.
    fn with_stars(&self, starred: BitSet) -> String {
        let active = self.all - self.inert;
        let listed = active - starred;
        let mut collisions = said_once(listed, |side| self.partners(side) & self.undecided(side) & listed);
        let exceptions = said_once(active, |side| {
            let covered_by_a_star = if starred.contains(side) { active } else { starred };
            (covered_by_a_star & self.undecided(side)) - self.partners(side)
        });
        if starred.is_empty() {
            // An empty list is ready for its first partner.
            collisions.extend(self.inert.iter().map(|side| Rule { side, partners: BitSet::EMPTY }));
        }

        let has_one_star = listed.is_empty() && !starred.is_empty();
        let mut named = if has_one_star { BitSet::EMPTY } else { starred };
        named |= self.all.filter(|side: usize| is_queried(self.setup, self.sides[side].layers));
        for rule in collisions.iter().chain(&exceptions) {
            named |= rule.partners | BitSet::one(rule.side);
        }
        let stars = if has_one_star { "\"*\" = \"*\"\n".to_owned() } else { self.star_lines(starred) };
        let collide = stars + &self.rule_lines(&collisions);
        let mut ignore = self.rule_lines(&exceptions);
        if !starred.is_empty() {
            ignore += &self.star_lines(self.inert);
        }

        let mut tables = Vec::new();
        for (table, lines) in
            [("sets", self.set_lines(named)), ("pairs.collide", collide), ("pairs.ignore", ignore)]
        {
            if !lines.is_empty() {
                tables.push(format!("[{table}]\n{lines}"));
            }
        }
        tables.join("\n")
    }

    fn star_lines(&self, sides: BitSet) -> String {
        sides.iter().map(|side| format!("{} = \"*\"\n", toml_key(&self.sides[side].name))).collect()
    }

    fn rule_lines(&self, rules: &[Rule]) -> String {
        let mut lines = String::new();
        for rule in rules {
            let partners = rule.partners.iter().map(|partner| self.sides[partner].name.as_str());
            lines += &list(&toml_key(&self.sides[rule.side].name), partners);
        }
        lines
    }

    /// Declares the sets among the `named` sides.
    fn set_lines(&self, named: BitSet) -> String {
        let mut lines = String::new();
        for side in named.iter().map(|side| &self.sides[side]) {
            if let Some(set) = side.name.strip_prefix('@') {
                lines +=
                    &list(&toml_key(set), side.layers.iter().map(|row| self.setup.rows[row].name.as_str()));
            }
        }
        lines
    }
}

/// Lists each pair under the side that has more partners, which gives the fewest lines.
fn said_once(sides: BitSet, partners: impl Fn(usize) -> BitSet) -> Vec<Rule> {
    let mut unsaid: Vec<Rule> = sides.iter().map(|side| Rule { side, partners: partners(side) }).collect();
    let mut rules = Vec::new();
    loop {
        unsaid.retain(|rule| !rule.partners.is_empty());
        unsaid.sort_by_key(|rule| (rule.partners.len(), Reverse(rule.side)));
        let Some(busiest) = unsaid.pop() else { break };
        for rule in &mut unsaid {
            rule.partners = rule.partners - BitSet::one(busiest.side);
        }
        rules.push(busiest);
    }
    rules.sort_by_key(|rule| rule.side);
    rules
}
