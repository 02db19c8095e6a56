//! A probe for `layers audit`, for Rapier from 0.22 on. For 3D, change `rapier2d` below.
//!
//! Keep a `Probe::default()`, call `probe.see(&colliders, &bodies)` after each step, and run the game
//! with `2> game.log`. The probe prints each kind of collider once, and changes nothing in the simulation.
#![allow(dead_code)]

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::{ActiveEvents, ColliderHandle, ColliderSet, Group, InteractionGroups, QueryFilter, RigidBodySet, ShapeType};

const ENGINE: &str = "rapier";
const PROBE: &str = "rapier";

/// Remembers what was printed, so that each kind of collider is printed once.
#[derive(Default)]
pub struct Probe {
    /// Everything that the probe has printed. A test can audit this text.
    pub recording: String,
    printed: Printed,
    has_warned: bool,
    /// The last recorded settings of each collider, by the index of the collider.
    last: Vec<Option<(ColliderHandle, Kind)>>,
}

impl Probe {
    /// Records all colliders. Rapier does not store names, so a collider is identified by its shape and
    /// position.
    pub fn see(&mut self, colliders: &ColliderSet, bodies: &RigidBodySet) {
        self.see_named(colliders, bodies, |_| None);
    }

    /// The same as `see`, with the game's own name for each collider.
    pub fn see_named(&mut self, colliders: &ColliderSet, bodies: &RigidBodySet, name: impl Fn(ColliderHandle) -> Option<String>) {
        for (handle, collider) in colliders.iter() {
            let (groups, parent) = (collider.collision_groups(), collider.parent().and_then(|it| bodies.get(it)));
            let solver = collider.solver_groups();
            let kind = Kind {
                category: groups.memberships.bits(),
                mask: groups.filter.bits(),
                body: Some(match parent {
                    Some(body) if body.is_dynamic() => "dynamic",
                    Some(body) if body.is_kinematic() => "kinematic",
                    _ => "static",
                }),
                sensor: collider.is_sensor(),
                shape: shape_name(collider.shape().shape_type()),
                enabled: collider.is_enabled() && parent.is_none_or(|body| body.is_enabled()),
                events: collider.active_events().contains(ActiveEvents::COLLISION_EVENTS),
                rapier: Some((collider.active_collision_types().bits(), [solver.memberships.bits(), solver.filter.bits()])),
                ..Kind::default()
            };
            let index = handle.into_raw_parts().0 as usize;
            self.last.resize(self.last.len().max(index + 1), None);
            if self.last[index].replace((handle, kind)) != Some((handle, kind)) {
                if needs_one_mask_only(groups) && !std::mem::replace(&mut self.has_warned, true) {
                    eprintln!("layers probe: a collider has InteractionTestMode::Or, but `layers` supports only And.");
                }
                let (shape, at) = (collider.shape().shape_type(), collider.translation());
                let near = format!("a {shape:?} at {:.0}, {:.0}", at.x, at.y);
                self.print(kind, Origin { label: name(handle).unwrap_or_default(), near, ..Origin::default() });
            }
        }
    }

    /// To record a cast or a character controller, pass its filter through this method.
    #[track_caller]
    pub fn cast<'f>(&mut self, filter: QueryFilter<'f>) -> QueryFilter<'f> {
        self.see_cast(filter.groups, Some(filter.flags.bits()));
        filter
    }

    /// The same as `cast`, but records only the groups. `layers explain` then cannot know which shapes the
    /// flags of the cast skip.
    #[track_caller]
    pub fn query(&mut self, groups: InteractionGroups) -> InteractionGroups {
        self.see_cast(Some(groups), None);
        groups
    }

    #[track_caller]
    fn see_cast(&mut self, groups: Option<InteractionGroups>, skips: Option<u32>) {
        let InteractionGroups { memberships, filter, .. } = groups.unwrap_or(InteractionGroups::all());
        let (category, mask, tests_no_masks) = (memberships.bits(), filter.bits(), groups.is_none());
        let kind = Kind { category, mask, shape: "cast", enabled: true, skips, tests_no_masks, ..Kind::default() };
        self.print(kind, Origin { made_at: std::panic::Location::caller().to_string(), ..Origin::default() });
    }

    fn print(&mut self, kind: Kind, origin: Origin) {
        if let Some(line) = self.printed.line(kind, origin) {
            eprintln!("{line}");
            self.recording += &(line + "\n");
        }
    }
}

