//! Checks that the names of the teams' copies do not clash with each other or with the declared names.

use super::Roster;
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::limits::NAME_CHARS;
use crate::base::name::Forms;
use crate::base::prose::quoted;
use crate::declare::Declared;
use crate::read::file::File;

pub(super) fn report(roster: &Roster, file: &File, report: &mut Report) {
    copies(roster, &roster.layers.iter().chain(&roster.states).collect::<Vec<_>>(), report);
    copies(roster, &roster.queries.iter().collect::<Vec<_>>(), report);
    for (set, _) in file.sets.entries() {
        let forms = Forms::of(&set.value);
        let Some(team) = roster.teams.iter().find(|team| forms.clash(&Forms::of(&team.value)).is_some())
        else {
            continue;
        };
        report.add(Code::NameClash, set.span, || {
            let name = quoted(&format!("@{}", team.value));
            let help = format!("{name} already means all layers of that team. Delete or rename this set.");
            Finding::new(
                format!("the set {} has the name of a team", quoted(&set.value)),
                "declared here",
                help,
            )
            .also(team.span, format!("this team gets the copy {name}"))
        });
    }
}

/// Each declaration is reported once, however many of its copies clash.
fn copies(roster: &Roster, declarations: &[&Vec<Declared>], report: &mut Report) {
    // Declared names come first, because they were already checked against each other.
    let mut taken: Vec<(&Declared, &str, Forms)> = declarations
        .iter()
        .map(|copies| (&copies[0], copies[0].written(), Forms::of(copies[0].written())))
        .collect();
    for copies in declarations {
        let mut is_blamed = false;
        for copy in copies.iter() {
            let Some(team) = copy.team().map(|team| &roster.teams[team]) else { continue };
            let (forms, source, length) =
                (Forms::of(&copy.name), quoted(copy.written()), copy.name.chars().count());
            let rival = taken.iter().find(|(_, _, other)| forms.clash(other).is_some());
            // If two declarations clash, their copies clash too. That is not a second mistake.
            let follows = |other: &Declared| {
                other.team() == copy.team()
                    && Forms::of(other.written()).clash(&Forms::of(copy.written())).is_some()
            };
            let help = format!("Rename the team {}, or {source}.", quoted(&team.value));
            if let Some((other, name, _)) = rival.filter(|(other, ..)| !is_blamed && !follows(other)) {
                is_blamed = true;
                report.add(Code::NameClash, copy.span, || {
                    let message = format!(
                        "{source} gets the copy {}, which counts as the same name as {}",
                        quoted(&copy.name),
                        quoted(name)
                    );
                    Finding::new(
                        message,
                        "each team gets a copy",
                        format!("{help} Or delete the copy that was written by hand."),
                    )
                    .also(other.span, format!("{} comes from here", quoted(name)))
                });
            } else if length > NAME_CHARS && !is_blamed {
                is_blamed = true;
                report.add(Code::Limit, copy.span, || {
                    let message = format!(
                        "a copy of {source} has a name of {length} characters, and the limit is {NAME_CHARS}"
                    );
                    Finding::new(message, "too long with its team's name", help)
                });
            }
            taken.push((copy, &copy.name, forms));
        }
    }
}
