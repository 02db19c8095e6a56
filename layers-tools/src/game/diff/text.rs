//! The changes in words, for a terminal or for a comment on a pull request.

use indexmap::{IndexMap, IndexSet};
use layers_compiler::internal::prose::{abridged, count, markdown, markdown_name, quoted, visible};

use super::{ChangedPair, GameChanges, Listed, Meetings, Outcome, Source};
use crate::answer::Verdict;
use crate::styled::{Styled, Tone};

/// The most sections to print. A comment on a pull request has a size limit, and nobody reads a long list.
/// The JSON format has everything.
const MAX_SECTIONS: usize = 60;
const MAX_LINES: usize = 40;

/// In each text, names are between backticks.
struct Section {
    title: String,
    lines: Vec<Line>,
}

struct Line {
    sign: char,
    text: String,
    /// A warning that follows the text and is highlighted.
    alarm: Option<&'static str>,
}

impl GameChanges {
    pub fn human(&self) -> Styled {
        let mut text = Styled::default();
        text.plain(self.summary()).plain("\n");
        for section in self.sections() {
            text.heading(&visible(&section.title));
            for line in section.lines {
                let tone = match line.sign {
                    '+' => Tone::Yes,
                    '-' => Tone::No,
                    _ => Tone::Notice,
                };
                text.plain("  ").toned(tone, line.sign).plain(format!(" {}", visible(&line.text)));
                text.toned(
                    Tone::No,
                    line.alarm.map(|alarm| format!(" {alarm}  <-- check this")).unwrap_or_default(),
                )
                .plain("\n");
            }
        }
        text
    }

    pub fn markdown(&self) -> String {
        let mut text = format!("### Collision layers\n\n{}\n", self.summary());
        for section in self.sections() {
            text += &format!("\n**{}**\n\n", as_markdown(&section.title));
            for line in section.lines {
                let alarm = line.alarm.map(|alarm| format!(" ⚠️ **{alarm}**")).unwrap_or_default();
                text += &format!("- {}{alarm}\n", as_markdown(&line.text));
            }
        }
        text
    }

    fn summary(&self) -> String {
        let pairs: usize = self.causes.iter().map(|cause| cause.pairs.len()).sum();
        let mut summary = match (self.behaviour_changed, self.numbers_changed) {
            (true, _) if pairs > 0 => format!("Behaviour changes for {}.", count(pairs, "pair")),
            (true, _) => "Objects were added or removed. No other pair changes.".to_owned(),
            (false, true) => "Behaviour is the same, but numbers change.".to_owned(),
            (false, false) => "No change in behaviour or numbers.".to_owned(),
        };
        if self.source == Source::Recordings && self.added.len() + self.removed.len() > 0 {
            summary += " An object that is in only one recording does not count as a change, because play \
                differs from run to run.";
        }
        summary
    }

    fn sections(&self) -> Vec<Section> {
        let [added, removed] = if self.source == Source::Recordings {
            ["Only in the new recording", "Only in the old recording"]
        } else {
            ["Added", "Removed"]
        };
        let mut sections = Vec::new();
        let mut without_effect = Vec::new();
        for cause in &self.causes {
            if cause.pairs.is_empty() {
                without_effect.push(Line { sign: '~', text: cause.message.clone(), alarm: None });
            } else {
                let lines = if self.source == Source::Godot {
                    directed_lines(&cause.pairs)
                } else {
                    pair_lines(&cause.pairs)
                };
                sections.push(Section { title: cause.message.clone(), lines });
            }
        }
        if sections.len() > MAX_SECTIONS {
            let rest = sections.split_off(MAX_SECTIONS).into_iter();
            let lines = rest.map(|section| Line { sign: '~', text: section.title, alarm: None });
            sections.push(Section { title: "Further changes".to_owned(), lines: lines.collect() });
        }
        let mut added_lines: Vec<Line> = alike(&self.added).map(|alike| added_line(&alike)).collect();
        added_lines.sort_by_key(|line| line.alarm.is_none());
        sections.push(Section { title: added.to_owned(), lines: added_lines });
        sections.push(Section {
            title: removed.to_owned(),
            lines: alike(&self.removed).map(|alike| removed_line(&alike)).collect(),
        });
        sections
            .push(Section { title: "Changed, with no effect on any pair".to_owned(), lines: without_effect });
        sections.retain(|section| !section.lines.is_empty());
        for section in sections.iter_mut().filter(|section| section.lines.len() > MAX_LINES) {
            let more = section.lines.split_off(MAX_LINES).len();
            section.lines.push(Line {
                sign: '…',
                text: format!("and {more} more, which `--format json` lists"),
                alarm: None,
            });
        }
        sections
    }
}

/// The pairs that have one object in common, and changed in the same way, share a line.
fn pair_lines(pairs: &[ChangedPair]) -> Vec<Line> {
    let mut groups: IndexMap<(&str, Outcome, Outcome), Vec<String>> = IndexMap::new();
    for pair in pairs {
        groups.entry((&pair.a, pair.old, pair.new)).or_default().push(quoted(&pair.b));
    }
    let line = |((a, old, new), others): ((&str, Outcome, Outcome), Vec<String>)| {
        let sign = sign(old, new);
        Line {
            sign,
            text: format!("{} {}", quoted(a), change_in_words(old, new, &abridged(others))),
            alarm: None,
        }
    };
    groups.into_iter().map(line).collect()
}

