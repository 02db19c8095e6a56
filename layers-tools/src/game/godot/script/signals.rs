//! Finds the code that listens to an area or to a rigid body.

use super::words::{first_name, last_name};
use super::writes::{Found, Operation};
use crate::game::godot::property::Property;

const POLLS: [(&str, Property); 10] = [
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
