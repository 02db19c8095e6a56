//! Checks the names that a file declares: their number, their spelling, and that no two names clash.

use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::At;
use crate::base::limits;
use crate::base::name::{self, Clash, Forms};
use crate::base::prose::quoted;
use crate::read::file::File;

pub fn of<T>(entries: &[(At<String>, T)]) -> Vec<&At<String>> {
    entries.iter().map(|(name, _)| name).collect()
}

pub(super) fn no_layers(file: &File, report: &mut Report) {
    let span = file.layers.given().map(|layers| layers.span).unwrap_or_default();
    report.add(Code::InvalidValue, span, || {
        Finding::new(
            "this file declares no layers",
            "no layers",
            "List the kinds of object in your game at the top of the file, like: layers = [\"terrain\", \"player\"]",
        )
    });
}

/// Returns whether the number of names is within the limit.
pub fn check(names: &[&At<String>], kind: &str, report: &mut Report) -> bool {
    if let Some(extra) = names.get(limits::DECLARATIONS) {
        report.add(Code::Limit, extra.span, || {
            Finding::new(
                format!("this file has {} {kind}, and the limit is {}", names.len(), limits::DECLARATIONS),
                "the first one over the limit",
                "Merge entries that do the same job. If each player or object needs its own filter, use a \
                 group with `instances`.",
            )
        });
        return false;
    }
    let mut earlier: Vec<(&At<String>, Forms)> = Vec::with_capacity(names.len());
    for name in names {
        if !is_well_formed(name, report) {
            continue;
        }
        let forms = Forms::of(&name.value);
        if let Some((first, clash)) =
            earlier.iter().find_map(|(first, other)| Some((first, forms.clash(other)?)))
        {
            report.add(Code::NameClash, name.span, || name_clash(first, name, &clash, kind));
        }
        earlier.push((name, forms));
    }
    true
}

fn is_well_formed(name: &At<String>, report: &mut Report) -> bool {
    let length = name.value.chars().count();
    if length > limits::NAME_CHARS {
        report.add(Code::Limit, name.span, || {
            let message =
                format!("this name has {length} characters, and the limit is {}", limits::NAME_CHARS);
            Finding::new(message, "too long", "Choose a shorter name, and put the rest in `doc`.")
        });
        return false;
    }
    let Some(reason) = name::why_invalid(&name.value) else { return true };
    report.add(Code::InvalidValue, name.span, || {
        let help = if name.value.starts_with('@') {
            "Remove the `@` here. Write `@` only where you use a set."
        } else {
            "Start the name with a letter, a digit or `_`, and keep it on one line, like \"enemy shot\"."
        };
        Finding::new(format!("the name {} {reason}", quoted(&name.value)), "not a usable name", help)
    });
    false
}

fn name_clash(first: &At<String>, second: &At<String>, clash: &Clash<'_>, kind: &str) -> Finding {
    let (a, b) = (quoted(&first.value), quoted(&second.value));
    let (message, why) = match clash {
        Clash::Spelling if first.value == second.value => {
            (format!("{a} is declared twice"), format!("Two {kind} cannot have the same name."))
        }
        Clash::Spelling => (
            format!("{a} and {b} count as the same name"),
            "Names are compared without letter case, and a space, `-` and `_` count as the same character."
                .to_owned(),
        ),
        Clash::Identifier(identifier) => (
            format!("{a} and {b} would both be called `{identifier}` in code"),
            "Generated code does not keep the punctuation of a name.".to_owned(),
        ),
    };
    Finding::new(message, "declared again here", format!("{why} Rename or delete one of the two."))
        .also(first.span, "first declared here")
}
