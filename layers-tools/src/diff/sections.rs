//! The changes in words, for the formats that people read.

use layers_compiler::internal::prose::{list, markdown_name, visible};

use super::changes::{Change, Changes};
use super::comparison::{Differences, Found};
use super::entry::{Item, ItemType, UNFILTERED};
use super::pairs::Pairs;
use super::phrase::Style;
use super::{report, unfiltered};

pub const NUMBERS_WARNING: &str =
    "Saved levels and network peers that have the old numbers will not match this build.";

pub struct Section {
    pub title: &'static str,
    pub sign: char,
    pub lines: Vec<String>,
}

impl Differences for Changes {
    fn found(&self) -> Found {
        let moved = self.stored_numbers().next().is_some() || !self.reused.is_empty();
        Found { behaviour: self.behaviour_changed, numbers: self.numbers_changed, moved }
    }

    fn summary(&self) -> String {
        let behaviour = match (self.acts_otherwise, self.behaviour_changed) {
            (true, _) => "Behaviour changes",
            (false, true) => "Names change",
            (false, false) => return "Behaviour is the same, but numbers move.".to_owned(),
        };
        if self.numbers_changed || !self.reused.is_empty() {
            format!("{behaviour}, and numbers move.")
        } else {
            format!("{behaviour}. No existing number moves.")
        }
    }

    fn sections(&self, style: Style) -> Vec<report::Section> {
        let name = if style == Style::Markdown { markdown_name } else { visible };
        let mut all = sections(self, name);
        let reused = self.reused.iter().map(|it| {
            format!("{} has the number that {} had", subject(it.kind, &it.new, name), name(&it.old))
        });
        let mut lines: Vec<String> =
            reused.chain(self.numbers.iter().map(|change| moved_number(change, name))).collect();
        if self.found().moved {
            lines.insert(0, NUMBERS_WARNING.to_owned());
        }
        all.push(Section { title: "Numbers that moved", sign: '~', lines });
        let shown = |Section { title, sign, lines }| report::Section {
            title: title.to_owned(),
            lines: lines.into_iter().map(|text| report::Line::new(sign, text)).collect(),
        };
        all.into_iter().map(shown).collect()
    }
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

fn subject(kind: ItemType, declared: &str, name: fn(&str) -> String) -> String {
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
    if change.field == unfiltered::PARTNERS {
        let parts = [("now meets", gained), ("no longer meets", lost)]
            .into_iter()
            .filter(|(_, names)| !names.is_empty());
        let parts: Vec<String> =
            parts.map(|(verb, names)| format!("{verb} {}", list(names, "and"))).collect();
        return format!("a shape with no filter {}", parts.join(", and "));
    }
    let what = match (gained.is_empty(), lost.is_empty()) {
        (false, true) => format!("now with {}", list(gained, "and")),
        (true, false) => format!("now without {}", list(lost, "and")),
        _ => format!("now {}, not {}", list(gained, "and"), list(lost, "or")),
    };
    format!("{}, {}: {what}", subject(change.kind, &change.name, name), change.field)
}
