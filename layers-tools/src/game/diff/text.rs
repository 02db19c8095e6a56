//! The changes of a game in words.

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, count, list};

use super::{Block, GameChanges, Listed, Meetings, Names, Outcome, Source};
use crate::answer::Verdict;
use crate::diff::{Differences, Found, Line, Section, Style};

/// How many names a line shows before it only counts.
const NAMES_SHOWN: usize = 12;

impl Differences for GameChanges {
    fn found(&self) -> Found {
        self.found
    }

    fn summary(&self) -> String {
        let pairs: usize = self.causes.iter().flat_map(|cause| &cause.blocks).map(Block::count).sum();
        match (self.found.behaviour, pairs) {
            (true, 0) => "Objects were added or removed. No other pair changes.".to_owned(),
            (true, _) => format!("Behaviour changes for {}.", count(pairs, "pair")),
            (false, _) => "Behaviour is the same, but numbers change.".to_owned(),
        }
    }

    fn sections(&self, style: Style) -> Vec<Section> {
        let mut sections = Vec::new();
        let mut without_effect = Vec::new();
        for cause in &self.causes {
            let title = cause.message().text(style);
            if cause.blocks.is_empty() {
                without_effect.push(Line::new('~', title));
            } else {
                sections.push(Section { title, lines: self.pair_lines(&cause.blocks, style) });
            }
        }
        let [added, removed] = if self.source == Source::Recordings {
            ["Only in the new recording", "Only in the old recording"]
        } else {
            ["Added", "Removed"]
        };
        let mut added_lines: Vec<Line> = alike(&self.added).map(|alike| added_line(&alike, style)).collect();
        added_lines.sort_by_key(|line| line.alarm.is_none());
        let removed_lines = alike(&self.removed).map(|alike| removed_line(&alike, style)).collect();
        for (title, lines) in [
            (added, added_lines),
            (removed, removed_lines),
            ("Changed, with no effect on any pair", without_effect),
        ] {
            sections.push(Section { title: title.to_owned(), lines });
        }
        sections
    }
}

/// A list of names exists once, so its address identifies it.
type ListId = *const String;

impl GameChanges {
    /// The objects that changed in the same way towards the same objects share a line.
    fn pair_lines(&self, blocks: &[Block], style: Style) -> Vec<Line> {
        let mut rows: IndexMap<(ListId, Outcome, Outcome), (&Names, Vec<&Names>)> = IndexMap::new();
        for block in blocks {
            let row = rows.entry((block.a.as_ptr(), block.old, block.new)).or_insert((&block.a, Vec::new()));
            row.1.push(&block.b);
        }
        let mut joined: IndexMap<_, [Vec<&Names>; 2]> = IndexMap::new();
        for ((_, old, new), (subject, targets)) in rows {
            let key = (targets.iter().map(|names| names.as_ptr()).collect::<Vec<ListId>>(), old, new);
            joined.entry(key).or_insert([Vec::new(), targets])[0].push(subject);
        }
        let mut lines = Vec::new();
        for ((_, old, new), [subjects, targets]) in joined {
            let is_plural =
                subjects.iter().flat_map(|names| names.iter()).any(|name| *name != subjects[0][0]);
            let (verb, targets) = (Verb { is_plural }, names(&targets, style));
            let change = match self.source {
                Source::Godot => format!("{} {targets}", verb.directed(old, new)),
                Source::Recordings | Source::Tables => verb.undirected(old, new, &targets),
            };
            let sign = match (old.verdict, new.verdict) {
                (Verdict::None, _) => '+',
                (_, Verdict::None) => '-',
                _ => '~',
            };
            lines.push(Line::new(sign, format!("{} {change}", names(&subjects, style))));
        }
        lines
    }
}

/// Writes what changed for one subject, or for several.
#[derive(Clone, Copy)]
struct Verb {
    is_plural: bool,
}

