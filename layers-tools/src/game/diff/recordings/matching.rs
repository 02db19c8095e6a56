//! Finds each object of one recording in the other recording, and then each of its variants.

use indexmap::IndexMap;

use super::differences::{are_the_same, distance, have_the_same_group};
use super::objects::{Identity, Variant, edited_labels, objects};
use super::partners::Partners;
use super::{Play, Side};
use crate::game::{Game, Object};

/// The variants that one object has in the old recording, and in the new one.
pub type Versions = [Vec<Variant>; 2];

/// One variant, as each recording has it.
pub struct Match {
    pub old: Object,
    pub new: Object,
    /// Set if only one recording has the variant. It is then matched with the most similar variant of the other.
    pub only_in: Option<Side>,
}

/// Something about an object that other play can explain as well as an edit can.
pub enum Doubt {
    /// Only one recording has the object.
    OnlyIn(Side),
    /// One variant of the object lost a place to a variant with other partners.
    PlaceShifted,
    /// One recording has a run-time group, and the other has only one index.
    OneIndexIn(Side),
}

#[derive(Default)]
pub struct Matching {
    pub matches: Vec<Match>,
    /// The objects and the variants that have no match, in the old recording and in the new one.
    pub unmatched: [Vec<Object>; 2],
    pub doubts: Vec<(Object, Doubt)>,
}

pub fn match_objects(old: &Game, new: &Game, play: Play) -> Matching {
    let edited_labels = edited_labels(old, new);
    let mut all: IndexMap<Identity, Versions> = IndexMap::new();
    for (side, game) in [(Side::New, new), (Side::Old, old)] {
        for (identity, variants) in objects(game, &edited_labels) {
            all.entry(identity).or_default()[side as usize] = variants;
        }
    }
    join_new_categories(&mut all);

    let mut matching = Matching::default();
    let mut in_both = Vec::new();
    for mut versions in all.into_values() {
        match Side::BOTH.into_iter().find(|&side| versions[side.other() as usize].is_empty()) {
            Some(side) => matching.add_stranger(side, std::mem::take(&mut versions[side as usize])),
            None => {
                matching.join_run_time_groups(&mut versions);
                in_both.push(versions);
            }
        }
    }
    let mut partners = Partners::among(new, &in_both);
    for versions in &in_both {
        matching.add_variants(versions, &mut partners, play);
    }
    matching
}

/// If a file creates one unlabelled object in each recording, that is one object, even if its category changed.
fn join_new_categories(all: &mut IndexMap<Identity, Versions>) {
    let mut by_file: IndexMap<(&str, bool), Vec<usize>> = IndexMap::new();
    for (position, identity) in all.keys().enumerate() {
        if let Identity::Unnamed { file: Some(file), is_query, .. } = identity {
            by_file.entry((file, *is_query)).or_default().push(position);
        }
    }
    let pairs: Vec<[usize; 2]> = by_file.into_values().filter_map(|found| found.try_into().ok()).collect();
    // The objects of the new recording come first.
    for [of_new, of_old] in pairs {
        if all[of_new][Side::Old as usize].is_empty() && all[of_old][Side::New as usize].is_empty() {
            all[of_new][Side::Old as usize] = std::mem::take(&mut all[of_old][Side::Old as usize]);
        }
    }
    all.retain(|_, versions| versions.iter().any(|variants| !variants.is_empty()));
}

impl Matching {
    fn add_stranger(&mut self, side: Side, variants: Vec<Variant>) {
        self.doubts.push((variants[0].object.clone(), Doubt::OnlyIn(side)));
        self.unmatched[side as usize].extend(variants.into_iter().map(|variant| variant.object));
    }

