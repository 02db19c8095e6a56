//! An audit, in each of the formats.

use std::num::NonZero;

use layers_compiler::internal::prose::{self, visible};
use layers_tools::audit::{Audit, Finding, Level, Sighted};
use layers_tools::seen::Place;
use serde::Serialize;

use super::github::annotation;
use crate::console::{BOLD, RED, Terminal, YELLOW};
use crate::search::from_repository_root;

/// How many of a finding's places a person is shown.
const PLACES_SHOWN: usize = 12;

pub fn human(audit: &Audit, terminal: Terminal) -> String {
    let each = |finding: &Finding| {
        let style = match finding.level {
            Level::Error => RED,
            Level::Warning => YELLOW,
            Level::Note => BOLD,
        };
        let code = terminal.paint(style, &format!("{}[{}]", finding.level.word(), finding.code.name));
        let others: String = other_places(finding).map(|line| format!("  {line}\n")).collect();
        format!("{}: {code}: {}\n{others}  help: {}\n\n", finding.places[0], finding.message, finding.help)
    };
    audit.findings.iter().map(each).collect::<String>() + &terminal.render(&audit.listing) + "\n"
}

fn other_places(finding: &Finding) -> impl Iterator<Item = String> {
    let hidden = finding.places.len().saturating_sub(PLACES_SHOWN);
    let shown = finding.places.iter().take(PLACES_SHOWN).skip(1).map(|place| format!("also {place}"));
    shown.chain((hidden > 0).then(|| format!("and {hidden} more")))
}

pub fn short(audit: &Audit) -> String {
    let each = |finding: &Finding| {
        let (Place { file, line, .. }, level) = (&finding.places[0], finding.level.word());
        format!("{}:{line}:1: {level}[{}]: {}\n", visible(file), finding.code.name, finding.message)
    };
    audit.findings.iter().map(each).collect()
}

pub fn github(audit: &Audit) -> String {
    let each = |finding: &Finding| {
        let level = if finding.level == Level::Note { "notice" } else { finding.level.word() };
        let place = &finding.places[0];
        let lines = [finding.message.clone(), format!("at {place}")].into_iter().chain(other_places(finding));
        let text = Vec::from_iter(lines.chain([finding.help.clone()])).join("\n");
        annotation(level, &from_repository_root(&place.file), (place.line, 1), finding.code.name, &text)
    };
    audit.findings.iter().map(each).collect()
}

#[derive(Serialize)]
struct Json<'a> {
    findings: Vec<Record<'a>>,
    seen: &'a [Sighted],
    #[serde(rename = "unreadFiles", skip_serializing_if = "Option::is_none")]
    unread_files: Option<NonZero<usize>>,
}

#[derive(Serialize)]
struct Record<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    help: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
    places: &'a [Place],
}

pub fn json(audit: &Audit) -> String {
    let findings = audit.findings.iter().map(|finding| Record {
        code: finding.code.name,
        severity: finding.level.word(),
        message: &finding.message,
        help: &finding.help,
        file: &finding.places[0].file,
        line: finding.places[0].line,
        column: 1,
        places: &finding.places,
    });
    prose::json(&Json {
        findings: findings.collect(),
        seen: &audit.seen,
        unread_files: NonZero::new(audit.unread_files),
    })
}