impl Verb {
    fn ending(self) -> &'static str {
        if self.is_plural { "" } else { "s" }
    }

    fn directed(self, old: Outcome, new: Outcome) -> String {
        let (is, s) = (if self.is_plural { "are" } else { "is" }, self.ending());
        let with_time = |time: &str, verdict| match verdict {
            Verdict::Collide => format!("{is} {time} stopped by"),
            Verdict::Overlap => format!("{time} detect{s}"),
            Verdict::Hit => format!("{time} hit{s}"),
            Verdict::None | Verdict::Unknown => format!("{time} scan{s}"),
        };
        match (old.verdict, new.verdict) {
            (_, Verdict::None) => with_time("no longer", old.verdict),
            (Verdict::Collide, Verdict::Collide) if new.reported == Some(true) => {
                format!("now report{s} contacts with")
            }
            (Verdict::Collide, Verdict::Collide) => format!("no longer report{s} contacts with"),
            (Verdict::Collide, _) => format!("{is} no longer stopped by, and only detect{s},"),
            _ => with_time("now", new.verdict),
        }
    }

    fn undirected(self, old: Outcome, new: Outcome, others: &str) -> String {
        let s = self.ending();
        let verb = |verdict| match verdict {
            Verdict::Collide => format!("collide{s} with"),
            Verdict::Overlap => format!("overlap{s}"),
            Verdict::Hit => format!("{} a hit with", if self.is_plural { "have" } else { "has" }),
            Verdict::None | Verdict::Unknown => {
                format!("{} the filters with", if self.is_plural { "pass" } else { "passes" })
            }
        };
        let [was_told, is_told] = [old, new].map(|outcome| outcome.reported != Some(false));
        let [did_block, blocks] = [old, new].map(|outcome| outcome.blocks != Some(false));
        let untold = if blocks && !is_told { ", but the game is not told" } else { "" };
        if (was_told, did_block) == (is_told, blocks) {
            let time = if new.is_reversed_by_a_group == (new.verdict == Verdict::None) {
                "now"
            } else {
                "no longer"
            };
            return format!("{time} meet{s} {others} within one object of a run-time group");
        }
        match (old.verdict, new.verdict) {
            (Verdict::None, _) => format!("now {} {others}{untold}", verb(new.verdict)),
            (_, Verdict::None) => format!("no longer {} {others}", verb(old.verdict)),
            _ if did_block && !blocks => format!("now only overlap{s} {others}, and no longer block{s}"),
            _ if blocks && !did_block => format!("now block{s} {others}, and only overlapped before{untold}"),
            _ if is_told => format!("still {} {others}, and the game is now told", verb(new.verdict)),
            _ => format!("still {} {others}, but the game is no longer told", verb(new.verdict)),
        }
    }
}

/// The objects that meet the same objects share a line.
fn alike(objects: &[Listed]) -> impl Iterator<Item = Vec<&Listed>> {
    let mut groups: IndexMap<*const Meetings, Vec<&Listed>> = IndexMap::new();
    for object in objects {
        groups.entry(&*object.meetings).or_default().push(object);
    }
    groups.into_values()
}

fn added_line(alike: &[&Listed], style: Style) -> Line {
    let with_place = |it: &&Listed| {
        format!("{} ({})", style.name(&it.name), style.name(&format!("{}:{}", it.file, it.line)))
    };
    let Meetings { rows, alarm } = &*alike[0].meetings;
    let mut text = abridged(alike.iter().map(with_place).collect());
    if alike.len() > 1 {
        text += ": each";
    }
    if !rows.is_empty() {
        let rows = rows.iter().map(|(verb, met)| format!("{verb} {}", names(&Vec::from_iter(met), style)));
        text += &format!(
            " {}{}",
            rows.collect::<Vec<_>>().join("; "),
            if alarm.is_some() { ", but" } else { "" }
        );
    }
    Line { sign: '+', text, alarm: *alarm }
}

fn removed_line(alike: &[&Listed], style: Style) -> Line {
    let removed: IndexSet<&str> = alike.iter().map(|it| it.name.as_str()).collect();
    let met: Vec<&Names> = alike[0].meetings.rows.iter().flat_map(|(_, met)| met).collect();
    Line::new('-', format!("{} met {}", style.names(removed), names(&met, style)))
}

/// The time that this takes does not depend on the length of the lists.
fn names(lists: &[&Names], style: Style) -> String {
    let mut shown: IndexSet<&str> = IndexSet::new();
    let mut more = 0;
    for names in lists {
        let taken = names.len().min(NAMES_SHOWN - shown.len());
        shown.extend(names[..taken].iter().map(String::as_str));
        more += names.len() - taken;
    }
    let mut items: Vec<String> = shown.into_iter().map(|name| style.name(name)).collect();
    if more > 0 {
        items.push(format!("{more} more"));
    }
    list(items, "and")
}
