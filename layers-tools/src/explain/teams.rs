//! Gives the answer that is true for every team once, and then lists the exceptions.

use layers_compiler::internal::prose::{count, list};

use super::operand::{Argument, Operand};
use crate::error::Result;
use crate::styled::Styled;

const EXCEPTIONS_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    OtherTeams,
    SameTeam,
    /// At most one side has a team.
    Any,
}

/// One answer, and the copies that it is the answer for.
struct Case {
    relation: Relation,
    answer: Styled,
    copies: Vec<String>,
}

/// Asks `answer` about each copy of a per-team argument, under its declared name and without its numbers.
pub fn for_every_team(
    arguments: &[Argument<'_>],
    answer: impl Fn(&[Operand<'_>]) -> Result<Styled>,
) -> Result<Styled> {
    let mut choices: Vec<Vec<&Operand<'_>>> = vec![Vec::new()];
    for Argument { operands, .. } in arguments {
        choices = choices
            .iter()
            .flat_map(|chosen| operands.iter().map(|next| [&chosen[..], &[next]].concat()))
            .collect();
    }
    if !arguments.iter().any(|argument| argument.is_per_team) {
        return answer(&choices[0].iter().copied().cloned().collect::<Vec<_>>());
    }
    let mut cases: Vec<Case> = Vec::new();
    for chosen in choices {
        let relation = match chosen.iter().filter_map(|operand| operand.copy()).collect::<Vec<_>>()[..] {
            [a, b] if a.team == b.team => Relation::SameTeam,
            [_, _] => Relation::OtherTeams,
            _ => Relation::Any,
        };
        let declared =
            chosen.iter().zip(arguments).map(|(operand, argument)| operand.as_declared(argument.is_per_team));
        let answer = answer(&declared.collect::<Vec<_>>())?;
        let copies = chosen.iter().map(|operand| operand.label()).collect::<Vec<_>>().join(" with ");
        match cases.iter_mut().find(|case| case.relation == relation && case.answer == answer) {
            Some(case) => case.copies.push(copies),
            None => cases.push(Case { relation, answer, copies: vec![copies] }),
        }
    }
    Ok(joined(cases))
}

fn joined(mut cases: Vec<Case>) -> Styled {
    cases.sort_by_key(|case| (case.relation, std::cmp::Reverse(case.copies.len())));
    if matches!(&cases[..], [a, b] if a.answer == b.answer) {
        cases.truncate(1);
        cases[0].relation = Relation::Any;
    }
    let relations: Vec<Relation> = cases.iter().map(|case| case.relation).collect();
    let mut text = Styled::default();
    for (position, Case { relation, mut answer, copies }) in cases.into_iter().enumerate() {
        let scope = if relations[..position].contains(&relation) {
            let more =
                (copies.len() > EXCEPTIONS_NAMED).then(|| count(copies.len() - EXCEPTIONS_NAMED, "other"));
            format!(", but only for {}", list(copies.into_iter().take(EXCEPTIONS_NAMED).chain(more), "and"))
        } else {
            let unless = if relations[position + 1..].contains(&relation) { ", except as below" } else { "" };
            let whom = match relation {
                Relation::OtherTeams => "of different teams",
                Relation::SameTeam => "of the same team",
                Relation::Any => "in every team",
            };
            format!(", {whom}{unless}")
        };
        answer.extend_first_line(&scope);
        text.plain(if position == 0 { "" } else { "\n" }).0.extend(answer.0);
    }
    text
}
