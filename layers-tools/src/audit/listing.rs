//! What was seen, for a person and for a program.

use layers_compiler::internal::View;
use layers_compiler::internal::prose::{count, list, quoted, visible};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::against::Match;
use crate::godot::Space;
use crate::seen::{Body, Kind, Place, Seen, What};
use crate::styled::{Styled, Tone};

/// One place of one kind.
#[derive(Serialize)]
pub struct Sighted {
    pub what: What,
    pub name: String,
    pub category: String,
    pub mask: String,
    pub group: i128,
    pub sensor: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Body>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<Space>,
    #[serde(flatten)]
    pub place: Place,
}

pub fn sighted(seen: &Seen) -> Vec<Sighted> {
    let each = seen.kinds.iter().flat_map(|kind| kind.sightings.iter().map(move |sighting| (kind, sighting)));
    each.map(|(kind, sighting)| Sighted {
        what: kind.what,
        name: kind.name.clone(),
        category: format!("{:#x}", kind.filter.category),
        mask: format!("{:#x}", kind.filter.mask),
        group: sighting.group,
        sensor: kind.is_sensor,
        body: sighting.body,
        space: None,
        place: sighting.place.clone(),
    })
    .collect()
}

/// `matches` is empty without a layer file.
pub fn kinds(seen: &Seen, matches: &[Vec<Match>]) -> Styled {
    let row = |(position, kind): (usize, &Kind)| {
        let mut about = about(seen, kind);
        let passes_as = matches.get(position).and_then(|all| all.first());
        about.extend(passes_as.map(|it| format!("as {}", visible(&it.name))));
        let more = kind.sightings.len() - 1;
        let place = kind.sightings[0].place.to_string()
            + &if more > 0 { format!(" and {more} more") } else { String::new() };
        [
            visible(&kind.name),
            format!("{:#X}", kind.filter.category),
            format!("{:#X}", kind.filter.mask),
            about.join(", "),
            place,
        ]
    };
    let heading = ["", "category", "mask", "", "made at"].map(String::from);
    let rows: Vec<[String; 5]> =
        std::iter::once(heading).chain(seen.kinds.iter().enumerate().map(row)).collect();
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let mut text = Styled::default();
    text.toned(Tone::Heading, format!("Seen, in {}", seen.engine.name)).plain("\n");
    for (position, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(widths).filter(|(_, width)| *width > 0);
        let line: String =
            cells.map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width()))).collect();
        text.toned(if position == 0 { Tone::Faint } else { Tone::Plain }, line.trim_end()).plain("\n");
    }
    text
}

fn about(seen: &Seen, kind: &Kind) -> Vec<String> {
    let bodies =
        [Body::Static, Body::Kinematic, Body::Dynamic].into_iter().filter(|&body| kind.has_body(body));
    let flags = [
        (kind.what == What::Query, "query"),
        (kind.is_sensor, "sensor"),
        (seen.is_unfiltered(kind), "no filter"),
        (kind.run_time_group.is_some(), "a group each"),
    ];
    let words =
        bodies.map(Body::word).chain(flags.into_iter().filter_map(|(holds, word)| holds.then_some(word)));
    let group = (kind.filter.group != 0).then(|| format!("group {}", kind.sightings[0].group));
    words.map(String::from).chain(group).collect()
}

pub fn add_unseen(text: &mut Styled, file: View<'_>, matches: &[Vec<Match>]) {
    let unseen =
        file.filters().into_iter().filter(|it| matches.iter().flatten().all(|found| found.id != it.id));
    let unseen: Vec<String> = unseen.map(|it| quoted(it.name)).collect();
    if unseen.is_empty() {
        text.plain("\nEvery layer and state was seen.\n");
    } else {
        let amount = count(unseen.len(), "filter");
        text.heading("Never seen").plain(format!(
            "  {}\n  A recording shows only what was played, so {amount} of the file went unchecked.\n",
            list(unseen, "and")
        ));
    }
}
