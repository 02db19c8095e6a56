//! Compares two versions of a whole file, and lists everything that a game would notice, except the numbers.

use std::collections::HashMap;

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{CopyItem, Draft, GroupRule, LayerId, Response};

use crate::edit::NameKind;

/// A layer, a state or a query, by its names in the new file.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub kind: NameKind,
    pub name: &'a str,
    /// Differs from `name` for a team's copy.
    pub declared: &'a str,
    pub team: Option<&'a str>,
    /// For a state, its layer. `None` for a query.
    pub layer: Option<LayerId>,
}

impl<'a> Side<'a> {
    fn new(kind: NameKind, name: &'a str, copy: Option<CopyItem<'a>>, layer: Option<LayerId>) -> Self {
        Self { kind, name, declared: copy.map_or(name, |it| it.of), team: copy.map(|it| it.team_name), layer }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.declared == name
    }
}

pub enum Effect<'a> {
    /// For a query, `Collide` means that it finds `other`.
    Pair {
        own: Side<'a>,
        other: Side<'a>,
        was: Response,
        now: Response,
        is_a_controller: bool,
    },
    Sensor {
        layer: &'a str,
        is_on: bool,
    },
    Member {
        group: &'a str,
        layer: &'a str,
        is_in: bool,
    },
    Instances {
        group: &'a str,
        now: Option<i64>,
    },
    GroupRule {
        group: &'a str,
        now: GroupRule,
    },
    Removal {
        kind: NameKind,
        name: &'a str,
    },
}

impl Effect<'_> {
    /// Whether two members of one team begin to meet.
    pub fn starts_friendly_fire(&self) -> bool {
        matches!(self, Self::Pair { own, other, was: Response::Ignore, .. }
            if own.kind == NameKind::Layer && own.team.is_some() && own.team == other.team)
    }

    pub fn sentence(&self) -> String {
        match *self {
            Self::Pair { own, other, now, is_a_controller, .. } => {
                let verb = match (own.kind, is_a_controller, now) {
                    (_, true, Response::Ignore) => "move through",
                    (_, true, _) => "be stopped by",
                    (NameKind::Query, _, Response::Ignore) => "miss",
                    (NameKind::Query, _, _) => "find",
                    (_, _, Response::Collide) => "collide with",
                    (_, _, Response::Overlap) => "overlap",
                    (_, _, Response::Ignore) => "pass through",
                };
                let remark = if self.starts_friendly_fire() { " (friendly fire)" } else { "" };
                format!("{} will {verb} {}{remark}", quoted(own.name), quoted(other.name))
            }
            Self::Sensor { layer, is_on } => {
                format!("{} will be {}", quoted(layer), if is_on { "a sensor" } else { "solid" })
            }
            Self::Member { group, layer, is_in } => {
                format!(
                    "{} will {} the group {}",
                    quoted(layer),
                    if is_in { "join" } else { "leave" },
                    quoted(group)
                )
            }
            Self::Instances { group, now: Some(count) } => {
                format!("The group {} will have room for {count} objects at once", quoted(group))
            }
            Self::Instances { group, now: None } => {
                format!("All objects will share one {}. Now each object has its own", quoted(group))
            }
            Self::GroupRule { group, now } => {
                format!("The members of {} will {} collide", quoted(group), now.word())
            }
            Self::Removal { kind, name } => {
                format!("The {} {} will be removed too", kind.word(), quoted(name))
            }
        }
    }
}

