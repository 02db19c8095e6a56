//! The parts of a report that only the audit has: its human format, and the list of objects.

use std::num::NonZero;

use layers_compiler::internal::{Severity, prose};
use layers_tools::game::audit::baseline::Applied;
use layers_tools::game::audit::{Audit, Finding};
use layers_tools::game::{BodyType, Location, Object, Space};
use serde::Serialize;

use super::item::{Item, other_places};
use crate::console::{BOLD, RED, Terminal, YELLOW, without_workflow_commands};

pub fn human(audit: &Audit, terminal: Terminal) -> String {
    let findings: String = audit.findings.iter().map(|finding| paragraph(finding, terminal)).collect();
    without_workflow_commands(&findings) + &terminal.render(&audit.listing) + "\n"
}

fn paragraph(finding: &Finding, terminal: Terminal) -> String {
    let style = match finding.severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Note => BOLD,
    };
    let code = terminal.paint(style, &format!("{}[{}]", finding.severity.word(), finding.code.as_str()));
    let mut text = format!("{}: {code}: {}\n", finding.locations[0], finding.message);
    for line in other_places(&finding.locations) {
        text += &format!("  {line}\n");
    }
    text + &format!("  help: {}\n\n", finding.help)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'a> {
    findings: Vec<Item>,
    seen: Vec<JsonObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread_files: Option<NonZero<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<&'a Applied>,
}

#[derive(Serialize)]
struct JsonObject<'a> {
    what: &'static str,
    name: &'a str,
    category: String,
    mask: String,
    group: i128,
    sensor: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<BodyType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    space: Option<Space>,
    #[serde(flatten)]
    location: &'a Location,
}

impl<'a> JsonObject<'a> {
    fn of(object: &'a Object) -> Self {
        Self {
            what: if object.is_query { "query" } else { "shape" },
            name: &object.name,
            category: format!("{:#x}", object.filter.category),
            mask: format!("{:#x}", object.filter.mask),
            group: object.raw_group,
            sensor: object.is_sensor,
            body: object.body,
            space: object.space,
            location: &object.location,
        }
    }
}

pub fn json(audit: &Audit, baseline: Option<&Applied>) -> String {
    prose::json(&Json {
        findings: Item::of_findings(&audit.findings),
        seen: audit.objects.iter().map(JsonObject::of).collect(),
        unread_files: NonZero::new(audit.unread_files),
        baseline,
    })
}
