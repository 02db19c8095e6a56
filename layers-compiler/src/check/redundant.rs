//! Finds entries that only repeat what is already true, in the cases where that suggests a mistake.

use super::no_effect::offered;
use crate::base::bitset::LayerSet;
use crate::base::diagnostic::{Code, Finding, Fix, Report};
use crate::base::document::Span;
use crate::base::id::{IdVec, LayerId};
use crate::base::prose::quoted;
use crate::base::response::Response;
use crate::matrix::{Matrix, decisions};
use crate::resolve::model::{Model, Origin, Rule};

pub(super) fn all(model: &Model, matrix: &Matrix, report: &mut Report) {
    same_team_rules(model, report);
    query_ignores(model, matrix, report);
}

fn deletable(finding: Finding, entry: Span) -> Finding {
    finding.fix(Fix::RemoveEntry(entry))
}

fn same_team_rules(model: &Model, report: &mut Report) {
    let rules: Vec<&Rule> = model.rules.iter().filter(|rule| rule.origin == Origin::SameTeam).collect();
    if rules.is_empty() {
        return;
    }
    let plain = decisions(model, |rule| rule.origin != Origin::SameTeam);
    for response in Response::ALL {
        // For each layer, the teammates that would get another response without a same-team rule of this
        // response.
        let contested = |a: LayerId| {
            let others = rules.iter().filter(|rule| rule.response != response);
            let by_plain =
                model.layers[a].teammates.filter(|b| plain[a.max(b)][a.min(b)].by_rules(model) != response);
            others.fold(by_plain, |all, other| all | model.reach(other, a))
        };
        let contested: IdVec<LayerId, LayerSet> = model.layers.ids().map(contested).collect();
        for rule in rules.iter().filter(|rule| rule.response == response) {
            let covered = || rule.key.layers.iter().map(|a| (a, model.reach(rule, a)));
            // A rule that covers no pair already has a warning.
            if covered().any(|(_, pairs)| !pairs.is_empty())
                && covered().all(|(a, pairs)| (pairs & contested[a]).is_empty())
            {
                report.add(Code::RedundantEntry, rule.value.span, || repeats_plain_rules(model, rule));
            }
        }
    }
}

fn repeats_plain_rules(model: &Model, rule: &Rule) -> Finding {
    let (sides, verb, word) = (model.quoted_sides(rule), rule.response.verb(), rule.response.word());
    let help = if rule.response.meets() {
        format!(
            "If only members of the same team should {verb}, remove the pair from [pairs.{word}]. \
             Otherwise delete this entry."
        )
    } else {
        "If different teams should meet, add the pair under [pairs.collide]. Otherwise delete this entry."
            .to_owned()
    };
    let message = format!("{sides} {verb} even without this same-team rule");
    deletable(Finding::new(message, "changes nothing", help), rule.value.span)
}

fn query_ignores(model: &Model, matrix: &Matrix, report: &mut Report) {
    for copies in model.queries.chunk_by(|a, b| a.declared.span == b.declared.span) {
        let (query, offered) = (&copies[0], offered(model, matrix, copies));
        // A query that has nothing to hit, and an empty set, already have warnings.
        let entries = query.ignores.iter().filter(|entry| !offered.is_empty() && !entry.layers.is_empty());
        for entry in entries.filter(|entry| (entry.layers & offered).is_empty()) {
            report.add(Code::RedundantEntry, entry.span, || {
                let message = format!(
                    "the query {} ignores {}, which it does not hit anyway",
                    quoted(query.declared.written()),
                    quoted(&model.side_name(entry.side))
                );
                let help = "If you meant another layer, correct the name. Otherwise delete this entry.";
                let finding = Finding::new(message, "removes nothing", help);
                deletable(
                    finding.also(query.hit_list.span, format!("finds {}", model.listed(offered))),
                    entry.span,
                )
            });
        }
    }
}
