//! Finds the calls that show how a node is used: as a listener, as a cast, or with something that is not modelled.

use super::words::{first_name, is_name, last_name};
use super::writes::{Found, Operation};
use crate::game::godot::property::Property;
use crate::game::godot::unmodelled::property_of;

const POLLS: [(&str, Property); 16] = [
    // These two work even if the cast is not enabled.
    ("force_raycast_update", Property::Enabled),
    ("force_shapecast_update", Property::Enabled),
    ("ForceRaycastUpdate", Property::Enabled),
    ("ForceShapecastUpdate", Property::Enabled),
    ("move_and_collide", Property::MovesItself),
    ("MoveAndCollide", Property::MovesItself),
    ("_overlapping_bodies", Property::BodySignal),
    ("OverlappingBodies", Property::BodySignal),
    ("overlaps_body", Property::BodySignal),
    ("OverlapsBody", Property::BodySignal),
    ("get_colliding_bodies", Property::BodySignal),
    ("GetCollidingBodies", Property::BodySignal),
    ("_overlapping_areas", Property::AreaSignal),
    ("OverlappingAreas", Property::AreaSignal),
    ("overlaps_area", Property::AreaSignal),
    ("OverlapsArea", Property::AreaSignal),
];

pub fn find(line: &str) -> Vec<Found<'_>> {
    let mut found: Vec<Found<'_>> = connection(line).into_iter().collect();
    for (call, property) in POLLS {
        if let Some((before, _)) = line.split_once(call) {
            let receiver = &before[..before.len() - last_name(before).len()];
            found.push(Found { property, receiver, operation: Operation::Poll });
        }
    }
    found
}

/// The uses of a name of the module `unmodelled`.
pub fn unmodelled(line: &str) -> Option<Found<'_>> {
    let (word, property) = line.split(|c| !is_name(c)).find_map(|word| Some((word, property_of(word)?)))?;
    let (receiver, rest) = line.split_once(word)?;
    if last_name(receiver.trim_end()) == "func" || last_name(receiver.trim_end()) == "var" {
        return None;
    }
    let argument = first_name(rest.trim_start_matches('('));
    let is_own =
        ["self", "this", "owner", "Owner", "get_parent", "GetParent", "get_owner"].contains(&argument);
    // A call of the physics server with the node's own RID is about that node.
    let receiver = if rest.contains("(get_rid()") || rest.contains("(GetRid()") { "" } else { receiver };
    let property = if is_own && property == Property::Exception { Property::OwnException } else { property };
    Some(Found { property, receiver, operation: Operation::Unknown })
}

/// For a function like `_on_hit_box_body_entered`, the name of its node: `hit_box`.
pub fn owner_of_handler(function: &str) -> Option<&str> {
    let rest = function.strip_prefix("_on_")?;
    let owner = ["body_entered", "area_entered"].iter().find_map(|signal| rest.strip_suffix(signal))?;
    Some(owner.trim_end_matches('_'))
}

fn connection(line: &str) -> Option<Found<'_>> {
    if !line.contains("ntered") && !line.contains("xited") {
        return None;
    }
    let (receiver, property) = by_name(line).or_else(|| by_member(line))?;
    Some(Found { property, receiver, operation: Operation::Assign("true".to_owned()) })
}

/// `area.connect("body_entered", hit)`, or `area.Connect(Area2D.SignalName.BodyEntered, …)`.
fn by_name(line: &str) -> Option<(&str, Property)> {
    let (receiver, rest) = line.split_once("connect(").or(line.split_once("Connect("))?;
    let signal = rest.split_once("SignalName.").map_or(rest, |(_, signal)| signal);
    let property = Property::of_signal(first_name(signal.trim_start_matches([' ', '&', '"', '\''])))?;
    if receiver.ends_with("dis") || receiver.ends_with("Dis") {
        return None;
    }
    Some((receiver, property))
}

/// `area.body_entered.connect(hit)`, `area.BodyEntered += Hit` or `await area.body_entered`.
fn by_member(line: &str) -> Option<(&str, Property)> {
    let connected = line.split_once(".connect(").or(line.split_once(" +=")).map(|(signal, _)| signal);
    let signal = match connected {
        Some(signal) => signal,
        None if line.contains("await ") => line,
        None => return None,
    };
    let name = last_name(signal);
    Some((&signal[..signal.len() - name.len()], Property::of_signal(name)?))
}
