//! The page's wording for each problem. The compiler's help says what to type, and this help says what to
//! click.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Code, Problem};

use crate::edit::QuickFix;

pub const EVERY_SHAPE_IS_FILTERED: &str = "None: game code gives every shape a filter";

pub const RELEASE_THE_NUMBERS: &str =
    "Release the fixed numbers, so that packing can work. Saved levels that contain those numbers will break";

/// The compiler's message. A message that mentions the file's keys or bits is reworded.
pub fn message(problem: &Problem, table: Option<&str>) -> String {
    let message = match problem.code {
        Code::Unsupported if table == Some("groups") => "the engine does not support one of the groups",
        Code::TooManyCategories => "there are more layers than the engine has room for",
        Code::NoDefaultLayer => "the file does not say what a shape with no filter acts as",
        Code::NoEventFlags => "this engine has no setting for telling the game about a pair",
        Code::BitConflict => "two layers have the same fixed number",
        Code::GroupConflict if problem.message.contains("index") => {
            "a group cannot have the number that the file gives it"
        }
        _ => &problem.message,
    };
    without_keys(message)
}

fn without_keys(text: &str) -> String {
    const KEYS: [(&str, &str); 5] = [
        ("so `teams` does", "so the list of teams does"),
        ("its `team`", "its choice of team"),
        ("`collides_with`", "list of layers to collide with"),
        ("`ignores`", "list of skipped layers"),
        ("`only`", "list of kept layers"),
    ];
    KEYS.iter().fold(text.to_owned(), |text, (key, words)| text.replace(key, words))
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

/// The title of one of the compiler's fixes, reworded for a designer who does not see the text of the file.
pub fn fix_title(fix: &QuickFix) -> String {
    if let Some(name) = &fix.deletes {
        return format!("Remove {}, which has the error", quoted(name));
    }
    match fix.title.as_str() {
        "Delete this entry" | "Delete the entry that does nothing" => {
            "Remove the rule that does nothing".to_owned()
        }
        "Write `version = 2`" => "Upgrade the file. No pair will change".to_owned(),
        title => without_keys(title)
            .replace("Delete the entry", "Remove the rule")
            .replace("Delete the entries", "Remove the rules"),
    }
}

/// Puts a remark of an edit into the future tense, because a dialog shows the remark before the edit is
/// saved.
pub fn in_the_future(remark: &str) -> String {
    const VERBS: [(&str, &str); 3] = [
        (" was deleted together with", " will be deleted together with"),
        (" was removed too.", " will be removed too."),
        ("` was removed from", "` will be removed from"),
    ];
    VERBS.iter().fold(remark.to_owned(), |text, (past, future)| text.replace(past, future))
}