    /// A short recording may show only one or two indexes of a run-time group. They then look like fixed groups.
    fn join_run_time_groups(&mut self, versions: &mut Versions) {
        for side in Side::BOTH {
            let run_time = versions[side.other() as usize].iter().filter(|it| it.object.has_many_groups);
            for many in run_time.map(|it| it.object.clone()).collect::<Vec<Object>>() {
                let variants = &mut versions[side as usize];
                let is_part = |it: &Variant| !it.object.has_many_groups && are_the_same(&it.object, &many);
                let has_the_group =
                    variants.iter().any(|it| it.object.has_many_groups && are_the_same(&it.object, &many));
                if has_the_group {
                    continue;
                }
                let parts: Vec<Variant> = variants.extract_if(.., |it| is_part(it)).collect();
                let Some(mut joined) = parts.first().cloned() else { continue };
                if parts.len() == 1 {
                    self.doubts.push((joined.object.clone(), Doubt::OneIndexIn(side)));
                }
                joined.object.has_many_groups = true;
                variants.push(joined);
            }
        }
    }

    fn add_variants(&mut self, versions: &Versions, partners: &mut Partners<'_>, play: Play) {
        let [old, new] = versions;
        let mut left = self.add_unchanged(versions, partners);
        let mut distances = |before: usize, now: usize| {
            let [before, now] = [&old[before].object, &new[now].object];
            (partners.distance(Side::Old, before, now), distance(before, now))
        };
        // A variant that went and a variant that came are one variant that was edited. The most similar two go first.
        let mut edits = Vec::new();
        for &before in &left[0] {
            edits.extend(left[1].iter().map(|&now| (distances(before, now), before, now)));
        }
        edits.sort_unstable();
        for (_, before, now) in edits {
            if left[0].contains(&before) && left[1].contains(&now) {
                left[0].retain(|&other| other != before);
                left[1].retain(|&other| other != now);
                self.matches.push(Match::of([&old[before].object, &new[now].object], None));
            }
        }
        for side in Side::BOTH {
            for &position in &left[side as usize] {
                let others = 0..versions[side.other() as usize].len();
                let pairs =
                    others.map(|other| if side == Side::Old { (position, other) } else { (other, position) });
                if play == Play::Free {
                    self.unmatched[side as usize].push(versions[side as usize][position].object.clone());
                } else if let Some((before, now)) = pairs.min_by_key(|&(before, now)| distances(before, now))
                {
                    self.matches.push(Match::of([&old[before].object, &new[now].object], Some(side)));
                }
            }
        }
    }

    /// Matches the variants that have the same settings. Returns the positions of the other variants.
    fn add_unchanged(&mut self, [old, new]: &Versions, partners: &mut Partners<'_>) -> [Vec<usize>; 2] {
        let mut left = [(0..old.len()).collect::<Vec<usize>>(), Vec::new()];
        let (mut shrunk, mut grown) = (Vec::new(), Vec::new());
        for (position, now) in new.iter().enumerate() {
            match left[0].iter().position(|&before| are_the_same(&old[before].object, &now.object)) {
                Some(found) => {
                    let before = &old[left[0].remove(found)];
                    if now.places < before.places {
                        shrunk.push(before);
                    } else if now.places > before.places {
                        grown.push(now);
                    }
                    self.matches.push(Match::of([&before.object, &now.object], None));
                }
                None => left[1].push(position),
            }
        }
        // A variant that went has lost its places too, and a variant that came has gained its places.
        let went =
            left[0].iter().map(|&at| &old[at]).flat_map(|from| grown.iter().map(move |to| (from, *to)));
        let gainers: Vec<&Variant> =
            grown.iter().copied().chain(left[1].iter().map(|&at| &new[at])).collect();
        let mut shifts =
            shrunk.iter().flat_map(|from| gainers.iter().map(move |to| (*from, *to))).chain(went);
        if shifts.any(|(from, to)| partners.distance(Side::Old, &from.object, &to.object) > 0) {
            self.doubts.push((new[0].object.clone(), Doubt::PlaceShifted));
        }
        left
    }
}

impl Match {
    fn of([old, new]: [&Object; 2], only_in: Option<Side>) -> Self {
        let mut old = old.clone();
        if old.has_many_groups && new.has_many_groups && have_the_same_group(&old, new) {
            (old.filter.group, old.raw_group) = (new.filter.group, new.raw_group);
        }
        Self { old, new: new.clone(), only_in }
    }
}
