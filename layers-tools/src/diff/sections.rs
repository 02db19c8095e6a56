//! The changes in words, for the formats that people read.

use layers_compiler::internal::prose::list;

use super::changes::{Change, Changes};
use super::entry::{Item, ItemType, UNFILTERED};
use super::pairs::Pairs;

pub const NUMBERS_TITLE: &str = "Numbers that moved";
pub const NUMBERS_WARNING: &str =
    "Saved levels and network peers that have the old numbers will not match this build.";

pub struct Section {
    pub title: &'static str,
    pub sign: char,
    pub lines: Vec<String>,
}

pub fn summary(changes: &Changes) -> String {
    let moves_bit_0 = changes.changed.iter().any(|change| change.field == UNFILTERED);
    let behaviour = match (changes.acts_otherwise, changes.behaviour_changed) {
        (true, _) => "Behaviour changes",
        _ if moves_bit_0 => "Behaviour changes for any shape that has no filter",
        (false, true) => "Names change",
        _ if changes.numbers_changed => return "Behaviour is the same, but numbers move.".to_owned(),
        _ if changes.lacks_numbers => "Behaviour is the same",
        _ => return "No change in behaviour or numbers.".to_owned(),
    };
    let numbers = match (changes.lacks_numbers, changes.numbers_changed) {
        (true, _) => ". One file has more layers than bits, so its numbers cannot be compared.",
        (false, true) => ", and numbers move.",
        (false, false) => ". No existing number moves.",
    };
    format!("{behaviour}{numbers}")
}

/// Everything except the numbers. `name` escapes a name for the output format.
pub fn sections(changes: &Changes, name: fn(&str) -> String) -> Vec<Section> {
    let pairs = |pairs: &Pairs| {
        pairs.in_words.iter().map(|([a, b], scope)| format!("{} and {}{scope}", name(a), name(b))).collect()
    };
    let items =
        |items: &[&Item], tense: Tense| items.iter().map(|item| describe_item(item, tense, name)).collect();
    let (added, removed) = changes.without_renames();
    let renamed = changes
        .renamed
        .iter()
        .map(|it| format!("{} is now {}", subject(it.kind, &it.old, name), name(&it.new)));
    let mut sections = vec![
        Section { title: "Renamed", sign: '~', lines: renamed.collect() },
        Section { title: "Start colliding", sign: '+', lines: pairs(&changes.started_by_verdict[0]) },
        Section { title: "Start overlapping", sign: '+', lines: pairs(&changes.started_by_verdict[1]) },
        Section {
            title: "Now block each other, and only overlapped before",
            sign: '~',
            lines: pairs(&changes.started_blocking),
        },
        Section {
            title: "Now only overlap, and blocked each other before",
            sign: '~',
            lines: pairs(&changes.stopped_blocking),
        },
        Section { title: "Stop colliding", sign: '-', lines: pairs(&changes.stopped) },
        Section { title: "Added", sign: '+', lines: items(&added, Tense::Present) },
        Section { title: "Removed", sign: '-', lines: items(&removed, Tense::Past) },
        Section {
            title: "Changed",
            sign: '~',
            lines: changes.changed.iter().map(|change| describe_change(change, name)).collect(),
        },
    ];
    sections.retain(|section| !section.lines.is_empty());
    sections
}

pub fn moved_number(
    Change { kind, name: declared, field, old, new }: &Change<String>,
    name: fn(&str) -> String,
) -> String {
    format!("{}, {field}: {old} -> {new}", subject(*kind, declared, name))
}

pub fn subject(kind: ItemType, declared: &str, name: fn(&str) -> String) -> String {
    let kind = match kind {
        ItemType::File => return "the file".to_owned(),
        ItemType::Layer => "layer",
        ItemType::State => "state",
        ItemType::Group => "group",
        ItemType::Query => "query",
        ItemType::Set => "set",
    };
    format!("{kind} {}", name(declared))
}

#[derive(Clone, Copy)]
enum Tense {
    Present,
    Past,
}

fn describe_item(item: &Item, tense: Tense, name: fn(&str) -> String) -> String {
    let subject = subject(item.kind, &item.name, name);
    let verbs = match item.kind {
        ItemType::Layer | ItemType::State => ["collides with", "collided with"],
        ItemType::Query => ["hits", "hit"],
        ItemType::Group if item.layers.is_empty() => return subject,
        _ => ["contains", "contained"],
    };
    let clause = |[present, past]: [&str; 2], layers: Vec<&String>| {
        let verb = match tense {
            Tense::Present => present,
            Tense::Past => past,
        };
        format!("{verb} {}", list(layers.into_iter().map(|layer| name(layer)), "and"))
    };
    let (overlapped, rest): (Vec<_>, Vec<_>) =
        item.layers.iter().partition(|layer| item.overlaps.contains(layer));
    let main = (!rest.is_empty() || overlapped.is_empty()).then(|| clause(verbs, rest));
    let overlaps = (!overlapped.is_empty()).then(|| clause(["overlaps", "overlapped"], overlapped));
    format!("{subject}, which {}", main.into_iter().chain(overlaps).collect::<Vec<_>>().join(", and "))
}

fn describe_change(change: &Change<Vec<String>>, name: fn(&str) -> String) -> String {
    let only_in = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|value| !those.contains(value)).map(|value| name(value)).collect()
    };
    let (gained, lost) = (only_in(&change.new, &change.old), only_in(&change.old, &change.new));
    if change.field == UNFILTERED {
        let layer = |names: Vec<String>| names.into_iter().next().unwrap_or_else(|| "no layer".to_owned());
        return format!(
            "bit 0, which is the category of a shape with no filter, moves from {} to {}",
            layer(lost),
            layer(gained)
        );
    }
    let what = match (gained.is_empty(), lost.is_empty()) {
        (false, true) => format!("now with {}", list(gained, "and")),
        (true, false) => format!("now without {}", list(lost, "and")),
        _ => format!("now {}, not {}", list(gained, "and"), list(lost, "or")),
    };
    format!("{}, {}: {what}", subject(change.kind, &change.name, name), change.field)
}
