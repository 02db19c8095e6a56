//! The page's wording for each problem. The compiler's help says what to type, and this help says what to
//! click.

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Code, Fix, Problem, Subject};

use crate::edit::FixKind;

pub const EVERY_SHAPE_IS_FILTERED: &str = "None: game code gives every shape a filter";

pub const RELEASE_THE_NUMBERS: &str =
    "Release the fixed numbers, so that packing can work. Saved levels that contain those numbers will break";

/// The page's own message, for a problem whose usual message mentions the file's keys or bits.
pub fn message(problem: &Problem, path: &[String]) -> Option<String> {
    let message = match (problem.code, &problem.subject) {
        (_, Some(Subject::GroupIndex)) => "a group cannot have the number that the file gives it",
        (_, Some(Subject::Teams)) => "no layer is per-team, so the list of teams does nothing",
        (_, Some(Subject::TeamOfQuery(query))) => {
            let query = quoted(query);
            return Some(format!(
                "the query {query} hits no per-team layer, so its choice of team does nothing"
            ));
        }
        (_, Some(Subject::MissingPartners { layer, partners })) => {
            return Some(format!(
                "{} also collides with {}, which is not in its list of layers to collide with",
                quoted(layer),
                abridged(partners.iter().map(|partner| quoted(partner)).collect())
            ));
        }
        (Code::Unsupported, _) if path.len() > 1 && path[0] == "groups" => {
            return Some(format!("the engine does not support the group {}", quoted(&path[1])));
        }
        (Code::TooManyCategories, _) => "there are more layers than the engine has room for",
        (Code::NoDefaultLayer, _) => "the file does not say what a shape with no filter acts as",
        (Code::NoEventFlags, _) => "this engine has no setting for telling the game about a pair",
        (Code::BitConflict, _) => "two layers have the same fixed number",
        _ => return None,
    };
    Some(message.to_owned())
}

/// The description of a kind of warning, for the list under Setup.
pub fn summary(code: Code) -> &'static str {
    match code {
        Code::NoEventFlags => {
            "The file asks to tell the game about every pair, and the engine has no setting for that."
        }
        Code::Overruled => "A rule has no effect, because another rule wins.",
        Code::NoEffect => "A state, a query, a rule about friendly fire or the teams change nothing.",
        Code::RedundantEntry => "A rule about friendly fire, or a layer that a query skips, changes nothing.",
        _ => code.warning_summary().unwrap_or_default(),
    }
}

/// The help for a problem. `table` is the first key of the place of the problem, such as `groups`.
pub fn help(code: Code, table: Option<&str>) -> &'static str {
    match code {
        Code::NoEffect if table == Some("teams") => {
            "Click the name of a layer, open More, and tick “Each team has its own”."
        }
        Code::Unsupported if table == Some("groups") => {
            "This engine has no such group. Remove the group, or choose another engine under Setup."
        }
        Code::Unsupported if table == Some("default_layer") => {
            "In this engine, a shape with no filter cannot act as that layer. Under Setup, choose another \
             default layer, or no default layer."
        }
        Code::TooManyCategories => {
            "Each layer takes room, and so does each team's copy of a layer. A state takes no room. \
             Packing lets similar layers share room."
        }
        Code::InertLayer => "Click a cell in the row of the layer, to let the layer meet something.",
        Code::UselessGroup => {
            "The members behave in the same way without the group. Under Setup, give the group other \
             members, or remove the group."
        }
        Code::EmptySet => "Click the name of a layer, and tick this set there.",
        Code::NoEffect => "Click a cell in its row to give it an effect, or remove it.",
        Code::NoDefaultLayer | Code::SolidDefaultLayer => {
            "Level geometry often has no filter. Under Setup, choose the layer that such shapes act as, or \
             ask a programmer."
        }
        Code::OneSidedPair | Code::Overruled | Code::LostOverlap | Code::Contradiction => {
            "Two rules disagree. Choose the result that you want."
        }
        Code::DuplicateEntry | Code::RedundantEntry => "This does no harm, unless you meant something else.",
        Code::SuspiciousName | Code::SuspiciousTeam | Code::AmbiguousName | Code::NameClash => {
            "Another name would be clearer."
        }
        Code::Unsupported => "This engine reports an overlap only if one of the two layers is a sensor.",
        Code::NoEventFlags => {
            "This does no harm. Under Setup, you can turn off “Tell the game about every pair that meets”."
        }
        Code::GroupConflict => {
            "A layer can be in only one group, and no rule may say the opposite of that group."
        }
        Code::BitConflict => "Turn Details on, click one of the two layers, and clear its number under More.",
        Code::StateWidens => "A state cannot add collisions to its layer.",
        Code::UnknownName => "Something still uses that name.",
        Code::Limit => {
            "The file is larger than `layers` allows. Remove something, or go back to an earlier version."
        }
        Code::Syntax | Code::UnknownKey | Code::InvalidValue | Code::Internal => {
            "The text of the file has a mistake. If no button here fixes the mistake, open the file in a text editor."
        }
    }
}

/// The title of a quick fix, for a designer who does not see the text of the file.
pub fn fix_title(kind: &FixKind) -> String {
    match kind {
        FixKind::DeleteEntry { name, .. } | FixKind::DeleteKey { name, .. } => {
            format!("Remove {}, which has the error", quoted(name))
        }
        FixKind::DeleteWinners(names) => match &names[..] {
            [name] => format!("Remove the rule that wins, {}", quoted(name)),
            _ => "Remove the rules that win".to_owned(),
        },
        FixKind::Suggested(Fix::RemoveEntry(_)) => "Remove the rule that does nothing".to_owned(),
        FixKind::Suggested(Fix::AddPartners { layer, .. }) => {
            format!("Add them to the list of layers that {} collides with", quoted(layer))
        }
        _ => kind.title(),
    }
}
