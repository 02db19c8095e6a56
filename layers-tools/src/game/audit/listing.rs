//! The table of kinds that ends an audit.

use layers_compiler::internal::prose::{count, list, quoted, visible};
use layers_compiler::internal::{FilterSet, View};
use unicode_width::UnicodeWidthStr;

use crate::game::{BodyType, Game, ObjectKind};
use crate::styled::{Styled, Tone};

const HEADINGS: [&str; 5] = ["", "category", "mask", "", "made at"];

type Row = [String; HEADINGS.len()];

/// `declared_names` has the name that a layer file gives each kind. It is empty without a file.
pub fn kinds(game: &Game, declared_names: &[Option<&str>]) -> Styled {
    let mut rows = vec![HEADINGS.map(String::from)];
    for (position, kind) in game.kinds.iter().enumerate() {
        rows.push(row(game, kind, declared_names.get(position).copied().flatten()));
    }
    let widths: Vec<usize> = (0..HEADINGS.len())
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let mut text = Styled::default();
    text.toned(Tone::Heading, format!("Seen, in {}", game.engine.name)).plain("\n");
    for (position, row) in rows.iter().enumerate() {
        let tone = if position == 0 { Tone::Faint } else { Tone::Plain };
        text.toned(tone, padded(row, &widths)).plain("\n");
    }
    text
}

/// `matches` has the layers and states that each kind matches.
pub fn kinds_against(game: &Game, file: View<'_>, matches: &[FilterSet]) -> Styled {
    let declared_names: Vec<Option<&str>> =
        matches.iter().map(|found| found.first().map(|id| file.name(id))).collect();
    let mut text = kinds(game, &declared_names);
    let seen = matches.iter().fold(FilterSet::EMPTY, |all, found| all | *found);
    let unseen: Vec<String> = file
        .filters()
        .iter()
        .filter(|filter| !seen.contains(filter.id))
        .map(|filter| quoted(filter.name))
        .collect();
    if unseen.is_empty() {
        text.plain("\nEvery layer and state was seen.\n");
    } else {
        let amount = count(unseen.len(), "filter");
        text.heading("Never seen").plain(format!(
            "  {}\n  A recording shows only what was played, so {amount} of the file could not be checked.\n",
            list(unseen, "and")
        ));
    }
    text
}

fn row(game: &Game, kind: &ObjectKind, declared_name: Option<&str>) -> Row {
    let mut facts = facts(game, kind);
    facts.extend(declared_name.map(|name| format!("as {}", visible(name))));
    let mut made_at = kind.objects[0].location.to_string();
    let others = kind.listed_objects().count() - 1;
    if others > 0 {
        made_at += &format!(" and {others} more");
    }
    let [category, mask] = [kind.filter.category, kind.filter.mask].map(|bits| format!("{bits:#X}"));
    [visible(kind.title()), category, mask, facts.join(", "), made_at]
}

fn facts(game: &Game, kind: &ObjectKind) -> Vec<String> {
    let bodies = BodyType::ALL.map(|body| (kind.has_body(body), body.word()));
    let flags = [
        (kind.is_query, "query"),
        (kind.is_sensor, "sensor"),
        (game.is_unfiltered(kind), "no filter"),
        (kind.run_time_group.is_some(), "each has its own group"),
    ];
    let mut facts = Vec::new();
    for (holds, word) in bodies.into_iter().chain(flags) {
        if holds {
            facts.push(word.to_owned());
        }
    }
    if kind.filter.group != 0 {
        facts.push(format!("group {}", kind.objects[0].raw_group));
    }
    facts
}

fn padded(row: &Row, widths: &[usize]) -> String {
    let mut line = String::new();
    for (cell, &width) in row.iter().zip(widths) {
        if width > 0 {
            line += &format!("  {cell}{}", " ".repeat(width - cell.width()));
        }
    }
    line.trim_end().to_owned()
}