fn shapes(view: Draft<'_>) -> Vec<Side<'_>> {
    let kind = |is_state| if is_state { NameKind::State } else { NameKind::Layer };
    view.filters().iter().map(|it| Side::new(kind(it.is_state()), it.name, it.copy, Some(it.layer))).collect()
}

fn queries(view: Draft<'_>) -> Vec<Side<'_>> {
    view.queries().iter().map(|it| Side::new(NameKind::Query, it.name, it.copy, None)).collect()
}

/// The positions of the same thing in the old and the new file. When a layer gains or loses its copies, the layer
/// is the same thing as each copy. A rename keeps all positions.
fn counterparts(old: &[Side<'_>], new: &[Side<'_>], is_a_rename: bool) -> Vec<(usize, usize)> {
    if is_a_rename && old.len() == new.len() {
        return (0..old.len()).zip(0..).collect();
    }
    let mut by_declared_name: HashMap<&str, Vec<usize>> = HashMap::new();
    for (position, side) in new.iter().enumerate() {
        by_declared_name.entry(side.declared).or_default().push(position);
    }
    let mut found = Vec::new();
    for (before, side) in old.iter().enumerate() {
        let same = by_declared_name.get(side.declared).into_iter().flatten().filter(|&&after| {
            new[after].name == side.name || new[after].team.is_some() != side.team.is_some()
        });
        found.extend(same.map(|&after| (before, after)));
    }
    found
}

/// A state or a controller that only follows its layer is left out.
pub fn between<'a>(old: Draft<'a>, new: Draft<'a>, is_a_rename: bool) -> Vec<Effect<'a>> {
    let (old_filters, new_filters, sides) = (old.filters(), new.filters(), shapes(new));
    let common = counterparts(&shapes(old), &sides, is_a_rename);
    let layers: Vec<_> =
        common.iter().copied().filter(|&(_, after)| !new_filters[after].is_state()).collect();
    let mut effects = Vec::new();
    for &(before, after) in &common {
        let (f, g, own) = (&old_filters[before], &new_filters[after], sides[after]);
        if !g.is_state() && f.is_sensor != g.is_sensor {
            effects.push(Effect::Sensor { layer: own.declared, is_on: g.is_sensor });
        }
        for &(other_before, other_after) in layers.iter().filter(|it| g.is_state() || it.1 >= after) {
            let (a, b) = (old_filters[other_before].layer, new_filters[other_after].layer);
            let (was, now) = (f.response_to(a), g.response_to(b));
            let follows =
                || g.is_state() && old.filter(f.layer).response_to(a) != new.filter(g.layer).response_to(b);
            if was != now && !follows() {
                effects.push(Effect::Pair {
                    own,
                    other: sides[other_after],
                    was,
                    now,
                    is_a_controller: false,
                });
            }
        }
    }
    let (old_queries, new_queries, query_sides) = (old.queries(), new.queries(), queries(new));
    for (before, after) in counterparts(&queries(old), &query_sides, is_a_rename) {
        let (p, q) = (&old_queries[before], &new_queries[after]);
        for &(other_before, other_after) in &layers {
            let (a, b) = (old_filters[other_before].layer, new_filters[other_after].layer);
            let [was, now] = [p.hits.contains(a), q.hits.contains(b)].map(|hits| Response::of(hits, false));
            let follows = || {
                p.mover
                    .zip(q.mover)
                    .is_some_and(|(f, g)| old.filter(f).response_to(a) != new.filter(g).response_to(b))
            };
            if was != now && !follows() {
                let (own, other) = (query_sides[after], sides[other_after]);
                effects.push(Effect::Pair { own, other, was, now, is_a_controller: q.mover.is_some() });
            }
        }
    }
    for (position, before) in old.groups().iter().enumerate() {
        let mut groups = new.groups().into_iter();
        let after = if is_a_rename { groups.nth(position) } else { groups.find(|it| it.name == before.name) };
        let Some(after) = after else { continue };
        let group = after.name;
        for &(was, is) in &layers {
            let is_in = after.members.contains(new_filters[is].layer);
            if before.members.contains(old_filters[was].layer) != is_in {
                effects.push(Effect::Member { group, layer: sides[is].declared, is_in });
            }
        }
        if before.instances != after.instances {
            effects.push(Effect::Instances { group, now: after.instances });
        }
        if before.rule != after.rule {
            effects.push(Effect::GroupRule { group, now: after.rule });
        }
    }
    if !is_a_rename {
        let kept = declarations(new);
        let gone = declarations(old).into_iter().filter(|it| !kept.contains(it));
        effects.extend(gone.map(|(kind, name)| Effect::Removal { kind, name }));
    }
    effects
}

fn declarations(view: Draft<'_>) -> Vec<(NameKind, &str)> {
    let rows = shapes(view).into_iter().chain(queries(view)).map(|it| (it.kind, it.declared));
    rows.chain(view.groups().into_iter().map(|it| (NameKind::Group, it.name))).collect()
}
