//! Finds the code that sets a property.

use super::words::{arguments, is_name, last_name};
use crate::game::godot::property::Property;

/// What a line does to a property. Each text is an expression from the script.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Assign(String),
    Or(String),
    And(String),
    Toggle(String),
    /// As `set_collision_layer_value` does.
    SetLayer {
        number: String,
        is_on: String,
    },
    /// The line polls for overlaps, as `get_overlapping_bodies` does. Polling needs the same settings as a
    /// signal, so it counts as a signal that may be connected.
    Poll,
    Unknown,
}

pub struct Found<'l> {
    pub property: Property,
    /// The text of the line before the property or its setter.
    pub receiver: &'l str,
    pub operation: Operation,
}

/// The receiver of a write to the result of a call, which may be any node.
const ANY_NODE: &str = "().";
/// The receiver of a write to an object of the physics server, which is in no scene.
pub const NO_NODE: &str = "RID.";

pub fn find(line: &str) -> Vec<Found<'_>> {
    let mut found = Vec::new();
    // A quick test that skips most lines: every property name contains one of these fragments.
    if !["olli", "onitor", "abled", "hape", "olygon", "ontact", "_mode", "Mode", "reeze", "xclude"]
        .iter()
        .any(|part| line.contains(part))
    {
        return found;
    }
    for property in Property::ALL {
        for spelling in property.spellings() {
            for (start, _) in line.match_indices(spelling) {
                let write = write_between(&line[..start], &line[start + spelling.len()..]);
                found.extend(write.map(|(receiver, operation)| Found { property, receiver, operation }));
            }
        }
    }
    found
}

/// The property's name stands between `before` and `after`.
fn write_between<'l>(before: &'l str, after: &str) -> Option<(&'l str, Operation)> {
    let setters = ["set_physics_layer_", "SetPhysicsLayer", "set_", "Set"];
    if let Some(receiver) = setters.iter().find_map(|setter| before.strip_suffix(setter)) {
        return if last_name(receiver.trim_end()) == "func" { None } else { call_of_setter(receiver, after) };
    }
    if before.ends_with(['"', '\'']) || before.ends_with("PropertyName.") {
        return write_by_name(before, after);
    }
    if before.ends_with(is_name) || ["var", "const"].contains(&last_name(before.trim_end())) {
        return None;
    }
    let (operator, value) = after.split_once('=').filter(|(_, value)| !value.starts_with('='))?;
    let value = value.trim().trim_end_matches(';').to_owned();
    let operation = match operator.trim() {
        "" => Operation::Assign(value),
        "|" => Operation::Or(value),
        "&" => Operation::And(value),
        "^" => Operation::Toggle(value),
        "+" | "-" | "*" | "<<" | ">>" => Operation::Unknown,
        _ => return None,
    };
    Some((before, operation))
}

/// `rest` follows `set_collision_layer`.
fn call_of_setter<'l>(receiver: &'l str, rest: &str) -> Option<(&'l str, Operation)> {
    let Some((ending, rest)) = rest.split_once('(') else { return Some((receiver, Operation::Unknown)) };
    let ending = ending.trim_start_matches('_').to_ascii_lowercase();
    let operation = match (ending.trim_end_matches(".call_deferred"), &arguments(rest)[..]) {
        ("value", [number, is_on]) => {
            Operation::SetLayer { number: number.to_string(), is_on: is_on.to_string() }
        }
        ("", [.., value]) => Operation::Assign(value.to_string()),
        _ if ending.is_empty() || ending.starts_with("value") || ending.starts_with('.') => {
            Operation::Unknown
        }
        _ => return None,
    };
    // The setter is the end of a longer name, such as the physics server's `body_set_collision_layer`. A call
    // with the node's own RID is about that node.
    let is_of_the_server =
        receiver.contains("PhysicsServer") && !rest.contains("get_rid") && !rest.contains("GetRid");
    Some((if is_of_the_server { NO_NODE } else { receiver }, operation))
}

/// As in `set_deferred("collision_layer", 0)`, or in a tween.
fn write_by_name<'l>(before: &'l str, after: &str) -> Option<(&'l str, Operation)> {
    if after.starts_with(is_name) {
        return None;
    }
    let (call, earlier_arguments) = before.rsplit_once('(')?;
    let function = last_name(call);
    let lower_case = function.to_ascii_lowercase();
    if ["get", "has", "print"].iter().any(|reads| lower_case.starts_with(reads)) {
        return None;
    }
    let is_a_setter = lower_case.starts_with("set") && !earlier_arguments.contains(',');
    let value = match arguments(after).get(1) {
        Some(value) if is_a_setter => Some(Operation::Assign(value.to_string())),
        _ => None,
    };
    Some((
        if is_a_setter { &call[..call.len() - function.len()] } else { ANY_NODE },
        value.unwrap_or(Operation::Unknown),
    ))
}