fn sign(old: Outcome, new: Outcome) -> char {
    match (old.verdict, new.verdict) {
        (Verdict::None, _) => '+',
        (_, Verdict::None) => '-',
        _ => '~',
    }
}

/// The nodes that changed in the same way towards the same nodes share a line.
fn directed_lines(pairs: &[ChangedPair]) -> Vec<Line> {
    let mut targets: IndexMap<(&str, Outcome, Outcome), Vec<&str>> = IndexMap::new();
    for pair in pairs {
        targets.entry((&pair.a, pair.old, pair.new)).or_default().push(&pair.b);
    }
    let mut subjects: IndexMap<(Vec<&str>, Outcome, Outcome), Vec<&str>> = IndexMap::new();
    for ((a, old, new), targets) in targets {
        subjects.entry((targets, old, new)).or_default().push(a);
    }
    let mut lines = Vec::new();
    for ((targets, old, new), subjects) in subjects {
        let verb = directed_change(old, new, subjects.len() > 1);
        lines.push(Line {
            sign: sign(old, new),
            text: format!("{} {verb} {}", names(subjects), names(targets)),
            alarm: None,
        });
    }
    lines
}

fn directed_change(old: Outcome, new: Outcome, is_plural: bool) -> String {
    let (is, ending) = if is_plural { ("are", "") } else { ("is", "s") };
    let with_time = |time: &str, verdict| match verdict {
        Verdict::Collide => format!("{is} {time} stopped by"),
        Verdict::Overlap => format!("{time} detect{ending}"),
        Verdict::Hit => format!("{time} hit{ending}"),
        Verdict::None | Verdict::Unknown => format!("{time} scan{ending}"),
    };
    match (old.verdict, new.verdict) {
        (_, Verdict::None) => with_time("no longer", old.verdict),
        (Verdict::Collide, Verdict::Collide) if new.reported == Some(true) => {
            format!("now report{ending} contacts with")
        }
        (Verdict::Collide, Verdict::Collide) => format!("no longer report{ending} contacts with"),
        (Verdict::Collide, _) => format!("{is} no longer stopped by, and only detect{ending},"),
        _ => with_time("now", new.verdict),
    }
}

fn change_in_words(old: Outcome, new: Outcome, others: &str) -> String {
    let untold = if new.verdict == Verdict::Collide && new.reported == Some(false) {
        ", but the game is not told"
    } else {
        ""
    };
    match (old.verdict, new.verdict) {
        (Verdict::None, _) => format!("now {} {others}{untold}", verb(new.verdict)),
        (_, Verdict::None) => format!("no longer {} {others}", verb(old.verdict)),
        (Verdict::Collide, Verdict::Collide) if untold.is_empty() => {
            format!("still collides with {others}, and the game is now told")
        }
        (Verdict::Collide, Verdict::Collide) => {
            format!("still collides with {others}, but the game is no longer told")
        }
        _ => format!("now {} {others}{untold}. The verdict was `{}`", verb(new.verdict), old.verdict.word()),
    }
}

fn verb(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Collide => "collides with",
        Verdict::Overlap => "overlaps",
        Verdict::Hit => "has a hit with",
        Verdict::None | Verdict::Unknown => "passes the filters with",
    }
}

/// The objects that meet the same objects share a line.
fn alike(objects: &[Listed]) -> impl Iterator<Item = Vec<&Listed>> {
    let mut groups: IndexMap<&Meetings, Vec<&Listed>> = IndexMap::new();
    for object in objects {
        groups.entry(&object.meetings).or_default().push(object);
    }
    groups.into_values()
}

fn added_line(alike: &[&Listed]) -> Line {
    let with_place =
        |it: &&Listed| format!("{} ({})", quoted(&it.name), quoted(&format!("{}:{}", it.file, it.line)));
    let meetings = &alike[0].meetings;
    let mut text = abridged(alike.iter().map(with_place).collect());
    if alike.len() > 1 {
        text += ": each";
    }
    if !meetings.in_words.is_empty() {
        text += &format!(" {}{}", meetings.in_words, if meetings.alarm.is_some() { ", but" } else { "" });
    }
    Line { sign: '+', text, alarm: meetings.alarm }
}

fn removed_line(alike: &[&Listed]) -> Line {
    let (removed, met) = (names(alike.iter().map(|it| it.name.as_str())), &alike[0].meetings.meets);
    let met = if met.is_empty() { "nothing".to_owned() } else { names(met.iter().map(String::as_str)) };
    Line { sign: '-', text: format!("{removed} met {met}"), alarm: None }
}

fn names<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    abridged(names.into_iter().collect::<IndexSet<&str>>().into_iter().map(quoted).collect())
}

/// Names are written as code, so that `@name` does not notify a GitHub user.
fn as_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for (position, piece) in text.split('`').enumerate() {
        escaped += &if position % 2 == 1 {
            markdown_name(piece)
        } else {
            // `markdown` trims its text.
            piece.replace(piece.trim(), &markdown(piece))
        };
    }
    escaped
}
