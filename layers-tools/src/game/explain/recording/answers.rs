//! Turns judged pairs into answers and lists.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::Filter;
use layers_compiler::internal::prose::visible;

use super::variants::distinction;
use crate::answer::{Check, Verdict};
use crate::game::conditions::{Judgement, Pair};
use crate::game::explain::present::{Answer, List, alike};
use crate::game::{BodyType, Game, Object};

pub struct Writer<'g> {
    game: &'g Game,
    /// The objects that have each title, file and line.
    namesakes: HashMap<(&'g str, &'g str, usize), Vec<&'g Object>>,
}

/// One side of a pair, as far as the answer depends on it. The body type and the shape type count only if they cause
/// the failure, because only then does the fix name them.
#[derive(PartialEq, Eq, Hash)]
struct Side<'g> {
    filter: Filter,
    is_sensor: bool,
    body: Option<BodyType>,
    shape: Option<&'g str>,
}

fn likeness<'g>(pair: &Pair<'g>) -> (Judgement, [Side<'g>; 2]) {
    let judgement = pair.judge();
    let side = |object: &'g Object| Side {
        filter: Filter { group: 0, ..object.filter },
        is_sensor: object.is_sensor,
        body: if judgement.fails(Check::Bodies) { object.body } else { None },
        shape: if judgement.fails(Check::Shapes) { object.switches.shape.as_deref() } else { None },
    };
    (judgement, [pair.a, pair.b].map(side))
}

fn name_and_place(object: &Object) -> (&str, &str, usize) {
    (object.title(), &object.location.file, object.location.line)
}

impl<'g> Writer<'g> {
    pub fn new(game: &'g Game) -> Self {
        let mut namesakes: HashMap<_, Vec<&Object>> = HashMap::new();
        for object in game.objects() {
            namesakes.entry(name_and_place(object)).or_default().push(object);
        }
        Self { game, namesakes }
    }

    pub fn answers(&self, pairs: impl Iterator<Item = Pair<'g>>) -> Vec<Answer> {
        let groups = alike(pairs, likeness);
        groups.iter().map(|group| self.answer(group, groups.len() > 1)).collect()
    }

    fn answer(&self, group: &[Pair<'g>], is_one_of_several: bool) -> Answer {
        let (first, pair) = (group[0], group[0].answer());
        let name = |object| if is_one_of_several { self.full_name(object) } else { object.with_place() };
        let sides = [first.a, first.b].map(name);
        let objects: IndexMap<*const Object, &Object> =
            group.iter().flat_map(|it| [it.a, it.b]).map(|it| (std::ptr::from_ref(it), it)).collect();
        let others: IndexSet<String> =
            objects.into_values().map(name).filter(|it| !sides.contains(it)).collect();
        let condition = match (pair.verdict, pair.reported) {
            (Verdict::Collide, Some(false)) => ", but the game is not told",
            (Verdict::Collide, None) => ", but it is unknown whether the game is told",
            _ => "",
        };
        Answer {
            pair,
            sides,
            is_query: first.a.is_query || first.b.is_query,
            condition: condition.to_owned(),
            shows_checks: true,
            more_pairs: group.len() - 1,
            others: others.into_iter().collect(),
            remarks: [first.a, first.b].into_iter().find_map(|it| self.late_sensor(it)).into_iter().collect(),
            next_steps: first.next_steps(),
        }
    }

    /// Text like `Ledge (game.js:7; seen later, a sensor)`.
    fn full_name(&self, object: &'g Object) -> String {
        let name = object.with_place();
        match distinction(object, &self.namesakes[&name_and_place(object)]) {
            Some(words) => format!("{}; {})", name.strip_suffix(')').unwrap_or(&name), visible(&words)),
            None => name,
        }
    }

    fn late_sensor(&self, object: &'g Object) -> Option<String> {
        let was_solid =
            self.namesakes[&name_and_place(object)].iter().any(|it| !it.is_sensor && it.order < object.order);
        if !(object.is_sensor && was_solid && self.game.engine.name == "matter") {
            return None;
        }
        Some(format!(
            "{} became a sensor during play. A pair that was already touching keeps blocking until the two part.",
            visible(object.title())
        ))
    }

    pub fn list(&self, a: &'g Object, partners: &[&'g Object]) -> List {
        let mut verdicts: IndexMap<&str, Vec<(Verdict, &Object)>> = IndexMap::new();
        let mut stopped: IndexMap<&str, Pair<'g>> = IndexMap::new();
        for &b in partners.iter().filter(|b| !(a.is_query && b.is_query)) {
            let pair = Pair { game: self.game, a, b };
            let judgement = pair.judge();
            if judgement.is_stopped_by_the_engine() {
                stopped.entry(b.title()).or_insert(pair);
            }
            if judgement.verdict() != Verdict::None || judgement.fails(Check::Filters) {
                verdicts.entry(b.title()).or_default().push((judgement.verdict(), b));
            }
        }
        let mut names: IndexMap<Verdict, IndexSet<String>> = IndexMap::new();
        for (title, found) in verdicts {
            let is_clear = found.iter().all(|(verdict, _)| *verdict == found[0].0);
            for (verdict, object) in found {
                names.entry(verdict).or_default().insert(if is_clear {
                    visible(title)
                } else {
                    self.full_name(object)
                });
            }
        }
        names.sort_keys();
        let cause = |pair: Pair<'_>| {
            pair.judge().faults().map(|fault| pair.describe(fault).message).collect::<Vec<_>>().join("; ")
        };
        List {
            heading: self.full_name(a),
            rows: names
                .into_iter()
                .map(|(verdict, names)| (verdict, verb(verdict, a), names.into_iter().collect()))
                .collect(),
            stopped: stopped.into_iter().map(|(name, pair)| [visible(name), cause(pair)]).collect(),
        }
    }
}

fn verb(verdict: Verdict, object: &Object) -> &'static str {
    match verdict {
        Verdict::Collide => "collides with",
        Verdict::Overlap => "overlaps",
        Verdict::Hit if object.is_query => "hits",
        Verdict::Hit => "is found by",
        Verdict::None => "filtered out",
        Verdict::Unknown => "may meet",
    }
}
