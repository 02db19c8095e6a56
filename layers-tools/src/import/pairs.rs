//! Says a game's pairs in few entries, each once.

use std::cmp::Reverse;

use layers_compiler::internal::BitSet;
use layers_compiler::internal::prose::toml_key;

use super::game::Game;
use super::toml::list;

/// What a rule names: a set, or a layer that is in none.
struct Side {
    name: String,
    layers: BitSet,
    first: usize,
}

struct Writer<'g> {
    game: &'g Game,
    sides: Vec<Side>,
}

/// The sets that the rules use, and the rules.
pub fn toml(game: &Game) -> String {
    let side = |first: usize| match game.sets.iter().find(|set| set.members.contains(first)) {
        Some(set) => (set.members.first() == Some(first)).then(|| Side {
            name: format!("@{}", set.name),
            layers: set.members,
            first,
        }),
        None => Some(Side { name: game.rows[first].name.clone(), layers: BitSet::one(first), first }),
    };
    let writer = Writer { game, sides: game.layers().iter().filter_map(side).collect() };
    let all = BitSet::below(writer.sides.len());
    let row = |side: usize| &game.rows[writer.sides[side].first];
    let inert = all.filter(|side| writer.met(side).is_empty());
    let wanting = all.filter(|side| {
        row(side).wants_all == Some(true) && !(writer.met(side) & writer.ruled(side)).is_empty()
    });
    let as_meant = writer.with_stars(wanting | all.filter(|side| writer.met(side) == all), inert);
    // Where no mask tells what was meant, the shorter way is the clearer.
    if game.rows.iter().all(|row| row.wants_all.is_none()) && inert.is_empty() {
        return std::cmp::min_by_key(as_meant, writer.with_stars(all, inert), String::len);
    }
    as_meant
}

impl Writer<'_> {
    fn met(&self, side: usize) -> BitSet {
        let meets = self.game.rows[self.sides[side].first].meets;
        BitSet::below(self.sides.len()).filter(|other: usize| meets.contains(self.sides[other].first))
    }

    /// The sides that it has a pair with that no group decides.
    fn ruled(&self, side: usize) -> BitSet {
        let is_decided =
            |both: BitSet| self.game.groups.iter().any(|group| (both - group.members).is_empty());
        BitSet::below(self.sides.len())
            .filter(|other: usize| !is_decided(self.sides[side].layers | self.sides[other].layers))
    }

    /// `starred` sides collide with `*`, but for the exceptions.
    fn with_stars(&self, starred: BitSet, inert: BitSet) -> String {
        let all = BitSet::below(self.sides.len());
        let star = |side: usize| format!("{} = \"*\"\n", toml_key(&self.sides[side].name));
        let rest = all - starred - inert;
        let listed = self.said_once(rest, |side| self.met(side) & self.ruled(side) & rest);
        let excepted = self.said_once(all - inert, |side| {
            (if starred.contains(side) { all - inert } else { starred } & self.ruled(side)) - self.met(side)
        });
        let is_all_starred = rest.is_empty() && !starred.is_empty();
        let mut used = if is_all_starred { BitSet::EMPTY } else { starred };
        let mut lines = |rules: Vec<(usize, BitSet)>| -> String {
            let line = |(side, others): (usize, BitSet)| {
                used |= others | BitSet::one(side);
                list(
                    &toml_key(&self.sides[side].name),
                    others.iter().map(|other| self.sides[other].name.as_str()),
                )
            };
            rules.into_iter().map(line).collect()
        };
        let mut collide =
            if is_all_starred { "\"*\" = \"*\"\n".to_owned() } else { starred.iter().map(star).collect() };
        collide += &lines(listed);
        let mut ignore = lines(excepted);
        if starred.is_empty() {
            // An empty list is ready for its first partner.
            collide += &lines(inert.iter().map(|side| (side, BitSet::EMPTY)).collect());
        } else {
            ignore.extend(inert.iter().map(star));
        }
        let is_used =
            |name: &str| used.iter().any(|side| self.sides[side].name.strip_prefix('@') == Some(name));
        let sets = self.game.sets.iter().filter(|set| is_used(&set.name));
        let sets = sets.map(|set| {
            list(&toml_key(&set.name), set.members.iter().map(|row| self.game.rows[row].name.as_str()))
        });
        let sections = [("sets", sets.collect()), ("pairs.collide", collide), ("pairs.ignore", ignore)];
        let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        Vec::from_iter(sections.map(|(table, lines)| format!("[{table}]\n{lines}"))).join("\n")
    }

    /// Puts each pair under the busier of its sides, which gives the fewest lines.
    fn said_once(&self, sides: BitSet, partners: impl Fn(usize) -> BitSet) -> Vec<(usize, BitSet)> {
        let mut unsaid: Vec<(usize, BitSet)> = sides.iter().map(|side| (side, partners(side))).collect();
        let mut rules = Vec::new();
        while let Some(&(side, partners)) = unsaid
            .iter()
            .filter(|(_, rest)| !rest.is_empty())
            .max_by_key(|(side, rest)| (rest.len(), Reverse(*side)))
        {
            rules.push((side, partners));
            unsaid.retain(|(other, _)| *other != side);
            unsaid.iter_mut().for_each(|(_, rest)| *rest = *rest - BitSet::one(side));
        }
        rules.sort_by_key(|(side, _)| *side);
        rules
    }
}
