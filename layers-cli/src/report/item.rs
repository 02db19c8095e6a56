//! One finding of `check` or `audit`, as the short, GitHub and JSON formats take it.

use layers_compiler::internal::{Problems, Record};
use layers_tools::game::Location;
use layers_tools::game::audit::Finding;
use serde::Serialize;

use crate::console::without_workflow_commands;

/// How many places of one finding the human format shows.
const PLACES_SHOWN: usize = 12;

#[derive(Serialize)]
pub struct Item {
    #[serde(flatten)]
    pub record: Record,
    /// Empty for a finding in a layer file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Location>,
}

impl Item {
    pub fn of_problems(problems: &Problems) -> Vec<Self> {
        problems.kept.iter().map(|problem| Self { record: problem.record(), places: Vec::new() }).collect()
    }

    pub fn of_findings(findings: &[Finding]) -> Vec<Self> {
        findings
            .iter()
            .map(|finding| Self { record: finding.record(), places: finding.locations.clone() })
            .collect()
    }
}

/// One line for each finding, in the `file:line:column` form that editors can open.
pub fn short(items: &[Item]) -> String {
    items.iter().map(|item| without_workflow_commands(&item.record.headline()) + "\n").collect()
}

/// A line for each place after the first.
pub fn other_places(places: &[Location]) -> Vec<String> {
    let mut lines: Vec<String> =
        places.iter().take(PLACES_SHOWN).skip(1).map(|place| format!("also {place}")).collect();
    if places.len() > PLACES_SHOWN {
        lines.push(format!("and {} more", places.len() - PLACES_SHOWN));
    }
    lines
}
