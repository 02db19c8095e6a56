//! Sentences that tell a designer which rule decides a cell. With Details on, the page also shows the line of
//! the file.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Cause, Draft, FilterId, Response};

use crate::explain::reason::Reason;

pub fn between(view: Draft<'_>, f: FilterId, g: FilterId) -> Reason {
    let (a, b) = (view.filter(f).layer, view.filter(g).layer);
    if let Some(dropped) = view.dropped(f, b).or_else(|| view.dropped(g, a)) {
        return of_cause(dropped);
    }
    let (cause, response) = (view.cause(a, b), view.filter(a).response_to(b));
    let mut reason = match &cause {
        Cause::Rule { text, span } => {
            Reason { sentence: of_rule(text, response, view.is_decided_within_team(a, b)), span: Some(*span) }
        }
        _ => of_cause(cause),
    };
    if let Some(sensor @ Cause::Sensor { .. }) = view.overlap_cause(a, b)
        && view.filter(f).meets.contains(g)
    {
        reason.sentence += &format!(" {}", Reason::from(sensor).sentence);
    }
    reason
}

/// `text` is the rule as it is written in the file.
fn of_rule(text: &str, response: Response, is_within_a_team: bool) -> String {
    let effect = if response.meets() { "lets them meet" } else { "keeps them apart" };
    let set = text.split('"').find(|word| word.starts_with('@'));
    match set {
        _ if is_within_a_team => {
            format!(
                "Friendly fire is {}: a rule for members of one team {effect}.",
                if response.meets() { "on" } else { "off" }
            )
        }
        Some(set) => format!("A rule for {} {effect}.", quoted(set)),
        None if text.contains("\"*\"") => format!("A rule for all layers {effect}."),
        None => format!("A rule for this pair {effect}."),
    }
}

pub fn of_cause(cause: Cause<'_>) -> Reason {
    let named = |entry: &str| if entry == "*" { "every layer".to_owned() } else { quoted(entry) };
    let sentence = match &cause {
        Cause::StateIgnores { state, entry, .. } => {
            Some(format!("The state {} passes through {}.", quoted(state), named(entry)))
        }
        Cause::StateLeavesOut { state, layer, .. } => {
            Some(format!("The state {} passes through {}.", quoted(state), quoted(layer)))
        }
        Cause::QueryHits { entry, .. } => Some(format!("This query looks for {}.", named(entry))),
        Cause::QueryIgnores { entry, .. } => Some(format!("This query skips {}.", named(entry))),
        Cause::QueryLeavesOut { layer, .. } => {
            Some(format!("This query does not look for {}.", quoted(layer)))
        }
        Cause::QueryMoves { mover, .. } => {
            Some(format!("This query moves {0}, so it finds only what blocks {0}.", quoted(mover)))
        }
        Cause::QueryTeam { .. } => Some("This query does not look at that team.".to_owned()),
        Cause::NoRule | Cause::Rule { .. } | Cause::Group { .. } | Cause::Sensor { .. } => None,
    };
    let reason = Reason::from(cause);
    Reason { sentence: sentence.unwrap_or(reason.sentence), ..reason }
}
