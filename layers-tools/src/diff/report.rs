//! Any comparison in words, for a terminal or for a comment on a pull request.

use layers_compiler::internal::prose::{count, visible};

use super::comparison::{Comparison, Differences, Forbidden, Outcome, Unchecked};
use super::phrase::Style;
use crate::styled::{Styled, Tone};

/// Nobody reads a longer list. The JSON format has everything.
const MAX_SECTIONS: usize = 60;
const MAX_LINES: usize = 50;
/// GitHub refuses a comment of more than 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;
/// A workflow finds its earlier comment by this first line.
const MARKER: &str = "<!-- layers diff -->";
const SEE_JSON: &str = "which `--format json` lists";

/// Each text is already escaped for the format.
pub struct Section {
    pub title: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub sign: char,
    pub text: String,
    /// A warning that follows the text and is highlighted.
    pub alarm: Option<&'static str>,
}

impl Line {
    pub fn new(sign: char, text: String) -> Self {
        Self { sign, text, alarm: None }
    }
}

impl<D: Differences> Comparison<D> {
    pub fn human(&self) -> Styled {
        let mut text = Styled::default();
        text.plain(self.first_line()).plain("\n");
        for section in self.shown_sections(Style::Plain) {
            text.heading(&section.title);
            for line in section.lines {
                let tone = match line.sign {
                    '+' => Tone::Yes,
                    '-' => Tone::No,
                    _ => Tone::Notice,
                };
                text.plain("  ").toned(tone, line.sign).plain(format!(" {}", line.text));
                if let Some(alarm) = line.alarm {
                    text.toned(Tone::No, format!(" {alarm}  <-- check this"));
                }
                text.plain("\n");
            }
        }
        text
    }

    pub fn markdown(&self) -> String {
        let mut text = format!("{MARKER}\n### Collision layers\n\n{}\n", self.first_line());
        for section in self.shown_sections(Style::Markdown) {
            let mut heading = format!("\n**{}**\n\n", section.title);
            for line in section.lines {
                let alarm = line.alarm.map(|alarm| format!(" ⚠️ **{alarm}**")).unwrap_or_default();
                let more = format!("{}- {}{alarm}\n", std::mem::take(&mut heading), line.text);
                if text.len() + more.len() > MAX_MARKDOWN_BYTES {
                    return format!(
                        "{text}\nThere are more changes than a comment has room for, {SEE_JSON}.\n"
                    );
                }
                text += &more;
            }
        }
        text
    }

    fn first_line(&self) -> String {
        let not_compared = |amount| format!("{} could not be compared", count(amount, "thing"));
        match (self.outcome(Forbidden::Numbers), self.unchecked().len()) {
            (Outcome::Same(_), _) => "No change in behaviour or numbers.".to_owned(),
            (Outcome::NotCompared(amount), _) => {
                format!("{}, so behaviour may differ.", not_compared(amount))
            }
            (Outcome::Changed(_), 0) => self.differences().summary(),
            (Outcome::Changed(_), amount) => {
                let what =
                    if self.differences().found().behaviour { "Behaviour changes" } else { "Numbers change" };
                format!("{what}, and {}.", not_compared(amount))
            }
        }
    }

    /// What was not compared comes first, so that no limit cuts it off.
    fn shown_sections(&self, style: Style) -> Vec<Section> {
        let lines = self.unchecked().iter().map(|it| Line::new('?', describe(it, style))).collect();
        let mut sections = vec![Section { title: "Not compared".to_owned(), lines }];
        sections.extend(self.differences().sections(style));
        sections.retain(|section| !section.lines.is_empty());
        if sections.len() > MAX_SECTIONS {
            let lines =
                sections.split_off(MAX_SECTIONS).into_iter().map(|it| Line::new('~', it.title)).collect();
            sections.push(Section { title: "Further changes".to_owned(), lines });
        }
        for section in sections.iter_mut().filter(|section| section.lines.len() > MAX_LINES) {
            let more = section.lines.split_off(MAX_LINES).len();
            section.lines.push(Line::new('…', format!("and {more} more, {SEE_JSON}")));
        }
        sections
    }
}

fn describe(Unchecked { message, file, line }: &Unchecked, style: Style) -> String {
    let place = line.map_or(file.clone(), |line| format!("{file}:{line}"));
    let place = if style == Style::Plain { visible(&place) } else { style.name(&place) };
    format!("{place}: {}", message.text(style))
}