/// This tests the groups with sample values, because older versions of Rapier have no field for the mode.
fn needs_one_mask_only(groups: InteractionGroups) -> bool {
    let open = groups.with_memberships(Group::ALL).with_filter(Group::ALL);
    open.test(open.with_filter(Group::NONE))
}

const MAX_LINES: usize = 10000;
/// For objects that differ only in the digits of their labels.
const MAX_ALIKE: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    category: u32,
    mask: u32,
    /// `None` for a query.
    body: Option<&'static str>,
    sensor: bool,
    shape: &'static str,
    enabled: bool,
    events: bool,
    /// Rapier's `ActiveCollisionTypes` and solver groups.
    rapier: Option<(u16, [u32; 2])>,
    /// In Avian, a collider with no body, or with a disabled one, never blocks.
    has_no_body: bool,
    has_a_disabled_body: bool,
    /// For a query, the bits of Rapier's `QueryFilterFlags`, if they are known.
    skips: Option<u32>,
    /// For a query that was given no groups.
    tests_no_masks: bool,
}

impl Kind {
    /// The JSON keys of this kind in a line of the recording.
    fn json(self) -> String {
        let Self { category, mask, sensor, shape, enabled, events, .. } = self;
        let mut json = format!(r#""category":"{category:#x}","mask":"{mask:#x}","shape":"{shape}","enabled":{enabled}"#);
        let Some(body) = self.body else {
            json += &format!(r#","what":"query","filtered":{}"#, !self.tests_no_masks);
            if let Some(flags) = self.skips {
                let words = ["static", "kinematic", "dynamic", "sensors", "solids"].into_iter().enumerate();
                let skips: Vec<&str> = words.filter(|(bit, _)| flags >> bit & 1 == 1).map(|(_, word)| word).collect();
                json += &format!(r#","skips":{skips:?}"#);
            }
            return json;
        };
        json += &format!(r#","what":"shape","body":"{body}","sensor":{sensor},"events":{events}"#);
        json + &match self.rapier {
            Some((types, [solver_category, solver_mask])) => {
                format!(r#","active_types":{types},"solver":["{solver_category:#x}","{solver_mask:#x}"]"#)
            }
            None => {
                let responds = !self.has_no_body && !self.has_a_disabled_body;
                format!(r#","responds":{responds},"meets_non_dynamic":{}"#, self.has_no_body)
            }
        }
    }
}

fn shape_name(shape: ShapeType) -> &'static str {
    match shape {
        ShapeType::Ball => "ball",
        ShapeType::Cuboid => "cuboid",
        ShapeType::Capsule => "capsule",
        ShapeType::TriMesh => "trimesh",
        ShapeType::HeightField => "heightfield",
        ShapeType::HalfSpace => "half-space",
        _ => "shape",
    }
}

/// Where an object comes from. Any field may be empty.
#[derive(Default)]
struct Origin {
    label: String,
    near: String,
    made_at: String,
    filter_set_at: String,
}

#[derive(Default)]
struct Printed {
    /// The labels that were printed, by the kind, the label without its digits, and the location.
    labels: BTreeMap<(Kind, String, String), BTreeSet<String>>,
    lines: usize,
}

impl Printed {
    /// Returns `None` if the line was printed before.
    fn line(&mut self, kind: Kind, origin: Origin) -> Option<String> {
        if self.lines > MAX_LINES {
            return None;
        }
        let key = (kind, origin.label.replace(|c: char| c.is_ascii_digit(), ""), origin.made_at.clone());
        let labels = self.labels.entry(key).or_default();
        if labels.len() == MAX_ALIKE || !labels.insert(origin.label.clone()) {
            return None;
        }
        self.lines += 1;
        if self.lines > MAX_LINES {
            return Some(r#"layers-seen {"lost":"Raise MAX_LINES in the file of the probe, and record again."}"#.to_owned());
        }
        let [at, set_at] = [&origin.made_at, &origin.filter_set_at].map(|place| if place.is_empty() { String::new() } else { quoted(place) });
        let place = format!(r#""label":{},"near":{},"at":[{at}],"set_at":[{set_at}]"#, quoted(&origin.label), quoted(&origin.near));
        Some(format!(r#"layers-seen {{"engine":"{ENGINE}","probe":"{PROBE}",{},{place}}}"#, kind.json()))
    }
}

fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().take(400).map(escaped).collect::<String>())
}
