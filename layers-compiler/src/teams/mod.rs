//! Makes one copy of each per-team declaration for each team. A copy has the span of its declaration.

mod clashes;

use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::{At, Span};
use crate::base::id::{IdVec, TeamId};
use crate::base::limits::DECLARATIONS;
use crate::base::name::lookup_key;
use crate::base::prose::quoted;
use crate::declare::{Declared, LayerEntries, TeamCopy, names};
use crate::read::file::{File, Teams};

/// The copies of each declaration, in file order. A declaration that is not per team has one entry.
pub(crate) struct Roster {
    pub teams: IdVec<TeamId, At<String>>,
    pub layers: Vec<Vec<Declared>>,
    pub states: Vec<Vec<Declared>>,
    pub queries: Vec<Vec<Declared>>,
    /// Whether copies are missing because of an error. A name that is not found may then be a missing copy.
    pub is_in_doubt: bool,
}

/// `None` if there are too many copies.
pub(crate) fn roster(file: &File, layer_entries: &LayerEntries, report: &mut Report) -> Option<Roster> {
    let teams: IdVec<TeamId, _> = team_names(file, report)?.into();
    let mut uses = Vec::new();
    let copies = |name: &At<String>, doc: Option<&String>, is_per_team: bool| -> Vec<Declared> {
        let source = Declared::new(name, doc);
        if !is_per_team || teams.is_empty() {
            return vec![source];
        }
        let copy = |team: TeamId| Declared {
            name: format!("{}_{}", teams[team].value, name.value),
            copy: Some(TeamCopy { team, of: name.value.clone() }),
            ..source.clone()
        };
        teams.ids().map(copy).collect()
    };
    let (mut layers, mut states, mut queries, mut per_team) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (name, entry) in layer_entries {
        let entry = entry.as_ref();
        let flag = entry.and_then(|entry| entry.per_team.given()).filter(|flag| flag.value);
        if let Some(flag) = flag {
            uses.push(("per_team", flag.span));
            per_team.push(lookup_key(&name.value));
            if let Some(bit) = entry.and_then(|entry| entry.bit.given()) {
                report.add(Code::InvalidValue, bit.span, || pinned_copies(name, flag.span));
            }
        }
        layers.push(copies(name, entry.and_then(|entry| entry.doc.value()), flag.is_some()));
    }
    let mut per_team_states = Vec::new();
    for (name, entry) in file.states.entries() {
        let layer = entry.as_ref().and_then(|entry| entry.layer.value());
        let is_per_team = layer.is_some_and(|layer| per_team.contains(&lookup_key(layer)));
        per_team_states.extend(is_per_team.then(|| lookup_key(&name.value)));
        states.push(copies(name, entry.as_ref().and_then(|entry| entry.doc.value()), is_per_team));
    }
    for (name, entry) in file.queries.entries() {
        let which = entry.as_ref().and_then(|entry| entry.team.given());
        if let Some(which) = which {
            uses.push(("team", which.span));
        }
        let mover = entry.as_ref().and_then(|entry| entry.moves.value()).map(|name| lookup_key(name));
        let is_per_team = which.is_some()
            || mover.is_some_and(|key| per_team.contains(&key) || per_team_states.contains(&key));
        queries.push(copies(name, entry.as_ref().and_then(|entry| entry.doc.value()), is_per_team));
    }
    if let Some(rules) = file.pairs.value().and_then(|pairs| pairs.same_team.given()) {
        uses.push(("same_team", rules.span));
    }

    if let Some(&(key, span)) = uses.first().filter(|_| file.teams.is_missing()) {
        report.add(Code::InvalidValue, span, || {
            let help = "List the teams at the top of the file, before the first [section], like: teams = \
                [\"red\", \"blue\"]";
            Finding::new(format!("`{key}` needs teams, and the file has no teams"), "needs `teams`", help)
        });
    }
    let has_broken_flag =
        layer_entries.iter().any(|(_, entry)| entry.as_ref().is_some_and(|it| it.per_team.is_broken()));
    let is_in_doubt = has_broken_flag || (teams.is_empty() && !(uses.is_empty() && file.teams.is_missing()));
    let roster = Roster { teams, layers, states, queries, is_in_doubt };
    if let Some(teams) = file.teams.given() {
        within_limits(&roster, teams.span, report)?;
        clashes::report(&roster, file, report);
    }
    Some(roster)
}

/// Empty if the file has no teams, or if the teams have an error. `None` if there are too many teams.
fn team_names(file: &File, report: &mut Report) -> Option<Vec<At<String>>> {
    let Some(At { value: teams, span }) = file.teams.given() else { return Some(Vec::new()) };
    let count = match teams {
        Teams::Count(count) => *count,
        Teams::Named(names) => names.items.len() as i64,
    };
    if count > DECLARATIONS as i64 {
        report.add(Code::Limit, *span, || {
            Finding::new(
                format!("this file has {count} teams, and the limit is {DECLARATIONS}"),
                "too many",
                FEWER_COPIES,
            )
        });
        return None;
    }
    if count < 1 {
        report.add(Code::InvalidValue, *span, || {
            let help = "Name at least one team, like teams = [\"red\", \"blue\"], or delete the line.";
            Finding::new(format!("a file cannot have {count} teams"), "must be 1 or more", help)
        });
    }
    Some(match teams {
        Teams::Count(count) => (1..=*count).map(|n| At { value: format!("team{n}"), span: *span }).collect(),
        Teams::Named(names) => {
            let listed: Vec<_> = names.items.iter().collect();
            let (_, are_sound) = report.finds_no_error(|report| names::check(&listed, "teams", report));
            if are_sound { names.items.clone() } else { Vec::new() }
        }
    })
}

const FEWER_COPIES: &str = "Use fewer teams, or fewer per-team layers. If members of a team only need to \
    pass through each other, use one group with rule = \"never\" and `instances`. That works for any \
    number of teams, if the engine has groups.";

fn within_limits(roster: &Roster, teams: Span, report: &mut Report) -> Option<()> {
    let count = |declarations: &[Vec<Declared>]| declarations.iter().map(Vec::len).sum::<usize>();
    let filters = count(&roster.layers) + count(&roster.states);
    for (total, kind) in [(filters, "layers and states"), (count(&roster.queries), "queries")] {
        if total > DECLARATIONS {
            report.add(Code::Limit, teams, || {
                let message = format!(
                    "with each team's copies, this file has {total} {kind}, and the limit is {DECLARATIONS}"
                );
                Finding::new(message, format!("{} teams", roster.teams.len()), FEWER_COPIES)
            });
            return None;
        }
    }
    Some(())
}

fn pinned_copies(name: &At<String>, per_team: Span) -> Finding {
    let message = format!("{} is per-team, so it cannot have a `bit`", quoted(&name.value));
    Finding::new(message, "one bit", "The copy of each team needs its own category. Delete `bit`.")
        .also(per_team, "each team gets a copy")
}
