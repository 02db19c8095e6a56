//! Says what tells two objects apart if they have the same name.

use indexmap::IndexSet;

use crate::game::Object;

/// Text like `seen later, a sensor`. `namesakes` includes `object`. `None` if nothing needs to be said.
pub fn distinction(object: &Object, namesakes: &[&Object]) -> Option<String> {
    let own = settings(object);
    let all: Vec<_> = namesakes.iter().map(|other| settings(other)).collect();
    let differs = |position: &usize| all.iter().any(|other| other[*position] != own[*position]);
    let words: IndexSet<&str> =
        (0..own.len()).filter(differs).map(|position| own[position].as_str()).collect();
    if namesakes.len() < 2 {
        return None;
    }
    let earlier = namesakes.iter().filter(|other| other.order < object.order).count();
    let when = match earlier {
        0 => "seen first".to_owned(),
        _ if namesakes.len() == 2 => "seen later".to_owned(),
        _ => format!("seen as number {}", earlier + 1),
    };
    Some(
        [when.as_str()]
            .into_iter()
            .chain(words)
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(", "),
    )
}

fn settings(object: &Object) -> [String; 8] {
    let flag = |value: Option<bool>, [off, on]: [&str; 2]| {
        value.map_or("", |is_on| if is_on { on } else { off }).to_owned()
    };
    let switches = &object.switches;
    [
        format!("category {:#X}", object.filter.category),
        format!("mask {:#X}", object.filter.mask),
        format!("group {}", object.raw_group),
        flag(Some(object.is_sensor), ["solid", "a sensor"]),
        object.body.map_or("", |body| body.word()).to_owned(),
        flag(switches.is_enabled, ["disabled", "enabled"]),
        flag(switches.has_contact_events, ["events off", "events on"]),
        switches.shape.clone().unwrap_or_default(),
    ]
}
